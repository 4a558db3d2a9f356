//! From each of many sources to all destinations, or to the nearest few.

use std::sync::Arc;

use rayon::prelude::*;
use route_engine::matrix::{CellDetails, Footing};
use route_engine::snapping::Role;
use route_engine::{Engine, Matrix, Totals};
use route_graph::{Error, ErrorKind, Point, Progress, map_chunks};
use route_input::cells::excerpt;
use route_input::place::Entry;
use route_input::places::Places;
use rustc_hash::FxHashSet;

use crate::batch::{Answer, Outcome};
use crate::details::Details;
use crate::first_routes::FirstRoutes;
use crate::notice::{Notice, NoticeKind};
use crate::tally::Tally;
use crate::{beside, reasons};

/// Sources and destinations whose addresses have been looked up. Many threads may use it.
pub struct Table<'a> {
    pub engine: &'a Arc<Engine>,
    pub sources: &'a Places,
    pub destinations: &'a Places,
    /// How many of each source's nearest destinations are wanted, if not all.
    pub ranks: Option<usize>,
    matrix: Matrix,
    /// For each column of the matrix, its destination. Those with no place have no column.
    readable: Vec<u32>,
}

/// A source's nearest destinations by their indexes, nearest first, or why it has none.
pub type Ranking = Result<Vec<(usize, Totals)>, ErrorKind>;

impl<'a> Table<'a> {
    pub fn new(
        engine: &'a Arc<Engine>,
        sources: &'a Places,
        destinations: &'a Places,
    ) -> Result<Self, Error> {
        let places = destinations.entries.iter().zip(0u32..);
        let places =
            places.filter_map(|(entry, index)| Some((entry.location.waypoint().ok()?, index)));
        let (waypoints, readable): (Vec<_>, _) = places.unzip();
        let matrix = engine.in_pool(|| Matrix::new(engine.clone(), &waypoints));
        matrix.expect(sources.entries.len());
        Ok(Self { engine, sources, destinations, ranks: None, matrix, readable })
    }

    /// The figures to each destination, and how the source lies if it has a road.
    pub fn row(&self, source: &Entry) -> (Vec<Outcome>, Option<Footing>) {
        self.engine.checkpoint();
        let entries = &self.destinations.entries;
        let (row, footing) = match source.location.waypoint() {
            Ok(waypoint) => self.matrix.row_and_footing(waypoint),
            Err(kind) => return (vec![Err(kind); entries.len()], None),
        };
        if row.len() == entries.len() {
            return (row, footing);
        }
        let mut row = row.into_iter();
        let cell = |entry: &Entry| {
            entry.location.waypoint().and_then(|_| row.next().expect("it has a column"))
        };
        (entries.iter().map(cell).collect(), footing)
    }

    /// Up to `count` destinations by duration, or by distance if that is what routes minimise.
    pub fn nearest(&self, source: &Entry, count: usize) -> (Ranking, Option<Footing>) {
        self.engine.checkpoint();
        let (mut found, footing) = match source.location.waypoint() {
            Ok(waypoint) => self.matrix.nearest(waypoint, count),
            Err(kind) => return (Err(kind), None),
        };
        found.iter_mut().for_each(|(column, _)| *column = self.readable[*column] as usize);
        let ranking = match footing {
            None => Err(ErrorKind::NoRoadNearby),
            Some(_) if found.is_empty() => Err(ErrorKind::NoRoute),
            Some(_) => Ok(found),
        };
        (ranking, footing)
    }

    /// The details of each cell of a row that has a route.
    pub fn row_details(&self, source: &Entry) -> Vec<Option<Details>> {
        let mut row = vec![None; self.destinations.entries.len()];
        let Ok(waypoint) = source.location.waypoint() else { return row };

        for (cell, &index) in self.matrix.details(waypoint).into_iter().zip(&self.readable) {
            row[index as usize] =
                cell.map(|CellDetails { snaps_m, is_moved, ferry_m, toll_m }| Details {
                    from_snap_m: snaps_m[0],
                    to_snap_m: snaps_m[1],
                    moved: is_moved,
                    ferry_m,
                    toll_m,
                });
        }
        row
    }

