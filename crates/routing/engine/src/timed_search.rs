//! The best path when weights depend on the time at which a road is reached.
//!
//! The search is A*, which stays exact under any bound that never overestimates. In order of
//! preference, the bound is:
//!
//! 1. The hierarchy of the best weights at the departure's level of traffic. Most journeys end
//!    within that level and meet no condition, and then its own path is the answer.
//! 2. That of the best weights within the levels that the journey meets.
//! 3. The stored hierarchy, scaled down to the traffic's least ratio and mended for bargains.
//! 4. The straight line.
//!
//! The first two are customised once the searches that lacked them have cost as much as they do.

use std::sync::atomic::Ordering;
use std::time::Instant;

use crate::request::{Algorithm, Optimize};
use crate::traffic::{Clock, Levels};
use route_astar::{Heuristic, Search, Space, Zero};
use route_hierarchy::Weight;
use rustc_hash::FxHashMap;

use crate::engine::Engine;
use crate::fast::{self, Fast};
use crate::path::{Departure, Path, Stats};
use crate::scenario::When;
use crate::search::{Scratch, as_costs, with_scratch};
use crate::snapping::{Position, Snap};
use crate::timetable::{Bargain, Slot, Timetable};
use crate::weight::{COST_UNIT, Cost, ENTRY, key_only};

/// Settling a state here takes about as long as settling this many in a plain search.
const STATES_PER_TIMED_STATE: usize = 20;
/// About how many sets of levels the journeys of a week meet.
const LEVEL_SETS_MET: usize = 20;
/// A journey is expected to take at most this many times as long as at its first level.
const MOST_SLOWDOWN: f64 = 1.5;

/// The states, and then one node for having arrived: the last stretch depends on the time too.
struct Journey<'a> {
    engine: &'a Engine,
    clock: &'a Clock,
    timetable: &'a Timetable,
    departures: &'a [Departure],
    arrivals: &'a [Position],
    goal: &'a Snap,
}

impl Engine {
    /// As [`Engine::best_path`], for an engine with a clock.
    pub(crate) fn best_timed_path(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        goal: &Snap,
        stats: &mut Stats,
    ) -> Option<Path> {
        let (clock, timetable) = (self.clock.as_ref()?, self.timetable.as_ref()?);
        Journey { engine: self, clock, timetable, departures, arrivals, goal }.best_path(stats)
    }
}

