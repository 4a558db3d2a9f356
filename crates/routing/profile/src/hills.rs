//! What a road's slopes do to its time and its cost.

use route_graph::{DirectedRoad, Network, Tags};
use serde::{Deserialize, Serialize};

use crate::verdict::Traversal;

/// Steeper than this is a flaw in the heights, or a scramble that no formula covers.
const STEEPEST: f64 = 0.5;
/// What `incline=up` is taken for.
const UNMEASURED_INCLINE: f64 = 0.05;
/// The gradient at which a rider gives full power. On the flat it is half.
const FULL_EFFORT: f64 = 0.05;
/// The steep reluctance sets in over this much gradient, so that a small error changes little.
const STEEP_RAMP: f64 = 0.02;
/// A rider can roll down this many times the gradient that can be ridden up.
const DOWN_FOR_UP: f64 = 1.5;
/// A bike that is pushed for the gradient goes at this pace on the flat, in metres a second, and
/// each second of that costs so many.
const PUSHING_SPEED: f64 = 5.0 / 3.6;
const PUSHING_RELUCTANCE: f64 = 2.0;
/// A road is one on which to push if so long a part of it, or so large a share, is too steep.
const PUSHED_M: f64 = 100.0;
const PUSHED_SHARE: f64 = 1.0 / 3.0;
const GRAVITY: f64 = 9.81;

/// How speed follows from the gradient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// It does not.
    #[default]
    Motor,
    /// From a rider's power. A bike that is pushed hikes.
    Riding,
    /// By Tobler's hiking function (1993).
    Hiking,
}

/// A profile's `[hills]` table. What it leaves out is taken from the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hills {
    /// How speed follows from the gradient.
    pub effort: Option<Effort>,
    /// A rider's power on a climb.
    pub power_w: Option<f64>,
    /// Rider, bike and luggage.
    pub mass_kg: Option<f64>,
    /// The most that a descent multiplies a rider's speed by.
    pub descent_factor: Option<f64>,
    /// Cost, but no time, for each metre climbed.
    pub climb_cost_s: Option<f64>,
    /// The gradient, up or down, above which `steep_reluctance` applies.
    pub steep_percent: Option<f64>,
    /// Multiplies the cost of steep stretches.
    pub steep_reluctance: Option<f64>,
}

/// What a way's tags say of its slope, in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slope {
    incline: f64,
    push_gradient: Option<f64>,
    is_steps: bool,
    is_pushed: bool,
    is_carried: bool,
}

impl Slope {
    /// Reads a way's tags, for a profile that travels it so.
    pub fn of(tags: Tags<'_>, backward: bool, traversal: &Traversal) -> Self {
        let is_steps = tags.is("highway", &["steps"]);
        let incline = tags.get("incline").map_or(0.0, |value| match value {
            "up" if !is_steps => UNMEASURED_INCLINE,
            "down" if !is_steps => -UNMEASURED_INCLINE,
            _ => gradient(value).unwrap_or(0.0),
        });
        Self {
            incline: if backward { -incline } else { incline },
            is_steps,
            is_pushed: traversal.pushing,
            push_gradient: Some(traversal.push_gradient)
                .filter(|g| g.is_finite() && !traversal.pushing),
            is_carried: tags.is("route", &["ferry", "shuttle_train"])
                || tags.is("highway", &["elevator"])
                || tags.get("conveying").is_some_and(|value| value != "no"),
        }
    }

    /// Whether a bike that may be ridden on a road has to be pushed for its gradient.
    pub fn is_too_steep(self, network: &Network, road: DirectedRoad) -> bool {
        if self.push_gradient.is_none() || self.is_carried {
            return false;
        }
        let (mut steep, mut count) = (0.0, 0.0);
        self.for_each_gradient(network, road, |gradient| {
            steep += f64::from(self.share_pushed(gradient) >= 0.5);
            count += 1.0;
        });
        let length_m = f64::from(network.road(road.road()).length_cm) / 100.0;
        steep / count >= PUSHED_SHARE.min(PUSHED_M / length_m)
    }

    /// From 0 for a gradient that is ridden to 1 for one that is not.
    fn share_pushed(self, gradient: f64) -> f64 {
        let as_climb = gradient.max(-gradient / DOWN_FOR_UP);
        self.push_gradient.map_or(0.0, |most| ((as_climb - most) / STEEP_RAMP).clamp(0.0, 1.0))
    }

