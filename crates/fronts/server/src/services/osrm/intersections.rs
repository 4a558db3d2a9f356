//! The junctions along a step, as OSRM's Intersection objects.

use route_router::{Classes, LatLon, Passage};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

/// One item for each road of a junction. A route has hundreds of these, so they avoid the heap.
type PerRoad<T> = SmallVec<[T; 8]>;

#[derive(Serialize, JsonSchema)]
pub struct Intersection {
    /// The compass bearing on which each road leaves.
    #[serde(serialize_with = "as_slice")]
    #[schemars(with = "Vec<u16>")]
    bearings: PerRoad<u16>,
    /// Whether one may turn into each.
    #[serde(serialize_with = "as_slice")]
    #[schemars(with = "Vec<bool>")]
    entry: PerRoad<bool>,
    location: [f64; 2],
    /// The index of the road that the route comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#in: Option<usize>,
    /// The index of the road that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    out: Option<usize>,
    /// Any of toll, motorway, ferry, restricted and tunnel.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    classes: Vec<&'static str>,
    /// From left to right.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lanes: Vec<Lane>,
    /// For navigation apps: its index in the leg's line.
    #[serde(skip_serializing_if = "Option::is_none")]
    geometry_index: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Lane {
    indications: Vec<&'static str>,
    /// Whether it leads the route's way.
    valid: bool,
}

fn as_slice<T: Serialize, S: Serializer>(items: &[T], out: S) -> Result<S::Ok, S::Error> {
    items.serialize(out)
}

impl Intersection {
    /// The junction of a step's manoeuvre.
    pub fn of_step(step: &route_router::Step<'_>) -> Self {
        let roads = &step.intersection;
        let arms = roads.bearings.iter().copied().zip(roads.entry.iter().copied());
        Self::new(step.place, arms, [roads.from, roads.to], step.classes, &step.lanes)
    }

    pub fn of_passage(place: LatLon, passage: &Passage) -> Self {
        let Passage { arms, from, to, classes, lanes, .. } = passage;
        let arms = arms.iter().map(|arm| (arm.bearing, arm.entry));
        Self::new(place, arms, [Some(*from), Some(*to)], *classes, lanes)
    }

    pub fn at(self, geometry_index: Option<usize>) -> Self {
        Self { geometry_index, ..self }
    }

    fn new(
        place: LatLon,
        arms: impl Iterator<Item = (u16, bool)> + Clone,
        [from, to]: [Option<usize>; 2],
        classes: Classes,
        lanes: &[route_router::Lane],
    ) -> Self {
        let lane = |lane: &route_router::Lane| Lane {
            indications: lane.indications.clone(),
            valid: lane.valid,
        };
        Self {
            bearings: arms.clone().map(|arm| arm.0).collect(),
            entry: arms.map(|arm| arm.1).collect(),
            location: [place.lon(), place.lat()],
            r#in: from,
            out: to,
            classes: classes.names().collect(),
            lanes: lanes.iter().map(lane).collect(),
            geometry_index: None,
        }
    }
}
