//! The destinations of a matrix as columns: one for each, and another for each that may be moved.

use rayon::prelude::*;
use route_graph::Waypoint;
use route_hierarchy::Weight;

use super::columns::Columns;
use crate::engine::Engine;
use crate::snapping::{Role, Snap};
use route_graph::Point;

/// How a place lies to the roads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    Firm,
    /// Its nearest road is closed or cut off, so it is moved for any route that cannot use that road.
    Moved,
}

impl Footing {
    /// With the snap that a place moves to if it is cut off.
    pub(super) fn of(
        engine: &Engine,
        waypoint: Waypoint,
        snap: &Snap,
        role: Role,
    ) -> (Self, Option<Snap>) {
        let rescued = engine.rescue(waypoint, snap, role);
        let is_moved = rescued.is_some() || engine.displaced_from(waypoint, snap).is_some();
        (if is_moved { Self::Moved } else { Self::Firm }, rescued)
    }
}

pub(super) struct Destinations {
    /// The first columns are at these.
    pub snaps: Vec<Option<Snap>>,
    pub footings: Vec<Option<Footing>>,
    /// Whether the nearest road of each is closed.
    pub displaced: Vec<bool>,
    /// The destination of each further column, ascending, and where it is moved to.
    pub rescued: Vec<usize>,
    pub moves: Vec<Snap>,
    pub columns: Columns,
}

impl Destinations {
    pub fn new(engine: &Engine, waypoints: &[Waypoint], snaps: Vec<Option<Snap>>) -> Self {
        assert_eq!(waypoints.len(), snaps.len(), "each destination has its snap");
        let footing = |(&waypoint, snap): (_, &Option<Snap>)| {
            engine.checkpoint();
            let found = snap.as_ref().map(|snap| Footing::of(engine, waypoint, snap, Role::Goal));
            (found.map(|found| found.0), found.and_then(|found| found.1).map(Box::new))
        };
        let (footings, moves): (Vec<_>, Vec<_>) =
            engine.in_pool(|| waypoints.par_iter().zip(&snaps).map(footing).unzip());
        let (rescued, moves): (Vec<_>, Vec<_>) =
            (0..).zip(moves).filter_map(|(index, moved)| Some((index, *moved?))).unzip();
        let arrivals = |column: usize| {
            let snap = snaps
                .get(column)
                .map_or_else(|| Some(&moves[column - snaps.len()]), Option::as_ref);
            snap.map_or_else(
                || (Point::default(), Vec::new()),
                |snap| (snap.point, engine.arrivals(snap)),
            )
        };
        let columns = Columns::new(snaps.len() + moves.len(), arrivals);
        let is_displaced =
            |((&waypoint, snap), &footing): ((&Waypoint, &Option<Snap>), &Option<Footing>)| {
                footing == Some(Footing::Moved)
                    && snap.is_some_and(|snap| engine.displaced_from(waypoint, &snap).is_some())
            };
        let displaced = waypoints.iter().zip(&snaps).zip(&footings).map(is_displaced).collect();
        Self { snaps, footings, displaced, rescued, moves, columns }
    }

    /// From the weights to the columns to those to the destinations. As for a single route, a pair
    /// with no path is tried again with both moved; `moved` has the weights from there.
    pub fn resolve(&self, mut row: Vec<Weight>, mut moved: Option<Vec<Weight>>) -> Vec<Weight> {
        let count = self.snaps.len();
        for (&index, further) in self.rescued.iter().zip(count..) {
            match &mut moved {
                Some(moved) => moved[index] = moved[further],
                None if !row[index].is_finite() => row[index] = row[further],
                None => {}
            }
        }
        row.truncate(count);
        for (weight, moved) in row.iter_mut().zip(moved.into_iter().flatten()) {
            if !weight.is_finite() {
                *weight = moved;
            }
        }
        row
    }
}
