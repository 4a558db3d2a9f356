//! Reading GeoJSON that a user brings.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use route_graph::limits;
use serde_json::Value;

use route_values::Error;

/// Reads a whole file of JSON.
pub fn open(path: &Path) -> Result<Value, Error> {
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    read(file).map_err(|cause| Error::file(path, cause))
}

/// Reads JSON, unless its tree would take too much memory.
pub fn read(input: impl Read) -> Result<Value, String> {
    let (most_bytes, most_parts) = (limits::MAX_GEOJSON_BYTES, limits::MAX_GEOJSON_PARTS);
    let mut text = String::new();
    let mut decoded = encoding_rs_io::DecodeReaderBytes::new(input).take(most_bytes as u64 + 1);
    decoded.read_to_string(&mut text).map_err(|cause| cause.to_string())?;
    if text.len() > most_bytes {
        return Err(format!("GeoJSON may have at most {} MiB", most_bytes >> 20));
    }
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    if count(b"[{") > most_parts || count(b",") > 4 * most_parts {
        return Err(format!("GeoJSON may have at most {most_parts} positions, lists and objects"));
    }
    serde_json::from_str(&text).map_err(|cause| format!("this is not GeoJSON: {cause}"))
}

/// The features of a FeatureCollection, or else the value itself.
pub fn features(value: &Value) -> Result<&[Value], String> {
    match value["type"].as_str() {
        Some("FeatureCollection") => list(&value["features"], "features"),
        Some(_) => Ok(std::slice::from_ref(value)),
        None => Err("this is not GeoJSON: it has no \"type\"".into()),
    }
}

/// The geometry of a Feature, which may be null, or else the value itself.
pub fn geometry(feature: &Value) -> &Value {
    if feature["type"] == "Feature" { &feature["geometry"] } else { feature }
}

pub fn list<'a>(value: &'a Value, of: &str) -> Result<&'a [Value], String> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| format!("a list of {of} is missing"))
}

/// The first two numbers of a position.
pub fn position(value: &Value) -> Result<[f64; 2], String> {
    let pair = value[0].as_f64().zip(value[1].as_f64());
    pair.map(Into::into).ok_or_else(|| "a position is not [longitude, latitude]".into())
}
