//! Figures and the lines of a route's summary, in a language and its units.

use std::fmt;
use std::str::FromStr;

use fluent_bundle::FluentArgs;
use route_graph::LatLon;
use route_graph::imperial::{FOOT_M, MILE_M};

use super::Language;

/// The units in which distances are written for people. Fields that end in `_m` stay in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Units {
    /// Metres and kilometres.
    #[default]
    Metric,
    /// Feet and miles.
    Imperial,
}

impl Units {
    /// `metric` or `imperial`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Metric => "metric",
            Self::Imperial => "imperial",
        }
    }
}

impl FromStr for Units {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |units: &Self| units.name().eq_ignore_ascii_case(text.trim());
        let found = [Self::Metric, Self::Imperial].into_iter().find(is_named);
        found.ok_or_else(|| format!("there are no units called {text:?}; use metric or imperial"))
    }
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Writes what surrounds the directions. Names pass through unchanged, so escape the result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Words {
    language: Language,
    units: Units,
}

impl Words {
    /// In a language and units.
    pub fn new(language: Language, units: Units) -> Self {
        Self { language, units }
    }

    /// The language.
    pub fn language(self) -> Language {
        self.language
    }

    /// The units.
    pub fn units(self) -> Units {
        self.units
    }

    /// Such as `89 m`, `2.4 km` or `1.5 mi`.
    pub fn distance(self, metres: f64) -> String {
        let (message, unit_m, is_short) = match self.units {
            Units::Metric => ("kilometres", 1000.0, metres.round() < 1000.0),
            Units::Imperial => ("miles", MILE_M, (metres / FOOT_M).round() < 1000.0),
        };
        if is_short {
            return self.height(metres);
        }
        let decimals = usize::from(metres.round() < 100.0 * unit_m);
        let figure = format!("{:.decimals$}", metres / unit_m);
        self.say(message, &[("figure", &figure.replace('.', &self.say("decimal-mark", &[])))])
    }

    /// In metres or feet, however many.
    pub fn height(self, metres: f64) -> String {
        match self.units {
            Units::Metric => self.say("metres", &[("figure", &format!("{metres:.0}"))]),
            Units::Imperial => self.say("feet", &[("figure", &format!("{:.0}", metres / FOOT_M))]),
        }
    }

    /// Such as `16 s`, `6 min` or `1 h 5 min`.
    pub fn duration(self, seconds: f64) -> String {
        let minutes = (seconds / 60.0).round() as u64;
        let [hours, rest] = [minutes / 60, minutes % 60].map(|figure| figure.to_string());
        match minutes {
            _ if seconds.round() < 60.0 => {
                self.say("seconds", &[("seconds", &format!("{seconds:.0}"))])
            }
            ..60 => self.say("minutes", &[("minutes", &rest)]),
            _ => self.say("hours", &[("hours", &hours), ("minutes", &rest)]),
        }
    }

    /// Such as `by car` or `on foot`, for a profile's name.
    pub fn by(self, profile: &str) -> String {
        self.say("by", &[("profile", profile)])
    }

    /// Such as `2.4 km, 6 min by car`.
    pub fn headline(self, distance_m: f64, duration_s: f64, profile: &str) -> String {
        self.say_figures("headline", distance_m, duration_s, profile)
    }

    /// Such as `Go 89 m (16 s)`.
    pub fn travel(self, distance_m: f64, duration_s: f64) -> String {
        self.say_figures("travel", distance_m, duration_s, "")
    }

    /// The label of a line: for `start`, `via`, `goal`, `time`, `climb` or `roads`.
    pub fn role(self, role: &str) -> String {
        self.say("role", &[("role", role)])
    }

    /// Where a place was snapped to. `road` may be empty.
    pub fn stop(self, place: LatLon, road: &str, snap_m: f64) -> String {
        let message = if road.is_empty() { "stop-unnamed" } else { "stop" };
        let (place, away) = (place.to_string(), self.distance(snap_m));
        self.say(message, &[("place", &place), ("road", road), ("away", &away)])
    }

    /// Such as `120 m up, 35 m down`.
    pub fn climb(self, up_m: f64, down_m: f64) -> String {
        self.say("climb", &[("up", &self.height(up_m)), ("down", &self.height(down_m))])
    }

    /// Such as `leaving 08:30, arriving 08:52`.
    pub fn times(self, depart: &str, arrive: &str) -> String {
        self.say("times", &[("depart", depart), ("arrive", arrive)])
    }

    /// The heading of another route, with the road that sets it apart, which may be empty.
    pub fn alternative(self, number: usize, road: &str) -> String {
        let message = if road.is_empty() { "alternative" } else { "alternative-by" };
        self.say(message, &[("number", &number.to_string()), ("road", road)])
    }

    /// What comes before the credit: `Map data`.
    pub fn credit(self) -> String {
        self.say("credit", &[])
    }

    fn say_figures(self, message: &str, distance_m: f64, duration_s: f64, profile: &str) -> String {
        let (distance, duration) = (self.distance(distance_m), self.duration(duration_s));
        self.say(message, &[("distance", &distance), ("duration", &duration), ("profile", profile)])
    }

    /// Any message of the language's file.
    pub fn say(self, message: &str, args: &[(&str, &str)]) -> String {
        self.language.say(message, &args.iter().copied().collect::<FluentArgs<'_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_change_their_unit_after_rounding() {
        let metres = [0.0, 304.0, 305.0, 999.4, 999.6, 12_345.0, 200_000.0];
        let written = |tag: &str, units| {
            metres.map(|metres| Words::new(tag.parse().unwrap(), units).distance(metres))
        };
        let metric = ["0 m", "304 m", "305 m", "999 m", "1,0 km", "12,3 km", "200 km"];
        assert_eq!(written("de", Units::Metric), metric);
        let imperial = ["0 ft", "997 ft", "0.2 mi", "0.6 mi", "0.6 mi", "7.7 mi", "124 mi"];
        assert_eq!(written("en", Units::Imperial), imperial);
    }
}
