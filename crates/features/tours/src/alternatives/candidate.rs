//! What is sought, and a path that may answer it.

use route_engine::path::{Departure, Path};
use route_engine::snapping::Position;
use route_engine::weight::{COST_UNIT, ENTRY, cost_of};
use route_engine::{Engine, Route, Weight};

/// An alternative costs at most this many times the best.
const STRETCH: f64 = 1.25;

pub(super) struct Question<'a> {
    pub best: &'a Route,
    /// With the weights of the departure throughout, and the best route's key under those.
    pub engine: Engine,
    pub best_key: u64,
    pub departures: Vec<Departure>,
    pub arrivals: Vec<Position>,
}

pub(super) struct Candidate {
    pub weight: Weight,
    /// From a seed to a goal.
    pub states: Vec<u32>,
    /// The index of its via among those.
    pub via: usize,
}

/// The highest key of an alternative. It enters no more restricted roads than the best does.
pub(super) fn limit(best: u64) -> u64 {
    let cost = cost_of(best) as f64 * STRETCH;
    best / ENTRY * ENTRY + (cost as u64 * COST_UNIT).min(ENTRY - 1)
}

impl<'a> Question<'a> {
    pub fn of(best: &'a Route) -> Option<Self> {
        let (engine, leg) = (best.engine.frozen(), &best.legs[0]);
        let (departures, arrivals) = (engine.departures(&leg.from), engine.arrivals(&leg.to));

        let weight = best
            .engine
            .clock
            .as_ref()
            .map_or(Some(leg.weight()), |_| engine.best_weight(&leg.from, &leg.to))?;
        Some(Self { best, engine, best_key: weight.key, departures, arrivals })
    }

    pub fn path(&self, candidate: &Candidate) -> Option<Path> {
        self.engine.path_along(
            &self.departures,
            &self.arrivals,
            candidate.weight,
            candidate.states.clone(),
        )
    }

    /// The route along a path, unless by the clock it is closed or too slow.
    pub fn route(&self, path: &Path, states: Vec<u32>) -> Option<Route> {
        let Route { engine, anchors, legs, stats, .. } = self.best;
        let departure = self.departures.iter().find(|departure| departure.0 == path.from)?;
        let (engine, path) = engine.follow_in_time(*departure, path.to, states)?;
        let mut stats = stats.clone();
        stats.trace = Vec::new();
        let is_within = path.weight.key <= limit(legs[0].weight().key);
        is_within.then(|| Route::new(&engine, anchors.clone(), vec![path], stats))
    }
}
