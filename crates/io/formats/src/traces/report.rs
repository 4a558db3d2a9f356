//! A whole file of matches.

use route_analysis::notice::Notice;
use route_engine::Engine;
use route_graph::Error;
use route_matching::Matched;
use serde_json::Value;

use super::output::{CSV_HEADER, push_feature, push_rows, push_track};
use super::spool::Trace;
use crate::analysis::stream::{closing, opening};

/// The formats that are written trace by trace.
#[derive(Clone, Copy)]
pub enum TextFormat {
    Geojson,
    Gpx,
    Csv,
}

impl TextFormat {
    /// What stands before the traces, and between them.
    pub fn frame(self, engine: &Engine) -> (String, &'static str) {
        match self {
            Self::Csv => (CSV_HEADER.into(), ""),
            Self::Geojson => (opening(engine) + "\n", ",\n"),
            Self::Gpx => (crate::route::gpx_opening(engine, "Matched traces"), ""),
        }
    }

    /// What stands after them. In GPX each track has its own breaks instead of the notices.
    pub fn ending(self, notices: &[Notice]) -> String {
        match self {
            Self::Csv => String::new(),
            Self::Geojson => closing(notices),
            Self::Gpx => "</gpx>\n".into(),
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
