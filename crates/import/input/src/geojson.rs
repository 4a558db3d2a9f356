//! Reading GeoJSON that a user brings.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::limits::{MAX_GEOJSON_BYTES, MAX_GEOJSON_PARTS};
use route_graph::Error;
use serde_json::Value;

use crate::open::{ENCODING_ADVICE, decoded};
use crate::reader::{self, TableInput};

pub(crate) const NO_TYPE: &str = "this is not GeoJSON: it has no \"type\"";

/// Reads a whole file of JSON, unless its tree would take too much memory.
pub fn open(path: &Path) -> Result<Value, Error> {
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    text(file).and_then(|text| parse(&text)).map_err(|cause| Error::file(path, cause))
}

fn text(input: impl Read) -> Result<String, String> {
    let mut bytes = Vec::new();
    let limit = MAX_GEOJSON_BYTES as u64 + 1;
    let read = decoded(input).and_then(|input| input.take(limit).read_to_end(&mut bytes));
    if read.map_err(|cause| cause.to_string())? > MAX_GEOJSON_BYTES {
        return Err(format!("GeoJSON may have at most {} MiB", MAX_GEOJSON_BYTES >> 20));
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| format!("this is not GeoJSON, or {ENCODING_ADVICE}"))
}

fn parse(text: &str) -> Result<Value, String> {
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    let most = MAX_GEOJSON_PARTS;
    if text.len() > most && (count(b"[{") > most || count(b",") > 4 * most) {
        return Err(format!("GeoJSON may have at most {most} positions, lists and objects"));
    }
    serde_json::from_str(text).map_err(|cause| format!("this is not GeoJSON: {cause}"))
}

/// The features of a FeatureCollection, or else the value itself.
pub fn features(value: &Value) -> Result<&[Value], String> {
    match value["type"].as_str() {
        Some("FeatureCollection") => list(&value["features"], "features"),
        Some(_) => Ok(std::slice::from_ref(value)),
        None => Err(NO_TYPE.into()),
    }
}

/// The geometry of a Feature, which may be null, or else the value itself.
pub fn geometry(feature: &Value) -> &Value {
    feature.get("geometry").unwrap_or(feature)
}

/// The items of what should be a list `of` something.
pub fn list<'a>(value: &'a Value, of: &str) -> Result<&'a [Value], String> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| format!("a list of {of} is missing"))
}

/// The first two numbers of a position.
pub fn position(value: &Value) -> Result<[f64; 2], String> {
    // Exports from spreadsheets and databases put numbers in quotes.
    let quoted =
        |part: &Value| part.as_str()?.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let [lon, lat] = [&value[0], &value[1]].map(|part| part.as_f64().or_else(|| quoted(part)));
    let pair = lon.zip(lat);
    pair.map(Into::into).ok_or_else(|| "a position is not [longitude, latitude]".into())
}

/// Whether an input is JSON and no table, and all of it.
pub(crate) fn sniff(input: TableInput<'_>) -> std::io::Result<(bool, TableInput<'_>)> {
    const SNIFFED_BYTES: u64 = 1024;
    let (start, bytes, reader) = reader::sniff(input, SNIFFED_BYTES)?;
    Ok((start.trim_ascii_start().starts_with(b"{"), TableInput { bytes, reader }))
}
