//! A route for a person to read.

use std::io::{self, Write};

use route_directions::{StepKind, steps};
use route_engine::Route;
use route_profile::Profile;
use route_request::Extras;
use route_values::words::{ATTRIBUTION, distance_text, duration_text, printable};

/// Writes the figures, the places, and the directions or else the roads, as plain text.
pub fn write_text(route: &Route, mut out: impl Write, extras: &Extras) -> io::Result<()> {
    writeln!(out, "{}", headline(route))?;
    for (anchor, stop) in route.anchors.iter().zip(route.stops()) {
        let road = if stop.road.is_empty() { "an unnamed road" } else { &stop.road };
        let away = distance_text(stop.snap_m);
        let (role, road) = (anchor.role.name(), printable(road));
        writeln!(out, "{role:>6}: {} on {road}, {away} from the place given", stop.place)?;
    }
    let mut names: Vec<_> =
        route.roads().filter_map(|r| route.engine.road_name(r.road())).collect();
    names.dedup();
    if extras.steps {
        write_steps(route, &mut out)?;
    } else if !names.is_empty() {
        writeln!(out, "{:>6}: {}", "roads", printable(&names.join(", ")))?;
    }
    if extras.stats {
        let stats = &route.stats;
        writeln!(
            out,
            "search: {} settled {} states in {:.0} µs",
            stats.algorithm, stats.settled, stats.search_us
        )?;
    }
    writeln!(out, "Map data {ATTRIBUTION}")
}

/// Such as `2.4 km, 6 min by car`.
pub(super) fn headline(route: &Route) -> String {
    let totals = route.totals();
    let (distance, duration) = (distance_text(totals.distance_m), duration_text(totals.duration_s));
    let by = if route.profile() == Profile::Foot { "on" } else { "by" };
    format!("{distance}, {duration} {by} {}", route.profile())
}

/// A paragraph for each leg, and in it a line for each step with the travel that follows it.
fn write_steps(route: &Route, out: &mut impl Write) -> io::Result<()> {
    let mut numbers = 1..;
    for leg in &route.legs {
        writeln!(out)?;
        for (step, number) in steps(leg).iter().zip(&mut numbers) {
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
