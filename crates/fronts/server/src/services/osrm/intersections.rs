//! The junctions along a step, as OSRM's Intersection objects.

use route_directions::{Classes, Lane, Passage, Step};
use route_router::LatLon;

use super::json::Json;

/// The junction of a step's manoeuvre.
pub fn write_first(json: &mut Json, step: &Step<'_>) {
    let roads = &step.intersection;
    let arms = roads.bearings.iter().copied().zip(roads.entry.iter().copied());
    write(json, step.place, arms, [roads.from, roads.to], step.classes, &step.lanes);
}

pub fn write_passed(json: &mut Json, place: LatLon, passage: &Passage) {
    let Passage { arms, from, to, classes, lanes, .. } = passage;
    let arms = arms.iter().map(|arm| (arm.bearing, arm.entry));
    write(json, place, arms, [Some(*from), Some(*to)], *classes, lanes);
}

#[inline]
fn write(
    json: &mut Json,
    place: LatLon,
    arms: impl Iterator<Item = (u16, bool)> + Clone,
    [from, to]: [Option<usize>; 2],
    classes: Classes,
    lanes: &[Lane],
) {
    json.array(r#"{"bearings":["#, arms.clone(), |json, arm| json.whole(arm.0));
    json.array(r#","entry":["#, arms, |json, arm| json.switch(arm.1));
    json.array(r#","location":["#, [place.0.lon_e7, place.0.lat_e7], |json, e7| json.degrees(e7));
    if let Some(from) = from {
        json.raw(r#","in":"#);
        json.whole(from as u16);
    }
    if let Some(to) = to {
        json.raw(r#","out":"#);
        json.whole(to as u16);
    }
    if !classes.is_empty() {
        json.array(r#","classes":["#, classes.names(), Json::word);
    }
    if !lanes.is_empty() {
        json.array(r#","lanes":["#, lanes, |json, lane| {
            json.array(r#"{"indications":["#, lane.indications.iter().copied(), Json::word);
            json.raw(r#","valid":"#);
            json.switch(lane.valid);
            json.raw("}");
        });
    }
    json.raw("}");
}