    /// Visits the gradient of each of the equal parts that a road has heights for, in any order.
    #[inline]
    fn for_each_gradient(self, network: &Network, road: DirectedRoad, mut visit: impl FnMut(f64)) {
        let length_m = f64::from(network.road(road.road()).length_cm) / 100.0;
        match &network.heights {
            Some(heights) if !heights.roads[road.road()].is_empty() => {
                let steps = heights.roads[road.road()].len() - 1;
                let step_m = length_m / steps as f64 * if road.is_backward() { -1.0 } else { 1.0 };
                let along = heights.along(road.road());
                for (from, to) in along.clone().zip(along.skip(1)) {
                    visit(from.zip(to).map_or(self.incline, |(from, to)| (to - from) / step_m));
                }
            }
            _ => visit(self.incline),
        }
    }
}

/// The rise for each metre that an `incline` gives as a figure: `8%`, `-8 %`, `8` or `4.5°`.
pub fn gradient(value: &str) -> Option<f64> {
    let number =
        |text: &str| text.trim().replace(',', ".").parse().ok().filter(|n: &f64| n.is_finite());
    match value.trim().strip_suffix('°') {
        Some(degrees) => number(degrees).filter(|d| d.abs() < 90.0).map(|d| d.to_radians().tan()),
        None => number(value.trim().trim_end_matches('%')).map(|percent| percent / 100.0),
    }
}

/// A walker's time on a gradient over that on the flat.
fn hiking(gradient: f64) -> f64 {
    (3.5 * ((gradient + 0.05).abs() - 0.05)).exp()
}

impl Hills {
    /// For a rider whose profile leaves these out.
    const BIKE: Self = Self {
        effort: Some(Effort::Riding),
        power_w: Some(130.0),
        mass_kg: Some(90.0),
        descent_factor: Some(2.2),
        climb_cost_s: None,
        steep_percent: None,
        steep_reluctance: None,
    };

