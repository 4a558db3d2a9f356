//! The best path between positions under fixed weights. Every method here finds the same path.
//!
//! In order of preference they are: the metric's own hierarchy; the path of a more general
//! hierarchy, if it is no worse under this metric; and A* with the best [`Bound`] at hand.

use std::cell::Cell;
use std::time::Instant;

use route_astar::Search;
use route_graph::Point;
use route_hierarchy::{Potential, Query, Weight};

use crate::bound::Bound;
use crate::customisation::SETTLED_PER_UNIT;
use crate::engine::Engine;
use crate::path::States;
pub use crate::path::{Departure, Path, Stats};
use crate::pocket::Pocket;
use crate::snapping::{Position, Snap};
use crate::weight::{Cost, key_only};

/// A search that a hierarchy guides seldom looks at more states, unless its goal is in a [`Pocket`].
const PATIENCE: usize = 8000;
const LARGEST_POCKET: usize = 20_000;
/// Checking a more general hierarchy's path takes one unit of work for this many of its states.
const CHECKED_PER_UNIT: usize = 8;

/// States, each with the weight of a path up to its road, or on from the start of it.
pub type Ends = [(u32, Weight)];

/// The memory of searches, kept so that each does no work in proportion to the map.
#[derive(Default)]
pub struct Scratch {
    pub search: Search<Cost>,
    pub query: Query,
    pub potentials: [Potential; 2],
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
            let path = self.best_path(&departures, &arrivals, to.point, &mut Stats::default());
            return Some(path?.weight);
        };
        let (seeds, goals) = (self.seeds(&departures), self.goals(&arrivals));
        let searched =
            with_scratch(|scratch| scratch.query.weight(hierarchy, self, &seeds, &goals));
        let direct = self.direct(&departures, &arrivals).map(|path| path.weight);
        direct.into_iter().chain(searched).min_by_key(|weight| weight.key)
    }

    /// The best path to any of `arrivals`, which are all at or near `goal`.
    pub fn best_path(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        goal: Point,
        stats: &mut Stats,
    ) -> Option<Path> {
        match &self.clock {
            Some(clock) if clock.is_backward => self.latest_path(departures, arrivals, goal, stats),
            Some(_) => self.best_timed_path(departures, arrivals, goal, stats),
            None => self.best_fixed_path(departures, arrivals, goal, stats),
        }
    }

    fn best_fixed_path(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        goal: Point,
        stats: &mut Stats,
    ) -> Option<Path> {
        let direct = self.direct(departures, arrivals);
        let (mut seeds, goals) = (self.seeds(departures), self.goals(arrivals));
        seeds.retain(|seed| direct.as_ref().is_none_or(|direct| seed.1.key < direct.weight.key));
        let started = Instant::now();
        let found = match self.hierarchy() {
            Some(hierarchy) => with_scratch(|Scratch { query, .. }| {
                let found = query.path(hierarchy, self, &seeds, &goals);
                (stats.algorithm, stats.settled) = ("hierarchy", stats.settled + query.settled());
                found.map(|(weight, path)| (weight, States::Packed(path)))
            }),
            None => self.without_hierarchy(&seeds, &goals, goal, stats),
        };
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
            States::Packed(packed) => {
                let hierarchy = self.hierarchy().expect("the path was found on it");
                with_scratch(|scratch| scratch.query.unpack(hierarchy, self, packed))
            }
        }
    }

    #[inline(never)]
    fn without_hierarchy(
        &self,
        seeds: &Ends,
        goals: &Ends,
        goal: Point,
        stats: &mut Stats,
    ) -> Option<(Weight, States)> {
        let is_nowhere_dearer =
            |general: &Self| self.cheaper_arcs(general).is_some_and(|a| a.is_empty());
        if let Some(general) = self.bounding().filter(is_nowhere_dearer) {
            let hierarchy = general.hierarchy()?;
            let (least, states) = with_scratch(|Scratch { query, .. }| {
                let found = query.path(hierarchy, &general, seeds, goals);
                stats.algorithm = "hierarchy-astar";
                stats.settled += query.settled();
                found.map(|(weight, path)| (weight, query.unpack(hierarchy, &general, &path)))
            })?;
            self.charge(states.len() / CHECKED_PER_UNIT);
            if let Some(weight) =
                self.weigh(seeds, &states, goals).filter(|own| own.key == least.key)
            {
                return Some((weight, States::Listed(states)));
            }
        }
        let before = stats.settled;
        let found = with_scratch(|scratch| self.a_star(scratch, seeds, goals, goal, stats));
        self.charge_search(stats.settled - before, stats);
        found
            .filter(|path| path.cost.0.is_finite())
            .map(|path| (path.cost.0, States::Listed(path.nodes)))
    }

    /// The weight of a path from one of `seeds` to one of `goals`, unless it is closed.
    fn weigh(&self, seeds: &Ends, states: &[u32], goals: &Ends) -> Option<Weight> {
        let least = |ends: &Ends, &state: &u32| {
            ends.iter()
                .filter(|end| end.0 == state)
                .map(|end| end.1)
                .min_by_key(|weight| weight.key)
        };
        let ends = least(seeds, states.first()?)? + least(goals, states.last()?)?;
        states.windows(2).try_fold(ends, |sum, step| Some(sum + self.step(step[0], step[1])?))
    }

    fn a_star(
        &self,
        Scratch { search, potentials, .. }: &mut Scratch,
        seeds: &Ends,
        goals: &Ends,
        goal: Point,
        stats: &mut Stats,
    ) -> Option<route_astar::Path<Cost>> {
        let (starts, ends) = (as_costs(seeds), as_costs(goals));
        let mut bound = Bound::new(self, potentials, goals, goal);
        let mut patience =
            if matches!(bound, Bound::Potentials(_)) { PATIENCE } else { usize::MAX };
        let estimate = |state| {
            patience = patience.checked_sub(1)?;
            Some(Cost(key_only(bound.key_from(state)?)))
        };
        let mut found = search.shortest_path(self, estimate, &starts, &ends);
        if patience == 0 {
            stats.settled += search.settled().len();
            let pocket = Pocket::around(self, search, (goals, LARGEST_POCKET), |tail, arc, _| {
                self.arc(tail, arc)
            });
            if let Some(pocket) = &pocket {
                bound = Bound::new(self, potentials, &pocket.mouths, goal);
            }
            let estimate = |state| {
                let key = match &pocket {
                    Some(pocket) => pocket.key_from(&mut bound, state),
                    None => bound.key_from(state),
                };
                Some(Cost(key_only(key?)))
            };
            found = search.shortest_path(self, estimate, &starts, &ends);
        }
        stats.algorithm = bound.algorithm();
        stats.settled += search.settled().len();
        stats.trace.extend(search.settled());
        found
    }

    /// Books the last search. What-ifs seldom come twice, so their bound's metric is charged too.
    pub(crate) fn charge_search(&self, settled: usize, stats: &Stats) {
        let work =
            settled / if stats.algorithm == "hierarchy-astar" { 1 } else { SETTLED_PER_UNIT };
        let general = (!self.scenario.changes_nothing()).then(|| self.relaxed()).flatten();
        self.charge(work);
        if let Some(general) = general.filter(|_| self.hierarchy().is_none()) {
            general.charge(work);
        }
    }
}

pub fn as_costs(weighted: &Ends) -> Vec<(u32, Cost)> {
    weighted.iter().map(|&(state, weight)| (state, Cost(weight))).collect()
}
