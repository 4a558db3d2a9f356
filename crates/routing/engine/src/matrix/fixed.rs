//! The rows of a table under one metric, and the paths of their cells.

use std::iter::repeat_with;
use std::sync::OnceLock;

use route_hierarchy::{Hierarchy, HubLabel, Targets, Weight};
use route_store::init_in_parallel;
use route_turns::Traits;

use super::columns::{Columns, Sums};
use crate::customisation::SETTLED_PER_UNIT;
use crate::engine::Engine;
use crate::parts::Part;
use crate::path::{Departure, Path, States};
use crate::search::{Ends, with_scratch};
use crate::shortcut_sums::ShortcutSums;

/// Every call takes the same columns. The engine may gain a hierarchy between two rows.
pub(super) struct FixedTable {
    pub engine: Engine,
    targets: OnceLock<Targets>,
    labels: OnceLock<Box<[OnceLock<Box<HubLabel>>]>>,
    ferry_and_toll: OnceLock<ShortcutSums>,
}

impl FixedTable {
    pub fn new(engine: Engine) -> Self {
        let (targets, labels, ferry_and_toll) = Default::default();
        Self { engine, targets, labels, ferry_and_toll }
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
            let label = self.label(from);
            for (column, cell) in row.iter_mut().enumerate().filter(|(_, cell)| cell.is_finite()) {
                let path = self.path(columns, (from, label.as_ref()), column, *cell);
                *cell = path.map_or(Weight::INFINITE, |path| self.ferry_and_toll(&path));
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

    /// What [`FixedTable::path`] needs of a source, if there is a hierarchy.
    pub fn label(&self, from: &[Departure]) -> Option<HubLabel> {
        let (engine, hierarchy) = (&self.engine, self.engine.hierarchy()?);
        Some(with_scratch(|scratch| {
            scratch.query.label_from(hierarchy, engine, &engine.seeds(from))
        }))
    }

    /// The same of a column.
    pub fn label_of(&self, columns: &Columns, column: usize) -> Option<&HubLabel> {
        let (engine, hierarchy) = (&self.engine, self.engine.hierarchy()?);
        let empty = || repeat_with(OnceLock::new).take(columns.all().len()).collect();
        Some(self.labels.get_or_init(empty)[column].get_or_init(|| {
            let goals = engine.goals(columns.arrivals(column));
            with_scratch(|scratch| scratch.query.label_to(hierarchy, engine, &goals)).into()
        }))
    }

    /// The path of a cell, which has this weight.
    pub fn path(
        &self,
        columns: &Columns,
        (from, label): (&[Departure], Option<&HubLabel>),
        column: usize,
        weight: Weight,
    ) -> Option<Path> {
        let (engine, arrivals) = (&self.engine, columns.arrivals(column));
        let over_a_hub =
            label.and_then(|label| label.path_to(self.label_of(columns, column)?, weight.key));
        match over_a_hub {
            Some(packed) => engine.path_over(from, arrivals, weight, States::Packed(packed)),
            None => columns.path(engine, from, column),
        }
    }

    pub fn ferry_and_toll(&self, path: &Path) -> Weight {
        let new = |hierarchy| self.ferry_and_toll.get_or_init(|| ShortcutSums::new(hierarchy));
        self.engine.ferry_and_toll(path, self.engine.hierarchy().map(new))
    }
}

impl Engine {
    /// A path's key, with its centimetres on ferries and on toll roads. Without the `sums` of its
    /// shortcuts, it is unpacked.
    pub(super) fn ferry_and_toll(&self, path: &Path, sums: Option<&ShortcutSums>) -> Weight {
        let on_road = |state: u32, from_cm: u32, to_cm: Option<u32>| {
            let traits = self.graph().traits[state as usize];
            let length_cm = || to_cm.unwrap_or_else(|| self.length_cm(state)) - from_cm;
            let share = |kind| if traits.has(kind) { length_cm() } else { 0 };
            Weight { key: 0, sums: [Traits::FERRY, Traits::TOLL].map(share) }
        };
        let parts = match sums {
            Some(_) => Part::of(path),
            None => Part::all(path.from, path.to, &self.states_on(path)),
        };
        let weigh = |part| match (part, sums) {
            (Part::Road { state, from_cm, to_cm }, _) => on_road(state, from_cm, to_cm),
            (Part::Shortcut(shortcut), Some(sums)) => {
                sums.of(self, shortcut, &|state, _| Some(on_road(state, 0, None)))
            }
            _ => Weight::ZERO,
        };
        let start = Weight { key: path.weight.key, sums: [0; 2] };
        parts.into_iter().map(weigh).fold(start, |sum, part| sum + part)
    }
}
