//! Directions, as Valhalla's maneuvers.

use route_router::{Avoid, Lane, Mode, Modifier, Step, StepKind};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::query::Lengths;
use super::trip::Figures;
use crate::services::joined::Joined;
use crate::services::osrm::guidance::arrow_taken;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    None,
    Maneuvers,
    Instructions,
}

pub struct ManeuverStyle {
    pub detail: Detail,
    pub has_lanes: bool,
    pub lengths: Lengths,
    /// The profile's `travel_mode` and `travel_type`.
    pub travel: [&'static str; 2],
}

#[derive(Serialize)]
pub struct Maneuver<'a> {
    r#type: u8,
    instruction: String,
    #[serde(flatten)]
    verbal: Option<Verbal>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    street_names: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bearing_before: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bearing_after: Option<u16>,
    #[serde(flatten)]
    figures: Figures,
    begin_shape_index: usize,
    end_shape_index: usize,
    /// Those of `toll`, `highway`, `rough`, `ferry` and `has_time_restrictions` that hold.
    #[serde(flatten)]
    flags: Map<String, Value>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    sign: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roundabout_exit_count: Option<u32>,
    travel_mode: &'static str,
    travel_type: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lanes: Vec<Value>,
}

#[derive(Serialize)]
struct Verbal {
    #[serde(skip_serializing_if = "Option::is_none")]
    verbal_transition_alert_instruction: Option<String>,
    verbal_pre_transition_instruction: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    verbal_post_transition_instruction: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    verbal_multi_cue: bool,
}

impl ManeuverStyle {
    pub fn of<'a>(&self, leg: &Joined<'a>) -> Option<Vec<Maneuver<'a>>> {
        let all = (0..leg.steps.len()).map(|index| self.maneuver(leg, index));
        (self.detail != Detail::None).then(|| all.collect())
    }

    fn maneuver<'a>(&self, leg: &Joined<'a>, index: usize) -> Maneuver<'a> {
        let (step, next) = (&leg.steps[index], leg.steps.get(index + 1));
        let (starts, ends) = (index == 0, next.is_none());
        let verbal = (self.detail == Detail::Instructions).then(|| {
            let spoken = step.spoken(next);
            Verbal {
                verbal_transition_alert_instruction: (!starts).then(|| step.spoken_ahead(None)),
                verbal_multi_cue: spoken != step.spoken(None),
                verbal_pre_transition_instruction: spoken,
                verbal_post_transition_instruction: (!ends)
                    .then(|| step.spoken_length(self.lengths.0)),
            }
        });
        let roads = leg.roads_of(step);
        let kinds = [
            ("toll", Avoid::Toll),
            ("highway", Avoid::Motorway),
            ("rough", Avoid::Unpaved),
            ("ferry", Avoid::Ferry),
        ];
        let flags =
            kinds.into_iter().map(|(name, kind)| (name, roads.iter().any(|road| road.is(kind))));
        let flags =
            flags.chain([("has_time_restrictions", roads.iter().any(|road| road.is_timed))]);
        let [travel_mode, travel_type] =
            if step.mode == Mode::PushingBike { ["pedestrian", "foot"] } else { self.travel };
        // Where leaving is a maneuver of its own, the ring is this one's road.
        let is_ring = next.is_some_and(|next| next.kind == StepKind::ExitRoundabout);
        let names =
            if is_ring { [step.roundabout_name, None] } else { [step.name, step.reference] };
        let is_on_steps = roads.first().is_some_and(|road| road.tag("highway") == Some("steps"));
        Maneuver {
            r#type: type_of(
                step,
                index.checked_sub(1).map(|before| leg.steps[before].mode),
                is_on_steps,
            ),
            instruction: verbal.as_ref().map(|_| step.spoken(None)).unwrap_or_default(),
            verbal,
            street_names: names[0].into_iter().chain(items(names[1])).filter(|_| !ends).collect(),
            bearing_before: (!starts).then_some(step.bearing_before),
            bearing_after: (!ends).then_some(step.bearing_after),
            figures: Figures::new(step.totals, self.lengths),
            begin_shape_index: step.points.start,
            end_shape_index: step.points.end - 1,
            flags: flags
                .filter(|flag| flag.1)
                .map(|(name, _)| (name.into(), true.into()))
                .collect(),
            sign: sign(step),
            roundabout_exit_count: step.exit.filter(|_| step.kind == StepKind::Roundabout),
            travel_mode,
            travel_type,
            lanes: step.lanes.iter().filter(|_| self.has_lanes).map(|it| lane(step, it)).collect(),
        }
    }
}

/// The values of a tag that may have several.
pub fn items(value: Option<&str>) -> impl Iterator<Item = &str> {
    value.into_iter().flat_map(|value| value.split(';')).map(str::trim).filter(|it| !it.is_empty())
}

/// Valhalla's number for a manoeuvre.
fn type_of(step: &Step<'_>, mode_before: Option<Mode>, is_on_steps: bool) -> u8 {
    use Modifier::*;
    let modifier = step.modifier.unwrap_or(Straight);
    let by_side = |neither, right, left| match modifier {
        SlightRight | Right | SharpRight => right,
        SlightLeft | Left | SharpLeft => left,
        _ => neither,
    };
    let is_carried = |mode| matches!(mode, Mode::Ferry | Mode::Train);
    match (step.kind, modifier) {
        (StepKind::Arrive, _) => by_side(4, 5, 6),
        (StepKind::Depart, _) => by_side(1, 2, 3),
        _ if is_carried(step.mode) => 28,
        _ if mode_before.is_some_and(is_carried) => 29,
        (StepKind::Roundabout, _) => 26,
        (StepKind::ExitRoundabout, _) => 27,
        (_, UTurn) if step.drives_on_left => 12,
        (_, UTurn) => 13,
        _ if is_on_steps => 40,
        (StepKind::OnRamp, _) => by_side(17, 18, 19),
        (StepKind::OffRamp, _) => by_side(if step.drives_on_left { 21 } else { 20 }, 20, 21),
        (StepKind::Fork, _) => by_side(22, 23, 24),
        (StepKind::Merge, _) => by_side(25, 37, 38),
        (StepKind::NewName | StepKind::Notification, SlightLeft | SlightRight) => 8,
        (_, SlightRight) => 9,
        (_, Right) => 10,
        (_, SharpRight) => 11,
        (_, SharpLeft) => 14,
        (_, Left) => 15,
        (_, SlightLeft) => 16,
        _ => 8,
    }
}

fn sign(step: &Step<'_>) -> Map<String, Value> {
    let lists = [
        ("exit_number_elements", step.junction_ref),
        ("exit_branch_elements", step.destination_refs),
        ("exit_toward_elements", step.destinations),
        ("exit_name_elements", step.junction_name),
    ];
    let elements = |value| items(value).map(|text| json!({ "text": text })).collect();
    let given = lists.into_iter().filter(|(_, value)| value.is_some());
    given.map(|(name, value)| (name.into(), elements(value))).collect()
}

fn lane(step: &Step<'_>, lane: &Lane) -> Value {
    // In the order of their bits.
    const ARROWS: [&str; 9] = [
        "none",
        "straight",
        "sharp left",
        "left",
        "slight left",
        "slight right",
        "right",
        "sharp right",
        "uturn",
    ];
    let bit = |name: &str| 1_u16 << ARROWS.iter().position(|&arrow| arrow == name).unwrap_or(0);
    let mut members =
        json!({ "directions": lane.indications.iter().fold(0, |bits, name| bits | bit(name)) });
    if let Some(arrow) = arrow_taken(step, lane) {
        members["active"] = bit(arrow).into();
    }
    members
}
