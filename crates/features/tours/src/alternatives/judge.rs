//! Whether a candidate is different enough, and sensible.

use route_engine::path::Stats;
use route_engine::snapping::Position;
use route_engine::weight::{cost_of, key_only};
use route_engine::{Engine, Route, Weight};
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Candidate, Question, limit};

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
    count: usize,
    pub admitted: Vec<Route>,
}

fn cost(weight: Weight) -> f64 {
    cost_of(weight.key) as f64
}

impl<'a> Judge<'a> {
    /// It admits up to `count`.
    pub fn new(question: &'a Question<'a>, count: usize) -> Self {
        let (takers, lengths_cm, admitted) = Default::default();
        let mut judge = Self { question, takers, lengths_cm, count, admitted };
        judge.note(question.best);
        judge
    }

    fn note(&mut self, route: &Route) {
        for stretch in route.legs[0].stretches() {
            *self.takers.entry(stretch.road.road()).or_default() |= 1 << self.lengths_cm.len();
        }
        self.lengths_cm.push(route.legs[0].weight().sums[0].into());
    }

    /// How many more it would admit.
    pub fn wanted(&self) -> usize {
        self.count - self.admitted.len()
    }

    pub fn consider(&mut self, candidate: Candidate) {
        let Question { engine, best_key, .. } = self.question;
        let Some(path) = self.question.path(&candidate) else { return };
        let ends = [
            (path.from.state, engine.length_cm(path.from.state) - path.from.offset_cm),
            (path.to.state, path.to.offset_cm),
        ];
        let is_good = candidate.weight.key <= limit(*best_key)
            && self.is_different(&candidate.states, &ends)
            && !has_loop(engine, &candidate.states)
            && self.is_sensible(engine, &candidate);
        if let Some(route) = is_good.then(|| self.question.route(&path, candidate.states)).flatten()
        {
            self.note(&route);
            self.admitted.push(route);
        }
    }

    /// Whether a path passes the tests that need no search.
    pub fn is_promising(&self, states: &[u32]) -> bool {
        self.is_different(states, &[]) && !has_loop(&self.question.engine, states)
    }

    fn takers_of(&self, engine: &Engine, state: u32) -> u8 {
        self.takers.get(&engine.graph().road(state).road()).copied().unwrap_or_default()
    }

    /// `ends` are the parts of roads before the first of `states` and on the last, with their lengths.
    fn is_different(&self, states: &[u32], ends: &[(u32, u32)]) -> bool {
        let engine = &self.question.engine;
        let whole =
            states[..states.len() - 1].iter().map(|&state| (state, engine.length_cm(state)));
        let (mut own_cm, mut shared_cm) = (0, vec![0; self.lengths_cm.len()]);
        for (state, length_cm) in whole.chain(ends.iter().copied()) {
            let takers = self.takers_of(engine, state);
            own_cm += u64::from(length_cm);
            for (route, shared_cm) in shared_cm.iter_mut().enumerate() {
                *shared_cm += u64::from(takers >> route & 1) * u64::from(length_cm);
            }
        }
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
        let is_straight = |least| costs[after] - costs[before] <= AS_GOOD * least;
        apart <= LOCAL_STRETCH * (apart - extra)
            && least_cost(engine, states[before], states[after]).is_some_and(is_straight)
    }
}

/// Whether a path comes to a junction twice.
fn has_loop(engine: &Engine, states: &[u32]) -> bool {
    let mut junctions = FxHashSet::with_capacity_and_hasher(states.len(), Default::default());
    !states.iter().all(|&state| junctions.insert(engine.network().tail(engine.graph().road(state))))
}

/// The cost from the start of the first state to the start of each.
fn costs_along(engine: &Engine, states: &[u32]) -> Vec<f64> {
    let mut sum = 0.0;
    let step = |pair: &[u32]| {
        sum += engine.step(pair[0], pair[1]).map_or(0.0, cost);
        sum
    };
    [0.0].into_iter().chain(states.windows(2).map(step)).collect()
}

/// From the start of one state to the start of another.
fn least_cost(engine: &Engine, from: u32, to: u32) -> Option<f64> {
    let goal = engine.start_of(to);
    let [from, to] = [from, to].map(|state| Position::new(state, 0));
    Some(cost(
        engine.best_path(&[(from, Weight::ZERO)], &[to], goal, &mut Stats::default())?.weight,
    ))
}
