//! Directions, as OSRM's RouteStep objects.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::iter::Peekable;

use route_router::decimal::tenths;
use route_router::{Language, LatLon, Modifier, Passage, Step as Direction, StepKind};
use schemars::JsonSchema;
use serde::Serialize;

use super::geometry::{Encoding, Geometry};
use super::guidance::{Guidance, GuidanceOptions};
use super::intersections::Intersection;
use super::objects::Figures;
use crate::services::joined::Joined;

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
    #[serde(flatten)]
    guidance: Option<Box<Guidance>>,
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
pub struct StepOptions {
    pub encoding: Encoding,
    pub language: Language,
    /// Whether each manoeuvre has its sentence.
    pub has_instructions: bool,
    /// Whether leaving a roundabout is a step of its own.
    pub has_ring_exits: bool,
    /// `None` unless they are for a navigation app.
    pub guidance: Option<GuidanceOptions>,
}

/// The summary and the steps of a leg.
pub fn directions<'a>(leg: &Joined<'a>, options: &StepOptions) -> (String, Vec<Step<'a>>) {
    let mut passed = leg.passages.iter().peekable();
    let steps = leg.steps.iter().enumerate().map(|(index, each)| Step {
        guidance: options.guidance.as_ref().map(|wanted| Box::new(wanted.of(leg, index))),
        ..step(each, &leg.line, &mut passed, options)
    });
    (summary(&leg.steps), steps.collect())
}

/// Takes from `passed` the junctions up to the step's end.
fn step<'a, 'p>(
    step: &Direction<'a>,
    line: &[LatLon],
    passed: &mut Peekable<impl Iterator<Item = &'p Passage>>,
    options: &StepOptions,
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
    let index = |point| options.guidance.is_some().then_some(point);
    intersections.push(Intersection::of_step(step).at(index(step.points.start)));
    while let Some(passage) = passed.next_if(|passage| passage.point + 1 < step.points.end) {
        if passage.point > step.points.start {
            intersections.push(
                Intersection::of_passage(line[passage.point], passage).at(index(passage.point)),
            );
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
        guidance: None,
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
