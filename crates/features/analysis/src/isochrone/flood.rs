//! The best routes between some places and every road nearby.
//!
//! Routes are chosen by cost but held against the limit by duration, so the search cannot stop at
//! the limit: a road that a quick route reaches may have a cheaper, slower one.

use std::cell::RefCell;
use std::collections::{BinaryHeap, VecDeque};
use std::num::NonZeroU8;

use route_astar::{Next, Space};
use route_engine::Weight;
use route_graph::DirectedRoad;
use rustc_hash::FxHashSet;

use super::options::IsochroneUnit;
use super::spans::{Figures, Run, Runs};
use route_engine::engine::Engine;
use route_engine::scenario::Closure;
use route_engine::search::{as_costs, with_scratch};
use route_engine::snapping::Snap;
use route_engine::walk::Walk;
use route_engine::weight::{Cost, ENTRY, cost_of};

/// For each state that is settled, one more than its route's entries into restricted roads.
type Settled = [Option<NonZeroU8>];

/// A search away from a place: with the traffic, or in `reverse` against it. The engine's
/// clock, if it has one, runs the same way.
#[derive(Clone, Copy)]
pub(super) struct Flood<'a> {
    pub engine: &'a Engine,
    pub unit: IsochroneUnit,
    pub reverse: bool,
}