impl Journey<'_> {
    fn best_path(&self, stats: &mut Stats) -> Option<Path> {
        let starts_ms = self.departures.iter().map(|departure| departure.1.sums[1]);
        let (first_ms, last_ms) = (starts_ms.clone().min()?, starts_ms.max()?);
        let levels_for =
            |duration_ms: u32| self.clock.levels(first_ms, last_ms.saturating_add(duration_ms));
        let mut levels = levels_for(0);
        let mut bound = self.at_best(levels);
        if bound.hierarchy().is_some() {
            let hope = bound.best_fixed_path(self.departures, self.arrivals, self.goal, stats)?;
            let [_, hoped_ms] = hope.weight.sums;
            if levels_for(hoped_ms) != levels {
                levels = levels_for((f64::from(hoped_ms) * MOST_SLOWDOWN) as u32);
            } else if let Some(path) = self.if_true(&bound, hope) {
                return Some(path);
            }
            bound = self.at_best(levels);
        }
        if let Some(hierarchy) = bound.hierarchy() {
            let goals = bound.goals(self.arrivals);
            let path = self.searched(stats, "hierarchy-astar", |Scratch { search, fast }| {
                let mut key_from = hierarchy.bound(&bound, fast, &goals);
                self.search(search, |state| key_from(state).map(without_tie_break))
            })?;
            // The bound holds only within its levels.
            if levels_for(path.weight.sums[1]).with(levels) == levels {
                return Some(path);
            }
        }
        let settled_before = stats.settled;
        let path = self.loosely_bounded(stats);
        self.charge(&bound, levels, stats.settled - settled_before + self.bargains().len());
        path
    }

    /// The engine whose weights are the best that any time within some levels has.
    fn at_best(&self, levels: Levels) -> Engine {
        let is_usual = self.engine.timed_states().is_empty()
            || levels == Levels::FREE && self.bargains().is_empty();
        let when = if is_usual { When::Usually } else { When::AtBest };
        self.engine.held(when, levels, self.timetable.bound(levels).slot.clone())
    }

    /// A path that is best under the best weights is the best there is, if it really has them.
    fn if_true(&self, bound: &Engine, hope: Path) -> Option<Path> {
        let (engine, states) = (self.engine, bound.states_on(&hope));
        let is_timed = |&state: &u32| engine.is_timed(state);
        let departure = self.departure_of(&hope);
        if self.departures.iter().all(|other| other.1.sums[1] == departure.1.sums[1])
            && bound.levels.iter().count() <= 1
            && !states.iter().chain([&hope.from.state]).any(is_timed)
        {
            return Some(
                Path::listed(hope.weight, hope.from, hope.to, states).started(departure.1.sums[1]),
            );
        }
        engine.follow(departure, hope.to, states).filter(|path| path.weight.key == hope.weight.key)
    }

    fn departure_of(&self, path: &Path) -> Departure {
        let own = self.departures.iter().filter(|departure| departure.0 == path.from);
        *own.min_by_key(|departure| departure.1.key).expect("a path starts at a departure")
    }

    fn loosely_bounded(&self, stats: &mut Stats) -> Option<Path> {
        let engine = self.engine;
        if engine.options.algorithm == Algorithm::Dijkstra {
            return self.searched(stats, "dijkstra", |scratch| self.run(&mut scratch.search, Zero));
        }
        let ratio = match (&self.timetable.delays, engine.options.optimize) {
            (Some(delays), Optimize::Time) => delays.least_ratio(),
            _ => 1.0,
        };
        let scaled = move |key: u64| {
            key - key % ENTRY + ((key % ENTRY / COST_UNIT) as f64 * ratio) as u64 * COST_UNIT
        };
        let best = engine.held(When::AtBest, Levels::FREE, Slot::default());
        let goals = best.goals(self.arrivals);
        match engine.bounding_hierarchy() {
            Some(hierarchy) => {
                self.searched(stats, "hierarchy-astar", |Scratch { search, fast }| {
                    let usual = engine.held(When::Usually, Levels::FREE, Slot::default());
                    let goals = self.with_bargains(hierarchy, &usual, fast, goals);
                    let mut key_from = hierarchy.bound(&usual, fast, &goals);
                    self.search(search, |state| key_from(state).map(scaled))
                })
            }
            None => self.searched(stats, "astar", |scratch| {
                let paces = self.bargains().iter().map(|bargain| {
                    (bargain.weight.key % ENTRY / COST_UNIT) as f64
                        / f64::from(bargain.weight.sums[0].max(1))
                });
                let mut line = best.straight_line(self.goal, paces.fold(f64::MAX, f64::min));
                self.search(&mut scratch.search, |state| Some(scaled(line(state))))
            }),
        }
    }

    /// Goals that make the stored hierarchy a bound for roads that are only sometimes open.
    ///
    /// The start of each bargain becomes a goal, with the weight of going on through it. A path
    /// may take several bargains, so this repeats until no such weight falls.
    fn with_bargains(
        &self,
        hierarchy: &Fast,
        usual: &Engine,
        scratch: &mut fast::Scratch,
        mut goals: Vec<(u32, Weight)>,
    ) -> Vec<(u32, Weight)> {
        loop {
            let mut lowered = FxHashMap::<u32, u64>::default();
            let mut key_from = hierarchy.bound(usual, scratch, &goals);
            let mut is_falling = true;
            while std::mem::take(&mut is_falling) {
                self.engine.checkpoint();
                for bargain in self.bargains() {
                    let mut known =
                        |state| lowered.get(&state).copied().or_else(|| key_from(state));
                    let Some(onward) = known(bargain.to) else { continue };
                    let through = key_only(onward) + bargain.weight;
                    if through.is_finite()
                        && known(bargain.from).is_none_or(|key| through.key < key)
                    {
                        lowered.insert(bargain.from, through.key);
                        is_falling = true;
                    }
                }
            }
            if lowered.is_empty() {
                return goals;
            }
            goals.extend(lowered.into_iter().map(|(state, key)| (state, key_only(key))));
        }
    }

    fn bargains(&self) -> &[Bargain] {
        self.timetable.bargains.get_or_init(|| {
            let [usual, best] = [When::Usually, When::AtBest]
                .map(|when| self.engine.held(when, Levels::FREE, Slot::default()));
            let next = &self.engine.graph().next;
            let states = self.engine.timed_states().iter();
            let arcs = states.flat_map(|&from| next.range(from).map(move |arc| (from, arc)));
            let bargain = |(from, arc)| {
                let weight = best.arc(from, arc)?;
                let is_cheaper = usual.arc(from, arc).is_none_or(|usual| weight.key < usual.key);
                is_cheaper.then_some(Bargain { from, to: next.items[arc], weight })
            };
            arcs.filter_map(bargain).collect()
        })
    }

    /// Books work that the hierarchy of `bound` would have saved, and builds it once that is due.
    fn charge(&self, bound: &Engine, levels: Levels, settled: usize) {
        let (account, states) = (self.timetable.bound(levels), self.engine.node_count());
        let spent = account.settled.fetch_add(settled, Ordering::Relaxed) + settled;
        let expected = self.engine.expected_searches().load(Ordering::Relaxed) / LEVEL_SETS_MET;
        let searches = (spent * STATES_PER_TIMED_STATE / states.max(1)).max(expected);
        if bound.hierarchy().is_none() && bound.repays(searches) {
            self.timetable.fill(account, states, || bound.prepare(searches));
        }
    }

    fn searched(
        &self,
        stats: &mut Stats,
        algorithm: &'static str,
        search: impl FnOnce(&mut Scratch) -> Option<route_astar::Path<Cost>>,
    ) -> Option<Path> {
        let started = Instant::now();
        let found = with_scratch(|scratch| {
            let found = search(scratch);
            let settled = scratch.search.settled();
            stats.settled += settled.len();
            stats.trace.extend(settled.iter().filter(|&&node| node != self.arrived()));
            found
        });
        stats.algorithm = algorithm;
        stats.search_us += started.elapsed().as_secs_f64() * 1e6;
        let searched = found.filter(|found| found.cost.0.is_finite()).and_then(|mut found| {
            found.nodes.pop();
            self.engine.path_along(self.departures, self.arrivals, found.cost.0, found.nodes)
        });
        let direct = self.engine.direct(self.departures, self.arrivals);
        direct.into_iter().chain(searched).min_by_key(|path| path.weight.key)
    }

    fn search(
        &self,
        search: &mut Search<Cost>,
        mut key_from: impl FnMut(u32) -> Option<u64>,
    ) -> Option<route_astar::Path<Cost>> {
        self.run(search, |node| match node == self.arrived() {
            true => Some(Cost::default()),
            false => key_from(node).map(|key| Cost(key_only(key))),
        })
    }

    fn run(
        &self,
        search: &mut Search<Cost>,
        bound: impl Heuristic<Cost>,
    ) -> Option<route_astar::Path<Cost>> {
        let starts = as_costs(&self.engine.seeds(self.departures));
        search.shortest_path(self, bound, &starts, &[(self.arrived(), Cost::default())])
    }

    fn arrived(&self) -> u32 {
        self.engine.node_count() as u32
    }
}

fn without_tie_break(key: u64) -> u64 {
    key - key % COST_UNIT
}

impl Space for Journey<'_> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.engine.node_count() + 1
    }

    fn for_each_neighbour(&self, node: u32, visit: impl FnMut(u32, Cost)) {
        self.for_each_neighbour_after(node, Cost::default(), visit);
    }

    #[inline]
    fn for_each_neighbour_after(&self, node: u32, so_far: Cost, mut visit: impl FnMut(u32, Cost)) {
        if node == self.arrived() {
            return;
        }
        for to in self.arrivals.iter().filter(|to| to.state == node) {
            let rest = self.engine.along_after(node, 0, to.offset_cm, so_far.0.sums[1]);
            rest.into_iter().for_each(|rest| visit(self.arrived(), Cost(rest)));
        }
        self.engine.for_each_neighbour_after(node, so_far, visit);
    }
}