    /// These settings, and for the rest those of `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            effort: self.effort.or(base.effort),
            power_w: self.power_w.or(base.power_w),
            mass_kg: self.mass_kg.or(base.mass_kg),
            descent_factor: self.descent_factor.or(base.descent_factor),
            climb_cost_s: self.climb_cost_s.or(base.climb_cost_s),
            steep_percent: self.steep_percent.or(base.steep_percent),
            steep_reluctance: self.steep_reluctance.or(base.steep_reluctance),
        }
    }

    /// The first setting that is out of its range, with that range.
    pub fn out_of_range(&self) -> Option<(&'static str, [f64; 2])> {
        [
            ("power_w", self.power_w, [10.0, 5000.0]),
            ("mass_kg", self.mass_kg, [10.0, 1000.0]),
            ("descent_factor", self.descent_factor, [1.0, 5.0]),
            ("climb_cost_s", self.climb_cost_s, [0.0, 1000.0]),
            ("steep_percent", self.steep_percent, [0.0, 100.0]),
            ("steep_reluctance", self.steep_reluctance, [1.0, 1000.0]),
        ]
        .into_iter()
        .find(|(_, value, [least, most])| value.is_some_and(|v| !(*least..=*most).contains(&v)))
        .map(|(key, _, range)| (key, range))
    }

    /// Whether slopes change anything. If not, the profile's graph is the same with any heights.
    pub fn matter(&self) -> bool {
        self.effort.unwrap_or_default() != Effort::Motor
            || self.climb_cost_s.is_some_and(|cost| cost > 0.0)
            || self.steep_reluctance.is_some_and(|reluctance| reluctance > 1.0)
    }

    /// The time for a road that takes `flat_ms` on the flat, and its cost before the way's own
    /// reluctance. Both are `flat_ms` on a level road.
    #[inline]
    pub fn apply(
        &self,
        network: &Network,
        road: DirectedRoad,
        slope: Slope,
        flat_ms: u32,
    ) -> (u32, f64) {
        let is_level = network.heights.is_none() && slope.incline == 0.0;
        if is_level || slope.is_carried || flat_ms == 0 || !self.matter() {
            return (flat_ms, f64::from(flat_ms));
        }
        let length_m = f64::from(network.road(road.road()).length_cm) / 100.0;
        let flat_speed = length_m * 1000.0 / f64::from(flat_ms);
        let (mut time, mut cost, mut count) = (0.0, 0.0, 0.0);
        slope.for_each_gradient(network, road, |gradient| {
            let gradient = gradient.clamp(-STEEPEST, STEEPEST);
            let (mut slowing, pushed) =
                (self.slowing(gradient, flat_speed, slope), slope.share_pushed(gradient));
            if pushed > 0.0 {
                slowing +=
                    pushed * (hiking(gradient) * flat_speed / PUSHING_SPEED - slowing).max(0.0);
            }
            let reluctance =
                self.reluctance(gradient) * (1.0 + pushed * (PUSHING_RELUCTANCE - 1.0));
            let climbing = gradient.max(0.0) * flat_speed * self.climb_cost_s.unwrap_or(0.0);
            time += slowing;
            cost += slowing * reluctance + climbing;
            count += 1.0;
        });
        let flat_ms = f64::from(flat_ms);
        ((flat_ms * (time / count)).ceil() as u32, (flat_ms * (cost / count)).ceil())
    }

    /// The time on a gradient over the time on the flat, where the speed is `flat_speed` m/s.
    fn slowing(&self, gradient: f64, flat_speed: f64, slope: Slope) -> f64 {
        match self.effort.unwrap_or_default() {
            Effort::Motor => 1.0,
            _ if gradient == 0.0 => 1.0,
            // Steps are taken at half speed already.
            _ if slope.is_steps => (hiking(gradient) / 2.0).max(1.0),
            Effort::Riding if !slope.is_pushed => 1.0 / self.riding_speed(gradient, flat_speed),
            _ => hiking(gradient),
        }
    }

    /// The speed at which power balances gravity, rolling and air, over the speed on the flat.
    ///
    /// The resistance is whatever holds half power to the flat speed, half of it rolling and half
    /// air. At 16 km/h that is an upright bike on asphalt, and a rough road has more of both.
    fn riding_speed(&self, gradient: f64, flat_speed: f64) -> f64 {
        let Self {
            power_w: Some(power_w), mass_kg: Some(mass_kg), descent_factor: Some(most), ..
        } = self.over(Self::BIKE)
        else {
            return 1.0;
        };
        let power = 1.0 + (gradient / FULL_EFFORT).clamp(0.0, 1.0);
        let sine = gradient / gradient.hypot(1.0);
        let steady = 0.5 + mass_kg * GRAVITY * sine * flat_speed / (power_w / 2.0);
        // Newton's method on (steady + v²/2) v = power, from above, where it falls to the root.
        let mut speed = if gradient > 0.0 { 1.0 } else { most };
        for _ in 0..50 {
            let excess = (steady + speed * speed / 2.0) * speed - power;
            if excess < 1e-9 {
                break;
            }
            speed -= excess / (steady + 1.5 * speed * speed);
        }
        speed
    }

    fn reluctance(&self, gradient: f64) -> f64 {
        let steep = self.steep_percent.map_or(0.0, |percent| {
            ((gradient.abs() - percent / 100.0) / STEEP_RAMP).clamp(0.0, 1.0)
        });
        1.0 + (self.steep_reluctance.unwrap_or(1.0) - 1.0) * steep
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rider_gives_the_stated_power_on_a_climb() {
        let flat = 16.0 / 3.6;
        for gradient in [0.05, 0.08, 0.15_f64] {
            let speed = flat * Hills::BIKE.riding_speed(gradient, flat);
            let resistance = 65.0 / flat / 2.0 * (1.0 + (speed / flat).powi(2));
            let watts = (90.0 * GRAVITY * gradient.atan().sin() + resistance) * speed;
            assert!((watts - 130.0).abs() < 0.01, "{watts} W on {gradient}");
        }
    }

    #[test]
    fn a_steeper_climb_is_never_quicker_and_a_descent_is_braked() {
        for flat in [10.0 / 3.6, 16.0 / 3.6, 30.0 / 3.6] {
            let speed = |percent| Hills::BIKE.riding_speed(f64::from(percent) / 100.0, flat);
            assert!((-50..50).all(|percent| speed(percent + 1) <= speed(percent) + 1e-9));
            assert_eq!(speed(-20), 2.2);
        }
    }

    #[test]
    fn walking_follows_toblers_function() {
        let tobler = |gradient: f64| 6.0 * (-3.5 * (gradient + 0.05).abs()).exp();
        for gradient in [-0.3, -0.05, 0.1, 0.4] {
            let walker = Hills { effort: Some(Effort::Hiking), ..Hills::default() };
            let slowing = walker.slowing(gradient, 1.4, Slope::default());
            assert!((slowing - tobler(0.0) / tobler(gradient)).abs() < 1e-9);
        }
    }

    #[test]
    fn inclines_are_read_as_mappers_write_them() {
        for (value, percent) in [("8%", 8.0), ("-8 %", -8.0), ("+7,5%", 7.5), ("45°", 100.0)] {
            assert!((gradient(value).unwrap() * 100.0 - percent).abs() < 1e-9, "{value}");
        }
        assert_eq!(["steep", "NaN", "inf%", "90°", ""].map(gradient), [None; 5]);
    }
}
