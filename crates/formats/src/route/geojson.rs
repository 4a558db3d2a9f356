//! A route as GeoJSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use route_directions::{Modifier, Step, steps};
use route_engine::Route;
use route_engine::snapping::Role;
use route_request::Extras;
use route_values::words::tenths;

use crate::geojson::{collection, feature, position};

/// Writes a FeatureCollection: the LineString, then a Point for each place.
pub fn write_geojson(route: &Route, mut out: impl Write, extras: &Extras) -> io::Result<()> {
    serde_json::to_writer(&mut out, &to_geojson(route, extras))?;
    writeln!(out)
}

/// What [`write_geojson`] writes.
pub fn to_geojson(route: &Route, extras: &Extras) -> Value {
    let totals = route.totals();
    let mut properties = json!({
        "distance_m": tenths(totals.distance_m),
        "duration_s": tenths(totals.duration_s),
        "cost": tenths(totals.cost),
        "profile": route.profile().name(),
        "ways": route.ways(),
        "stroke": "#1a66d2",
        "stroke-width": 5,
        "stroke-opacity": 0.85,
    });
    if extras.steps {
        properties["steps"] = route.legs.iter().flat_map(steps).map(step).collect();
    }
    if extras.stats {
        properties["algorithm"] = route.stats.algorithm.into();
        properties["settled"] = route.stats.settled.into();
        properties["search_us"] = tenths(route.stats.search_us).into();
    }
    let line = feature("LineString", route.line().into_iter().map(position).collect(), properties);
    let points = route.anchors.iter().zip(route.stops()).map(|(anchor, stop)| {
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
