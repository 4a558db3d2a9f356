//! The price of everything that may explain a trace, in nats: each one is a factor of e in odds.

use route_engine::{Engine, Weight};
use route_engine::weight::{COST_UNIT, ENTRY};
use route_profile::Profile;
use route_request::Optimize;

use crate::trace::MAX_NOISE_M;

pub(crate) fn knob(index: usize, default: f64) -> f64 {
    static KNOBS: std::sync::LazyLock<Vec<Option<f64>>> = std::sync::LazyLock::new(|| {
        (0..32).map(|i| std::env::var(format!("K{i}")).ok().and_then(|v| v.parse().ok())).collect()
    });
    KNOBS[index].unwrap_or(default)
}

/// Leaving one key fix unexplained.
pub(crate) const OUTLIER: f64 = 10.0;
/// The most key fixes in a row that the path may pass by.
pub(crate) const MOST_SKIPPED: u8 = 4;
/// Giving up the path, to take it up again anywhere.
pub(crate) const BREAK: f64 = 30.0;
/// Each turn that the rules forbid, and each entry into a road that they close.
pub(crate) const OFFENCE: f64 = 16.0;
/// A metre on such a road counts as this many.
pub(crate) const OFFENCE_RATE: f64 = 1.5;
/// Entering a road that is private or only for those with business there.
const RESTRICTED: f64 = 1.5;
/// The share of a road's effort that follows the profile's cost. The rest is its length.
const COST_SHARE: f64 = 0.2;

pub(crate) struct Model {
    pub noise_m: f64,
    /// Turning round.
    pub u_turn: f64,
    /// In metres a second: on the best of roads, and the most that is believed.
    cruising_speed: f64,
    top_speed: f64,
    /// The metres that a unit of the engine's cost is worth.
    metres_per_cost: f64,
}

impl Model {
    pub fn new(engine: &Engine, noise_m: f64) -> Self {
        let (cruising_speed, top_speed, u_turn) = match engine.rules().base() {
            Profile::Bike => (5.5, 25.0, 5.0),
            Profile::Foot => (1.4, 8.0, 4.0),
            _ => (22.0, 60.0, knob(0, 6.0)),
        };
        let by_time = engine.options.optimize == Optimize::Time;
        let metres_per_cost = if by_time { cruising_speed / 1000.0 } else { 0.01 };
        Self { noise_m, u_turn, cruising_speed, top_speed, metres_per_cost }
    }

    pub fn noise_of(&self, own_m: Option<f64>) -> f64 {
        own_m.map_or(self.noise_m, |own| own.clamp(1.0, MAX_NOISE_M))
    }

    /// Fixes within this distance of their mean count as one.
    pub fn huddle_m(&self) -> f64 {
        (knob(1, 3.0) * self.noise_m).max(self.cruising_speed * knob(2, 1.0))
    }

    /// A trace that is itself faster than its profile allows is believed.
    pub fn reach_m(&self, elapsed_s: Option<f64>, usual_speed: f64) -> f64 {
        let speed = self.top_speed.max(3.0 * usual_speed);
        elapsed_s.map_or(f64::INFINITY, |seconds| speed * (seconds + 1.0) + 8.0 * self.noise_m)
    }

    /// The longer nobody watched, the less a detour surprises.
    pub fn scale_m(&self, straight_m: f64, silence_s: Option<f64>) -> f64 {
        let unseen_m = silence_s.map_or(0.0, |s| s.min(300.0) * self.cruising_speed * knob(3, 0.4));
        knob(4, 1.5) * self.noise_m + knob(5, 0.1) * straight_m.max(unseen_m)
    }

    /// The length that a road counts as: more than it has, if the profile would sooner avoid it.
    #[inline]
    pub fn road_effort_m(&self, weight: Weight) -> f64 {
        let length_m = f64::from(weight.sums[0]) / 100.0;
        length_m + COST_SHARE * (self.cost_m(weight) - length_m).clamp(0.0, 4.0 * length_m)
    }

    #[inline]
    pub fn turn_effort_m(&self, weight: Weight) -> f64 {
        knob(6, COST_SHARE) * self.cost_m(weight).min(200.0)
    }

    #[inline]
    fn cost_m(&self, weight: Weight) -> f64 {
        (weight.key % ENTRY / COST_UNIT) as i64 as f64 * self.metres_per_cost
    }
}

#[inline]
pub(crate) fn entry_cost(turn: Weight) -> f64 {
    if turn.key >= ENTRY { RESTRICTED } else { 0.0 }
}

/// The cost of a fix at a distance from the path. It is a normal error's nearby, and rises only
/// linearly beyond, since real errors have long tails.
#[inline]
pub(crate) fn misfit(distance_m: f64, noise_m: f64) -> f64 {
    let deviations = distance_m / noise_m;
    if deviations < MISFIT_SLOPE {
        deviations * deviations / 2.0
    } else {
        MISFIT_SLOPE * (deviations - MISFIT_SLOPE / 2.0)
    }
}

const MISFIT_SLOPE: f64 = 1.0;

/// The distance beyond which a fix is no evidence for a road.
pub(crate) fn radius_m(noise_m: f64) -> f64 {
    noise_m * ((OUTLIER + 2.0) / MISFIT_SLOPE + MISFIT_SLOPE / 2.0)
}

/// The least that it can cost to explain a fix from a distance, at `per_m` nats a metre of path:
/// go towards it until the misfit falls more slowly than the path's cost rises.
#[inline]
pub(crate) fn least_cost(distance_m: f64, noise_m: f64, per_m: f64) -> f64 {
    let slope = per_m * noise_m;
    let short_m = if slope < MISFIT_SLOPE { slope * noise_m } else { radius_m(noise_m) };
    let short_m = short_m.min(distance_m);
    (distance_m - short_m) * per_m + misfit(short_m, noise_m)
}
