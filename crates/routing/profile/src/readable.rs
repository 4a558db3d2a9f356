//! Whether the evaluator knows what a tag's value means.

use crate::meaning::{Meaning, is_access_key, meaning};
use crate::units;
use crate::vehicle::Dimension;

/// True also for a key that the evaluator does not interpret.
pub(crate) fn is_readable(key: &str, value: &str) -> bool {
    let key = key.trim_end_matches(":forward").trim_end_matches(":backward");
    let is_one_of = |words: &str| words.split(' ').any(|word| word == value);
    match (key.split_once(':').unwrap_or((key, "")), Dimension::limited_by(key)) {
        ((_, suffix), _) if suffix.ends_with("lanes") || suffix.ends_with("signed") => true,
        (_, Some((dimension, ..))) => dimension.read(value).is_some(),
        (("maxspeed", "" | "hgv" | "motorcar" | "bicycle"), _) => {
            units::speed_kmh(value).is_some() || is_one_of("signals variable")
        }
        (("oneway", _), _) => is_one_of("yes no true false 1 0 -1 reverse reversible alternating"),
        (("duration" | "interval", ""), _) => units::duration_s(value).is_some(),
        (("incline", ""), _) => {
            units::slope_percent(value).is_some() || is_one_of("up down yes no steep up/down")
        }
        (("restriction", _), _) => {
            value == "none" || value.starts_with("no_") || value.starts_with("only_")
        }
        _ if is_access_key(key) => value.split(';').any(|word| meaning(word) != Meaning::Unknown),
        _ => true,
    }
}
