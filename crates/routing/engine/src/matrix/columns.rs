//! A table between positions: the weights from any departures to each of some sets of arrivals.

use route_astar::Next;
use route_hierarchy::{Runs, Weight};

use crate::engine::Engine;
use crate::fast::{Ends, Targets};
use crate::path::Departure;
use crate::search::{as_costs, with_scratch};
use crate::snapping::Position;
use crate::weight::Cost;

/// Every call takes the engine that it was made with.
pub struct Columns {
    count: usize,
    /// Each arrival with its column, by ascending state.
    arrivals: Vec<(Position, u32)>,
    /// Where each state's lie in `arrivals`.
    runs: Runs,
    /// If the engine had a hierarchy.
    pub(super) targets: Option<Targets>,
}

impl Columns {
    /// `arrivals` gives the positions in which each of `count` columns may be reached.
    pub fn new(
        engine: &Engine,
        count: usize,
        arrivals: impl Fn(usize) -> Vec<Position> + Sync,
    ) -> Self {
        let goals = |column| engine.goals(&arrivals(column));
        let targets = engine.in_pool(|| Some(engine.hierarchy()?.targets(engine, count, goals)));
        let of_column = |column| arrivals(column).into_iter().map(move |to| (to, column as u32));
        let mut arrivals = Vec::from_iter((0..count).flat_map(of_column));
        arrivals.sort_unstable_by_key(|&(to, column)| (to.state, column, to.offset_cm));
        let runs = arrivals.iter().map(|(to, _)| to.state).collect();
        Self { count, arrivals, runs, targets }
    }

    /// The weight of the best path to each column, or [`Weight::INFINITE`].
    pub fn weights(&self, engine: &Engine, departures: &[Departure]) -> Vec<Weight> {
        engine.checkpoint();
        let seeds = engine.seeds(departures);
        let fixed = self.fixed(engine, &seeds).filter(|row| stays_true(engine, row));
        let mut row = fixed.unwrap_or_else(|| self.explored(engine, &seeds));
        self.for_each_direct(engine, departures, |column, weight| row[column].improve(weight));
        row
    }

    /// The row from `seeds` under the engine's fixed weights, if they have a hierarchy.
    pub(super) fn fixed(&self, engine: &Engine, seeds: &Ends) -> Option<Vec<Weight>> {
        let (hierarchy, targets) = engine.hierarchy().zip(self.targets.as_ref())?;
        let mut row = vec![Weight::INFINITE; self.count];
        with_scratch(|scratch| hierarchy.row(engine, &mut scratch.fast, seeds, targets, &mut row));
        Some(row)
    }

    fn explored(&self, engine: &Engine, seeds: &Ends) -> Vec<Weight> {
        let (mut row, mut unsettled) = (vec![Weight::INFINITE; self.count], self.runs.count());
        let visit = |state, _, Cost(so_far)| {
            let arrivals = self.arrivals_in(state);
            for &(to, column) in arrivals {
                let rest = engine.along_after(state, 0, to.offset_cm, so_far.sums[1]);
                row[column as usize].improve(so_far + rest.unwrap_or(Weight::INFINITE));
            }
            unsettled -= usize::from(!arrivals.is_empty());
            if unsettled == 0 { Next::Stop } else { Next::Expand }
        };
        with_scratch(|scratch| scratch.search.explore(engine, &as_costs(seeds), visit));
        row
    }

    /// Visits the column and weight of each path that stays on one road.
    pub(super) fn for_each_direct(
        &self,
        engine: &Engine,
        departures: &[Departure],
        mut visit: impl FnMut(usize, Weight),
    ) {
        for departure in departures {
            for &(to, column) in self.arrivals_in(departure.0.state) {
                if let Some(path) = engine.direct(&[*departure], &[to]) {
                    visit(column as usize, path.weight);
                }
            }
        }
    }

    #[inline]
    fn arrivals_in(&self, state: u32) -> &[(Position, u32)] {
        &self.arrivals[self.runs.of(state)]
    }
}

/// Whether every path of a row ends before the clock changes a weight, and none could open later.
fn stays_true(engine: &Engine, row: &[Weight]) -> bool {
    let steady_ms = engine.steady_ms();
    let holds = |weight: &Weight| match weight.is_finite() {
        true => weight.sums[1] <= steady_ms,
        false => engine.timed_states().is_empty(),
    };
    steady_ms == u32::MAX || row.iter().all(holds)
}
