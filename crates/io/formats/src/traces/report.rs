//! A whole file of matches.

use std::io::{self, Write};
use std::sync::Arc;

use route_engine::Engine;
use route_graph::{ATTRIBUTION, Error, Progress};
use route_matching::{MatchOptions, Matched};
use serde_json::{Value, json};

use super::output::{CSV_HEADER, push_feature, push_rows, push_track};
use super::read::Traces;
use super::spool::Trace;
use super::stream::match_all;
use super::summary::Summary;

/// The formats that are written trace by trace.
#[derive(Clone, Copy)]
pub enum TextFormat {
    Geojson,
    Gpx,
    Csv,
}

type Matches = Vec<(Trace, Matched)>;

/// Every trace that could be matched, with its match, and what the user should know.
pub fn collect_matches(
    engine: &Arc<Engine>,
    traces: Traces,
    options: &MatchOptions,
    progress: Progress<'_>,
) -> io::Result<(Matches, Vec<String>)> {
    let (mut all, mut summary) = (Vec::new(), Summary::of_file(&traces));
    match_all(
        engine,
        traces,
        options,
        progress,
        |trace, matched| (trace, matched),
        |(trace, matched)| {
            summary.add(Summary::of(&trace, matched.as_ref()));
            all.extend(matched.map(|matched| (trace, matched)));
            Ok(())
        },
    )?;
    Ok((all, summary.notices(engine)))
}

/// Returns what the user should know.
pub fn write_matches(
    engine: &Arc<Engine>,
    traces: Traces,
    options: &MatchOptions,
    format: TextFormat,
    mut out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<String>> {
    let mut summary = Summary::of_file(&traces);
    let (mut before, between, closing) = frame(format);
    let digest = |trace: Trace, matched: Result<Matched, Error>| {
        let mut text = Vec::new();
        match format {
            TextFormat::Geojson => push_feature(&mut text, &trace, matched.as_ref()),
            TextFormat::Gpx => push_track(&mut text, &trace, matched.as_ref()),
            TextFormat::Csv => push_rows(&mut text, &trace, matched.as_ref()),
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
    Ok(summary.notices(engine))
}

/// What stands before, between and after the traces.
fn frame(format: TextFormat) -> (String, &'static str, &'static str) {
    match format {
        TextFormat::Csv => (CSV_HEADER.into(), "", ""),
        TextFormat::Geojson => {
            let credit = json!(ATTRIBUTION);
            let opening =
                format!(r#"{{"type":"FeatureCollection","attribution":{credit},"features":["#);
            (opening + "\n", ",\n", "\n]}\n")
        }
        TextFormat::Gpx => (crate::route::gpx_opening("Matched traces"), "", "</gpx>\n"),
    }
}

/// The feature of one trace, as a file of matches has it.
pub fn to_geojson(id: &str, matched: &Matched) -> Value {
    let mut text = Vec::new();
    let trace = Trace { id: id.into(), fixes: Vec::new(), unreadable: Vec::new() };
    push_feature(&mut text, &trace, Ok(matched));
    serde_json::from_slice(&text).expect("a feature is JSON")
}
