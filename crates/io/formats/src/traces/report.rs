//! A whole file of matches.

use route_engine::Engine;
use route_graph::Error;
use route_matching::Matched;
use serde_json::Value;

use super::output::{CSV_HEADER, push_feature, push_rows, push_track};
use super::spool::Trace;
use crate::analysis::stream::opening;

/// The formats that are written trace by trace.
#[derive(Clone, Copy)]
pub enum TextFormat {
    Geojson,
    Gpx,
    Csv,
}

impl TextFormat {
    /// What stands before, between and after the traces.
    pub fn frame(self, engine: &Engine) -> (String, &'static str, &'static str) {
        match self {
            TextFormat::Csv => (CSV_HEADER.into(), "", ""),
            TextFormat::Geojson => (opening(engine) + "\n", ",\n", "\n]}\n"),
            TextFormat::Gpx => {
                (crate::route::gpx_opening(engine, "Matched traces"), "", "</gpx>\n")
            }
        }
    }

    /// One trace with its match.
    pub fn text(self, trace: &Trace, matched: Result<&Matched, &Error>) -> Vec<u8> {
        let mut text = Vec::new();
        match self {
            Self::Geojson => push_feature(&mut text, trace, matched),
            Self::Gpx => push_track(&mut text, trace, matched),
            Self::Csv => push_rows(&mut text, trace, matched),
        }
        text
    }
}

/// The feature of one trace, as a file of matches has it.
pub fn to_geojson(id: &str, matched: &Matched) -> Value {
    let mut text = Vec::new();
    let trace = Trace { id: id.into(), fixes: Vec::new(), unreadable: Vec::new() };
    push_feature(&mut text, &trace, Ok(matched));
    serde_json::from_slice(&text).expect("a feature is JSON")
}
