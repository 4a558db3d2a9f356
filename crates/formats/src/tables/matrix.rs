//! A matrix as CSV, written as it goes.

use std::io::{self, Write};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use std::sync::Arc;

use route_engine::matrix::Footing;
use route_engine::{Engine, Matrix, Totals};
use route_input::cells::excerpt;
use route_input::places::{Entry, Places};
use route_values::{ErrorKind, Progress};

use super::cells::{self, Outcome};
use super::tally::{Fate, Tally};

/// About this many cells are held for each core, and as many again while those are written.
const CELLS_PER_CORE: usize = 1 << 15;
const MOST_ROWS_PER_CORE: usize = 64;

/// How `Router::write_matrix` lays out its CSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatrixLayout {
    /// A row for each pair: `from_id,to_id,distance_m,duration_s,status`.
    #[default]
    Pairs,
    /// A row for each source, with the seconds to each destination, or an empty cell.
    WideDurations,
    /// Likewise, with metres.
    WideDistances,
}

struct Table<'a> {
    matrix: Matrix,
    layout: MatrixLayout,
    destinations: &'a [Entry],
    /// Each destination's id as a cell, with its comma.
    labels: Vec<Vec<u8>>,
}

/// The text of one source, and how that source lies, if it has a place and a road.
type Lines = (Vec<u8>, Option<Footing>);

/// Writes the figures from each source to each destination, source by source, using all cores.
///
/// It calls [`Engine::prepare`] first, and returns what the user should know about the places.
/// Damage to the map is an I/O error that wraps an `Error`.
pub fn write_matrix(
    engine: &Arc<Engine>,
    sources: &Places,
    destinations: &Places,
    layout: MatrixLayout,
    mut out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<String>> {
    let (rows, columns) = (sources.entries.len(), destinations.entries.len());
    let rows_per_core = (CELLS_PER_CORE / columns.max(1)).clamp(2, MOST_ROWS_PER_CORE);
    let chunks = sources.entries.chunks(rows_per_core * rayon::current_num_threads());
    if chunks.len() > 1 {
        // Damage must be found before any of the result is out.
        engine.map.verify().map_err(io::Error::other)?;
    }
    progress("Preparing the map", 0, rows as u64);
    engine.prepare(rows);
    let readable: Vec<_> =
        destinations.iter().filter_map(|(_, place)| place.map(Into::into)).collect();
    let labels = destinations.entries.iter().map(label).collect();
    let table = Table {
        matrix: Matrix::new(engine.clone(), &readable),
        layout,
        destinations: &destinations.entries,
        labels,
    };

    let mut header = table.header();
    let (mut ready, mut next) = (Vec::<Lines>::new(), Vec::<Lines>::new());
    let mut source_footings = Vec::new();
    for chunk in chunks.chain([&[][..]]) {
        progress("Routing", source_footings.len() as u64, rows as u64);
        next.resize_with(chunk.len(), Lines::default);
        rayon::in_place_scope(|scope| {
            let fill = |(lines, source)| table.fill(lines, source);
            let next = &mut next;
            scope.spawn(move |_| next.par_iter_mut().zip(chunk).for_each(fill));
            ready.iter().try_for_each(|(text, _)| out.write_all(text))
        })?;
        out.write_all(&std::mem::take(&mut header))?;
        source_footings.extend(next.iter().map(|&(_, footing)| footing));
        std::mem::swap(&mut ready, &mut next);
    }

    let mut of_readable = table.matrix.footings();
    let footing = |entry: &Entry| entry.place.as_ref().ok().and_then(|_| of_readable.next()?);
    let footings: Vec<_> = destinations.entries.iter().map(footing).collect();
    if std::ptr::eq(sources, destinations) {
        let either = source_footings.into_iter().zip(footings).map(|(from, to)| from.max(to));
        return Ok(notices_on(sources, engine, either));
    }
    let mut notices = notices_on(sources, engine, source_footings);
    notices.extend(notices_on(destinations, engine, footings));
    Ok(notices)
}

fn label(entry: &Entry) -> Vec<u8> {
    let mut text = Vec::new();
    cells::push_text(&mut text, &entry.id);
    text.push(b',');
    text
}

impl Table<'_> {
    fn header(&self) -> Vec<u8> {
        if self.layout == MatrixLayout::Pairs {
            return b"from_id,to_id,distance_m,duration_s,status\n".into();
        }
        let mut text = [b"from_id,".as_slice(), &self.labels.concat()].concat();
        end_line(&mut text);
        text
    }

    fn fill(&self, (text, footing): &mut Lines, source: &Entry) {
        let row;
        (row, *footing) = match source.place {
            Ok(place) => self.matrix.row_and_footing(place.into()),
            Err(_) => (Vec::new(), None),
        };
        let mut row = row.into_iter();
        let outcomes = self.destinations.iter().map(|destination| -> Outcome {
            destination
                .place
                .as_ref()
                .ok()
                .and_then(|_| row.next())
                .unwrap_or(Err(ErrorKind::Usage))
        });
        let from = label(source);
        text.clear();
        let figure: fn(Totals) -> f64 = match self.layout {
            MatrixLayout::WideDurations => |totals| totals.duration_s,
            MatrixLayout::WideDistances => |totals| totals.distance_m,
            MatrixLayout::Pairs => {
                for (to, outcome) in self.labels.iter().zip(outcomes) {
                    text.extend_from_slice(&from);
                    text.extend_from_slice(to);
                    cells::push_outcome(text, &outcome, |t| [t.distance_m, t.duration_s]);
                }
                return;
            }
        };
        text.extend_from_slice(&from);
        for outcome in outcomes {
            outcome.into_iter().for_each(|totals| cells::push_figure(text, figure(totals)));
            text.push(b',');
        }
        end_line(text);
    }
}

/// Replaces the comma after the last cell.
fn end_line(text: &mut Vec<u8>) {
    text.pop();
    text.push(b'\n');
}

fn notices_on(
    places: &Places,
    engine: &Engine,
    footings: impl IntoIterator<Item = Option<Footing>>,
) -> Vec<String> {
    let mut tally = Tally::default();
    let origin = |entry: &Entry| format!("{} {}", places.unit, entry.position);
    for (entry, footing) in places.entries.iter().zip(footings) {
        let fate = match (&entry.place, footing) {
            (Err(flaw), _) => Fate::Unreadable(flaw),
            (&Ok(place), None) => Fate::NoRoad(place),
            (Ok(_), Some(footing)) => Fate::OnRoad { is_moved: footing == Footing::Moved },
        };
        tally.add(engine, fate, || origin(entry));
    }
    let mut notices = tally.notices(engine, &places.name);
    let mut ids = FxHashSet::default();
    if let Some(entry) = places.entries.iter().find(|entry| !ids.insert(&entry.id)) {
        let (name, id, origin) = (&places.name, excerpt(&entry.id), origin(entry));
        notices.push(format!("{name}: ids are not unique; the first repeat is {id} at {origin}"));
    }
    notices
}
