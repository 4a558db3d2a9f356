//! One route for each row of a table, written as the rows come.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use route_analysis::batch::{Answer, Batch, Outcome};
use route_analysis::beside;
use route_analysis::notice::{self, Notice};
use route_engine::{Engine, Route, Totals};
use route_graph::Progress;
use route_graph::digits::tenths;
use route_input::location::Locate;
use route_input::rows::Cells;
use route_input::trips::{Journey, TRIP_COLUMNS, Trips};
use serde_json::{Map, Value, json};

use super::cells::{self, kept_names};
use super::optional::OptionalColumns;
use crate::Format;
use crate::analysis::stream::{closing, opening};

const FIGURE_NAMES: [&str; 3] = ["distance_m", "duration_s", "cost"];

fn usual_names() -> impl Iterator<Item = &'static str> {
    FIGURE_NAMES.into_iter().chain(["status"])
}

fn figures(totals: &Totals) -> [f64; 3] {
    [totals.distance_m, totals.duration_s, totals.cost]
}

/// Routes each trip on all cores, and writes the results in order, in bounded memory.
pub fn write_batch(
    engine: &Arc<Engine>,
    locate: Locate<'_>,
    mut trips: Trips<'_>,
    (format, details): (Format, bool),
    mut out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<Notice>> {
    let more = OptionalColumns { details, matches: [trips.has_addresses(); 2] };
    let is_csv = format == Format::Csv;
    let arrives = trips.arrives || engine.options.arrive.is_some();
    let own = usual_names().chain(more.names()).chain(arrives.then_some("depart"));
    let own = Vec::from_iter(own);
    let header = kept_names(
        &trips.sheet.header,
        own.iter().copied().chain(["notices", "ways"].into_iter().filter(|_| !is_csv)),
    );
    let mut opening = if is_csv { csv_header(&header, &own) } else { opening(engine).into() };
    let (mut batch, is_garbled) =
        (Batch::new(engine, locate, details || arrives || !is_csv), AtomicBool::new(false));
    let add = |text: &mut Vec<u8>, number: usize, trip: &Journey, answer: Answer| {
        let given = trip.row.as_ref().map_or(&[][..], |row| &row.cells);
        let is_rough = trip.is_rough();
        if is_csv {
            push_csv_row(text, given, &answer.outcome, is_rough);
            more.push_cells(text, || answer.details(), trip.ends.each_ref());
            if arrives {
                text.push(b',');
                text.extend(answer.departure().unwrap_or_default().bytes());
            }
            return text.push(b'\n');
        }
        if given.iter().any(|cell| str::from_utf8(cell).is_err()) {
            is_garbled.store(true, Ordering::Relaxed);
        }
        text.extend_from_slice(if number == 0 { b"\n" } else { b",\n" });
        let mut properties = properties(&header, given, &answer.outcome, is_rough);
        more.add_properties(&mut properties, || answer.details(), trip.ends.each_ref());
        properties.extend(arrives.then(|| ("depart".into(), answer.departure().into())));
        properties.insert("notices".into(), notice::to_json(&answer.notices()));
        push_feature(text, properties, answer.route.as_ref()).expect("memory takes any text");
    };
    loop {
        let bytes_done = trips.sheet.bytes_used;
        let mut chunk = trips.next_chunk(batch.chunk_size()).map_err(io::Error::other)?;
        progress(&format!("Routing ({} rows done)", batch.done), bytes_done, 0);
        let parts = batch.run(&mut chunk, add).map_err(io::Error::other)?;
        out.write_all(&std::mem::take(&mut opening))?;
        parts.iter().try_for_each(|text| out.write_all(text))?;
        out.flush()?;
        if chunk.is_empty() {
            break;
        }
    }
    let mut notices = batch.notices(&trips.sheet.name);
    notices.extend(is_garbled.into_inner().then(|| notice::not_utf_8(&trips.sheet.name)));
    notices.extend(beside::open(engine));
    if !is_csv {
        out.write_all(closing(&notices).as_bytes())?;
    }
    Ok(notices)
}

fn properties(
    header: &Cells,
    given: &[Vec<u8>],
    outcome: &Outcome,
    is_rough: bool,
) -> Map<String, Value> {
    let text = |cell: &Vec<u8>| String::from_utf8_lossy(cell).into_owned();
    let mut properties: Map<_, _> =
        header.iter().zip(given).map(|(name, cell)| (text(name), text(cell).into())).collect();
    for (index, name) in FIGURE_NAMES.into_iter().enumerate() {
        properties.insert(name.into(), json!(outcome.ok().map(|t| tenths(figures(&t)[index]))));
    }
    properties.insert("status".into(), cells::status(outcome, is_rough).into());
    properties
}

fn push_feature(
    out: &mut Vec<u8>,
    mut properties: Map<String, Value>,
    route: Option<&Route>,
) -> io::Result<()> {
    properties.insert("ways".into(), json!(route.map(Route::ways)));
    write!(out, r#"{{"type":"Feature","properties":{},"geometry":"#, Value::Object(properties))?;
    let Some(route) = route else { return write!(out, "null}}") };
    let line: Vec<_> = route.line().into_iter().map(|place| [place.lon(), place.lat()]).collect();
    write!(out, r#"{{"type":"LineString","coordinates":"#)?;
    serde_json::to_writer(&mut *out, &line)?;
    write!(out, "}}}}")
}

/// Writes the start, the goal and the figures as a batch of one row.
pub fn write_csv(route: &Route, is_rough: bool, mut out: impl Write) -> io::Result<()> {
    let mut text =
        csv_header(&TRIP_COLUMNS.map(|column| column.name.into()), &Vec::from_iter(usual_names()));
    let ends = [0, route.anchors.len() - 1].map(|index| route.anchors[index].waypoint.place);
    let degrees = ends.into_iter().flat_map(|place| [place.lat(), place.lon()]);
    let cells: Cells = degrees.map(|degrees| degrees.to_string().into()).collect();
    push_csv_row(&mut text, &cells, &Ok(route.totals()), is_rough);
    text.push(b'\n');
    out.write_all(&text)
}

fn push_cells(out: &mut Vec<u8>, cells: &[Vec<u8>]) {
    for cell in cells {
        cells::push_text(out, cell);
        out.push(b',');
    }
}

fn csv_header(names: &[Vec<u8>], own: &[&str]) -> Vec<u8> {
    let mut text = Vec::new();
    push_cells(&mut text, names);
    text.extend(own.join(",").bytes());
    text.push(b'\n');
    text
}

fn push_csv_row(out: &mut Vec<u8>, given: &[Vec<u8>], outcome: &Outcome, is_rough: bool) {
    push_cells(out, given);
    cells::push_outcome(out, outcome, is_rough, figures);
}
