//! Times by the clock the paths that one period of a table offers.
//!
//! The half of a path in which the clock starts is timed once. The other is weighed once for each
//! period, and so is each shortcut. Either is opened only if its weight changes on the way through it.

use std::cell::OnceCell;
use std::sync::OnceLock;

use route_hierarchy::{Link, Shortcut, Weight};

use super::columns::Columns;
use super::halves::{Half, Halves, Measure};
use super::timed::{MOST_PERIODS, Period, TimedTable};
use crate::engine::Engine;
use crate::parts::Part;
use crate::path::Departure;
use crate::shortcut_sums::ShortcutSums;

/// What one period's shortcuts weigh in each period.
pub(super) type Timings = [OnceLock<ShortcutSums>; MOST_PERIODS];

/// For one row. A weight is infinite if a road or turn is closed when the path gets there.
pub(super) struct Timer<'a> {
    pub engine: &'a Engine,
    table: &'a TimedTable,
    pub period: &'a Period,
    pub from: &'a [Departure],
    pub columns: &'a Columns,
    source: OnceCell<Option<Halves>>,
}

impl<'a> Timer<'a> {
    pub fn new(
        engine: &'a Engine,
        table: &'a TimedTable,
        period: &'a Period,
        (from, columns): (&'a [Departure], &'a Columns),
    ) -> Self {
        Self { engine, table, period, from, columns, source: OnceCell::new() }
    }

    /// Times the period's path to a column, which has this weight.
    pub fn time(&self, column: usize, weight: Weight) -> Weight {
        let (table, owner) = (&self.period.table, &self.period.table.engine);
        match self.source().and_then(|source| table.halves(self.columns, source, column, weight)) {
            Some([first, last]) if self.engine.runs_backward() => {
                self.finish(self.begin(last), first)
            }
            Some([first, last]) => self.finish(self.begin(first), last),
            None => self.columns.path(owner, self.from, column).map_or(Weight::INFINITE, |path| {
                let departures = self.from.iter().filter(|departure| departure.0 == path.from);
                let start = departures.map(|departure| departure.1).min_by_key(|weight| weight.key);
                let parts = Part::all(path.from, path.to, &owner.states_on(&path));
                self.pass_all(start.unwrap_or(Weight::INFINITE), parts.into_iter())
            }),
        }
    }

    /// The period in which this period's path to a column is barred. `None` if the path is in time
    /// for something else that is closed then, since a way round both would be too long.
    pub fn barring_period(&self, column: usize) -> Option<usize> {
        let owner = &self.period.table.engine;
        let path = self.columns.path(owner, self.from, column)?;
        let mut parts = Part::all(path.from, path.to, &owner.states_on(&path));
        if self.engine.runs_backward() {
            parts.reverse();
        }
        let (mut so_far, mut barred_ms, mut passed) = (Weight::ZERO, None, Vec::new());
        for part in parts {
            let weight = self.engine.pass(part, so_far.sums[1]);
            passed.extend(weight.map(|_| part));
            let started_ms = so_far.sums[1];
            so_far = so_far + weight.or_else(|| owner.pass(part, 0))?;
            // Rules are read where a road is entered, which a clock that runs backwards gets to last.
            let entered_ms = if self.engine.runs_backward() { so_far.sums[1] } else { started_ms };
            barred_ms = barred_ms.or(weight.is_none().then_some(entered_ms));
        }
        let (barred_ms, period) = (barred_ms?, |index| self.table.period(self.engine, index));
        let index = (0..MOST_PERIODS).find(|&index| barred_ms < period(index).ends_ms)?;
        passed.into_iter().all(|part| period(index).engine.pass(part, 0).is_some()).then_some(index)
    }

    pub fn ferry_and_toll(&self, column: usize, weight: Weight) -> Weight {
        self.period.table.ferry_and_toll(self.columns, (self.from, self.source()), column, weight)
    }

    fn source(&self) -> Option<&Halves> {
        self.source.get_or_init(|| Halves::of_source(&self.period.table.engine, self.from)).as_ref()
    }

