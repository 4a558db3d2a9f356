//! A route as GeoJSON.

use crate::Extras;
use route_analysis::details::{self, Segment};
use route_analysis::itinerary::Itinerary;
use route_analysis::makeup;
use route_directions::{Modifier, Step};
use route_engine::snapping::Role;
use route_graph::digits::tenths;
use serde_json::{Value, json};

use super::parts::{Alternative, steps, times};
use crate::geojson::{answer, feature, position};

/// A FeatureCollection: the LineString, a Point for each place, and a LineString for each other route.
pub fn to_geojson(route: &Itinerary, others: &[Alternative<'_>], extras: &Extras) -> Value {
    with_places(route, others, extras, |_, _| {})
}

/// The same, where `add` may give the Point with an index more properties.
pub(crate) fn with_places(
    route: &Itinerary,
    others: &[Alternative<'_>],
    extras: &Extras,
    add: impl Fn(usize, &mut Value),
) -> Value {
    let line = |route: &Itinerary, properties| {
        feature("LineString", route.line().into_iter().map(position).collect(), properties)
    };
    let mut features = vec![line(route, line_properties(route, extras))];
    features.extend(route.anchors.iter().zip(route.stops()).enumerate().map(
        |(index, (anchor, stop))| {
            let colour = match anchor.role {
                Role::Start => "#1b8a3a",
                Role::Via => "#e08a00",
                Role::Goal => "#d22d2d",
            };
            let mut properties = json!({
                "role": anchor.role.name(),
                "snap_m": tenths(stop.snap_m),
                "road": Some(stop.road).filter(|name| !name.is_empty()),
                "marker-color": colour,
            });
            add(index, &mut properties);
            crate::place::add_properties(&mut properties, &route.places[index]);
            feature("Point", position(stop.place), properties)
        },
    ));
    features.extend(others.iter().map(|other| {
        let mut properties = line_properties(other.route, extras);
        properties["role"] = "alternative".into();
        properties["name"] = other.name.into();
        properties["stroke"] = "#7d8fa8".into();
        line(other.route, properties)
    }));
    answer(&route.engine, features)
}

fn line_properties(route: &Itinerary, extras: &Extras) -> Value {
    let (totals, climb) = (route.totals(), route.climb());
    let (depart, arrive) = times(route).map(|[depart, arrive]| (depart, arrive)).unzip();
    let mut properties = json!({
        "distance_m": tenths(totals.distance_m),
        "duration_s": tenths(totals.duration_s),
        "cost": tenths(totals.cost),
        "profile": route.engine.rules().name(),
        "traffic": route.engine.traffic().name(),
        "depart": depart,
        "arrive": arrive,
        "ascent_m": climb.as_ref().map(|climb| tenths(climb.ascent_m)),
        "descent_m": climb.as_ref().map(|climb| tenths(climb.descent_m)),
        "ferry_m": tenths(details::ferry_m(route)),
        "toll_m": tenths(details::toll_m(route)),
        "notices": route_analysis::notice::to_json(&route.notices),
        "ways": route.ways(),
        "stroke": "#1a66d2",
        "stroke-width": 5,
        "stroke-opacity": 0.85,
    });
    if extras.steps {
        properties["steps"] = steps(route, extras).map(step).collect();
    }
    if extras.details {
        properties["segments"] = details::segments(route).into_iter().map(segment).collect();
        add_makeup(&mut properties, route);
    }
    if extras.stats {
        properties["algorithm"] = route.stats.algorithm.into();
        properties["settled"] = route.stats.settled.into();
        properties["search_us"] = tenths(route.stats.search_us).into();
    }
    properties
}

/// Adds `surfaces`, `road_classes` and `signed_m` to an object.
pub fn add_makeup(object: &mut Value, route: &Itinerary) {
    let by_kind = |lengths: makeup::Lengths<'_>| {
        lengths.into_iter().map(|(kind, metres)| (kind, tenths(metres))).collect()
    };
    object["surfaces"] = by_kind(makeup::surfaces(route));
    object["road_classes"] = by_kind(makeup::road_classes(route));
    object["signed_m"] = makeup::signed_m(route).map(tenths).into();
}

fn segment(segment: Segment<'_>) -> Value {
    json!({
        "way_id": segment.way_id,
        "distance_m": tenths(segment.distance_m),
        "duration_s": tenths(segment.duration_s),
        "name": segment.name,
        "tags": Value::from_iter(segment.tags),
    })
}

pub(crate) fn step(step: Step<'_>) -> Value {
    let mut object = json!({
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
    });
    let lanes = step
        .lanes
        .iter()
        .map(|lane| json!({ "indications": lane.indications, "valid": lane.valid }));
    let if_any = [
        ("lanes", (!step.lanes.is_empty()).then(|| lanes.collect())),
        ("junction_ref", step.junction_ref.map(Value::from)),
        ("junction_name", step.junction_name.map(Value::from)),
        ("destinations", step.destinations.map(Value::from)),
        ("bridge", step.bridge.map(Value::from)),
        ("signed_route", step.signed_route.map(Value::from)),
        ("wait_s", (step.wait_s > 0.0).then(|| tenths(step.wait_s).into())),
    ];
    for (name, value) in if_any {
        value.into_iter().for_each(|value| object[name] = value);
    }
    object
}
