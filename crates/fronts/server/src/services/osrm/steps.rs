//! Directions, as OSRM's RouteStep objects.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::iter::Peekable;

use route_router::decimal::tenths;
use route_router::geometry::turn_angle;
use route_router::{Language, LatLon, Leg, Modifier, Passage, Step as Direction, StepKind};
use schemars::JsonSchema;
use serde::Serialize;

use super::geometry::{Encoding, Geometry};
use super::intersections::Intersection;
use super::objects::{Figures, add};

/// A manoeuvre, and the travel from it to the next one.
#[derive(Serialize, JsonSchema)]
pub struct Step<'a> {
    #[serde(flatten)]
    figures: Figures,
    name: &'a str,
    /// The road's numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#ref: Option<String>,
    /// The numbers and places on its signs.
    #[serde(skip_serializing_if = "Option::is_none")]
    destinations: Option<String>,
    /// The number of the motorway junction.
    #[serde(skip_serializing_if = "Option::is_none")]
    exits: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotary_name: Option<&'a str>,
    mode: &'static str,
    #[schemars(extend("enum" = ["left", "right"]))]
    driving_side: &'static str,
    geometry: Geometry,
    maneuver: Maneuver,
    intersections: Vec<Intersection>,
}

#[derive(Serialize, JsonSchema)]
struct Maneuver {
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    modifier: Option<&'static str>,
    /// The roundabout's exit, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<u32>,
    location: [f64; 2],
    bearing_before: u16,
    bearing_after: u16,
    /// Only if the request has a `language`.
    #[serde(skip_serializing_if = "Option::is_none")]
    instruction: Option<String>,
}

/// How steps are written.
#[derive(Clone, Copy)]
pub struct StepOptions {
    pub encoding: Encoding,
    pub language: Language,
    /// Whether each manoeuvre has its sentence.
    pub has_instructions: bool,
}

/// The summary and the steps of consecutive legs, with no arrival or departure where they meet.
pub fn directions(parts: &[Leg], options: StepOptions) -> (String, Vec<Step<'_>>) {
    // A leg of no length has no direction to tell, but may take the time of a turn on the spot.
    let (mut moving, mut standing): (Vec<_>, Vec<_>) =
        parts.iter().partition(|leg| leg.totals().distance_m > 0.0);
    if moving.is_empty() {
        moving.push(standing.remove(0));
    }
    let (mut steps, mut line, mut passed) = (Vec::<Direction<'_>>::new(), Vec::new(), Vec::new());
    for leg in moving {
        line.pop();
        let (offset, mut added) = (line.len(), leg.steps_in(options.language));
        let mut own = leg.passages();
        own.iter_mut().for_each(|passage| passage.point += offset);
        passed.push(own);
        if line.is_empty() {
            line = leg.line()
        } else {
            line.extend(leg.line())
        }
        for Direction { points, .. } in &mut added {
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
    let mut passed = passed.iter().flatten().peekable();
    (summary(&steps), steps.iter().map(|each| step(each, &line, &mut passed, options)).collect())
}

/// Makes a departure into the manoeuvre that joins it to the arrival before it, if that is more
/// than following the road.
fn make_manoeuvre(departure: &mut Direction<'_>, arrival: &Direction<'_>) -> bool {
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
    let route_router::Intersection { bearings, entry, from, to, .. } = &mut departure.intersection;
    *bearings = vec![back.min(after), back.max(after)];
    bearings.dedup();
    *entry = bearings.iter().map(|&bearing| bearing == after).collect();
    [*from, *to] = [back, after].map(|wanted| bearings.iter().position(|&b| b == wanted));
    true
}

/// Takes from `passed` the junctions up to the step's end.
fn step<'a, 'p>(
    step: &Direction<'a>,
    line: &[LatLon],
    passed: &mut Peekable<impl Iterator<Item = &'p Passage>>,
    options: StepOptions,
) -> Step<'a> {
    let signs = [step.destination_refs, step.destinations].into_iter().flatten();
    let signs = signs.map(|sign| list(sign, ", ")).reduce(|numbers, to| format!("{numbers}: {to}"));
    // OSRM calls a roundabout with a name of its own a rotary.
    let own_name = step.roundabout_name.filter(|&name| Some(name) != step.name);
    let (kind, rotary_name) = match (step.kind, own_name) {
        (StepKind::Roundabout, Some(_)) => ("rotary", own_name),
        (StepKind::ExitRoundabout, Some(_)) => ("exit rotary", own_name),
        (kind, _) => (kind.name(), None),
    };
    let mut intersections = Vec::with_capacity(step.points.len());
    intersections.push(Intersection::of_step(step));
    while let Some(passage) = passed.next_if(|passage| passage.point + 1 < step.points.end) {
        if passage.point > step.points.start {
            intersections.push(Intersection::of_passage(line[passage.point], passage));
        }
    }
    Step {
        figures: step.totals.into(),
        name: step.name.unwrap_or_default(),
        r#ref: step.reference.map(|numbers| list(numbers, "; ")),
        destinations: signs,
        exits: step.junction_ref,
        rotary_name,
        mode: step.mode.name(),
        driving_side: if step.drives_on_left { "left" } else { "right" },
        geometry: match line[step.points.clone()] {
            [only] => options.encoding.encode(&[only, only]),
            ref points => options.encoding.encode(points),
        },
        maneuver: Maneuver {
            r#type: kind,
            modifier: step.modifier.map(Modifier::name),
            exit: step.exit,
            location: [step.place.lon(), step.place.lat()],
            bearing_before: step.bearing_before,
            bearing_after: step.bearing_after,
            instruction: options.has_instructions.then(|| step.instruction()),
        },
        intersections,
    }
}

fn list(value: &str, separator: &str) -> String {
    value.split(';').map(str::trim).collect::<Vec<_>>().join(separator)
}

/// The two roads on which the steps go farthest, in the order of travel.
fn summary(steps: &[Direction<'_>]) -> String {
    let mut roads: Vec<(Cow<'_, str>, u64)> = Vec::with_capacity(steps.len());
    for step in steps {
        let numbers = || step.reference.map(|numbers| list(numbers, "; ").into());
        let length = (tenths(step.totals.distance_m) * 10.0).round() as u64;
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
