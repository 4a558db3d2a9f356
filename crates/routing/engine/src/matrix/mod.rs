//! Many sources to many destinations, a row at a time.

mod columns;
mod destinations;
mod fixed;
mod halves;
mod nearest;
mod timed;
mod timer;

use std::sync::{Arc, OnceLock};

use crate::request::Optimize;
use rayon::prelude::*;
use route_graph::{ErrorKind, Waypoint};
use route_hierarchy::Weight;
use route_store::init_in_parallel;

use crate::engine::Engine;
use crate::snapping::{Role, Snap};
use crate::weight::Totals;
use columns::{Method, Sums};
use destinations::Destinations;
pub use destinations::Footing;
use fixed::FixedTable;
use nearest::{Shortlists, figure};

/// A set of destinations. Its rows may be computed on many threads at once.
///
/// Each cell equals the single route between its two places, or is within 1% of it if the traffic
/// or a rule changes on the way. A large one takes a few hundred bytes for each destination.
pub struct Matrix {
    engine: Arc<Engine>,
    destinations: Destinations,
    method: OnceLock<Method>,
    shortlists: Shortlists,
}

/// The paths from one source to each destination.
pub struct Row<'a> {
    matrix: &'a Matrix,
    /// Empty if the source has no road.
    weights: Vec<Weight>,
    /// How the source lies, if it has a road.
    pub footing: Option<Footing>,
}

/// What a cell's figures hide.
#[derive(Clone, Copy)]
pub struct CellDetails {
    /// How far the route starts, and ends, from its places.
    pub snaps_m: [f64; 2],
    /// Whether a place had to leave its nearest road, because that is closed or cut off.
    pub is_moved: bool,
    pub ferry_m: f64,
    pub toll_m: f64,
}

impl Matrix {
    pub fn new(engine: Arc<Engine>, waypoints: &[Waypoint]) -> Self {
        let snap = |&waypoint| {
            engine.checkpoint();
            engine.snap(waypoint)
        };
        // A few places are snapped sooner than another thread wakes.
        let snaps = engine.in_pool(|| waypoints.par_iter().with_min_len(16).map(snap).collect());
        let destinations = Destinations::new(&engine, waypoints, snaps);
        Self { engine, destinations, method: OnceLock::new(), shortlists: Shortlists::default() }
    }

    /// Gets ready for about this many rows, unless one has been asked for.
    pub fn expect(&self, rows: usize) {
        init_in_parallel(&self.method, || Method::choose(&self.engine, rows, self.snaps().len()));
        // Otherwise the first row on each thread would prepare the columns.
        self.first_table().map(|(table, _)| table.targets(&self.destinations.columns));
    }

    /// Under fixed weights, rows earn a hierarchy as they come. With a clock the method cannot
    /// change on the way, so the table is taken to be square.
    fn method(&self) -> &Method {
        let columns = self.snaps().len();
        let rows = if self.engine.clock.is_some() { columns } else { 1 };
        init_in_parallel(&self.method, || Method::choose(&self.engine, rows, columns))
    }

    /// The table that holds at the start of the clock, and for how long.
    fn first_table(&self) -> Option<(&FixedTable, u32)> {
        match self.method() {
            Method::Fixed(table) => Some((table, u32::MAX)),
            Method::Timed(table) => Some(table.first(&self.engine)),
            Method::Routes | Method::Dijkstra => None,
        }
    }

    fn weights(&self, from: &Snap, sums: Sums) -> Vec<Weight> {
        let (engine, columns) = (&*self.engine, &self.destinations.columns);
        self.method().row(engine, columns, &engine.departures(from), sums)
    }

    /// The nearest snap of each destination that has a road.
    pub fn snaps(&self) -> &[Option<Snap>] {
        &self.destinations.snaps
    }

    /// The footing of each destination that has a road.
    pub fn footings(&self) -> impl Iterator<Item = Option<Footing>> {
        self.destinations.footings.iter().copied()
    }

    /// The figures from `source` to each destination, in their order.
    pub fn row(&self, source: impl Into<Waypoint>) -> Vec<Result<Totals, ErrorKind>> {
        self.row_and_footing(source.into()).0
    }

    pub fn row_and_footing(
        &self,
        source: Waypoint,
    ) -> (Vec<Result<Totals, ErrorKind>>, Option<Footing>) {
        let row = self.row_from(source, self.engine.snap(source).as_ref());
        (row.cells().collect(), row.footing)
    }

