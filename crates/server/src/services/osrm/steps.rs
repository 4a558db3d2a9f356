//! Directions, as OSRM's RouteStep objects.

use std::iter::Peekable;

use route_directions::{Passage, passages, steps_in};
use route_graph::turn_angle;
use route_router::{Intersection, Language, LatLon, Leg, Modifier, Step, StepKind};
use serde::Serialize;

use super::figures::{Figures, add};
use super::geometry::{Encoding, Geometry};
use super::intersections::Intersections;

#[derive(Serialize)]
pub struct RouteStep<'a> {
    #[serde(flatten)]
    figures: Figures,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#ref: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    destinations: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exits: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotary_name: Option<&'a str>,
    mode: &'static str,
    driving_side: &'static str,
    geometry: Geometry,
    maneuver: Maneuver,
    intersections: Intersections,
}

#[derive(Serialize)]
struct Maneuver {
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    modifier: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<u32>,
    location: [f64; 2],
    bearing_before: u16,
    bearing_after: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    instruction: Option<String>,
}

/// How steps are written.
#[derive(Clone, Copy)]
pub struct Wording {
    pub encoding: Encoding,
    pub language: Language,
    /// Whether each manoeuvre has its sentence.
    pub is_worded: bool,
}

/// The steps of consecutive legs, with no arrival or departure where they meet.
pub fn of(parts: &[Leg], wording: Wording) -> Vec<RouteStep<'_>> {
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
        line.extend(leg.line());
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
        steps.append(&mut added);
    }
    steps[0].totals = standing.into_iter().map(Leg::totals).fold(steps[0].totals, add);
    let mut passed = passed.iter().flatten().peekable();
    steps.into_iter().map(|step| RouteStep::new(step, &line, &mut passed, wording)).collect()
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

impl<'a> RouteStep<'a> {
    /// Takes from `passed` the junctions up to the step's end.
    fn new<'p>(
        step: Step<'a>,
        line: &[LatLon],
        passed: &mut Peekable<impl Iterator<Item = &'p Passage>>,
        wording: Wording,
    ) -> Self {
        let list = |text: &str, separator| {
            text.split(';').map(str::trim).collect::<Vec<_>>().join(separator)
        };
        let signs = [step.destination_refs, step.destinations].into_iter().flatten();
        let signs: Vec<_> = signs.map(|sign| list(sign, ", ")).collect();
        // OSRM calls a roundabout with a name of its own a rotary.
        let rotary_name = step.roundabout_name.filter(|&name| Some(name) != step.name);
        let r#type = match (step.kind, rotary_name) {
            (StepKind::Roundabout, Some(_)) => "rotary",
            (StepKind::ExitRoundabout, Some(_)) => "exit rotary",
            (kind, _) => kind.name(),
        };
        let instruction = wording.is_worded.then(|| step.instruction());
        let Step { place, intersection: roads, classes, lanes, .. } = step;
        let mut intersections = Intersections::new(place, &roads, classes, &lanes);
        while let Some(passage) = passed.next_if(|passage| passage.point + 1 < step.points.end) {
            if passage.point > step.points.start {
                intersections.pass(line[passage.point], passage);
            }
        }
        Self {
            figures: Figures::sum([step.totals]),
            name: step.name.unwrap_or_default(),
            r#ref: step.reference.map(|numbers| list(numbers, "; ")),
            destinations: (!signs.is_empty()).then(|| signs.join(": ")),
            exits: step.junction_ref,
            rotary_name: rotary_name.filter(|_| r#type.ends_with("rotary")),
            mode: step.mode.name(),
            driving_side: if step.drives_on_left { "left" } else { "right" },
            geometry: match line[step.points] {
                [only] => wording.encoding.encode(&[only, only]),
                ref points => wording.encoding.encode(points),
            },
            maneuver: Maneuver {
                r#type,
                modifier: step.modifier.map(Modifier::name),
                exit: step.exit,
                location: Encoding::Geojson.location(place),
                bearing_before: step.bearing_before,
                bearing_after: step.bearing_after,
                instruction,
            },
            intersections,
        }
    }
}

/// The two roads on which the steps go farthest, in the order of travel.
pub fn summary(steps: &[RouteStep<'_>]) -> String {
    let mut roads: Vec<(&str, f64)> = Vec::new();
    for step in steps.iter().filter(|step| step.figures.distance > 0.0) {
        let name = Some(step.name).filter(|name| !name.is_empty()).or(step.r#ref.as_deref());
        match roads.iter_mut().find(|road| Some(road.0) == name) {
            Some(road) => road.1 += step.figures.distance,
            None => roads.extend(name.map(|name| (name, step.figures.distance))),
        }
    }
    let mut longest: Vec<usize> = (0..roads.len()).collect();
    longest.sort_by(|&a, &b| roads[b].1.total_cmp(&roads[a].1));
    longest.truncate(2);
    longest.sort_unstable();
    longest.into_iter().map(|index| roads[index].0).collect::<Vec<_>>().join(", ")
}
