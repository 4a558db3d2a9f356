//! The hidden Markov model's emission and transition costs. A cost is a negative log-likelihood, in
//! nats: one nat more makes a path e times less likely.
//!
//! The figures were tuned on half of the tracks that `docs/reference/matching.md` reports on.

use jiff::Timestamp;
use route_engine::request::Optimize;
use route_engine::weight::{COST_UNIT, ENTRY};
use route_engine::{Engine, Weight};
use route_profile::Travel;

use crate::trace::MAX_NOISE_M;

/// A device that was off may get its next fix this far from where it was parked.
const PARKED_M: f64 = 250.0;
/// Leaving one key fix unexplained.
pub(crate) const OUTLIER: f64 = 14.0;
/// The most key fixes in a row that the path may pass by.
pub(crate) const MOST_SKIPPED: u8 = 4;
/// Ending the path, and starting a new one anywhere.
pub(crate) const BREAK: f64 = 45.0;
/// Each turn that the rules forbid, and each entry into a road that they close.
pub(crate) const OFFENCE: f64 = 16.0;
/// The metres that a metre of closed road counts as: more than on any open road.
pub(crate) const OFFENCE_RATE: f64 = 2.0;
/// Each junction along it costs about as much as a lawful turn may.
pub(crate) const OFFENCE_TURN: f64 = 1.0;
/// Turning round where the rules provide for it, as a share of doing so anywhere.
pub(crate) const ROOMY_U_TURN: f64 = 0.7;
/// Entering a road that is private or only for those with business there.
const RESTRICTED: f64 = 1.5;
/// The share of a road's effort that follows the profile's cost. The rest is its length.
const COST_SHARE: f64 = 0.2;
/// In standard deviations of the noise: see [`Emission`].
const KNEE: f64 = 1.3;
const RADIUS: f64 = 12.0;

pub(crate) struct Hmm {
    pub noise_m: f64,
    /// The trace's first time, if it is judged by the rules of its own times and any rule has one.
    pub recorded_from: Option<Timestamp>,
    /// The length of path that turning round is worth.
    u_turn_m: f64,
    /// In metres a second: on the best of roads, and the most that is believed.
    cruising_speed: f64,
    pub top_speed: f64,
    /// The metres that a unit of the engine's cost is worth.
    metres_per_cost: f64,
}

impl Hmm {
    pub fn new(engine: &Engine, noise_m: f64, recorded_from: Option<Timestamp>) -> Self {
        let (cruising_speed, top_speed, u_turn_m) = match engine.rules().travel() {
            Travel::Cycling => (5.5, 25.0, 50.0),
            Travel::Walking => (1.4, 8.0, 30.0),
            _ => (22.0, 60.0, 80.0),
        };
        let by_time = engine.options.optimize == Optimize::Time;
        let metres_per_cost = if by_time { cruising_speed / 1000.0 } else { 0.01 };
        let recorded_from = recorded_from.filter(|_| engine.has_timed_states());
        Self { noise_m, recorded_from, u_turn_m, cruising_speed, top_speed, metres_per_cost }
    }

    pub fn noise_of(&self, own_m: Option<f64>) -> f64 {
        own_m.map_or(self.noise_m, |own| own.clamp(1.0, MAX_NOISE_M))
    }

    /// Fixes within this distance of their mean count as one. It is at least a second's travel.
    pub fn cluster_m(&self) -> f64 {
        (3.0 * self.noise_m).max(self.cruising_speed)
    }

    /// A trace that goes on within this distance after a long silence was only parked. With sparse
    /// fixes, the last before and the first after are each some way from the spot.
    pub fn parked_m(&self, interval_s: f64) -> f64 {
        PARKED_M + self.cruising_speed * interval_s.min(120.0)
    }

    /// How far one can travel in the time. A trace whose usual speed is high raises the limit.
    pub fn reach_m(&self, elapsed_s: Option<f64>, usual_speed: f64) -> f64 {
        let speed = self.top_speed.max(3.0 * usual_speed);
        elapsed_s.map_or(f64::INFINITY, |seconds| speed * (seconds + 1.0) + 8.0 * self.noise_m)
    }

    /// The length of path that costs one nat: Newson and Krumm's β. It grows with the time and
    /// distance between fixes, over which a detour becomes likelier.
    pub fn scale_m(&self, straight_m: f64, silence_s: Option<f64>) -> f64 {
        let unseen_m = silence_s.map_or(0.0, |s| s.min(90.0) * 0.4 * self.cruising_speed);
        3.5 * self.noise_m + 0.12 * straight_m.max(unseen_m)
    }

    /// The cost of turning round. It is the likelier, the more time there was for it.
    pub fn u_turn(&self, scale_m: f64) -> f64 {
        1.5 + self.u_turn_m / scale_m
    }

    /// The length that a road counts as: more than it has, if the profile would sooner avoid it.
    #[inline]
    pub fn road_effort_m(&self, weight: Weight) -> f64 {
        let length_m = f64::from(weight.sums[0]) / 100.0;
        length_m + COST_SHARE * (self.cost_m(weight) - length_m).clamp(0.0, 4.0 * length_m)
    }

    #[inline]
    pub fn turn_effort_m(&self, weight: Weight) -> f64 {
        self.cost_m(weight).min(200.0)
    }

    #[inline]
    fn cost_m(&self, weight: Weight) -> f64 {
        (weight.key % ENTRY / COST_UNIT) as i64 as f64 * self.metres_per_cost
    }
}

/// The cost of each metre that a turn counts as. Between distant fixes the path with fewer turns
/// is the likelier, so this falls less with `scale_m` than a road's cost does.
pub(crate) fn per_turn_m(scale_m: f64) -> f64 {
    0.3 / scale_m + 0.01
}

#[inline]
pub(crate) fn entry_cost(turn: Weight) -> f64 {
    if turn.key >= ENTRY { RESTRICTED } else { 0.0 }
}

/// The emission cost of a fix by its distance from the path. It is a Huber loss: Gaussian nearby
/// and linear beyond, since real errors have long tails.
#[derive(Clone, Copy)]
pub(crate) struct Emission {
    /// Where it becomes linear, and its nats a metre from there on.
    knee_m: f64,
    slope: f64,
    /// The distance beyond which the fix is no evidence for a road.
    pub radius_m: f64,
}

impl Emission {
    pub fn new(noise_m: f64, trust: f64) -> Self {
        Self { knee_m: KNEE * noise_m, slope: trust * KNEE / noise_m, radius_m: RADIUS * noise_m }
    }

    #[inline]
    pub fn at(&self, distance_m: f64) -> f64 {
        let near_m = distance_m.min(self.knee_m);
        self.slope * (near_m * near_m / (2.0 * self.knee_m) + distance_m - near_m)
    }

    /// A*'s heuristic: the least that it can cost to match the fix from `distance_m` away, at
    /// `per_m` a metre of path. The path nears the fix until a metre costs more than it saves.
    #[inline]
    pub fn least(&self, distance_m: f64, per_m: f64) -> f64 {
        let short_m =
            if per_m < self.slope { self.knee_m * per_m / self.slope } else { self.radius_m };
        let short_m = short_m.min(distance_m);
        (distance_m - short_m) * per_m + self.at(short_m)
    }
}