impl Flood<'_> {
    /// Where the search starts from a snap: each is a state, how far the search has come along it,
    /// and the weight so far.
    fn origins(self, snap: &Snap) -> Vec<(u32, u32, Weight)> {
        let engine = self.engine;
        if self.reverse {
            let arrivals = engine.arrivals(snap).into_iter();
            arrivals
                .map(|to| {
                    (
                        to.state,
                        engine.length_cm(to.state) - to.offset_cm,
                        engine.walk_weight(to.walk),
                    )
                })
                .collect()
        } else {
            let departures = engine.departures(snap).into_iter();
            departures
                .map(|(from, weight)| {
                    (from.state, from.offset_cm, weight + engine.walk_weight(from.walk))
                })
                .collect()
        }
    }

    /// The ways of travelling each road that may lie within `limit` of any of the snaps.
    pub fn runs(self, snaps: &[Snap], limit: f64) -> Runs {
        let (engine, graph) = (self.engine, self.engine.graph());
        let origins: Vec<_> = snaps.iter().flat_map(|snap| self.origins(snap)).collect();
        let mut seeds = Vec::new();
        for &(state, passed_cm, weight) in &origins {
            if let Some(rest) = self.part(state, passed_cm, engine.length_cm(state), weight) {
                let at_end = weight + rest;
                self.for_each_turn(state, at_end, |next, turn| seeds.push((next, at_end + turn)));
            }
        }
        let mut horizon = limit * self.cost_per_unit();
        let labels = loop {
            match self.explore(&seeds, limit, horizon) {
                Ok(labels) => break labels,
                Err(needed) => horizon = 1.2 * needed,
            }
        };
        let entered = labels.iter().map(|&(state, weight)| (state, 0, weight));
        // No route starts on a copy of a state.
        let entered = origins.into_iter().chain(entered).filter(|&(state, ..)| {
            !self.reverse || graph.plain_state(graph.road(state)) == Some(state)
        });
        // A run beyond the limit matters only where it takes a road from one within it.
        let (within, beyond): (Vec<_>, Vec<_>) =
            entered.partition(|&(.., weight)| self.spent(weight) <= limit);
        let mut runs = Runs::with_capacity_and_hasher(within.len(), Default::default());
        for (state, passed_cm, weight) in within {
            let on_road = runs.entry(graph.road(state).road()).or_default();
            on_road.extend(self.run(state, passed_cm, weight));
        }
        for (state, passed_cm, weight) in beyond {
            if let Some(on_road) = runs.get_mut(&graph.road(state).road()) {
                on_road.extend(self.run(state, passed_cm, weight));
            }
        }
        runs
    }

    /// For each state, the weight between the place and the nearer end of the state's road. The
    /// search goes to a cost of `horizon`, and on while a label within the limit is waiting.
    /// If one turns up beyond where it has stopped, the error is that label's cost.
    fn explore(
        self,
        seeds: &[(u32, Weight)],
        limit: f64,
        horizon: f64,
    ) -> Result<Vec<(u32, Weight)>, f64> {
        let frontier = Frontier { flood: self, limit, horizon, waiting: RefCell::default() };
        seeds.iter().for_each(|&(state, weight)| frontier.note(state, weight));
        let (mut labels, mut sealed) = (Vec::new(), FxHashSet::default());
        let mut entries_at = vec![None; self.engine.node_count()];
        let (mut stopped_at, mut needed) = (f64::INFINITY, None);
        with_scratch(|scratch| {
            scratch.search.explore(&frontier, &as_costs(seeds), |state, _, Cost(weight)| {
                self.engine.checkpoint();
                let (entries, cost) = (weight.key / ENTRY, cost_of(weight.key) as f64);
                if entries > 0 && self.spent(weight) <= limit {
                    if self.is_bettered(state, entries, &entries_at, &mut sealed) {
                        return Next::Skip;
                    } else if cost > stopped_at {
                        needed = Some(cost);
                        return Next::Stop;
                    }
                }
                let is_wanted = cost <= horizon || cost <= frontier.dearest_waiting(&entries_at);
                labels.push((state, weight));
                entries_at[state as usize] = NonZeroU8::new(entries.min(254) as u8 + 1);
                if is_wanted {
                    return Next::Expand;
                }
                stopped_at = stopped_at.min(cost);
                Next::Skip
            });
        });
        needed.map_or(Ok(labels), Err)
    }

    /// Whether a route from beyond the horizon gets to `state` with fewer entries into restricted
    /// roads. However long, that one is then the best. `sealed` remembers the states that have none.
    fn is_bettered(
        self,
        state: u32,
        entries: u64,
        entries_at: &Settled,
        sealed: &mut FxHashSet<u32>,
    ) -> bool {
        let back = Self { reverse: !self.reverse, ..self };
        let (mut seen, mut queue) = (FxHashSet::from_iter([state]), VecDeque::from([state]));
        while let Some(state) = queue.pop_front() {
            if entries_at[state as usize]
                .is_some_and(|own| u64::from(own.get()) <= entries.min(254))
            {
                return true;
            }
            back.for_each_turn(state, Weight::ZERO, |before, turn| {
                let is_free = turn.key < ENTRY && self.engine.across(before).is_some();
                if is_free && !sealed.contains(&before) && seen.insert(before) {
                    queue.push_back(before);
                }
            });
        }
        sealed.extend(seen);
        false
    }

    /// Calls `visit` with each state that the search may go on to, and the weight of the turn.
    fn for_each_turn(self, state: u32, so_far: Weight, mut visit: impl FnMut(u32, Weight)) {
        let (engine, network, graph) = (self.engine, self.engine.network(), self.engine.graph());
        if !self.reverse {
            return engine.for_each_turn_after(state, so_far.sums[1], visit);
        }
        let exits = network.exits[network.tail(graph.road(state))].iter();
        for before in exits.flat_map(|exit| graph.states_of(exit.reversed())) {
            let arc = graph.arc(before, state);
            if let Some(turn) = arc.and_then(|arc| engine.turn_after(before, arc, so_far.sums[1])) {
                visit(before, turn);
            }
        }
    }

    /// The weight between two offsets, which are measured in the direction of the search.
    fn part(self, state: u32, from_cm: u32, to_cm: u32, so_far: Weight) -> Option<Weight> {
        let length_cm = self.engine.length_cm(state);
        match self.reverse {
            _ if (from_cm, to_cm) == (0, length_cm) => {
                self.engine.across_after(state, so_far.sums[1])
            }
            false => self.engine.along_after(state, from_cm, to_cm, so_far.sums[1]),
            true => self.engine.along_after(
                state,
                length_cm - to_cm,
                length_cm - from_cm,
                so_far.sums[1],
            ),
        }
    }

    fn run(self, state: u32, passed_cm: u32, weight: Weight) -> Option<Run> {
        let (road, length_cm) = (self.engine.graph().road(state), self.engine.length_cm(state));
        let searched = if self.reverse { road.reversed() } else { road };
        let blocked = self.engine.scenario.blocked(self.engine.network(), searched);
        let end_cm = match blocked.filter(|span| *span.start() > passed_cm) {
            Some(span) => span.start() - 1,
            None => length_cm,
        };
        let ends =
            [(passed_cm, weight), (end_cm, weight + self.part(state, passed_cm, end_cm, weight)?)];
        let in_way = |cm| f64::from(if searched.is_backward() { length_cm - cm } else { cm });
        let end = |(cm, weight)| (in_way(cm), self.figures(weight));
        Some(Run([end(ends[0]), end(ends[1])]))
    }

    fn figures(self, weight: Weight) -> Figures {
        Figures {
            entries: weight.key / ENTRY,
            cost: cost_of(weight.key) as f64,
            spent: self.spent(weight),
            metres: f64::from(weight.sums[0]) / 100.0,
        }
    }

    /// How much of a limit a route takes.
    #[inline]
    fn spent(self, weight: Weight) -> f64 {
        match self.unit {
            IsochroneUnit::Minutes => f64::from(weight.sums[1]) / 60_000.0,
            IsochroneUnit::Kilometres => f64::from(weight.sums[0]) / 100_000.0,
        }
    }

    /// How much of a limit a walk of this length takes.
    pub fn spent_walking(self, metres: f64) -> f64 {
        match self.unit {
            IsochroneUnit::Minutes => Walk::seconds(metres) / 60.0,
            IsochroneUnit::Kilometres => metres / 1000.0,
        }
    }

    /// A first guess, in milliseconds or centimetres. A driver's cost is little more than the time.
    fn cost_per_unit(self) -> f64 {
        match self.unit {
            IsochroneUnit::Minutes if self.engine.meets_traffic() => 68_000.0,
            IsochroneUnit::Minutes => 90_000.0,
            IsochroneUnit::Kilometres => 100_000.0,
        }
    }

    /// Whether missing this road means missing the places on it. Not so if it is cut off, or of a
    /// kind that the traveller does not use: routes take those places to another road.
    pub fn serves(self, road: u32) -> bool {
        let (engine, network, graph) = (self.engine, self.engine.network(), self.engine.graph());
        let reach = engine.layer.components(network);
        let serves = |state| {
            let closure = engine.scenario.state(network, graph, state, engine.when());
            !matches!(closure, Err(Closure::Avoided(_) | Closure::TooLarge(_)))
                && if self.reverse { reach.can_leave(state) } else { reach.can_reach(state) }
        };
        DirectedRoad::both(road).into_iter().filter_map(|road| graph.plain_state(road)).any(serves)
    }
}

