//! A route as GeoJSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{ATTRIBUTION, Extras, tenths};
use crate::snapping::Role;
use crate::{LatLon, Leg, Modifier, Route, Step};

impl Route {
    /// Writes a FeatureCollection: the LineString, then a Point for each place.
    pub fn write_geojson(&self, mut out: impl Write, extras: &Extras) -> io::Result<()> {
        serde_json::to_writer(&mut out, &self.to_geojson(extras))?;
        writeln!(out)
    }

    /// What [`Route::write_geojson`] writes.
    pub fn to_geojson(&self, extras: &Extras) -> Value {
        let totals = self.totals();
        let mut properties = json!({
            "distance_m": tenths(totals.distance_m),
            "duration_s": tenths(totals.duration_s),
            "cost": tenths(totals.cost),
            "profile": self.profile().name(),
            "ways": self.ways(),
            "stroke": "#1a66d2",
            "stroke-width": 5,
            "stroke-opacity": 0.85,
        });
        if extras.steps {
            properties["steps"] = self.legs.iter().flat_map(Leg::steps).map(step).collect();
        }
        if extras.stats {
            properties["algorithm"] = self.stats.algorithm.into();
            properties["settled"] = self.stats.settled.into();
            properties["search_us"] = tenths(self.stats.search_us).into();
        }
        let line =
            feature("LineString", self.line().into_iter().map(position).collect(), properties);
        let points = self.anchors.iter().zip(self.stops()).map(|(anchor, stop)| {
            let colour = match anchor.role {
                Role::Start => "#1b8a3a",
                Role::Via => "#e08a00",
                Role::Goal => "#d22d2d",
            };
            let road = Some(stop.road).filter(|name| !name.is_empty());
            let properties =
                json!({ "role": anchor.role.name(), "snap_m": tenths(stop.snap_m), "road": road, "marker-color": colour });
            feature("Point", position(stop.place), properties)
        });
        collection(std::iter::once(line).chain(points).collect())
    }
}

fn step(step: Step<'_>) -> Value {
    json!({
        "type": step.kind.name(),
        "modifier": step.modifier.map(Modifier::name),
        "instruction": step.instruction(),
        "name": step.name,
        "ref": step.reference,
        "mode": step.mode.name(),
        "distance_m": tenths(step.totals.distance_m),
        "duration_s": tenths(step.totals.duration_s),
        "exit": step.exit,
        "location": position(step.place),
    })
}

pub(crate) fn position(place: LatLon) -> Value {
    json!([place.lon(), place.lat()])
}

pub(crate) fn feature(kind: &str, coordinates: Value, properties: Value) -> Value {
    let mut feature =
        json!({ "type": "Feature", "properties": null, "geometry": { "type": kind } });
    feature["properties"] = properties;
    feature["geometry"]["coordinates"] = coordinates;
    feature
}

pub(crate) fn collection(features: Vec<Value>) -> Value {
    let mut collection = json!({ "type": "FeatureCollection", "attribution": ATTRIBUTION });
    collection["features"] = features.into();
    collection
}
