//! The best routes between some places and every road nearby.
//!
//! Routes are chosen by cost but held against the limit by duration, so the search cannot stop at
//! the limit: a road that a quick route reaches may have a cheaper, slower one.

use std::collections::VecDeque;

use route_astar::{Next, Space};
use route_engine::Weight;
use route_graph::DirectedRoad;
use rustc_hash::{FxHashMap, FxHashSet};

use super::options::IsochroneUnit;
use super::spans::{Figures, Run, Runs};
use route_engine::engine::Engine;
use route_engine::scenario::Closure;
use route_engine::search::{as_costs, with_scratch};
use route_engine::snapping::Snap;
use route_engine::walk::Walk;
use route_engine::weight::{COST_UNIT, Cost, ENTRY};

/// For each state, the weight between the place and the nearer end of the state's road.
type Labels = FxHashMap<u32, Weight>;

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
            if let Some(labels) = self.explore(&seeds, limit, horizon) {
                break labels;
            }
            horizon *= 1.6;
        };
        let mut runs = Runs::with_capacity_and_hasher(labels.len(), Default::default());
        let entered = labels.into_iter().map(|(state, weight)| (state, 0, weight));
        for (state, passed_cm, weight) in origins.into_iter().chain(entered) {
            let road = graph.road(state);
            // No route starts on a copy of a state.
            if !self.reverse || graph.plain_state(road) == Some(state) {
                runs.entry(road.road()).or_default().extend(self.run(state, passed_cm, weight));
            }
        }
        runs
    }

    /// The labels up to a cost of `horizon`, unless one within the limit lies beyond that.
    fn explore(self, seeds: &[(u32, Weight)], limit: f64, horizon: f64) -> Option<Labels> {
        let (mut labels, mut sealed) = (Labels::default(), FxHashSet::default());
        let mut is_complete = true;
        with_scratch(|scratch| {
            scratch.search.explore(&self, &as_costs(seeds), |state, _, Cost(weight)| {
                self.engine.checkpoint();
                let Figures { entries, cost, spent, .. } = self.figures(weight);
                let is_within = spent <= limit;
                if is_within
                    && entries > 0
                    && self.is_bettered(state, entries, &labels, &mut sealed)
                {
                    return Next::Skip;
                }
                labels.insert(state, weight);
                is_complete = cost <= horizon || !is_within;
                match (cost <= horizon, is_complete) {
                    (true, _) => Next::Expand,
                    (false, true) => Next::Skip,
                    (false, false) => Next::Stop,
                }
            });
        });
        is_complete.then_some(labels)
    }

    /// Whether a route from beyond the horizon gets to `state` with fewer entries into restricted
    /// roads. However long, that one is then the best. `sealed` remembers the states that have none.
    fn is_bettered(
        self,
        state: u32,
        entries: u64,
        labels: &Labels,
        sealed: &mut FxHashSet<u32>,
    ) -> bool {
        let back = Self { reverse: !self.reverse, ..self };
        let (mut seen, mut queue) = (FxHashSet::from_iter([state]), VecDeque::from([state]));
        while let Some(state) = queue.pop_front() {
            if labels.get(&state).is_some_and(|label| label.key / ENTRY < entries) {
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
        Some(Run(ends.map(|(cm, weight)| (in_way(cm), self.figures(weight)))))
    }

    fn figures(self, weight: Weight) -> Figures {
        let totals = self.engine.totals(weight);
        let spent = match self.unit {
            IsochroneUnit::Minutes => totals.duration_s / 60.0,
            IsochroneUnit::Kilometres => totals.distance_m / 1000.0,
        };
        Figures {
            entries: weight.key / ENTRY,
            cost: (weight.key % ENTRY / COST_UNIT) as f64,
            spent,
            metres: totals.distance_m,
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

impl Space for Flood<'_> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.engine.node_count()
    }

    fn for_each_neighbour(&self, state: u32, visit: impl FnMut(u32, Cost)) {
        self.for_each_neighbour_after(state, Cost::default(), visit);
    }

    fn for_each_neighbour_after(&self, state: u32, so_far: Cost, mut visit: impl FnMut(u32, Cost)) {
        if let Some(road) = self.engine.across_after(state, so_far.0.sums[1]) {
            self.for_each_turn(state, so_far.0 + road, |next, turn| visit(next, Cost(road + turn)));
        }
    }
}
