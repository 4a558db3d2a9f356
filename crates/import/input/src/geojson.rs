//! Reading GeoJSON that a user brings.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use crate::limits::{MAX_GEOJSON_BYTES, MAX_GEOJSON_PARTS};
use route_graph::Error;
use serde_json::Value;

use crate::open::{ENCODING_ADVICE, decoded};

/// Reads a whole file of JSON.
pub fn open(path: &Path) -> Result<Value, Error> {
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    read(file).map_err(|cause| Error::file(path, cause))
}

/// Reads JSON, unless its tree would take too much memory.
pub fn read(input: impl Read) -> Result<Value, String> {
    parse(&text(input)?)
}

/// Gives `visit` each feature of a collection, or else the value itself. Only one feature's tree is
/// in memory at a time, so the limit on positions holds for each and not for the file.
pub fn for_each(
    input: impl Read,
    mut visit: impl FnMut(&Value) -> Result<(), String>,
) -> Result<(), String> {
    let text = text(input)?;
    serde_json::from_str::<serde::de::IgnoredAny>(&text).map_err(not_geojson)?;
    let Some(list) = feature_list(&text) else {
        return features(&parse(&text)?)?.iter().try_for_each(visit);
    };
    let mut start = list.start + 1;
    for (at, _) in marks(&text[list.clone()]).filter(|mark| matches!(mark.1, (1, b',') | (0, b']')))
    {
        let feature = &text[std::mem::replace(&mut start, list.start + at + 1)..list.start + at];
        if !feature.trim_ascii().is_empty() {
            visit(&parse(feature)?)?;
        }
    }
    Ok(())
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

fn not_geojson(cause: serde_json::Error) -> String {
    format!("this is not GeoJSON: {cause}")
}

fn parse(text: &str) -> Result<Value, String> {
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    let most = MAX_GEOJSON_PARTS;
    if text.len() > most && (count(b"[{") > most || count(b",") > 4 * most) {
        return Err(format!("GeoJSON may have at most {most} positions, lists and objects"));
    }
    serde_json::from_str(text).map_err(not_geojson)
}

/// The punctuation of valid JSON: where each mark is, how many brackets enclose it, and which it is.
fn marks(text: &str) -> impl Iterator<Item = (usize, (usize, u8))> {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        if in_string {
            in_string = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            return None;
        }
        in_string = byte == b'"';
        depth -= usize::from(matches!(byte, b']' | b'}'));
        let mark = matches!(byte, b'[' | b'{' | b']' | b'}' | b',').then_some((at, (depth, byte)));
        depth += usize::from(matches!(byte, b'[' | b'{'));
        mark
    })
}

/// Where the list of features is in a collection's text, with its brackets.
fn feature_list(text: &str) -> Option<Range<usize>> {
    let is_features = |at: usize| {
        let key = text[..at].trim_end().strip_suffix(':');
        key.is_some_and(|key| key.trim_end().ends_with("\"features\""))
    };
    let mut marks = marks(text);
    let (start, _) = marks.find(|&(at, mark)| mark == (1, b'[') && is_features(at))?;
    marks.find(|&(_, mark)| mark == (1, b']')).map(|(end, _)| start..end + 1)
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn features_come_one_by_one_whatever_their_strings_hold() {
        let expected = json!([{ "name": "],\"[{\\", "features": [1, 2] }, null, [3, { "a": 4 }]]);
        for features in [expected, json!([])] {
            let collection =
                json!({ "bbox": [1, 2], "features": features, "note": "\"features\":[" });
            let mut found = Vec::new();
            let keep = |feature: &Value| {
                found.push(feature.clone());
                Ok(())
            };
            for_each(format!("{collection:#}").as_bytes(), keep).unwrap();
            assert_eq!(Value::Array(found), features);
        }
    }
}
