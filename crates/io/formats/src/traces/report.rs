//! A whole file of matches, written trace by trace as CSV, GPX or else GeoJSON.

use route_analysis::notice::Notice;
use route_engine::Engine;
use route_graph::Error;
use route_matching::Matched;
use serde_json::Value;

use super::output::{CSV_HEADER, push_feature, push_rows, push_track};
use super::spool::Trace;
use crate::Format;
use crate::analysis::stream::{closing, opening};

/// What stands before the traces, and between them.
pub fn frame(format: Format, engine: &Engine) -> (String, &'static str) {
    match format {
        Format::Csv => (CSV_HEADER.into(), ""),
        Format::Gpx => (crate::route::gpx_opening(engine, "Matched traces"), ""),
        _ => (opening(engine) + "\n", ",\n"),
    }
}

/// What stands after them. In GPX each track has its own breaks instead of the notices.
pub fn ending(format: Format, notices: &[Notice]) -> String {
    match format {
        Format::Csv => String::new(),
        Format::Gpx => "</gpx>\n".into(),
        _ => closing(notices),
    }
}

/// One trace with its match.
pub fn text(format: Format, trace: &Trace, matched: Result<&Matched, &Error>) -> Vec<u8> {
    let mut text = Vec::new();
    match format {
        Format::Csv => push_rows(&mut text, trace, matched),
        Format::Gpx => push_track(&mut text, trace, matched),
        _ => push_feature(&mut text, trace, matched),
    }
    text
}

/// The feature of one trace, as a file of matches has it.
pub fn to_geojson(id: &str, matched: &Matched) -> Value {
    let mut text = Vec::new();
    let trace = Trace { id: id.into(), fixes: Vec::new(), unreadable: Vec::new() };
    push_feature(&mut text, &trace, Ok(matched));
    serde_json::from_slice(&text).expect("a feature is JSON")
}
