//! The parts of any GeoJSON result.

use route_engine::Engine;
use route_graph::{ATTRIBUTION, LatLon};
use serde_json::{Value, json};

pub fn position(place: LatLon) -> Value {
    json!([place.lon(), place.lat()])
}

pub fn feature(kind: &str, coordinates: Value, properties: Value) -> Value {
    let mut feature =
        json!({ "type": "Feature", "properties": null, "geometry": { "type": kind } });
    feature["properties"] = properties;
    feature["geometry"]["coordinates"] = coordinates;
    feature
}

/// A collection that says what it was asked with.
pub fn answer(engine: &Engine, features: Vec<Value>) -> Value {
    let mut answer = collection(features);
    answer["question"] = crate::question::to_json(engine);
    answer
}

pub fn collection(features: Vec<Value>) -> Value {
    let mut collection = json!({ "type": "FeatureCollection", "attribution": ATTRIBUTION });
    collection["features"] = features.into();
    collection
}
