//! Many sources to many destinations, a row at a time.

use std::sync::Arc;

use rayon::prelude::*;
use route_astar::Next;
use route_hierarchy::Weight;
use rustc_hash::FxHashMap;

use route_values::{ErrorKind, Waypoint};

use crate::engine::Engine;
use crate::fast::Targets;
use crate::search::{as_costs, with_scratch};
use crate::snapping::{Position, Role, Snap};
use crate::weight::Totals;

/// A set of destinations. Its rows may be computed on many threads at once.
///
/// Each cell equals the single route between its two places. Call
/// [`Engine::prepare`] first if there will be many rows.
pub struct Matrix {
    engine: Arc<Engine>,
    /// For each destination, its column at the nearest snap, and where it moves if it must.
    destinations: Vec<Option<[usize; 2]>>,
    footings: Vec<Option<Footing>>,
    /// For each column, its arrivals.
    columns: Vec<Vec<Position>>,
    /// For each state, the columns that end in it, with the weight from its start, unless an
    /// avoided area lies between.
    endings: FxHashMap<u32, Vec<(usize, Option<Weight>)>>,
    targets: Option<Targets>,
}

/// How a place lies to the roads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    Firm,
    /// Its nearest road is closed or cut off, so it is moved for any route that cannot use that road.
    Moved,
}

impl Footing {
    fn of(engine: &Engine, waypoint: Waypoint, snap: &Snap, is_rescued: bool) -> Self {
        if is_rescued || engine.displaced_from(waypoint, snap).is_some() {
            Self::Moved
        } else {
            Self::Firm
        }
    }
}

impl Matrix {
    pub fn new(engine: Arc<Engine>, waypoints: &[Waypoint]) -> Self {
        let snap = |&waypoint| {
            let nearest = engine.snap(waypoint)?;
            Some((nearest, engine.rescue(waypoint, &nearest, Role::Goal)))
        };
        let snaps: Vec<_> = engine.in_pool(|| waypoints.par_iter().map(snap).collect());
        let footing = |(&waypoint, snaps): (_, &Option<(Snap, Option<Snap>)>)| {
            snaps.map(|(nearest, moved)| Footing::of(&engine, waypoint, &nearest, moved.is_some()))
        };
        let footings = engine.in_pool(|| waypoints.par_iter().zip(&snaps).map(footing).collect());
        let mut columns = Vec::new();
        let mut add_column = |snap: Snap| {
            columns.push(engine.arrivals(&snap));
            columns.len() - 1
        };
        let mut add_destination = |(nearest, moved): (Snap, Option<Snap>)| {
            let nearest = add_column(nearest);
            [nearest, moved.map_or(nearest, &mut add_column)]
        };
        let destinations = snaps.into_iter().map(|snaps| snaps.map(&mut add_destination)).collect();
        let goals: Vec<_> = columns.iter().map(|arrivals| engine.goals(arrivals)).collect();
        let mut endings = FxHashMap::<u32, Vec<_>>::default();
        for (column, arrivals) in columns.iter().enumerate() {
            for &Position { state, offset_cm } in arrivals {
                let weight = engine.along(state, 0, offset_cm);
                endings.entry(state).or_default().push((column, weight));
            }
        }
        let targets = engine.hierarchy().map(|hierarchy| {
            hierarchy.targets(&*engine, goals.len(), |column| goals[column].clone())
        });
        Self { engine, destinations, footings, columns, endings, targets }
    }

    /// The figures from `source` to each destination, in their order.
    pub fn row(&self, source: impl Into<Waypoint>) -> Vec<Result<Totals, ErrorKind>> {
        self.row_and_footing(source.into()).0
    }

    /// The footing of each destination that has a road.
    pub fn footings(&self) -> impl Iterator<Item = Option<Footing>> {
        self.footings.iter().copied()
    }

    pub fn row_and_footing(
        &self,
        source: Waypoint,
    ) -> (Vec<Result<Totals, ErrorKind>>, Option<Footing>) {
        let Some(start) = self.engine.snap(source) else {
            return (vec![Err(ErrorKind::NoRoadNearby); self.destinations.len()], None);
        };
        let nearest = self.weights_from(&start);
        let moved = self.engine.rescue(source, &start, Role::Start).map(|s| self.weights_from(&s));
        let footing = Footing::of(&self.engine, source, &start, moved.is_some());
        let moved = moved.as_ref().unwrap_or(&nearest);
        let cell = |columns: &Option<[usize; 2]>| {
            let [first, second] = columns.ok_or(ErrorKind::NoRoadNearby)?;
            let weight = if nearest[first].is_finite() { nearest[first] } else { moved[second] };
            weight.is_finite().then(|| self.engine.totals(weight)).ok_or(ErrorKind::NoRoute)
        };
        (self.destinations.iter().map(cell).collect(), Some(footing))
    }

    fn weights_from(&self, start: &Snap) -> Vec<Weight> {
        let engine = &*self.engine;
        let departures = engine.departures(start);
        let seeds = engine.seeds(&departures);
        let mut row = vec![Weight::INFINITE; self.columns.len()];
        let endings = |state| self.endings.get(&state).into_iter().flatten();
        let improve = |best: &mut Weight, weight: Weight| {
            if weight.key < best.key {
                *best = weight;
            }
        };
        with_scratch(|scratch| match engine.hierarchy().zip(self.targets.as_ref()) {
            Some((hierarchy, targets)) => {
                hierarchy.row(engine, &mut scratch.fast, &seeds, targets, &mut row)
            }
            None => {
                let mut unsettled = self.endings.len();
                scratch.search.explore(engine, &as_costs(&seeds), |state, _, cost| {
                    for &(column, rest) in endings(state) {
                        rest.into_iter().for_each(|rest| improve(&mut row[column], cost.0 + rest));
                    }
                    unsettled -= usize::from(self.endings.contains_key(&state));
                    if unsettled == 0 { Next::Stop } else { Next::Expand }
                });
            }
        });
        for &(column, _) in departures.iter().flat_map(|(from, _)| endings(from.state)) {
            if let Some(path) = engine.direct(&departures, &self.columns[column]) {
                improve(&mut row[column], path.weight);
            }
        }
        row
    }
}
