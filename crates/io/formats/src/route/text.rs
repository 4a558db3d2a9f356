//! A route for a person to read.

use std::io::{self, Write};
use std::ops::RangeFrom;

use crate::{Extras, place};
use route_analysis::itinerary::Itinerary;
use route_analysis::{details, makeup};
use route_directions::Words;
use route_directions::{StepKind, steps_in};
use route_engine::request::Traffic;
use route_engine::{Leg, Route};
use route_graph::words::{ATTRIBUTION, printable};

use super::parts::{Alternative, headline};

/// Writes the figures, the places, and the directions or else the roads, as plain text.
pub fn write_text(
    route: &Itinerary,
    others: &[Alternative<'_>],
    mut out: impl Write,
    extras: &Extras,
) -> io::Result<()> {
    let words = Words::from(extras);
    write_figures(route, &mut out, extras)?;
    for ((anchor, stop), given) in route.anchors.iter().zip(route.stops()).zip(&route.places) {
        let id = if given.has_own_id { format!("{}: ", given.id()) } else { String::new() };
        let line = id + &words.stop(stop.place, &stop.road, stop.snap_m);
        let place = place::titled(line, given, extras.keep_columns);
        write_row(&mut out, &words.role(anchor.role.name()), &place)?;
    }
    write_course(route, &mut out, extras)?;
    if extras.stats {
        let stats = &route.stats;
        writeln!(
            out,
            "search: {} settled {} states in {:.0} µs",
            stats.algorithm, stats.settled, stats.search_us
        )?;
    }
    for (other, number) in others.iter().zip(1..) {
        let gap = if extras.steps { "" } else { "\n" };
        let name = words.alternative(number, other.name.unwrap_or_default());
        write!(out, "{gap}{}: ", printable(&name))?;
        write_figures(other.route, &mut out, extras)?;
        write_course(other.route, &mut out, extras)?;
    }
    writeln!(out, "{} {ATTRIBUTION}", words.credit())
}

/// The headline, and under it what the figures take into account, and the notices.
pub(crate) fn write_figures(
    route: &Itinerary,
    out: &mut impl Write,
    extras: &Extras,
) -> io::Result<()> {
    let (words, engine) = (Words::from(extras), &route.engine);
    writeln!(out, "{}", printable(&headline(route, extras)))?;
    let times = route.times().map(|[depart, arrive]| {
        let format = if depart.date() == arrive.date() { "%H:%M" } else { "%F %H:%M" };
        words.times(&depart.strftime("%F %H:%M").to_string(), &arrive.strftime(format).to_string())
    });
    let traffic = engine.meets_traffic().then(|| match engine.traffic() {
        Traffic::Free => words.say("traffic-free", &[]),
        Traffic::Typical => words.say("traffic-typical", &[]),
        learnt => words.say("traffic-learnt", &[("file", learnt.name())]),
    });
    let notes: Vec<String> = times.into_iter().chain(traffic).collect();
    if !notes.is_empty() {
        write_row(out, &words.role("time"), &notes.join(", "))?;
    }
    for (kind, metres) in [("ferry", details::ferry_m(route)), ("toll", details::toll_m(route))] {
        if metres > 0.0 {
            write_row(out, &words.role(kind), &words.distance(metres))?;
        }
    }
    if let Some(climb) = route.climb() {
        write_row(out, &words.role("climb"), &words.climb(climb.ascent_m, climb.descent_m))?;
    }
    if extras.details {
        for (label, lengths) in
            [("surface", makeup::surfaces(route)), ("kinds", makeup::road_classes(route))]
        {
            let parts =
                lengths.iter().map(|(kind, metres)| format!("{kind} {}", words.distance(*metres)));
            write_row(out, &words.role(label), &Vec::from_iter(parts).join(", "))?;
        }
        if let Some(metres) = makeup::signed_m(route).filter(|_| engine.rules().follows_signs()) {
            write_row(out, &words.role("signed"), &words.distance(metres))?;
        }
    }
    route.notices.iter().try_for_each(|notice| write_row(out, "!", &notice.to_string()))
}

fn write_row(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{label:>6}: {}", printable(text))
}

fn write_course(route: &Route, out: &mut impl Write, extras: &Extras) -> io::Result<()> {
    for segment in extras.details.then(|| details::segments(route)).into_iter().flatten() {
        let words = Words::from(extras);
        let (distance, duration) =
            (words.distance(segment.distance_m), words.duration(segment.duration_s));
        let tags = segment.tags.iter().map(|(key, value)| format!("{key}={value}"));
        let said: Vec<String> = segment.name.map(String::from).into_iter().chain(tags).collect();
        writeln!(
            out,
            "{:>12}  {distance:>7} {duration:>7}  {}",
            segment.way_id,
            printable(&said.join(", "))
        )?;
    }
    if extras.steps {
        return write_steps(route, out, extras);
    }
    let mut names: Vec<_> =
        route.roads().filter_map(|r| route.engine.road_name(r.road())).collect();
    names.dedup();
    if !names.is_empty() {
        write_row(out, &Words::from(extras).role("roads"), &names.join(", "))?;
    }
    Ok(())
}

/// A paragraph for each leg, and in it a line for each step with the travel that follows it.
fn write_steps(route: &Route, out: &mut impl Write, extras: &Extras) -> io::Result<()> {
    let mut numbers = 1..;
    for leg in &route.legs {
        writeln!(out)?;
        write_leg_steps(leg, &mut numbers, out, extras)?;
    }
    writeln!(out)
}

pub(crate) fn write_leg_steps(
    leg: &Leg,
    numbers: &mut RangeFrom<usize>,
    out: &mut impl Write,
    extras: &Extras,
) -> io::Result<()> {
    for (step, number) in steps_in(leg, extras.language).iter().zip(numbers) {
        write!(out, "{number:>3}. {}.", printable(&step.instruction()))?;
        if step.kind != StepKind::Arrive {
            let travel = Words::from(extras).travel(step.totals.distance_m, step.totals.duration_s);
            write!(out, " {travel}.")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
