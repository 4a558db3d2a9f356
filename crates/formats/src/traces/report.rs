//! A whole file of matches.

use std::io::{self, Write};
use std::sync::Arc;

use route_engine::Engine;
use route_matching::{MatchOptions, Matched};
use route_values::{ATTRIBUTION, Error, Progress};
use serde_json::{Value, json};

use super::output::{CSV_HEADER, push_feature, push_rows, push_track};
use super::read::Traces;
use super::spool::Trace;
use super::stream::match_all;
use super::summary::Summary;

/// How matches are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchFormat {
    /// A feature for each trace: a LineString, a MultiLineString if it breaks, or no geometry.
    #[default]
    Geojson,
    /// A track for each trace, with a segment for each part.
    Gpx,
    /// A row for each fix.
    Csv,
}

/// Returns what the user should know.
pub fn write_matches(
    engine: &Arc<Engine>,
    traces: Traces,
    options: &MatchOptions,
    format: MatchFormat,
    mut out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<String>> {
    let (name, mut notices, mut summary) =
        (traces.name.clone(), traces.notices().to_vec(), Summary::default());
    let (mut before, between, closing) = frame(format);
    let digest = |trace: Trace, matched: Result<Matched, Error>| {
        let mut text = Vec::new();
        match format {
            MatchFormat::Geojson => push_feature(&mut text, &trace, matched.as_ref()),
            MatchFormat::Gpx => push_track(&mut text, &trace, matched.as_ref()),
            MatchFormat::Csv => push_rows(&mut text, &trace, matched.as_ref()),
        }
        (text, Summary::of(&trace, matched.as_ref()))
    };
    let mut is_empty = true;
    match_all(engine, traces, options, progress, digest, |(text, more)| {
        summary.add(more);
        is_empty = false;
        out.write_all(std::mem::replace(&mut before, between.into()).as_bytes())?;
        out.write_all(&text)
    })?;
    write!(out, "{}{closing}", if is_empty { &before } else { "" })?;
    notices.extend(summary.notices(engine, &name));
    Ok(notices)
}

/// What stands before, between and after the traces.
fn frame(format: MatchFormat) -> (String, &'static str, &'static str) {
    match format {
        MatchFormat::Csv => (CSV_HEADER.into(), "", ""),
        MatchFormat::Geojson => {
            let credit = json!(ATTRIBUTION);
            let opening =
                format!(r#"{{"type":"FeatureCollection","attribution":{credit},"features":["#);
            (opening + "\n", ",\n", "\n]}\n")
        }
        MatchFormat::Gpx => (crate::route::gpx_opening("Matched traces"), "", "</gpx>\n"),
    }
}

/// The feature of one trace, as a file of matches has it.
pub fn to_geojson(id: &str, matched: &Matched) -> Value {
    let mut text = Vec::new();
    let trace = Trace { id: id.into(), fixes: Vec::new(), unreadable: Vec::new() };
    push_feature(&mut text, &trace, Ok(matched));
    serde_json::from_slice(&text).expect("a feature is JSON")
}
