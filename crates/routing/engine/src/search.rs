//! The best path between positions, by whichever algorithm is at hand.

use std::cell::Cell;
use std::time::Instant;

use crate::traffic::Levels;
use route_astar::{Search, Zero};
use route_hierarchy::Weight;
use route_snap::Probe;

use crate::request::{Algorithm, Optimize};

use crate::engine::Engine;
use crate::fast::{self, Fast};
use crate::path::States;
pub use crate::path::{Departure, Path, Stats};
use crate::scenario::When;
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
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Lends this thread's scratch. A panic drops it, so none is ever reused half-reset.
pub fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let result = work(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}

impl Engine {
    /// The weight of the best path between two snaps, if possible without unpacking it.
    pub fn best_weight(&self, from: &Snap, to: &Snap) -> Option<Weight> {
        let (departures, arrivals) = (self.departures(from), self.arrivals(to));
        let Some(hierarchy) = self.hierarchy().filter(|_| self.clock.is_none()) else {
            return Some(self.best_path(&departures, &arrivals, to, &mut Stats::default())?.weight);
        };
        let (seeds, goals) = (self.seeds(&departures), self.goals(&arrivals));
        let searched =
            with_scratch(|scratch| hierarchy.weight(self, &mut scratch.fast, &seeds, &goals));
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
        match self.clock {
            Some(_) => self.best_timed_path(departures, arrivals, goal, stats),
            None => self.best_fixed_path(departures, arrivals, goal, stats),
        }
    }

    pub(crate) fn best_fixed_path(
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
        let found = with_scratch(|scratch| {
            let Some(hierarchy) = self.hierarchy() else {
                return self.search_states(scratch, &seeds, &goals, goal, stats);
            };
            let found = hierarchy.path(self, &mut scratch.fast, &seeds, &goals);
            stats.algorithm = "hierarchy";
            stats.settled += scratch.fast.settled();
            found.map(|(weight, shortcuts)| (weight, States::Packed(shortcuts)))
        });
        stats.search_us += started.elapsed().as_secs_f64() * 1e6;
        let searched =
            found.and_then(|(weight, states)| self.path_over(departures, arrivals, weight, states));
        let Some(direct) = direct else { return searched };
        searched.filter(|path| path.weight.key < direct.weight.key).or(Some(direct))
    }

    /// The states that a path enters after its first.
    pub fn states_on(&self, path: &Path) -> Vec<u32> {
        match &path.states {
            States::Listed(states) => states.clone(),
            States::Packed(shortcuts) => {
                let hierarchy = self.hierarchy().expect("the path was found on it");
                with_scratch(|scratch| hierarchy.unpack(self, &mut scratch.fast, shortcuts))
            }
        }
    }

    /// The search with no hierarchy for these weights.
    #[inline(never)]
    fn search_states(
        &self,
        Scratch { search, fast }: &mut Scratch,
        seeds: &[(u32, Weight)],
        goals: &[(u32, Weight)],
        goal: &Snap,
        stats: &mut Stats,
    ) -> Option<(Weight, States)> {
        let (starts, ends) = (as_costs(seeds), as_costs(goals));
        let found;
        // Weights at another time may be lower than the stored ones, and then nothing bounds them.
        let is_bounded = self.when == When::Usually && self.levels == Levels::FREE;
        (stats.algorithm, found) = match self.bounding_hierarchy() {
            _ if !is_bounded || self.options.algorithm == Algorithm::Dijkstra => {
                ("dijkstra", search.shortest_path(self, Zero, &starts, &ends))
            }
            Some(hierarchy) => {
                let mut key_from = hierarchy.bound(self, fast, goals);
                let bound = |state| Some(Cost(key_only(key_from(state)?)));
                ("hierarchy-astar", search.shortest_path(self, bound, &starts, &ends))
            }
            None => {
                let (graph, mut line) = (self.graph(), self.straight_line(goal, f64::MAX));
                let goal_access = goals.iter().map(|goal| graph.access(goal.0)).min();
                // Another time, or a smaller vehicle, may find the goal's road public.
                let has_stored_access =
                    self.when() == crate::scenario::When::Usually && !self.scenario.opens_roads;
                let bound = |state| {
                    let entries = u64::from(
                        goal_access?.above(graph.access(state)) * u16::from(has_stored_access),
                    );
                    Some(Cost(key_only(line(state) + entries * ENTRY)))
                };
                ("astar", search.shortest_path(self, bound, &starts, &ends))
            }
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
        self.unchanged_hierarchy().filter(|_| !lowered && !self.scenario.opens_roads)
    }

    /// The key of the straight line from a state to the goal, at the best pace on the map or at
    /// `ms_per_cm` if that is better.
    pub(crate) fn straight_line(&self, goal: &Snap, ms_per_cm: f64) -> impl FnMut(u32) -> u64 {
        let (network, graph, aim) = (self.network(), self.graph(), Probe::new(goal.point));
        let lowered = self.scenario.lowered_ms_per_cm.unwrap_or(f64::MAX);
        let cost_per_cm = match self.options.optimize {
            Optimize::Time => graph.least_ms_per_cm().min(lowered).min(ms_per_cm),
            _ => 1.0,
        };
        // The states that follow one state all start at one junction.
        let mut last = (route_graph::NONE, 0);
        move |state| {
            let junction = network.tail(graph.road(state));
            if junction != last.0 {
                let line_cm = aim.chord_m(network.point(junction)) * 100.0;
                let cost = (line_cm - BOUND_SLACK_CM) * cost_per_cm - 1.0;
                last = (junction, u64::from(cost as u32) * COST_UNIT);
            }
            last.1
        }
    }
}

pub fn as_costs(weighted: &[(u32, Weight)]) -> Vec<(u32, Cost)> {
    weighted.iter().map(|&(state, weight)| (state, Cost(weight))).collect()
}
