//! Times by the clock the paths that one period of a table offers.
//!
//! A path has two halves, which meet at a hub and are each shared by many cells. The half in which
//! the clock starts is timed once. The other is weighed once for each period, and so is each
//! shortcut. Either is opened only if its weight changes while the clock is within it.

use std::cell::OnceCell;
use std::iter::repeat_with;
use std::sync::OnceLock;

use route_hierarchy::{HubLabel, Link, Shortcut, Weight};

use super::columns::Columns;
use super::timed::{MOST_PERIODS, Period, TimedTable};
use crate::engine::Engine;
use crate::parts::Part;
use crate::path::{Departure, Path};
use crate::shortcut_sums::{Memo, ShortcutSums};
use crate::snapping::Position;

/// What the rows have found out about one period's paths.
#[derive(Default)]
pub(super) struct Timings {
    /// What its shortcuts weigh in each period.
    shortcuts: [OnceLock<ShortcutSums>; MOST_PERIODS],
    columns: OnceLock<Box<[Memos]>>,
}

/// For one row. A weight is infinite if a road or turn is closed when the path gets there.
pub(super) struct Timer<'a> {
    engine: &'a Engine,
    table: &'a TimedTable,
    pub period: &'a Period,
    from: &'a [Departure],
    columns: &'a Columns,
    source: OnceCell<Option<(HubLabel, Memos)>>,
}

/// The halves between one place and its hubs.
#[derive(Clone, Copy)]
struct Halves<'a> {
    /// `None` for the source.
    arrivals: Option<&'a [Position]>,
    label: &'a HubLabel,
    memos: &'a Memos,
}

/// What a place's halves weigh in each of the first few periods, by hub. If the clock starts at that
/// place, the first holds their weights by the clock.
type Memos = [OnceLock<Memo>; 6];

impl Halves<'_> {
    #[inline(always)]
    fn remembered(self, index: usize, hub: usize, work_out: impl FnOnce() -> Weight) -> Weight {
        let Some(memo) = self.memos.get(index) else { return work_out() };
        memo.get_or_init(|| Memo::new(self.label.hub_count())).get_or(hub, work_out)
    }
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
        self.over_a_hub(column, weight).unwrap_or_else(|| {
            let Some(path) = self.path(column, weight) else { return Weight::INFINITE };
            let departures = self.from.iter().filter(|departure| departure.0 == path.from);
            let start = departures.map(|departure| departure.1).min_by_key(|weight| weight.key);
            self.pass_all(start.unwrap_or(Weight::INFINITE), Part::of(&path).into_iter())
        })
    }

    pub fn ferry_and_toll(&self, column: usize, weight: Weight) -> Weight {
        let path = self.path(column, weight);
        path.map_or(Weight::INFINITE, |path| self.period.table.ferry_and_toll(&path))
    }

    fn path(&self, column: usize, weight: Weight) -> Option<Path> {
        let source = (self.from, self.source().map(|source| source.label));
        self.period.table.path(self.columns, source, column, weight)
    }

    fn source(&self) -> Option<Halves<'_>> {
        let new = || Some((self.period.table.label(self.from)?, Memos::default()));
        let (label, memos) = self.source.get_or_init(new).as_ref()?;
        Some(Halves { arrivals: None, label, memos })
    }

    fn over_a_hub(&self, column: usize, weight: Weight) -> Option<Weight> {
        let (source, label) = (self.source()?, self.period.table.label_of(self.columns, column)?);
        let (first, last) = source.label.meeting(label, weight.key)?;
        let empty = || repeat_with(Memos::default).take(self.columns.all().len()).collect();
        let memos = &self.period.timings.columns.get_or_init(empty)[column];
        let target = Halves { arrivals: Some(self.columns.arrivals(column)), label, memos };
        Some(match self.engine.runs_backward() {
            false => self.finish(self.begin(source, first), target, last),
            true => self.finish(self.begin(target, last), source, first),
        })
    }

    /// From where the clock starts to a hub.
    fn begin(&self, halves: Halves<'_>, hub: usize) -> Weight {
        halves.remembered(0, hub, || match halves.label.link(hub) {
            Link::Shortcut(shortcut, next) => {
                self.pass_shortcut(self.begin(halves, next), shortcut)
            }
            Link::Cell(states) => {
                let (initial, parts) = self.parts_in_cell(halves, states);
                self.pass_all(initial, parts.into_iter())
            }
        })
    }

    /// From a hub to where the clock stops.
    fn finish(&self, mut so_far: Weight, halves: Halves<'_>, mut hub: usize) -> Weight {
        while so_far.is_finite() {
            if let Some(rest) = self.if_steady(so_far, |period| self.half_in(period, halves, hub)) {
                return so_far + rest;
            }
            (so_far, hub) = match halves.label.link(hub) {
                Link::Shortcut(shortcut, next) => (self.pass_shortcut(so_far, shortcut), next),
                Link::Cell(states) => {
                    let (initial, parts) = self.parts_in_cell(halves, states);
                    return self.pass_all(so_far + initial, parts.into_iter());
                }
            };
        }
        so_far
    }

    /// What the half of a hub weighs under the weights of one period.
    fn half_in(&self, period: usize, halves: Halves<'_>, hub: usize) -> Weight {
        halves.remembered(period, hub, || match halves.label.link(hub) {
            Link::Shortcut(shortcut, next) => {
                self.shortcut_in(period, shortcut) + self.half_in(period, halves, next)
            }
            Link::Cell(states) => {
                let fixed = &self.table.period(self.engine, period).engine;
                let (initial, parts) = self.parts_in_cell(halves, states);
                let weigh = |part| fixed.pass(part, 0).unwrap_or(Weight::INFINITE);
                parts.into_iter().map(weigh).fold(initial, |sum, part| sum + part)
            }
        })
    }

    /// The parts between a place and the portal from which `states` lead to it, and for the source
    /// the weight with which it is left.
    #[inline(never)]
    fn parts_in_cell(&self, halves: Halves<'_>, states: &[u32]) -> (Weight, Vec<Part>) {
        let (owner, end) = (&self.period.table.engine, states[states.len() - 1]);
        let found = match halves.arrivals {
            None => owner.departure_for(self.from, end).map(|(from, initial)| {
                let states = Vec::from_iter(states.iter().rev().copied());
                let roads = Part::leaving(from, &states);
                (initial, [Part::Walk(from.walk)].into_iter().chain(roads).collect())
            }),
            Some(arrivals) => owner.arrival_in(arrivals, end, 0).map(|to| {
                let last = Part::Road { state: to.state, from_cm: 0, to_cm: Some(to.offset_cm) };
                (Weight::ZERO, Part::between(states).chain([last, Part::Walk(to.walk)]).collect())
            }),
        };
        found.unwrap_or((Weight::INFINITE, Vec::new()))
    }

    #[inline]
    fn pass_all(&self, so_far: Weight, parts: impl DoubleEndedIterator<Item = Part>) -> Weight {
        let pass = |so_far: Weight, part| match part {
            Part::Shortcut(shortcut) => self.pass_shortcut(so_far, shortcut),
            _ => so_far + self.engine.pass(part, so_far.sums[1]).unwrap_or(Weight::INFINITE),
        };
        if self.engine.runs_backward() {
            parts.rfold(so_far, pass)
        } else {
            parts.fold(so_far, pass)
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
        let sums =
            self.period.timings.shortcuts[period].get_or_init(|| ShortcutSums::new(hierarchy));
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