    /// The details of one cell. They take a search of their own.
    pub fn details(&self, source: &Entry, destination: usize) -> Option<Details> {
        self.engine.checkpoint();
        let goal = self.destinations.entries[destination].location.waypoint().ok()?;
        Answer::find(self.engine, [source.location.waypoint().ok()?, goal], None, true).details()
    }

    /// What the user should know, given how each source lies.
    pub fn notices(&self, mut footings: Vec<Option<Footing>>) -> Vec<Notice> {
        let mut of_destinations = vec![None; self.destinations.entries.len()];
        for (&index, footing) in self.readable.iter().zip(self.matrix.footings()) {
            of_destinations[index as usize] = footing;
        }
        let mut notices = Vec::new();
        if std::ptr::eq(self.sources, self.destinations) {
            footings.iter_mut().zip(of_destinations).for_each(|(from, to)| *from = to.max(*from));
        } else {
            notices = place_notices(self.engine, self.destinations, of_destinations);
        }
        notices.splice(..0, place_notices(self.engine, self.sources, footings));
        notices.splice(..0, reasons::of_what_if(self.engine));
        let (sources, destinations) = (&self.sources.entries, &self.destinations.entries);
        let nearest = |source: usize| self.nearest(&sources[source], self.ranks.unwrap_or(0)).0;
        let width = self.ranks.map_or(destinations.len(), |ranks| ranks.min(destinations.len()));
        notices.extend(road_notices(self.engine, [sources.len(), width], |source, column| {
            let column =
                if self.ranks.is_some() { nearest(source).ok()?.get(column)?.0 } else { column };
            Some([&sources[source], &destinations[column]])
        }));
        notices.extend(beside::open(self.engine));
        notices
    }
}

/// The notices of a table whose rows the caller takes from `matrix` itself.
pub fn notices_of_rows(
    engine: &Arc<Engine>,
    matrix: &Matrix,
    sources: &Places,
    destinations: &Places,
) -> Vec<Notice> {
    let footing = |source: &Entry| {
        let waypoint = source.location.waypoint().ok()?;
        let snap = engine.snap(waypoint)?;
        let moved = engine
            .rescue(waypoint, &snap, Role::Start)
            .or_else(|| engine.displaced_from(waypoint, &snap));
        Some(moved.map_or(Footing::Firm, |_| Footing::Moved))
    };
    let (from, to) = (&sources.entries, &destinations.entries);
    let mut notices = reasons::of_what_if(engine);
    notices.extend(place_notices(engine, sources, from.iter().map(footing)));
    notices.extend(place_notices(engine, destinations, matrix.footings()));
    notices.extend(road_notices(engine, [from.len(), to.len()], |row, column| {
        Some([&from[row], &to[column]])
    }));
    notices.extend(beside::open(engine));
    notices
}

/// What the routes of some cells say about their roads. A table never unpacks its paths, and to do
/// so for every cell would take a hundred times as long, so a large one is sampled.
fn road_notices<'a>(
    engine: &Arc<Engine>,
    [rows, width]: [usize; 2],
    ends: impl Fn(usize, usize) -> Option<[&'a Entry; 2]> + Sync,
) -> impl Iterator<Item = Notice> {
    const MOST_ROUTES: usize = 64;
    let (first_routes, count) = (FirstRoutes::new(), rows.saturating_mul(width).min(MOST_ROUTES));
    let look_at = |number: usize| {
        engine.checkpoint();
        // The rows are evenly spaced. The columns go round, starting just off the diagonal.
        let (row, column) = match count < MOST_ROUTES {
            true => (number / width, number % width),
            false => (number * rows / count, (number * width.div_ceil(count) + 1) % width),
        };
        let [from, to] = ends(row, column)?;
        let waypoints = [from.location.waypoint().ok()?, to.location.waypoint().ok()?];
        let route = Answer::find(engine, waypoints, None, true).route?;
        first_routes
            .add(number, &route, || format!("from {} to {}", excerpt(&from.id), excerpt(&to.id)));
        Some(())
    };
    engine.in_pool(|| (0..count).into_par_iter().for_each(|number| _ = look_at(number)));
    first_routes.notices()
}