    /// The row of a place that has been through [`Engine::snap`] already.
    pub fn row_from(&self, source: Waypoint, snap: Option<&Snap>) -> Row<'_> {
        let Some(snap) = snap else {
            return Row { matrix: self, weights: Vec::new(), footing: None };
        };
        let (footing, rescued) = Footing::of(&self.engine, source, snap, Role::Start);
        let from = |snap: &Snap| self.weights(snap, Sums::LengthAndDuration);
        let weights = self.destinations.resolve(from(snap), rescued.as_ref().map(from));
        Row { matrix: self, weights, footing: Some(footing) }
    }

    /// What the route of each cell of a row passes, if it has one.
    pub fn details(&self, source: Waypoint) -> Vec<Option<CellDetails>> {
        let Destinations { snaps, displaced, rescued, moves, .. } = &self.destinations;
        let Some(start) = self.engine.snap(source) else { return vec![None; snaps.len()] };
        let row = self.weights(&start, Sums::FerryAndToll);
        let is_displaced = self.engine.displaced_from(source, &start).is_some();
        let moved_start = self.engine.rescue(source, &start, Role::Start);
        let moved_row = moved_start.map(|start| self.weights(&start, Sums::FerryAndToll));
        let cell = |(index, goal): (usize, &Option<Snap>)| {
            let (mut ends, mut weight, is_moved) =
                ([start, (*goal)?], row[index], !row[index].is_finite());
            if is_moved {
                let further = rescued.binary_search(&index).ok();
                ends = [moved_start.unwrap_or(start), further.map_or(ends[1], |at| moves[at])];
                weight = moved_row.as_ref().unwrap_or(&row)
                    [further.map_or(index, |at| snaps.len() + at)];
            }
            let [ferry_m, toll_m] = weight.sums.map(|cm| f64::from(cm) / 100.0);
            let is_moved = is_moved || is_displaced || displaced[index];
            if weight.is_finite() && ends.iter().any(|end| !end.rivals.is_empty()) {
                ends = self.engine.taken(ends);
            }
            let snaps_m = ends.map(|snap| snap.distance_m);
            weight.is_finite().then_some(CellDetails { snaps_m, is_moved, ferry_m, toll_m })
        };
        snaps.iter().enumerate().map(cell).collect()
    }

    /// The `count` cells of a row with the least duration, or distance if routes minimise that,
    /// each with its destination's index. Ties go by that index.
    pub fn nearest(
        &self,
        source: Waypoint,
        count: usize,
    ) -> (Vec<(usize, Totals)>, Option<Footing>) {
        let engine = &*self.engine;
        let Some(snap) = engine.snap(source) else { return (Vec::new(), None) };
        let (footing, rescued) = Footing::of(engine, source, &snap, Role::Start);
        let shortlisted = || {
            let (table, steady_ms) = self.first_table()?;
            let found = self.shortlists.nearest(table, &self.destinations, &snap, count)?;
            // With a clock, the lists hold for trips that end before anything changes.
            let holds = steady_ms == u32::MAX
                || engine.options.optimize == Optimize::Time
                    && found.len() == count
                    && found.iter().all(|(_, weight)| weight.sums[1] <= steady_ms);
            holds.then_some(found)
        };
        let found = rescued.is_none().then(shortlisted).flatten().unwrap_or_else(|| {
            let weights = self.row_from(source, Some(&snap)).weights.into_iter().enumerate();
            let mut found = Vec::from_iter(weights.filter(|(_, weight)| weight.is_finite()));
            nearest::keep_least(&mut found, count, |&(index, weight)| {
                (figure(engine, weight), index)
            });
            found
        });
        let optimize = engine.options.optimize;
        let totals = |(index, weight)| Some((index, Totals::checked(weight, optimize).ok()?));
        (found.into_iter().filter_map(totals).collect(), Some(footing))
    }
}

impl Row<'_> {
    /// The figures to each destination, in their order.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Result<Totals, ErrorKind>> {
        let (optimize, footings) =
            (self.matrix.engine.options.optimize, &self.matrix.destinations.footings);
        footings.iter().enumerate().map(move |(index, footing)| match self.weights.get(index) {
            Some(&weight) if footing.is_some() => Totals::checked(weight, optimize),
            _ => Err(ErrorKind::NoRoadNearby),
        })
    }

    /// Writes each cell's seconds and metres, or NaN where it has no route.
    ///
    /// # Panics
    /// If a slice has not one place for each destination.
    pub fn write_to(&self, durations_s: &mut [f64], distances_m: &mut [f64]) {
        assert_eq!([durations_s.len(), distances_m.len()], [self.cells().len(); 2]);
        durations_s[self.weights.len()..].fill(f64::NAN);
        distances_m[self.weights.len()..].fill(f64::NAN);
        let cells = durations_s.iter_mut().zip(distances_m);
        for ((duration_s, distance_m), &weight) in cells.zip(&self.weights) {
            // With no branch, so that vector instructions divide.
            let is_sound = Totals::checked(weight, Optimize::Distance).is_ok();
            let (totals, mark) =
                (Totals::of(weight, Optimize::Distance), if is_sound { 0.0 } else { f64::NAN });
            (*duration_s, *distance_m) = (totals.duration_s + mark, totals.distance_m + mark);
        }
    }
}