    /// From where the clock starts to a hub.
    fn begin(&self, (halves, hub): Half<'_>) -> Weight {
        halves.remembered(Measure::ByTheClock, hub, || match halves.label.link(hub) {
            Link::Shortcut(shortcut, next) => {
                self.pass_shortcut(self.begin((halves, next)), shortcut)
            }
            Link::Cell(states) => self.pass_cell(Weight::ZERO, halves, states),
        })
    }

    /// From a hub to where the clock stops.
    fn finish(&self, mut so_far: Weight, (halves, mut hub): Half<'_>) -> Weight {
        while so_far.is_finite() {
            if let Some(rest) = self.if_steady(so_far, |period| self.half_in(period, (halves, hub)))
            {
                return so_far + rest;
            }
            (so_far, hub) = match halves.label.link(hub) {
                Link::Shortcut(shortcut, next) => (self.pass_shortcut(so_far, shortcut), next),
                Link::Cell(states) => return self.pass_cell(so_far, halves, states),
            };
        }
        so_far
    }

    fn half_in(&self, period: usize, (halves, hub): Half<'_>) -> Weight {
        let fixed = &self.table.period(self.engine, period).engine;
        let of_part = |part| fixed.pass(part, 0).unwrap_or(Weight::INFINITE);
        let of_shortcut = |shortcut| self.shortcut_in(period, shortcut);
        halves.sum(
            &self.period.table.engine,
            (Measure::InPeriod(period), hub),
            &of_shortcut,
            &of_part,
        )
    }

    fn pass_cell(&self, so_far: Weight, halves: &Halves, states: &[u32]) -> Weight {
        let (initial, parts) = halves.parts_in_cell(&self.period.table.engine, states);
        self.pass_all(so_far + initial, parts.into_iter())
    }

    #[inline]
    fn pass_all(&self, so_far: Weight, parts: impl DoubleEndedIterator<Item = Part>) -> Weight {
        let pass = |so_far: Weight, part| {
            so_far + self.engine.pass(part, so_far.sums[1]).unwrap_or(Weight::INFINITE)
        };
        match self.engine.runs_backward() {
            true => parts.rfold(so_far, pass),
            false => parts.fold(so_far, pass),
        }
    }

    fn pass_shortcut(&self, so_far: Weight, shortcut: Shortcut) -> Weight {
        let owner = &self.period.table.engine;
        let Some(hierarchy) = owner.hierarchy().filter(|_| so_far.is_finite()) else {
            return Weight::INFINITE;
        };
        if let Some(whole) = self.if_steady(so_far, |period| self.shortcut_in(period, shortcut)) {
            return so_far + whole;
        }
        match hierarchy.halves(shortcut) {
            Some([a, b]) => {
                let (first, second) = if self.engine.runs_backward() { (b, a) } else { (a, b) };
                self.pass_shortcut(self.pass_shortcut(so_far, first), second)
            }
            None => self.pass_all(so_far, Part::between(&hierarchy.cell_path(owner, shortcut))),
        }
    }

    #[inline]
    fn shortcut_in(&self, period: usize, shortcut: Shortcut) -> Weight {
        let owner = &self.period.table.engine;
        let Some(hierarchy) = owner.hierarchy() else { return Weight::INFINITE };
        let sums = self.period.timings[period].get_or_init(|| ShortcutSums::new(hierarchy));
        let step = |state, next| self.table.period(self.engine, period).engine.step(state, next);
        sums.of(owner, shortcut, &step)
    }

    /// The weight of what follows `so_far`, if it is open, and the same in every period that it meets.
    #[inline(always)]
    fn if_steady(&self, so_far: Weight, weight_in: impl Fn(usize) -> Weight) -> Option<Weight> {
        let (mut first, elapsed_ms) = (None, so_far.sums[1]);
        for index in 0..MOST_PERIODS {
            let now = self.table.period(self.engine, index);
            if elapsed_ms >= now.ends_ms {
                continue;
            }
            let (level, weight) =
                *first.get_or_insert_with(|| (now.engine.level, weight_in(index)));
            if !weight.is_finite() || level != now.engine.level || weight != weight_in(index) {
                break;
            } else if weight.sums[1] < now.ends_ms - elapsed_ms {
                return Some(weight);
            }
        }
        None
    }
}
