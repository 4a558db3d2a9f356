//! Typical delay: every parameter, and the formula that reads them.

use serde::{Deserialize, Serialize};

use crate::traffic::street::{Class, End, Street};
use crate::traffic::week::LEVELS;

/// How much longer than on empty roads a street takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// For each level, its delay as a share of that on a weekday at noon.
    pub load: [f64; LEVELS],
    /// For each [`Class`], the time added at noon in a town, as a share of the time when empty.
    pub slowing: [f64; Class::COUNT],
    /// The queue at a lone traffic signal at noon.
    pub signal_s: f64,
    /// With this many signals for each kilometre of street round it, the queue at each is half as
    /// long: close signals are timed together, and one crossing is often mapped as several.
    pub halving_signals_per_km: f64,
    /// The wait at noon in a town, at a junction with a street that is at least as important.
    pub junction_s: f64,
    /// The kilometres of street in a square kilometre at which open country ends, and at which a
    /// town is fully built up.
    pub built_up_km: [f64; 2],
    /// The share of a town's delay that is left in open country.
    pub country_share: f64,
}

impl Table {
    /// `--traffic typical`. `bench/fit_typical.py` fits it; `docs/reference/travel-times.md` has the method.
    pub const TYPICAL: Self = Self {
        load: [0.22, 0.42, 0.56, 1.13, 1.0, 1.37, 0.7],
        slowing: [0.17, 0.63, 0.47, 0.17],
        signal_s: 10.62,
        halving_signals_per_km: 2.0,
        junction_s: 2.36,
        built_up_km: [3.0, 12.0],
        country_share: 0.05,
    };

    /// From 0 in open country to 1 in a town.
    pub fn built_up(&self, street: Street) -> f64 {
        let [country, town] = self.built_up_km;
        ((street.streets_km() - country) / (town - country)).clamp(0.0, 1.0)
    }

    /// The time for a street that takes `free_ms` when it is empty.
    pub fn time_ms(&self, street: Street, free_ms: f64, level: u8) -> f64 {
        let busy = self.country_share + (1.0 - self.country_share) * self.built_up(street);
        let wait_s = match street.end() {
            End::Through => 0.0,
            End::GivesWay => self.junction_s,
            End::Signal => {
                self.signal_s / (1.0 + street.signals_per_km() / self.halving_signals_per_km)
            }
        };
        let noon_ms = free_ms * self.slowing[street.class() as usize] + wait_s * 1000.0;
        free_ms + self.load[usize::from(level)] * busy * noon_ms
    }

    /// The name of a field whose value makes no sense, and what it may be.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let within = |values: &[f64], most: f64| values.iter().all(|v| (0.0..=most).contains(v));
        let [country, town] = self.built_up_km;
        [
            (within(&self.load, 100.0), "load must be from 0 to 100"),
            (within(&self.slowing, 100.0), "slowing must be from 0 to 100"),
            (within(&[self.signal_s], 3600.0), "signal_s must be from 0 to 3600"),
            (within(&[self.junction_s], 3600.0), "junction_s must be from 0 to 3600"),
            (self.halving_signals_per_km > 0.0, "halving_signals_per_km must be above 0"),
            (0.0 <= country && country < town, "built_up_km must be two rising numbers from 0"),
            (within(&[self.country_share], 1.0), "country_share must be from 0 to 1"),
        ]
        .into_iter()
        .find_map(|(is_sound, fault)| (!is_sound).then_some(fault))
    }
}
