//! Many sources to many destinations, a row at a time.

mod columns;
mod destinations;
mod nearest;

use std::sync::Arc;

use crate::request::Optimize;
use rayon::prelude::*;
use route_graph::{ErrorKind, Waypoint};
use route_hierarchy::Weight;

use crate::engine::Engine;
use crate::snapping::{Role, Snap};
use crate::weight::Totals;
pub use columns::Columns;
use destinations::Destinations;
pub use destinations::Footing;
use nearest::{Shortlists, figure};

/// A set of destinations. Its rows may be computed on many threads at once.
///
/// Each cell equals the single route between its two places. Call [`Engine::prepare`] first if
/// there will be many rows. A large one takes a few hundred bytes for each destination.
pub struct Matrix {
    engine: Arc<Engine>,
    destinations: Destinations,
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

impl Matrix {
    pub fn new(engine: Arc<Engine>, waypoints: &[Waypoint]) -> Self {
        let snap = |&waypoint| {
            engine.checkpoint();
            engine.snap(waypoint)
        };
        // A few places are snapped sooner than another thread wakes.
        let snaps = engine.in_pool(|| waypoints.par_iter().with_min_len(16).map(snap).collect());
        let destinations = Destinations::new(&engine, waypoints, snaps);
        Self { engine, destinations, shortlists: Shortlists::default() }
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
        let (engine, columns) = (&*self.engine, &self.destinations.columns);
        let (footing, rescued) = Footing::of(engine, source, snap, Role::Start);
        let from = |snap: &Snap| columns.weights(engine, &engine.departures(snap));
        let weights = self.destinations.resolve(from(snap), rescued.as_ref().map(from));
        Row { matrix: self, weights, footing: Some(footing) }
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
        let shortlisted = || self.shortlists.nearest(engine, &self.destinations, &snap, count);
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
