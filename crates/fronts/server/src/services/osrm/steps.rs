//! Directions, as OSRM's RouteStep objects.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::iter::Peekable;

use route_directions::{Passage, passages, steps_in};
use route_graph::digits::whole_tenths;
use route_graph::turn_angle;
use route_router::{Intersection, Language, LatLon, Leg, Modifier, Step, StepKind};

use super::figures::{self, add};
use super::geometry::Encoding;
use super::intersections;
use super::json::Json;

/// How steps are written.
#[derive(Clone, Copy)]
pub struct Wording {
    pub encoding: Encoding,
    pub language: Language,
    /// Whether each manoeuvre has its sentence.
    pub is_worded: bool,
}

/// Writes the summary and the steps of consecutive legs, with no arrival or departure where they meet.
pub fn write_all(json: &mut Json, parts: &[Leg], wording: Wording) {
    // A leg of no length has no direction to tell, but may take the time of a turn on the spot.
    let (mut moving, mut standing): (Vec<_>, Vec<_>) =
        parts.iter().partition(|leg| leg.totals().distance_m > 0.0);
    if moving.is_empty() {
        moving.push(standing.remove(0));
    }
    let (mut steps, mut line, mut passed) = (Vec::<Step<'_>>::new(), Vec::new(), Vec::new());
    for leg in moving {
        line.pop();
        let (offset, mut added) = (line.len(), steps_in(&leg.0, wording.language));
        let mut own = passages(&leg.0);
        own.iter_mut().for_each(|passage| passage.point += offset);
        passed.push(own);
        if line.is_empty() {
            line = leg.line()
        } else {
            line.extend(leg.line())
        }
        for Step { points, .. } in &mut added {
            *points = points.start + offset..points.end + offset;
        }
        if let Some((arrival, last)) = steps.pop().zip(steps.last_mut())
            && !make_manoeuvre(&mut added[0], &arrival)
        {
            let departure = added.remove(0);
            (last.totals, last.points.end) =
                (add(last.totals, departure.totals), departure.points.end);
        }
        if steps.is_empty() { steps = added } else { steps.append(&mut added) }
    }
    steps[0].totals = standing.into_iter().map(Leg::totals).fold(steps[0].totals, add);
    let junctions: usize = passed.iter().map(Vec::len).sum();
    json.reserve(500 * steps.len() + 120 * junctions);
    json.member(r#","summary":"#, Some(summary(&steps)));
    let mut passed = passed.iter().flatten().peekable();
    json.array(r#","steps":["#, &steps, |json, step| {
        write(json, step, &line, &mut passed, wording)
    });
}

/// Makes a departure into the manoeuvre that joins it to the arrival before it, if that is more
/// than following the road.
fn make_manoeuvre(departure: &mut Step<'_>, arrival: &Step<'_>) -> bool {
    let (before, after) = (arrival.bearing_before, departure.bearing_after);
    let modifier = match turn_angle(before.into(), after.into()) {
        -45.0..=45.0 => Modifier::Straight,
        -170.0..0.0 => Modifier::Left,
        0.0..=170.0 => Modifier::Right,
        _ => Modifier::UTurn,
    };
    let stays = (departure.name, departure.reference) == (arrival.name, arrival.reference);
    departure.kind = match modifier {
        Modifier::Straight if departure.mode != arrival.mode => StepKind::Notification,
        Modifier::Straight if stays => return false,
        Modifier::Straight => StepKind::NewName,
        _ if stays => StepKind::Continue,
        _ => StepKind::Turn,
    };
    (departure.modifier, departure.bearing_before) = (Some(modifier), before);
    let back = (before + 180) % 360;
    let Intersection { bearings, entry, from, to, .. } = &mut departure.intersection;
    *bearings = vec![back.min(after), back.max(after)];
    bearings.dedup();
    *entry = bearings.iter().map(|&bearing| bearing == after).collect();
    [*from, *to] = [back, after].map(|wanted| bearings.iter().position(|&b| b == wanted));
    true
}

/// Takes from `passed` the junctions up to the step's end.
fn write<'p>(
    json: &mut Json,
    step: &Step<'_>,
    line: &[LatLon],
    passed: &mut Peekable<impl Iterator<Item = &'p Passage>>,
    wording: Wording,
) {
    let signs = [step.destination_refs, step.destinations].into_iter().flatten();
    let signs = signs.map(|sign| list(sign, ", ")).reduce(|numbers, to| format!("{numbers}: {to}"));
    // OSRM calls a roundabout with a name of its own a rotary.
    let own_name = step.roundabout_name.filter(|&name| Some(name) != step.name);
    let (kind, rotary_name) = match (step.kind, own_name) {
        (StepKind::Roundabout, Some(_)) => ("rotary", own_name),
        (StepKind::ExitRoundabout, Some(_)) => ("exit rotary", own_name),
        (kind, _) => (kind.name(), None),
    };
    figures::open(json, step.totals);
    json.member(r#","name":"#, step.name.or(Some("")));
    json.member(r#","ref":"#, step.reference.map(|numbers| list(numbers, "; ")));
    json.member(r#","destinations":"#, signs);
    json.member(r#","exits":"#, step.junction_ref);
    json.member(r#","rotary_name":"#, rotary_name);
    json.raw(r#","mode":"#);
    json.word(step.mode.name());
    json.raw(r#","driving_side":"#);
    json.word(if step.drives_on_left { "left" } else { "right" });
    json.raw(r#","geometry":"#);
    match line[step.points.clone()] {
        [only] => wording.encoding.write(json, &[only, only]),
        ref points => wording.encoding.write(json, points),
    }
    write_manoeuvre(json, step, kind, wording);
    json.raw(r#","intersections":["#);
    intersections::write_first(json, step);
    while let Some(passage) = passed.next_if(|passage| passage.point + 1 < step.points.end) {
        if passage.point > step.points.start {
            json.raw(",");
            intersections::write_passed(json, line[passage.point], passage);
        }
    }
    json.raw("]}");
}

fn write_manoeuvre(json: &mut Json, step: &Step<'_>, kind: &'static str, wording: Wording) {
    json.raw(r#","maneuver":{"type":"#);
    json.word(kind);
    if let Some(modifier) = step.modifier {
        json.raw(r#","modifier":"#);
        json.word(modifier.name());
    }
    json.member(r#","exit":"#, step.exit);
    json.array(r#","location":["#, [step.place.0.lon_e7, step.place.0.lat_e7], Json::degrees);
    json.raw(r#","bearing_before":"#);
    json.whole(step.bearing_before);
    json.raw(r#","bearing_after":"#);
    json.whole(step.bearing_after);
    json.member(r#","instruction":"#, wording.is_worded.then(|| step.instruction()));
    json.raw("}");
}

fn list(value: &str, separator: &str) -> String {
    value.split(';').map(str::trim).collect::<Vec<_>>().join(separator)
}

/// The two roads on which the steps go farthest, in the order of travel.
fn summary(steps: &[Step<'_>]) -> String {
    let mut roads: Vec<(Cow<'_, str>, u64)> = Vec::with_capacity(steps.len());
    for step in steps {
        let numbers = || step.reference.map(|numbers| list(numbers, "; ").into());
        let length = whole_tenths(step.totals.distance_m);
        let name = step.name.map(Cow::from).or_else(numbers).filter(|_| length > 0);
        match roads.iter_mut().find(|road| Some(&road.0) == name.as_ref()) {
            Some(road) => road.1 += length,
            None => roads.extend(name.map(|name| (name, length))),
        }
    }
    let mut longest: Vec<usize> = (0..roads.len()).collect();
    longest.sort_by_key(|&index| Reverse(roads[index].1));
    longest.truncate(2);
    longest.sort_unstable();
    longest.into_iter().map(|index| &*roads[index].0).collect::<Vec<_>>().join(", ")
}
