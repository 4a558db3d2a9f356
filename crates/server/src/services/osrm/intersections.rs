//! The junctions along a step, as OSRM's Intersection objects.

use route_directions::{Classes, Intersection, Lane, Passage};
use route_router::LatLon;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::geometry::Encoding;

/// A route has about a hundred, so they are written straight from what the directions give.
pub enum IntersectionObject {
    /// Where the step's manoeuvre is.
    Own {
        place: LatLon,
        roads: Intersection,
        classes: Classes,
        lanes: Vec<Lane>,
    },
    Passed(LatLon, Passage),
}

/// A JSON array of an iterator's items.
struct Items<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Items<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(serde::Serialize)]
struct LaneObject<'a> {
    indications: &'a [&'static str],
    valid: bool,
}

impl Serialize for IntersectionObject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Intersection", 7)?;
        let (place, ends, classes, lanes) = match self {
            Self::Own { place, roads, classes, lanes } => {
                object.serialize_field("bearings", &roads.bearings)?;
                object.serialize_field("entry", &roads.entry)?;
                (place, [roads.from, roads.to], classes, lanes)
            }
            Self::Passed(place, Passage { arms, from, to, classes, lanes, .. }) => {
                object.serialize_field("bearings", &Items(arms.iter().map(|arm| arm.bearing)))?;
                object.serialize_field("entry", &Items(arms.iter().map(|arm| arm.entry)))?;
                (place, [Some(*from), Some(*to)], classes, lanes)
            }
        };
        object.serialize_field("location", &Encoding::Geojson.location(*place))?;
        for (name, index) in ["in", "out"].into_iter().zip(ends) {
            index.map_or(Ok(()), |index| object.serialize_field(name, &index))?;
        }
        if !classes.is_empty() {
            object.serialize_field("classes", &classes.names().collect::<Vec<_>>())?;
        }
        if !lanes.is_empty() {
            let lanes = lanes
                .iter()
                .map(|lane| LaneObject { indications: &lane.indications, valid: lane.valid });
            object.serialize_field("lanes", &Items(lanes))?;
        }
        object.end()
    }
}