/// A flood that notes the labels that are within the limit, but cost more than the horizon.
struct Frontier<'a> {
    flood: Flood<'a>,
    limit: f64,
    horizon: f64,
    /// Their costs and states.
    waiting: RefCell<BinaryHeap<(u64, u32)>>,
}

impl Frontier<'_> {
    #[inline]
    fn note(&self, state: u32, weight: Weight) {
        let cost = cost_of(weight.key);
        if cost as f64 > self.horizon && self.flood.spent(weight) <= self.limit {
            self.waiting.borrow_mut().push((cost, state));
        }
    }

    fn dearest_waiting(&self, settled: &Settled) -> f64 {
        let mut waiting = self.waiting.borrow_mut();
        while waiting.peek().is_some_and(|&(_, state)| settled[state as usize].is_some()) {
            waiting.pop();
        }
        waiting.peek().map_or(0.0, |&(cost, _)| cost as f64)
    }
}

impl Space for Frontier<'_> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.flood.engine.node_count()
    }

    fn for_each_neighbour(&self, state: u32, visit: impl FnMut(u32, Cost)) {
        self.for_each_neighbour_after(state, Cost::default(), visit);
    }

    #[inline]
    fn for_each_neighbour_after(&self, state: u32, so_far: Cost, mut visit: impl FnMut(u32, Cost)) {
        if let Some(road) = self.flood.engine.across_after(state, so_far.0.sums[1]) {
            self.flood.for_each_turn(state, so_far.0 + road, |next, turn| {
                self.note(next, so_far.0 + road + turn);
                visit(next, Cost(road + turn));
            });
        }
    }
}