/// What the user should know about a list of places and its ids, given how each place lies.
pub fn place_notices(
    engine: &Engine,
    places: &Places,
    footings: impl IntoIterator<Item = Option<Footing>>,
) -> Vec<Notice> {
    let mut tally = Tally::default();
    for (entry, footing) in places.entries.iter().zip(footings) {
        tally.add(engine, &entry.location, footing, || places.origin(entry));
    }
    let (mut notices, file) = (tally.notices(engine, &places.name), &places.name);
    let of_ids = |text: String| Notice::new(NoticeKind::Ids, format_args!("{file}: {text}"));
    notices.extend(places.id_notice.iter().map(|notice| of_ids(notice.to_string())));
    let mut ids = FxHashSet::default();
    if let Some(entry) = places.entries.iter().find(|entry| !ids.insert(&entry.id)) {
        let (id, at) = (excerpt(&entry.id), places.origin(entry));
        notices.push(of_ids(format!("ids are not unique; the first repeat is {id} at {at}")));
    }
    notices
}

impl Table<'_> {
    /// Runs `work` on all cores for each source, whose row has `width` cells, with that source's
    /// item of `slots`. `take` gets the results in order. Returns the table's notices.
    pub fn map_sources<S: Send, T: Send, E>(
        &self,
        width: usize,
        progress: Progress<'_>,
        mut slots: impl Iterator<Item = S>,
        work: impl Fn(&Entry, S) -> (T, Option<Footing>) + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<Vec<Notice>, E> {
        const CELLS_PER_CORE: usize = 1 << 15;
        const MOST_ROWS_PER_CORE: usize = 1 << 14;
        // Very long rows leave cores idle before they fill the memory.
        const MOST_CELLS: usize = 4 << 20;
        let (sources, width) = (&self.sources.entries, width.max(1));
        let cores = self.engine.in_pool(rayon::current_num_threads);
        let rows = cores * (CELLS_PER_CORE / width).clamp(2, MOST_ROWS_PER_CORE);
        let rows = rows.min(MOST_CELLS / width).max(1);
        let chunks = sources.chunks(rows).enumerate().map(|(index, chunk)| {
            progress("Routing", (index * rows) as u64, sources.len() as u64);
            Ok(Vec::from_iter(chunk.iter().zip(&mut slots).enumerate()))
        });
        let work = |mut chunk: Vec<(usize, (&Entry, S))>| {
            // Nearby sources read the same memory, so they are done together: in bands of
            // latitude about 360 m wide, each from west to east.
            chunk.sort_by_cached_key(|(_, (source, _))| {
                source
                    .location
                    .waypoint()
                    .ok()
                    .map(|at| (Point::of(at.place).lat_e7 >> 15, Point::of(at.place).lon_e7))
            });
            let done = chunk.into_par_iter().map(|(row, (source, slot))| (row, work(source, slot)));
            let mut done: Vec<_> = done.collect();
            done.sort_unstable_by_key(|&(row, _)| row);
            done
        };
        let mut footings = Vec::new();
        map_chunks(self.engine.options.threads.as_ref(), chunks, work, |done| {
            done.into_iter().try_for_each(|(_, (result, footing))| {
                footings.push(footing);
                take(result)
            })
        })?;
        progress("Routing", sources.len() as u64, sources.len() as u64);
        Ok(self.notices(footings))
    }
}
