//! What a result was asked with, so that a saved file says what it shows.

use std::ffi::OsStr;
use std::path::Path;

use route_engine::Engine;
use route_engine::request::Optimize;
use serde_json::{Value, json};

/// A text lists this many ways, and counts the rest.
const MOST_LISTED: usize = 20;

/// The profile, a driver's traffic, and each option that is not at its default: its name as a
/// setting, its name for a person, its unit and its value. Areas and speeds are only counted.
fn options(engine: &Engine) -> impl Iterator<Item = ([&'static str; 3], Value)> {
    let (options, what_if) = (&engine.options, &engine.options.what_if);
    let optimize = (options.optimize != Optimize::Time).then(|| options.optimize.name());
    let all = [
        (["profile", "profile", ""], json!(engine.rules().name())),
        (["optimize", "optimize", ""], json!(optimize)),
        (["depart", "depart", ""], json!(options.depart.as_ref().map(ToString::to_string))),
        (["arrive", "arrive", ""], json!(options.arrive.as_ref().map(ToString::to_string))),
        (
            ["traffic", "traffic", ""],
            json!(engine.meets_traffic().then_some(engine.traffic().name())),
        ),
        (
            ["live", "live traffic", ""],
            json!(options.live.as_ref().map(|live| file_name(live.name()))),
        ),
        (["door_to_door", "door to door", ""], json!(options.door_to_door)),
        (["curb", "curb", ""], json!(options.curb)),
        (["no_u_turns", "no U-turns", ""], json!(options.no_u_turns)),
        (["avoid", "avoid", ""], what_if.avoid.iter().map(|kind| kind.name()).collect()),
        (["close", "closed ways", ""], json!(what_if.close)),
        (["avoid_area", "areas avoided", ""], json!(what_if.areas.len())),
        (["speeds", "speeds changed", ""], json!(what_if.speeds.len())),
        (["height", "height", " m"], json!(what_if.height_m)),
        (["width", "width", " m"], json!(what_if.width_m)),
        (["length", "length", " m"], json!(what_if.length_m)),
        (["weight", "weight", " t"], json!(what_if.weight_t)),
        (["axle_load", "axle load", " t"], json!(what_if.axle_load_t)),
        (["hazmat", "hazmat", ""], json!(what_if.hazmat)),
    ];
    let defaults = [Value::Null, json!(false), json!(0), json!([])];
    all.into_iter().filter(move |(_, value)| !defaults.contains(value))
}

/// A file's name without its folders.
pub fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(OsStr::to_str).unwrap_or(path)
}

/// The member `question` of a FeatureCollection.
pub fn to_json(engine: &Engine) -> Value {
    options(engine).map(|([name, ..], value)| (name, value)).collect()
}

/// Names and values for a person.
pub fn in_words(engine: &Engine) -> Vec<(&'static str, String)> {
    options(engine).map(|([_, name, unit], value)| (name, text(&value) + unit)).collect()
}

/// Such as `profile: car; closed ways: 12, 13`.
pub fn in_one_line(engine: &Engine) -> String {
    let parts = in_words(engine).into_iter().map(|(name, value)| format!("{name}: {value}"));
    parts.collect::<Vec<_>>().join("; ")
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(_) => "yes".into(),
        Value::Array(items) => {
            let listed = items.iter().take(MOST_LISTED).map(text).collect::<Vec<_>>().join(", ");
            match items.len().saturating_sub(MOST_LISTED) {
                0 => listed,
                more => format!("{listed} and {more} more"),
            }
        }
        number => number.to_string().trim_end_matches(".0").into(),
    }
}
