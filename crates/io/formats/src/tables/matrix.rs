//! A matrix, or the nearest destinations, as CSV that is written as it goes.

use std::cell::LazyCell;
use std::io::{self, Write};

use route_analysis::details::Details;
use route_analysis::notice::Notice;
use route_analysis::table::Table;
use route_engine::Totals;
use route_engine::matrix::Footing;
use route_graph::Progress;
use route_graph::digits::{push_integer, push_tenths};
use route_input::location::Location;
use route_input::place::Entry;

use super::cells;
use super::optional::OptionalColumns;
use crate::Extras;
use crate::place::OwnColumns;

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

fn figures(totals: &Totals) -> [f64; 2] {
    [totals.distance_m, totals.duration_s]
}

/// The columns of a pair that come after its `status`.
struct Tail<'a> {
    table: &'a Table<'a>,
    optional: OptionalColumns,
    /// Those of the sources, and of the destinations.
    own: [OwnColumns; 2],
    /// The own cells of each destination, and last those of none.
    of_destinations: Vec<Vec<u8>>,
}

impl<'a> Tail<'a> {
    fn new(table: &'a Table<'a>, extras: &Extras) -> Self {
        let lists = [table.sources, table.destinations];
        let optional = OptionalColumns {
            details: extras.details,
            matches: lists.map(|list| list.has_addresses),
        };
        let own = lists
            .map(|list| OwnColumns::of(if extras.keep_columns { &list.entries[..] } else { &[] }));
        let destinations = table.destinations.entries.iter().map(Some).chain([None]);
        let of_destinations = destinations.map(|place| own[1].cells(place)).collect();
        Self { table, optional, own, of_destinations }
    }

    fn header(&self, usual: &str) -> Vec<u8> {
        let mut header = self.optional.header(usual);
        self.own[0].push_names(&mut header, "from_");
        self.own[1].push_names(&mut header, "to_");
        header.push(b'\n');
        header
    }

    /// What ends each row of a source, given its destination's index and a way to its details.
    fn ending(&self, source: &Entry) -> impl Fn(&mut Vec<u8>, usize, &dyn Fn() -> Option<Details>) {
        let (of_source, nowhere) =
            (self.own[0].cells(Some(source)), Location::Words(Box::default()));
        move |text, index, details| {
            let goal =
                self.table.destinations.entries.get(index).map_or(&nowhere, |to| &to.location);

            self.optional.push_cells(text, details, [&source.location, goal]);
            text.extend_from_slice(&of_source);
            text.extend_from_slice(&self.of_destinations[index]);
            text.push(b'\n');
        }
    }
}

/// An id as a cell, with its comma.
fn label(entry: &Entry) -> Vec<u8> {
    let mut text = Vec::new();
    cells::push_text(&mut text, &entry.id);
    text.push(b',');
    text
}

/// Replaces the comma after the last cell.
fn end_line(text: &mut Vec<u8>) {
    text.pop();
    text.push(b'\n');
}

/// Writes the figures from each source to each destination. A wide table has no details.
pub fn write_matrix(
    table: &Table<'_>,
    layout: MatrixLayout,
    extras: &Extras,
    out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<Notice>> {
    let (destinations, tail) = (&table.destinations.entries, Tail::new(table, extras));
    let labels: Vec<_> = destinations.iter().map(label).collect();
    let figure: fn(Totals) -> f64 = match layout {
        MatrixLayout::WideDurations => |totals| totals.duration_s,
        MatrixLayout::WideDistances => |totals| totals.distance_m,
        MatrixLayout::Pairs => {
            let rough = Vec::from_iter(destinations.iter().map(|to| to.location.is_rough()));
            let header = tail.header("from_id,to_id,distance_m,duration_s,status");
            return write_rows(table, header, labels.len(), out, progress, |text, source| {
                let (from, (outcomes, footing)) = (label(source), table.row(source));
                let (end_row, details) =
                    (tail.ending(source), LazyCell::new(|| table.row_details(source)));
                let is_rough = source.location.is_rough();
                for (index, (to, outcome)) in labels.iter().zip(&outcomes).enumerate() {
                    text.extend_from_slice(&from);
                    text.extend_from_slice(to);
                    cells::push_outcome(text, outcome, is_rough || rough[index], figures);
                    end_row(text, index, &|| details[index]);
                }
                footing
            });
        }
    };
    let mut header = [b"from_id,".as_slice(), &labels.concat()].concat();
    end_line(&mut header);
    write_rows(table, header, labels.len(), out, progress, |text, source| {
        let (outcomes, footing) = table.row(source);
        text.extend(label(source));
        for outcome in outcomes {
            outcome.into_iter().for_each(|totals| push_tenths(text, figure(totals)));
            text.push(b',');
        }
        end_line(text);
        footing
    })
}

/// Writes up to `count` rows for each source. One that reaches nothing gets a row that says why.
pub fn write_nearest(
    table: &Table<'_>,
    count: usize,
    extras: &Extras,
    out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<Notice>> {
    let (destinations, tail) = (&table.destinations.entries, Tail::new(table, extras));
    let header = tail.header("from_id,to_id,rank,distance_m,duration_s,status");
    write_rows(table, header, count.min(destinations.len()), out, progress, |text, source| {
        let (from, (ranking, footing)) = (label(source), table.nearest(source, count));
        let end_row = tail.ending(source);
        if let Err(kind) = ranking {
            text.extend([&from, b",,,,".as_slice(), kind.status().as_bytes()].concat());
            end_row(text, destinations.len(), &|| None);
        }
        for ((index, totals), rank) in ranking.into_iter().flatten().zip(1usize..) {
            text.extend_from_slice(&from);
            cells::push_text(text, &destinations[index].id);
            text.push(b',');
            push_integer(text, rank);
            text.push(b',');
            let is_rough = source.location.is_rough() || destinations[index].location.is_rough();
            cells::push_outcome(text, &Ok(totals), is_rough, figures);
            end_row(text, index, &|| table.details(source, index));
        }
        footing
    })
}

/// Writes the text that `fill` makes for each source, which has `width` cells.
fn write_rows(
    table: &Table<'_>,
    mut header: Vec<u8>,
    width: usize,
    mut out: impl Write,
    progress: Progress<'_>,
    fill: impl Fn(&mut Vec<u8>, &Entry) -> Option<Footing> + Sync,
) -> io::Result<Vec<Notice>> {
    let work = |source: &Entry, ()| {
        let mut text = Vec::with_capacity(width * "12345.6,".len());
        let footing = fill(&mut text, source);
        (text, footing)
    };
    // The header waits for the first rows, so that a job that fails at once writes nothing.
    let notices = table.map_sources(width, progress, std::iter::repeat(()), work, |text| {
        out.write_all(&std::mem::take(&mut header))?;
        out.write_all(&text)
    })?;
    out.write_all(&header)?;
    Ok(notices)
}
