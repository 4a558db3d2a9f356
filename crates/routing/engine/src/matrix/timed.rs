//! The rows of a large table with a clock.
//!
//! The clock's time falls into *periods*, in each of which no traffic and no rule changes. A cell
//! that ends within the first is that period's hierarchy's. Any other takes a path from each period
//! that it meets, times it by the clock, and keeps the best.
//!
//! A period that starts a level of traffic offers its own best path. Rules change far more often
//! than traffic, so the other periods share one hierarchy for their level, with every road at its
//! best. It finds what has opened.
//!
//! A cell whose path is closed as it gets there is a single route. But when a main road closes, that
//! is true of many, and they first try the best path under the rules that close it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use jiff::{SignedDuration, Timestamp};
use route_hierarchy::Weight;
use route_store::init_in_parallel;
use smallvec::SmallVec;

use super::columns::{Columns, Sums};
use super::fixed::FixedTable;
use super::timer::{Timer, Timings};
use crate::customisation::LEAST_PRICE;
use crate::engine::Engine;
use crate::path::Departure;
use crate::scenario::When;
use crate::traffic::LEVELS;

/// A cell that meets more periods is a single route.
pub(super) const MOST_PERIODS: usize = 32;
/// A clock that runs backwards looks this far for the change of rules before.
const LOOK_BACK: SignedDuration = SignedDuration::from_hours(3);

/// A route round a closed road takes about as long as this many plain ones.
const ROUTES_PER_DETOUR: usize = 3;

pub(super) struct TimedTable {
    rows: usize,
    periods: [OnceLock<Period>; MOST_PERIODS],
    /// With every road at its best, and no traffic.
    at_best: OnceLock<FixedTable>,
}

pub(super) struct Period {
    /// For how long the clock has run at its end.
    pub ends_ms: u32,
    /// Its weights.
    pub engine: Engine,
    /// The paths that it offers, and whether they are the best under those very weights.
    pub table: Arc<FixedTable>,
    is_exact: bool,
    pub timings: Timings,
    /// The same, with the best paths under its rules on empty roads and at each level of traffic.
    exact: [OnceLock<Box<Period>>; 1 + LEVELS],
}

impl Period {
    fn new(ends_ms: u32, engine: Engine, table: Arc<FixedTable>, is_exact: bool) -> Self {
        Self {
            ends_ms,
            engine,
            table,
            is_exact,
            timings: Default::default(),
            exact: Default::default(),
        }
    }

    fn exact_at(&self, level: Option<u8>) -> &Self {
        self.exact[level.map_or(0, |level| 1 + usize::from(level))].get_or_init(|| {
            let mut offering = self.engine.clone();
            offering.level = level;
            let table = Arc::new(FixedTable::new(offering.with_its_slot()));
            Self::new(self.ends_ms, self.engine.clone(), table, true).into()
        })
    }

    fn row(&self, columns: &Columns, from: &[Departure]) -> Vec<Weight> {
        self.table.engine.require_hierarchy();
        self.table.row(columns, from, Sums::LengthAndDuration)
    }
}

/// A cell that the first period does not settle.
struct Crossing {
    column: usize,
    /// The best so far, by the clock, and the same with the sums that are wanted.
    best: [Weight; 2],
    /// Periods that start later are of no use to it.
    horizon_ms: u32,
    /// The lengths of the paths that have been timed, which tell them from any other.
    lengths_cm: SmallVec<[u32; 4]>,
    /// Whether the best path of a period was closed as it got there.
    is_barred: bool,
}

impl TimedTable {
    pub fn new(rows: usize) -> Self {
        Self { rows, periods: Default::default(), at_best: OnceLock::new() }
    }

    /// The table of the first period, and for how long it holds.
    pub fn first(&self, engine: &Engine) -> (&FixedTable, u32) {
        let first = self.period(engine, 0);
        first.table.engine.require_hierarchy();
        (&first.table, first.ends_ms)
    }

    pub fn row(
        &self,
        engine: &Engine,
        columns: &Columns,
        from: &[Departure],
        sums: Sums,
    ) -> Vec<Weight> {
        let (first, ends_ms) = self.first(engine);
        let mut weights = first.row(columns, from, Sums::LengthAndDuration);
        let mut row = match sums {
            Sums::LengthAndDuration => weights.clone(),
            Sums::FerryAndToll => first.row(columns, from, sums),
        };
        let at_best = OnceCell::new();
        let crossing = |column: usize| {
            let horizon_ms = match weights[column] {
                weight if weight.is_finite() => weight.sums[1],
                _ if !engine.has_varying_states() || columns.arrivals(column).is_empty() => 0,
                // A road may open on the way. Traffic less than doubles the time to get there.
                _ => at_best.get_or_init(|| self.row_at_best(engine, columns, from))[column].sums
                    [1]
                .saturating_mul(2),
            };
            let best = [Weight::INFINITE; 2];
            (horizon_ms > ends_ms).then_some(Crossing {
                column,
                best,
                horizon_ms,
                lengths_cm: SmallVec::new(),
                is_barred: false,
            })
        };
        let mut open = Vec::from_iter(columns.all().filter_map(crossing));
        for index in 0..MOST_PERIODS {
            if open.is_empty() {
                break;
            }
            let period = self.period(engine, index);
            let is_same = |earlier| Arc::ptr_eq(&self.period(engine, earlier).table, &period.table);
            if !(0..index).any(is_same) {
                if index > 0 {
                    weights = period.row(columns, from);
                }
                let timer = Timer::new(engine, self, period, (from, columns));
                offer(&timer, &weights, open.iter_mut(), sums);
                self.go_round(&timer, &mut open, sums);
            }
            let is_last = index + 1 == MOST_PERIODS;
            for cell in open.extract_if(.., |cell| {
                is_last || cell.is_barred || cell.horizon_ms <= period.ends_ms
            }) {
                let is_in_doubt =
                    cell.is_barred || !(cell.best[0].is_finite() || cell.lengths_cm.is_empty());
                row[cell.column] = match is_in_doubt {
                    true => columns.cell(engine, from, cell.column, sums),
                    false => cell.best[1],
                };
            }
        }
        row
    }

