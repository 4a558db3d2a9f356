//! The rows of a table under one metric, and the paths of their cells.

use std::iter::repeat_with;
use std::sync::OnceLock;

use route_hierarchy::{Hierarchy, Targets, Weight};
use route_store::init_in_parallel;
use route_turns::Traits;

use super::columns::{Columns, Sums};
use super::halves::{Half, Halves, Measure};
use crate::customisation::SETTLED_PER_UNIT;
use crate::engine::Engine;
use crate::parts::Part;
use crate::path::{Departure, Path};
use crate::search::{Ends, with_scratch};
use crate::shortcut_sums::ShortcutSums;
use crate::weight::key_only;

type ColumnHalves = OnceLock<Option<Box<Halves>>>;

/// Every call takes the same columns. The engine may gain a hierarchy between two rows.
pub(super) struct FixedTable {
    pub engine: Engine,
    targets: OnceLock<Targets>,
    halves: OnceLock<Box<[ColumnHalves]>>,
    ferry_and_toll: OnceLock<ShortcutSums>,
}

impl FixedTable {
    pub fn new(engine: Engine) -> Self {
        let (targets, halves, ferry_and_toll) = Default::default();
        Self { engine, targets, halves, ferry_and_toll }
    }

    /// The hierarchy, if there is one, and the columns as it needs them.
    pub fn targets(&self, columns: &Columns) -> Option<(&Hierarchy, &Targets)> {
        let (engine, hierarchy) = (&self.engine, self.engine.hierarchy()?);
        let goals = |column| engine.goals(columns.arrivals(column));
        let targets =
            || engine.in_pool(|| Targets::new(hierarchy, engine, columns.all().len(), goals));
        Some((hierarchy, init_in_parallel(&self.targets, targets)))
    }

    pub fn row(&self, columns: &Columns, from: &[Departure], sums: Sums) -> Vec<Weight> {
        let engine = &self.engine;
        let Some(mut row) = self.row_from(columns, &engine.seeds(from)) else {
            let routes = columns.all().len().saturating_mul(engine.work_of_a_route());
            return match sums == Sums::FerryAndToll
                || routes < engine.state_count() / SETTLED_PER_UNIT
            {
                true => {
                    columns.all().map(|column| columns.cell(engine, from, column, sums)).collect()
                }
                false => columns.explore(engine, from),
            };
        };
        columns.for_each_direct(engine, from, |column, weight| row[column].improve(weight));
        if sums == Sums::FerryAndToll {
            let source = Halves::of_source(engine, from);
            for (column, cell) in row.iter_mut().enumerate().filter(|(_, cell)| cell.is_finite()) {
                *cell = self.ferry_and_toll(columns, (from, source.as_ref()), column, *cell);
            }
        }
        row
    }

    /// The row from `seeds`, if there is a hierarchy.
    pub fn row_from(&self, columns: &Columns, seeds: &Ends) -> Option<Vec<Weight>> {
        let (hierarchy, targets) = self.targets(columns)?;
        let mut row = vec![Weight::INFINITE; columns.all().len()];
        with_scratch(|scratch| {
            scratch.query.row(hierarchy, &self.engine, seeds, targets, &mut row)
        });
        Some(row)
    }

    /// The halves of the path of a cell, which has this weight, unless it passes no hub.
    #[inline]
    pub fn halves<'a>(
        &'a self,
        columns: &Columns,
        source: &'a Halves,
        column: usize,
        weight: Weight,
    ) -> Option<[Half<'a>; 2]> {
        let empty = || repeat_with(OnceLock::new).take(columns.all().len()).collect();
        let new = || Halves::of_target(&self.engine, columns.arrivals(column)).map(Box::new);
        let target = self.halves.get_or_init(empty)[column].get_or_init(new).as_deref()?;
        let (first, last) = source.label.meeting(&target.label, weight.key)?;
        Some([(source, first), (target, last)])
    }

    /// As [`Engine::ferry_and_toll`], for the path of a cell that has this weight.
    pub fn ferry_and_toll(
        &self,
        columns: &Columns,
        (from, source): (&[Departure], Option<&Halves>),
        column: usize,
        weight: Weight,
    ) -> Weight {
        let engine = &self.engine;
        let halves = source.and_then(|source| self.halves(columns, source, column, weight));
        let Some(([first, last], hierarchy)) = halves.zip(engine.hierarchy()) else {
            return columns.cell(engine, from, column, Sums::FerryAndToll);
        };
        let sums = self.ferry_and_toll.get_or_init(|| ShortcutSums::new(hierarchy));
        let of_part = |part| engine.ferry_and_toll_on(part);
        let of_state = |state, _| Some(of_part(Part::Road { state, from_cm: 0, to_cm: None }));
        let of_shortcut = |shortcut| sums.of(engine, shortcut, &of_state);
        let sum = |(halves, hub): Half<'_>| {
            halves.sum(engine, (Measure::FerryAndToll, hub), &of_shortcut, &of_part)
        };
        key_only(weight.key) + sum(first) + sum(last)
    }
}

impl Engine {
    /// A path's key, with its centimetres on ferries and on toll roads.
    pub(super) fn ferry_and_toll(&self, path: &Path) -> Weight {
        let parts = Part::all(path.from, path.to, &self.states_on(path)).into_iter();
        parts.fold(key_only(path.weight.key), |sum, part| sum + self.ferry_and_toll_on(part))
    }

    fn ferry_and_toll_on(&self, part: Part) -> Weight {
        let Part::Road { state, from_cm, to_cm } = part else { return Weight::ZERO };
        let traits = self.graph().traits[state as usize];
        let length_cm = || to_cm.unwrap_or_else(|| self.length_cm(state)) - from_cm;
        let share = |kind| if traits.has(kind) { length_cm() } else { 0 };
        Weight { key: 0, sums: [share(Traits::FERRY), share(Traits::TOLL)] }
    }
}
