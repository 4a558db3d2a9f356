//! A route for a person to read.

use std::io::{self, Write};

use super::{ATTRIBUTION, Extras};
use crate::{Profile, Route, StepKind};

impl Route {
    /// Writes the figures, the places, and the directions or else the roads, as plain text.
    pub fn write_text(&self, mut out: impl Write, extras: &Extras) -> io::Result<()> {
        writeln!(out, "{}", self.headline())?;
        for (anchor, stop) in self.anchors.iter().zip(self.stops()) {
            let road = if stop.road.is_empty() { "an unnamed road" } else { &stop.road };
            let away = distance_text(stop.snap_m);
            let (role, road) = (anchor.role.name(), printable(road));
            writeln!(out, "{role:>6}: {} on {road}, {away} from the place given", stop.place)?;
        }
        let mut names: Vec<_> =
            self.roads().filter_map(|r| self.engine.road_name(r.road())).collect();
        names.dedup();
        if extras.steps {
            self.write_steps(&mut out)?;
        } else if !names.is_empty() {
            writeln!(out, "{:>6}: {}", "roads", printable(&names.join(", ")))?;
        }
        if extras.stats {
            let stats = &self.stats;
            writeln!(
                out,
                "search: {} settled {} states in {:.0} µs",
                stats.algorithm, stats.settled, stats.search_us
            )?;
        }
        writeln!(out, "Map data {ATTRIBUTION}")
    }

    /// Such as `2.4 km, 6 min by car`.
    pub(super) fn headline(&self) -> String {
        let totals = self.totals();
        let (distance, duration) =
            (distance_text(totals.distance_m), duration_text(totals.duration_s));
        let by = if self.profile() == Profile::Foot { "on" } else { "by" };
        format!("{distance}, {duration} {by} {}", self.profile())
    }

    /// A paragraph for each leg, and in it a line for each step with the travel that follows it.
    fn write_steps(&self, out: &mut impl Write) -> io::Result<()> {
        let mut numbers = 1..;
        for leg in &self.legs {
            writeln!(out)?;
            for (step, number) in leg.steps().iter().zip(&mut numbers) {
                write!(out, "{number:>3}. {}.", printable(&step.instruction()))?;
                if step.kind != StepKind::Arrive {
                    let (metres, seconds) = (step.totals.distance_m, step.totals.duration_s);
                    write!(out, " Go {} ({}).", distance_text(metres), duration_text(seconds))?;
                }
                writeln!(out)?;
            }
        }
        writeln!(out)
    }
}

/// Text from a map, with nothing left in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub(crate) fn distance_text(metres: f64) -> String {
    match metres.round() {
        ..1000.0 => format!("{metres:.0} m"),
        ..100_000.0 => format!("{:.1} km", metres / 1000.0),
        _ => format!("{:.0} km", metres / 1000.0),
    }
}

pub(crate) fn duration_text(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round() as u64;
    match minutes {
        _ if seconds.round() < 60.0 => format!("{seconds:.0} s"),
        ..60 => format!("{minutes} min"),
        _ => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
