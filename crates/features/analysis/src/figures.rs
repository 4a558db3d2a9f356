//! Batches, matrices and nearest destinations as arrays, for programs.

use std::convert::Infallible;
use std::sync::Arc;

use route_engine::Engine;
use route_engine::matrix::Footing;
use route_engine::request::Options;
use route_graph::{Error, ErrorKind, Progress};
use route_input::location::Locate;
use route_input::place::Entry;
use route_input::trips::Journey;

use crate::batch::{Answer, Batch, Outcome};
use crate::beside;
use crate::details::Details;
use crate::notice::Notice;
use crate::table::Table;

/// The figures of many routes, as one array for each. Those of a table go row by row.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Figures {
    /// Metres, or NaN where there is no route.
    pub distance_m: Vec<f64>,
    /// Seconds, or NaN.
    pub duration_s: Vec<f64>,
    /// Of a batch only: what was minimised, or NaN.
    pub cost: Vec<f64>,
    /// Of a batch with times to arrive only: when each trip leaves, in RFC 3339.
    pub departures: Vec<Option<String>>,
    /// Why there is no route, where there is none.
    pub failures: Vec<Option<ErrorKind>>,
    /// Whether an address at either end was found only in part. It is empty if none was.
    pub approximate: Vec<bool>,
    /// Of nearest destinations only: the index of each.
    pub destinations: Vec<Option<u32>>,
    /// Only if they were asked for.
    pub details: Vec<Option<Details>>,
    /// What the user should know about the places.
    pub notices: Vec<Notice>,
    /// What the routes were asked with.
    pub options: Arc<Options>,
}

/// The part of [`Figures`] that one source fills.
struct Row<'a> {
    distance_m: &'a mut [f64],
    duration_s: &'a mut [f64],
    failures: &'a mut [Option<ErrorKind>],
    destinations: &'a mut [Option<u32>],
    details: &'a mut [Option<Details>],
}

impl Row<'_> {
    #[inline]
    fn set(&mut self, column: usize, outcome: Outcome) {
        (self.distance_m[column], self.duration_s[column]) =
            outcome.map_or((f64::NAN, f64::NAN), |totals| (totals.distance_m, totals.duration_s));
        self.failures[column] = outcome.err();
    }
}

/// An array that may be too large for the machine.
fn array<T: Clone>(cells: usize, value: T) -> Result<Vec<T>, Error> {
    let refuse = |_| {
        Error::usage(format_args!("{cells} results do not fit in memory; ask for them in parts"))
    };
    Vec::<T>::new().try_reserve_exact(cells).map_err(refuse)?;
    // Unlike filling what was reserved, this leaves zeroes to the system.
    Ok(vec![value; cells])
}

impl Figures {
    /// `ok`, `approximate`, or why there is no route, as a table's column `status` has it.
    pub fn status(&self, index: usize) -> &'static str {
        match self.failures[index] {
            Some(kind) => kind.status(),
            None if self.approximate.get(index) == Some(&true) => "approximate",
            None => "ok",
        }
    }

    fn blank(cells: usize, with_destinations: bool, with_details: bool) -> Result<Self, Error> {
        Ok(Self {
            distance_m: array(cells, 0.0)?,
            duration_s: array(cells, 0.0)?,
            failures: array(cells, None)?,
            destinations: array(if with_destinations { cells } else { 0 }, None)?,
            details: array(if with_details { cells } else { 0 }, None)?,
            ..Self::default()
        })
    }

    fn rows(&mut self, width: usize) -> impl Iterator<Item = Row<'_>> {
        let mut distances = self.distance_m.chunks_mut(width.max(1));
        let mut durations = self.duration_s.chunks_mut(width.max(1));
        let mut failures = self.failures.chunks_mut(width.max(1));
        let mut destinations = self.destinations.chunks_mut(width.max(1));
        let mut details = self.details.chunks_mut(width.max(1));
        std::iter::repeat_with(move || Row {
            distance_m: distances.next().unwrap_or_default(),
            duration_s: durations.next().unwrap_or_default(),
            failures: failures.next().unwrap_or_default(),
            destinations: destinations.next().unwrap_or_default(),
            details: details.next().unwrap_or_default(),
        })
    }

    /// Fills a row of `width` cells for each source, on all cores.
    fn fill(
        mut self,
        table: &Table<'_>,
        width: usize,
        progress: Progress<'_>,
        fill: impl Fn(&Entry, Row<'_>) -> Option<Footing> + Sync,
    ) -> Self {
        let work = |source: &Entry, row| ((), fill(source, row));
        let Ok(notices) =
            table.map_sources(width, progress, self.rows(width), work, Ok::<(), Infallible>);
        let is_rough = |entry: &Entry| entry.location.is_rough();
        let (sources, goals) = (&table.sources.entries, &table.destinations.entries);
        if sources.iter().chain(goals).any(is_rough) {
            let cells = (0..self.failures.len()).map(|cell| {
                let ranked = self.destinations.get(cell).map(|goal| goal.map(|at| at as usize));
                let goal = ranked.unwrap_or(Some(cell % width));
                is_rough(&sources[cell / width]) || goal.is_some_and(|at| is_rough(&goals[at]))
            });
            self.approximate = cells.collect();
        }
        Self { notices, options: table.engine.options.clone(), ..self }
    }
}

