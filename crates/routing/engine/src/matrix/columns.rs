//! A table between positions: the weights from any departures to each of some sets of arrivals.

use std::sync::Arc;

use route_astar::Next;
use route_graph::Point;
use route_hierarchy::{Runs, Weight};

use super::fixed::FixedTable;
use super::timed::TimedTable;
use crate::customisation::SETTLED_PER_UNIT;
use crate::engine::Engine;
use crate::path::{Departure, Path, Stats};
use crate::request::Algorithm;
use crate::search::{as_costs, with_scratch};
use crate::snapping::Position;
use crate::weight::Cost;

/// What a row's weights hold besides their keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sums {
    LengthAndDuration,
    /// In centimetres.
    FerryAndToll,
}

/// Where each column is.
pub(super) struct Columns {
    places: Vec<Point>,
    /// Each column's arrivals, one after another, and where each column's start.
    by_column: Vec<Position>,
    starts: Vec<u32>,
    /// Each arrival with its column, by ascending state, and where each state's lie.
    by_state: Vec<(Position, u32)>,
    runs: Runs,
}

/// How the rows are found. It is chosen from the question alone, so the answer never depends on
/// what was asked before.
pub(super) enum Method {
    /// Fixed weights, for which every way of searching gives the same.
    Fixed(Arc<FixedTable>),
    /// With a clock, through a hierarchy for each period.
    Timed(Box<TimedTable>),
    /// With a clock, a single route for each cell.
    Routes,
    /// With a clock, Dijkstra's algorithm for each row.
    Dijkstra,
}

impl Method {
    pub fn choose(engine: &Engine, rows: usize, columns: usize) -> Self {
        let states = engine.state_count();
        let dijkstra = states / SETTLED_PER_UNIT;
        if engine.clock.is_none() {
            let row = dijkstra.min(columns.saturating_mul(engine.work_of_a_route()));
            engine.prepare_for(rows.saturating_mul(row));
            return Self::Fixed(Arc::new(FixedTable::new(engine.clone())));
        }
        let routes = columns.saturating_mul(states.isqrt());
        let is_auto = engine.options.algorithm == Algorithm::Auto;
        let (method, row) = match !engine.runs_backward() && (dijkstra < routes || !is_auto) {
            true => (Self::Dijkstra, dijkstra),
            false => (Self::Routes, routes),
        };
        // A table meets about two periods, and each takes a customisation.
        match is_auto && rows.saturating_mul(row) > 2 * states {
            true => Self::Timed(TimedTable::new(rows).into()),
            false => method,
        }
    }

    /// The weight of the best path to each column, or [`Weight::INFINITE`].
    pub fn row(
        &self,
        engine: &Engine,
        columns: &Columns,
        from: &[Departure],
        sums: Sums,
    ) -> Vec<Weight> {
        engine.checkpoint();
        match self {
            Self::Fixed(table) => table.row(columns, from, sums),
            Self::Timed(table) => table.row(engine, columns, from, sums),
            Self::Dijkstra if sums == Sums::LengthAndDuration => columns.explore(engine, from),
            _ => {
                Vec::from_iter(columns.all().map(|column| columns.cell(engine, from, column, sums)))
            }
        }
    }
}

impl Columns {
    /// `column` gives the place of each of `count` columns, and the positions in which it is reached.
    pub fn new(count: usize, column: impl Fn(usize) -> (Point, Vec<Position>)) -> Self {
        let (mut places, mut starts) = (Vec::with_capacity(count), vec![0]);
        let (mut by_column, mut by_state) = (Vec::new(), Vec::new());
        for index in 0..count {
            let (place, arrivals) = column(index);
            by_state.extend(arrivals.iter().map(|&to| (to, index as u32)));
            by_column.extend(arrivals);
            starts.push(by_column.len() as u32);
            places.push(place);
        }
        by_state.sort_unstable_by_key(|&(to, column)| (to.state, column, to.offset_cm));
        let runs = by_state.iter().map(|(to, _)| to.state).collect();
        Self { places, by_column, starts, by_state, runs }
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.places.len()
    }

    pub fn arrivals(&self, column: usize) -> &[Position] {
        &self.by_column[self.starts[column] as usize..self.starts[column + 1] as usize]
    }

    /// The single route to a column.
    pub fn path(&self, engine: &Engine, from: &[Departure], column: usize) -> Option<Path> {
        let arrivals = Some(self.arrivals(column)).filter(|arrivals| !arrivals.is_empty())?;
        engine.best_path(from, arrivals, self.places[column], &mut Stats::default())
    }

    /// The weight of that route.
    pub fn cell(&self, engine: &Engine, from: &[Departure], column: usize, sums: Sums) -> Weight {
        self.path(engine, from, column).map_or(Weight::INFINITE, |path| match sums {
            Sums::LengthAndDuration => path.weight,
            Sums::FerryAndToll => engine.ferry_and_toll(&path),
        })
    }

    /// A row by Dijkstra's algorithm.
    pub fn explore(&self, engine: &Engine, from: &[Departure]) -> Vec<Weight> {
        let (mut row, mut unsettled) =
            (vec![Weight::INFINITE; self.places.len()], self.runs.count());
        let visit = |state, _, Cost(so_far)| {
            let arrivals = self.arrivals_in(state);
            for &(to, column) in arrivals {
                let rest = engine.last_part(to, so_far.sums[1]);
                row[column as usize].improve(so_far + rest.unwrap_or(Weight::INFINITE));
            }
            unsettled -= usize::from(!arrivals.is_empty());
            if unsettled == 0 { Next::Stop } else { Next::Expand }
        };
        let settled = with_scratch(|scratch| {
            scratch.search.explore(engine, &as_costs(&engine.seeds(from)), visit);
            scratch.search.settled().len()
        });
        if engine.clock.is_none() {
            engine.charge(settled / SETTLED_PER_UNIT);
        }
        self.for_each_direct(engine, from, |column, weight| row[column].improve(weight));
        row
    }

    /// Visits the column and weight of each path that stays on one road.
    pub fn for_each_direct(
        &self,
        engine: &Engine,
        from: &[Departure],
        mut visit: impl FnMut(usize, Weight),
    ) {
        for departure in from {
            for &(to, column) in self.arrivals_in(departure.0.state) {
                if let Some(path) = engine.direct(&[*departure], &[to]) {
                    visit(column as usize, path.weight);
                }
            }
        }
    }

    #[inline]
    fn arrivals_in(&self, state: u32) -> &[(Position, u32)] {
        &self.by_state[self.runs.of(state)]
    }
}
