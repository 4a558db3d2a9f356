//! The best path between positions, by whichever algorithm is at hand.

use std::cell::RefCell;
use std::time::Instant;

use route_astar::{Search, Zero};
use route_hierarchy::Weight;
use route_snap::Probe;

use route_request::{Algorithm, Optimize};

use crate::engine::Engine;
use crate::fast::{self, Fast, Packed};
use crate::snapping::{Position, Snap};
use crate::weight::{COST_UNIT, Cost, ENTRY, key_only};

/// Covers the rounding of a snapped point and of its offset.
const BOUND_SLACK_CM: f64 = 5.0;

/// The memory of searches, kept so that each does no work in proportion to the map.
#[derive(Default)]
pub struct Scratch {
    pub search: Search<Cost>,
    pub fast: fast::Scratch,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Lends this thread's scratch. A panic drops it, so none is ever reused half-reset.
pub fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SCRATCH.take();
    let result = work(&mut scratch);
    SCRATCH.set(scratch);
    result
}

/// The work that a search did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// `hierarchy`, `hierarchy-astar` (A* bounded by the hierarchy), `astar` or `dijkstra`.
    pub algorithm: &'static str,
    /// The number of states that it settled.
    pub settled: usize,
    /// The time that it took, in microseconds.
    pub search_us: f64,
    /// The settled states in order, unless the hierarchy alone was searched.
    #[doc(hidden)]
    pub trace: Vec<u32>,
}

pub type Departure = (Position, Weight);

pub struct Path {
    pub weight: Weight,
    pub from: Position,
    pub to: Position,
    states: States,
}

impl Path {
    /// `states` are those that it enters after its first.
    pub fn listed(weight: Weight, from: Position, to: Position, states: Vec<u32>) -> Self {
        Self { weight, from, to, states: States::Listed(states) }
    }
}

/// The states entered after a path's first, up to its last. None if it stays on one road.
enum States {
    Listed(Vec<u32>),
    Packed(Packed),
}

impl Engine {
    /// The states that a search starts from: those that follow the departures' roads.
    pub fn seeds(&self, departures: &[Departure]) -> Vec<(u32, Weight)> {
        let mut seeds = Vec::new();
        for &(Position { state, offset_cm }, initial) in departures {
            if let Some(rest) = self.along(state, offset_cm, self.length_cm(state)) {
                self.for_each_turn(state, |next, turn| seeds.push((next, initial + rest + turn)));
            }
        }
        seeds
    }

    /// The states that a search ends in, each with the weight from its start to the arrival.
    pub fn goals(&self, arrivals: &[Position]) -> Vec<(u32, Weight)> {
        let goal = |to: &Position| Some((to.state, self.along(to.state, 0, to.offset_cm)?));
        arrivals.iter().filter_map(goal).collect()
    }

    /// The best path that stays on one road.
    pub fn direct(&self, departures: &[Departure], arrivals: &[Position]) -> Option<Path> {
        let pairs = departures.iter().flat_map(|from| arrivals.iter().map(move |to| (*from, *to)));
        let ahead = pairs
            .filter(|((from, _), to)| from.state == to.state && from.offset_cm <= to.offset_cm);
        let paths = ahead.filter_map(|((from, initial), to)| {
            let weight = initial + self.along(from.state, from.offset_cm, to.offset_cm)?;
            Some(Path { weight, from, to, states: States::Listed(Vec::new()) })
        });
        paths.min_by_key(|path| path.weight.key)
    }

    /// The weight of the best path between two snaps, without unpacking it.
    pub fn best_weight(&self, from: &Snap, to: &Snap) -> Option<Weight> {
        let (departures, arrivals) = (self.departures(from), self.arrivals(to));
        let Some(hierarchy) = self.hierarchy() else {
            return Some(self.best_path(&departures, &arrivals, to, &mut Stats::default())?.weight);
        };
        let (seeds, goals) = (self.seeds(&departures), self.goals(&arrivals));
        let searched = with_scratch(|scratch| hierarchy.weight(&mut scratch.fast, &seeds, &goals));
        let direct = self.direct(&departures, &arrivals).map(|path| path.weight);
        direct.into_iter().chain(searched).min_by_key(|weight| weight.key)
    }

