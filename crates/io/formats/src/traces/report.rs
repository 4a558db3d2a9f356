//! A whole file of matches, written trace by trace as CSV, GPX or else GeoJSON.

use route_analysis::notice::Notice;
use route_engine::Engine;
use route_graph::Error;
use route_matching::{MatchOptions, Matched};
use serde_json::Value;

use super::output::{csv_header, push_feature, push_features, push_rows, push_tracks};
use super::spool::Trace;
use crate::Format;
use crate::analysis::stream::{closing, opening};

/// What stands before the traces, and between them.
pub fn frame(format: Format, engine: &Engine, options: &MatchOptions) -> (String, &'static str) {
    // Unless the options say otherwise, a trace's travel time is that of empty roads.
    let engine = &engine.frozen_or_unconditional();
    match format {
        Format::Csv => (csv_header(options), ""),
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
pub fn text(
    format: Format,
    trace: &Trace,
    matched: Result<&Matched, &Error>,
    options: &MatchOptions,
) -> Vec<u8> {
    let mut text = Vec::new();
    match format {
        Format::Csv => push_rows(&mut text, trace, matched, options),
        Format::Gpx => push_tracks(&mut text, trace, matched, options),
        _ => push_features(&mut text, trace, matched, options),
    }
    text
}

/// The feature of a whole trace, as a file of matches has it, or of the trip with some index.
pub fn to_geojson(
    id: &str,
    matched: &Matched,
    trip: Option<usize>,
    options: &MatchOptions,
) -> Value {
    let (mut text, mut options) = (Vec::new(), options.clone());
    let trace = Trace { id: id.into(), fixes: Vec::new(), unreadable: Vec::new() };
    options.split_stops_s = options.split_stops_s.filter(|_| trip.is_some());
    let whole = matched.as_one_trip();
    let trip = trip.map_or((0, &whole), |index| (index, &matched.trips[index]));
    push_feature(&mut text, &trace, Ok(matched), trip, &options);
    serde_json::from_slice(&text).expect("a feature is JSON")
}
