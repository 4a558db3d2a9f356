//! `/sources_to_targets`.

use std::io::Write;

use axum::response::Response;
use route_router::Stop;
use serde_json::{Value, json};

use super::locations::{self, Location};
use super::query::{Lengths, Output, Query, switch};
use super::{Answer, refused, warnings};
use crate::reply::{self, Code, Result};
use crate::request::params::Params;
use crate::services::osrm::rounded;
use crate::services::osrm::table::Table;
use crate::services::rows::{Ends, Row, close_array, join_rows, push_row};
use crate::services::service::Job;
use crate::services::service::Workload;

/// A verbose cell takes the room of this many in OSRM's table.
const VERBOSE_CELLS: usize = 4;
/// Valhalla's name for a search from both ends. Typed clients take only its names.
const ALGORITHM: &str = "costmatrix";

struct Matrix {
    ends: Ends,
    /// The sources, and then the targets.
    locations: Vec<Location>,
    lengths: Lengths,
    is_verbose: bool,
}

pub fn read(query: &mut Query<'_>) -> Result<(Workload, Answer)> {
    let mut sources = locations::read(query, "sources", 131)?;
    let mut targets = locations::read(query, "targets", 132)?;
    if sources.is_empty() && targets.is_empty() {
        sources = locations::read(query, "locations", 130)?;
        targets.clone_from(&sources);
    }
    match (sources.len(), targets.len()) {
        (0, 0) => return Err(refused(112, "sources and targets are missing")),
        (0, _) => return Err(refused(121, "there must be at least one of the sources")),
        (_, 0) => return Err(refused(122, "there must be at least one of the targets")),
        _ => {}
    }
    let (rows, locations) = (sources.len(), [sources, targets].concat());
    query.places = locations.iter().map(|location| location.waypoint).collect();
    let ends = Ends::new((0..rows).collect(), (rows..locations.len()).collect(), query.settings)?;
    let work = ends.work(locations.len());
    if query.params.value("shape_format", |given| Ok(given.text()? != "no_shape"))? == Some(true) {
        query.warnings.ignored("shape_format");
    }
    let is_verbose = query.params.value("verbose", switch)?.unwrap_or(true);
    if query.output(&[Output::Json, Output::Osrm])? == Output::Osrm {
        let own = json!({ "annotations": "true", "generate_hints": false });
        let table = Table::read(&mut Params::of(own), &mut query.input(), ends)?;
        let answer = move |job: &Job| {
            let mut job = job.clone();
            job.more.insert("algorithm".into(), ALGORITHM.into());
            table.answer(&job)
        };
        return Ok((work, Box::new(answer)));
    }
    let most = query.settings.max_table_cells / VERBOSE_CELLS;
    if is_verbose && ends.cells() > most {
        return Err(Code::TooBig.because(format!(
            "a verbose matrix has at most {most} cells; verbose=false allows those of --max-table-cells"
        )));
    }
    let matrix = Matrix { ends, locations, lengths: query.lengths(), is_verbose };
    Ok((work, Box::new(move |job| matrix.answer(job))))
}

impl Matrix {
    fn answer(&self, job: &Job) -> Result<Response> {
        let mut found =
            self.ends.solve(job, |texts: &mut [Vec<u8>; 2], row| match self.is_verbose {
                true => self.push_cells(&mut texts[0], &row),
                false => {
                    push_row(&mut texts[0], row.seconds, |text, seconds| {
                        drop(write!(text, "{}", seconds.round() as u64))
                    });
                    push_row(&mut texts[1], row.metres, |text, metres| {
                        self.push_length(text, metres)
                    });
                }
            })?;
        let mut head = warnings::members(job, found.notices);
        head.insert("units".into(), self.lengths.name().into());
        head.insert("algorithm".into(), ALGORITHM.into());
        if self.is_verbose {
            let (sources, targets) = self.locations.split_at(found.starts.len());
            head.insert("sources".into(), sources.iter().zip(&found.starts).map(snapped).collect());
            head.insert("targets".into(), targets.iter().zip(&found.goals).map(snapped).collect());
        }
        let mut pieces = vec![reply::to_json(&head)];
        pieces[0].pop();
        let mut rows = |figure: usize| {
            Vec::from_iter(found.parts.iter_mut().map(|texts| std::mem::take(&mut texts[figure])))
        };
        if self.is_verbose {
            join_rows(&mut pieces, r#","sources_to_targets":"#, rows(0));
        } else {
            join_rows(&mut pieces, r#","sources_to_targets":{"durations":"#, rows(0));
            join_rows(&mut pieces, r#","distances":"#, rows(1));
            pieces.push(b"}".into());
        }
        pieces.push(b"}".into());
        Ok(reply::json_in_pieces(pieces))
    }

    fn push_length(&self, text: &mut Vec<u8>, metres: f64) {
        serde_json::to_writer(text, &self.lengths.of(metres)).expect("a vector takes any number");
    }

    fn push_cells(&self, text: &mut Vec<u8>, row: &Row<'_>) {
        text.push(b'[');
        for (column, (seconds, &metres)) in row.seconds.iter().zip(&*row.metres).enumerate() {
            let _ = write!(text, r#"{{"from_index":{},"to_index":{column},"#, row.source);
            if seconds.is_nan() {
                text.extend(br#""time":null,"distance":null"#);
            } else {
                let _ = write!(text, r#""time":{},"distance":"#, seconds.round() as u64);
                self.push_length(text, metres);
            }
            text.extend(b"},");
        }
        close_array(text);
        text.push(b',');
    }
}

/// A location on its road, or as it was given if it has none.
fn snapped((location, stop): (&Location, &Option<Stop>)) -> Value {
    let place = stop.as_ref().map_or(location.waypoint.place, |stop| stop.place);
    let degrees = [("lat", place.lat()), ("lon", place.lon())];
    let degrees = degrees.map(|(name, degrees)| (name.into(), rounded(degrees, 1e6).into()));
    Value::Object(degrees.into_iter().chain(location.echoed.clone()).collect())
}