    /// The best path to any of `arrivals`, which are all at `goal`.
    pub fn best_path(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        goal: &Snap,
        stats: &mut Stats,
    ) -> Option<Path> {
        let direct = self.direct(departures, arrivals);
        let (mut seeds, goals) = (self.seeds(departures), self.goals(arrivals));
        seeds.retain(|seed| direct.as_ref().is_none_or(|direct| seed.1.key < direct.weight.key));
        let started = Instant::now();
        let found = with_scratch(|scratch| self.search(scratch, &seeds, &goals, goal, stats));
        stats.search_us += started.elapsed().as_secs_f64() * 1e6;
        let searched = found.and_then(|(weight, states)| {
            let [first, last] = match &states {
                States::Listed(states) => [*states.first()?, *states.last()?],
                States::Packed(shortcuts) => shortcuts.ends(),
            };
            let key_to_first = |departure: &Departure| {
                let seeds = self.seeds(&[*departure]).into_iter();
                seeds.filter(|seed| seed.0 == first).map(|seed| seed.1.key).min()
            };
            let keyed = departures.iter().filter_map(|d| Some((key_to_first(d)?, d.0)));
            let (_, from) = keyed.min_by_key(|&(key, _)| key)?;
            let to =
                *arrivals.iter().filter(|to| to.state == last).min_by_key(|to| to.offset_cm)?;
            Some(Path { weight, from, to, states })
        });
        direct.into_iter().chain(searched).min_by_key(|path| path.weight.key)
    }

    /// The states that a path enters after its first.
    pub fn states_on(&self, path: &Path) -> Vec<u32> {
        match &path.states {
            States::Listed(states) => states.clone(),
            States::Packed(shortcuts) => {
                let hierarchy = self.hierarchy().expect("the path was found on it");
                with_scratch(|scratch| hierarchy.unpack(&mut scratch.fast, shortcuts))
            }
        }
    }

    fn search(
        &self,
        Scratch { search, fast }: &mut Scratch,
        seeds: &[(u32, Weight)],
        goals: &[(u32, Weight)],
        goal: &Snap,
        stats: &mut Stats,
    ) -> Option<(Weight, States)> {
        if let Some(hierarchy) = self.hierarchy() {
            let found = hierarchy.path(fast, seeds, goals);
            (stats.algorithm, stats.settled) = ("hierarchy", stats.settled + fast.settled());
            return found.map(|(weight, shortcuts)| (weight, States::Packed(shortcuts)));
        }
        let (starts, ends) = (as_costs(seeds), as_costs(goals));
        let found;
        (stats.algorithm, found) = match self.bounding_hierarchy() {
            Some(hierarchy) => {
                let mut key_from = hierarchy.bound(fast, goals);
                let bound = |state| Some(Cost(key_only(key_from(state)?)));
                ("hierarchy-astar", search.shortest_path(self, bound, &starts, &ends))
            }
            None if self.options.algorithm == Algorithm::Dijkstra => {
                ("dijkstra", search.shortest_path(self, Zero, &starts, &ends))
            }
            None => (
                "astar",
                search.shortest_path(self, self.straight_line(goal, goals), &starts, &ends),
            ),
        };
        stats.settled += search.settled().len();
        stats.trace.extend(search.settled());
        found
            .map(|path| (path.cost.0, States::Listed(path.nodes)))
            .filter(|(weight, _)| weight.is_finite())
    }

    /// The unchanged map's hierarchy, which is a tight bound if the what-if only raises weights.
    pub fn bounding_hierarchy(&self) -> Option<&Fast> {
        let lowered =
            self.scenario.lowered_ms_per_cm.is_some() && self.options.optimize == Optimize::Time;
        self.unchanged_hierarchy().filter(|_| !lowered)
    }

    /// The straight line to the goal at the best pace on the map, and an entry if one must come.
    fn straight_line(
        &self,
        goal: &Snap,
        goals: &[(u32, Weight)],
    ) -> impl FnMut(u32) -> Option<Cost> {
        let (network, graph, aim) = (self.network(), self.graph(), Probe::new(goal.point));
        let cost_per_cm = match self.options.optimize {
            Optimize::Time => {
                graph.least_ms_per_cm().min(self.scenario.lowered_ms_per_cm.unwrap_or(f64::MAX))
            }
            _ => 1.0,
        };
        let level = |state: u32| graph.level(state);
        let goal_level = goals.iter().map(|goal| level(goal.0)).min();
        move |state| {
            let here = network.node(network.tail(graph.road(state))).point;
            let cost = (aim.chord_m(here) * 100.0 - BOUND_SLACK_CM) * cost_per_cm - 1.0;
            let entries = u64::from(goal_level?.above(level(state)));
            Some(Cost(key_only(u64::from(cost as u32) * COST_UNIT + entries * ENTRY)))
        }
    }
}

pub fn as_costs(weighted: &[(u32, Weight)]) -> Vec<(u32, Cost)> {
    weighted.iter().map(|&(state, weight)| (state, Cost(weight))).collect()
}
