//! Whether a candidate is different enough, and sensible.

use std::ops::RangeInclusive;

use route_engine::path::Stats;
use route_engine::snapping::{Position, Snap};
use route_engine::weight::{COST_UNIT, ENTRY, key_only};
use route_engine::{Engine, Route, Weight};
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Candidate, Question};

/// Of two routes, neither has more of its length in common with the other. It is just under three
/// quarters, so that any way of measuring agrees.
const MOST_SHARED: f64 = 0.745;
/// Where it parts from the best route, it costs at most this many times what it goes round.
const LOCAL_STRETCH: f64 = 1.5;
/// It is the best way for this share of that part's cost on either side of its via.
const STRAIGHT_SHARE: f64 = 0.15;
/// A way is as good as the best if it costs no more than this many times as much.
const AS_GOOD: f64 = 1.02;

pub(super) struct Judge<'a> {
    question: &'a Question<'a>,
    /// For each road, a bit for each route so far that takes it.
    takers: FxHashMap<u32, u8>,
    lengths_cm: Vec<u64>,
}

fn cost(weight: Weight) -> f64 {
    (weight.key % ENTRY / COST_UNIT) as f64
}

impl<'a> Judge<'a> {
    pub fn new(question: &'a Question<'a>) -> Self {
        let mut judge = Self { question, takers: FxHashMap::default(), lengths_cm: Vec::new() };
        judge.note(question.best);
        judge
    }

    fn note(&mut self, route: &Route) {
        for stretch in route.legs[0].stretches() {
            *self.takers.entry(stretch.road.road()).or_default() |= 1 << self.lengths_cm.len();
        }
        self.lengths_cm.push(route.legs[0].weight().sums[0].into());
    }

    pub fn admit(&mut self, candidate: Candidate) -> Option<Route> {
        let (engine, path) = (&self.question.engine, self.question.path(&candidate)?);
        let is_good = self.is_different(engine, &candidate, [path.from, path.to])
            && !has_loop(engine, &candidate.states)
            && self.is_sensible(engine, &candidate);
        let route = is_good.then(|| self.question.route(path, candidate.states))??;
        self.note(&route);
        Some(route)
    }

    fn takers_of(&self, engine: &Engine, state: u32) -> u8 {
        self.takers.get(&engine.graph().road(state).road()).copied().unwrap_or_default()
    }

    fn is_different(
        &self,
        engine: &Engine,
        candidate: &Candidate,
        [from, to]: [Position; 2],
    ) -> bool {
        let whole = candidate.states[..candidate.states.len() - 1].iter();
        let ends =
            [(from.state, engine.length_cm(from.state) - from.offset_cm), (to.state, to.offset_cm)];
        let mut shared_cm = vec![0; self.lengths_cm.len()];
        for (state, length_cm) in whole.map(|&state| (state, engine.length_cm(state))).chain(ends) {
            let takers = self.takers_of(engine, state);
            for (route, shared_cm) in shared_cm.iter_mut().enumerate() {
                *shared_cm += u64::from(takers >> route & 1) * u64::from(length_cm);
            }
        }
        let own_cm = u64::from(candidate.weight.sums[0]);
        let mut others = shared_cm.iter().zip(&self.lengths_cm);
        others
            .all(|(&shared, &other_cm)| (shared as f64) < MOST_SHARED * own_cm.min(other_cm) as f64)
    }

    fn is_sensible(&self, engine: &Engine, candidate: &Candidate) -> bool {
        let (states, via) = (&candidate.states[..], candidate.via);
        let costs = costs_along(engine, states);
        let is_apart = |&state: &u32| self.takers_of(engine, state) & 1 == 0;
        let parts = states.iter().position(is_apart).unwrap_or(via).min(via).saturating_sub(1);
        let joins = states.iter().rposition(is_apart).unwrap_or(via).max(via);
        let joins = (joins + 1).min(states.len() - 1);
        let (apart, extra) = (
            costs[joins] - costs[parts],
            cost(candidate.weight) - cost(key_only(self.question.best_key)),
        );
        let reach = STRAIGHT_SHARE * apart;
        let before = costs.partition_point(|&cost| cost <= costs[via] - reach).saturating_sub(1);
        let after = costs.partition_point(|&cost| cost < costs[via] + reach).min(states.len() - 1);
        let is_best = |part: RangeInclusive<usize>| {
            let (from, to) = part.into_inner();
            let least = least_cost(engine, states[from], states[to]);
            least.is_some_and(|least| costs[to] - costs[from] <= AS_GOOD * least)
        };
        apart <= LOCAL_STRETCH * (apart - extra)
            && [before..=after, parts..=via, via..=joins].into_iter().all(is_best)
    }
}

/// Whether a path comes to a junction twice.
fn has_loop(engine: &Engine, states: &[u32]) -> bool {
    let mut junctions = FxHashSet::with_capacity_and_hasher(states.len(), Default::default());
    !states.iter().all(|&state| junctions.insert(engine.network().tail(engine.graph().road(state))))
}

/// The cost from the start of the first state to the start of each.
fn costs_along(engine: &Engine, states: &[u32]) -> Vec<f64> {
    let (next, mut sum) = (&engine.graph().next, 0.0);
    let step = |pair: &[u32]| {
        let arc = next.range(pair[0]).find(|&arc| next.items[arc] == pair[1]);
        sum += engine
            .across(pair[0])
            .into_iter()
            .chain(arc.and_then(|arc| engine.turn(pair[0], arc)))
            .map(cost)
            .sum::<f64>();
        sum
    };
    [0.0].into_iter().chain(states.windows(2).map(step)).collect()
}

/// From the start of one state to the start of another.
fn least_cost(engine: &Engine, from: u32, to: u32) -> Option<f64> {
    let (network, road) = (engine.network(), engine.graph().road(to));
    let mut goal = Snap::somewhere_on(network, road.road());
    goal.point = network.point(network.tail(road));
    let [from, to] = [from, to].map(|state| Position { state, offset_cm: 0 });
    Some(cost(
        engine.best_path(&[(from, Weight::ZERO)], &[to], &goal, &mut Stats::default())?.weight,
    ))
}