/// The figures from each source to each destination.
pub fn matrix(table: &Table<'_>, details: bool, progress: Progress<'_>) -> Result<Figures, Error> {
    let width = table.destinations.entries.len();
    let blank = Figures::blank(table.sources.entries.len().saturating_mul(width), false, details)?;
    Ok(blank.fill(table, width, progress, |source, mut row| {
        let (outcomes, footing) = table.row(source);
        for (column, outcome) in outcomes.into_iter().enumerate() {
            row.set(column, outcome);
        }
        if details {
            row.details.copy_from_slice(&table.row_details(source));
        }
        footing
    }))
}

/// `count` cells for each source, nearest first. Those that it lacks have no route.
pub fn nearest(
    table: &Table<'_>,
    count: usize,
    details: bool,
    progress: Progress<'_>,
) -> Result<Figures, Error> {
    let blank = Figures::blank(table.sources.entries.len().saturating_mul(count), true, details)?;
    Ok(blank.fill(table, count, progress, |source, mut row| {
        let (ranking, footing) = table.nearest(source, count);
        let lacking = ranking.as_ref().err().copied().unwrap_or(ErrorKind::NoRoute);
        (0..count).for_each(|rank| row.set(rank, Err(lacking)));
        for (rank, (destination, totals)) in ranking.into_iter().flatten().enumerate() {
            row.set(rank, Ok(totals));
            row.destinations[rank] = Some(destination as u32);
            if details {
                row.details[rank] = table.details(source, destination);
            }
        }
        footing
    }))
}

/// The figures of each trip, and its `details` and `departures` on request.
pub fn batch(
    engine: &Arc<Engine>,
    locate: Locate<'_>,
    mut trips: impl ExactSizeIterator<Item = Journey>,
    (details, departures): (bool, bool),
    progress: Progress<'_>,
) -> Result<Figures, Error> {
    let (count, mut batch) = (trips.len(), Batch::new(engine, locate, details || departures));
    let mut figures = Figures::blank(count, false, details)?;
    progress("Preparing the map", 0, count as u64);
    batch.expect(count);
    let (mut rows, mut cost) = (figures.rows(1), Vec::with_capacity(count));
    let mut times = Vec::new();
    let mut approximate = Vec::new();
    while batch.done < count {
        let mut chunk: Vec<_> = trips.by_ref().take(batch.chunk_size()).collect();
        progress("Routing", batch.done as u64, count as u64);
        let keep = |part: &mut Vec<_>, _, _: &Journey, answer: Answer| {
            part.push((answer.outcome, answer.details(), departures.then(|| answer.departure())));
        };
        for ((outcome, more, time), mut row) in
            batch.run(&mut chunk, keep)?.into_iter().flatten().zip(&mut rows)
        {
            row.set(0, outcome);
            row.details.fill(more);
            times.extend(time);
            cost.push(outcome.map_or(f64::NAN, |totals| totals.cost));
        }
        approximate.extend(chunk.iter().map(Journey::is_rough));
    }
    drop(rows);
    if approximate.contains(&true) {
        figures.approximate = approximate;
    }
    let mut notices = batch.notices("trips");
    notices.extend(beside::open(engine));
    Ok(Figures { cost, departures: times, notices, options: engine.options.clone(), ..figures })
}