    /// Offers each cell that the timer has found barred the best path in the same traffic, under the
    /// rules of the period that bars it.
    fn go_round(&self, timer: &Timer<'_>, cells: &mut [Crossing], sums: Sums) {
        let (engine, from, columns) = (timer.engine, timer.from, timer.columns);
        let barred = Vec::from_iter(cells.iter_mut().filter(|cell| cell.is_barred));
        if !self.repays_a_hierarchy(engine, barred.len()) {
            return;
        }
        let mut by_period = BTreeMap::<usize, Vec<_>>::new();
        for cell in barred {
            if let Some(index) = timer.barring_period(cell.column) {
                // It may well be a path that an earlier period has offered.
                cell.lengths_cm.clear();
                by_period.entry(index).or_default().push(cell);
            }
        }
        for (index, cells) in by_period {
            let exact = self.period(engine, index).exact_at(timer.period.engine.level);
            let timer = Timer::new(engine, self, exact, (from, columns));
            offer(&timer, &exact.row(columns, from), cells.into_iter(), sums);
        }
    }

    /// Whether so many single routes in each row would take longer than customising. It goes by the
    /// row alone, so that no answer depends on the order of the rows.
    fn repays_a_hierarchy(&self, engine: &Engine, routes: usize) -> bool {
        let states = engine.state_count();
        (routes * ROUTES_PER_DETOUR * states.isqrt()).saturating_mul(self.rows)
            >= states.max(LEAST_PRICE)
    }

    fn row_at_best(&self, engine: &Engine, columns: &Columns, from: &[Departure]) -> Vec<Weight> {
        let table = self.at_best.get_or_init(|| FixedTable::new(engine.held(When::AtBest, None)));
        table.engine.require_hierarchy();
        table.row(columns, from, Sums::LengthAndDuration)
    }

    #[inline]
    pub fn period(&self, engine: &Engine, index: usize) -> &Period {
        self.periods[index].get().unwrap_or_else(|| self.new_period(engine, index))
    }

    #[cold]
    fn new_period(&self, engine: &Engine, index: usize) -> &Period {
        init_in_parallel(&self.periods[index], || {
            let earlier = (0..index).map(|index| self.period(engine, index));
            let start_ms = earlier.clone().next_back().map_or(0, |last| last.ends_ms);
            let fixed = engine.frozen_for_table(start_ms);
            let is_exact = earlier.clone().all(|period| {
                period.engine.level != fixed.level
                    || period.is_exact && Arc::ptr_eq(&period.engine.slot, &fixed.slot)
            });
            let offering = if is_exact { fixed.clone() } else { fixed.at_best() };
            let same = earlier
                .map(|period| &period.table)
                .find(|table| Arc::ptr_eq(&table.engine.slot, &offering.slot));
            let table = same.cloned().unwrap_or_else(|| Arc::new(FixedTable::new(offering)));
            Period::new(end_of_period(engine, start_ms), fixed, table, is_exact)
        })
    }
}

/// When the traffic or a rule next changes, for a clock that has run for `start_ms`.
fn end_of_period(engine: &Engine, start_ms: u32) -> u32 {
    let clock = engine.clock.as_ref().expect("a timed table has a clock");
    let (now, level) = (clock.instant(start_ms), clock.period(start_ms).level);
    let change = match clock.is_backward {
        false => engine.next_change(now),
        true => {
            let next = |&time: &Timestamp| engine.next_change(time).filter(|&next| next < now);
            std::iter::successors(engine.has_varying_states().then(|| now - LOOK_BACK), next).last()
        }
    };
    let steady_ms =
        change.and_then(|at| clock.start.duration_until(at).as_millis().abs().try_into().ok());
    let same_level = clock.periods(start_ms).take_while(|period| period.level == level);
    let traffic_ms = same_level.take(24).last().map_or(u32::MAX, |period| period.ends_ms);
    traffic_ms.min(steady_ms.unwrap_or(u32::MAX)).max(start_ms.saturating_add(1))
}

/// Offers each cell the path of the timer's period, which has its place in `weights`.
fn offer<'a>(
    timer: &Timer<'_>,
    weights: &[Weight],
    cells: impl Iterator<Item = &'a mut Crossing>,
    sums: Sums,
) {
    for cell in cells {
        let weight = weights[cell.column];
        if !weight.is_finite() || cell.lengths_cm.contains(&weight.sums[0]) {
            continue;
        }
        cell.lengths_cm.push(weight.sums[0]);
        let timed = timer.time(cell.column, weight);
        cell.is_barred = !timed.is_finite() && timer.period.is_exact;
        if timed.key < cell.best[0].key {
            let wanted = match sums {
                Sums::LengthAndDuration => timed,
                Sums::FerryAndToll => timer.ferry_and_toll(cell.column, weight),
            };
            (cell.best, cell.horizon_ms) = ([timed, wanted], timed.sums[1]);
        }
    }
}
