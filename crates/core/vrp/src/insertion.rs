//! The cheapest place for an order in a tour.

use std::ops::Range;

use fastrand::Rng;

use crate::model::Model;
use crate::problem::{Task, Vehicle};
use crate::schedule::Scratch;
use crate::tour::{Gap, Tour};
use crate::travel::{Prices, Travel};
use crate::windows::Time;

/// One place in this many is overlooked, so that the same ruin is not always mended the same way.
const BLINK: u32 = 100;
/// A tour is given up once this many of its cheapest places have had no whole schedule.
const MOST_SCHEDULES: usize = 3;

/// The gaps of an order's first and last task, as they are before either is put in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Insertion {
    pub gaps: [usize; 2],
    pub cost: f64,
}

/// What every search for a place uses.
pub(crate) struct Inserter {
    pub rng: Rng,
    pub scratch: Scratch,
    /// In gaps looked at. It stands for time, and is the same on every machine.
    pub work: u64,
    /// Without this, no place is overlooked.
    pub blinks: bool,
    trial: Vec<usize>,
}

/// One order and one tour.
struct Fitting<'a> {
    model: &'a Model<'a>,
    tour: &'a Tour,
    vehicle: &'a Vehicle,
    travel: &'a Travel,
    prices: Prices<'a>,
    /// The places that had no whole schedule.
    refused: &'a [[usize; 2]],
}

impl Insertion {
    pub fn apply(self, order: Range<usize>, tasks: &mut Vec<usize>) {
        order.zip(self.gaps).rev().for_each(|(task, gap)| tasks.insert(gap, task));
    }
}

impl Inserter {
    pub fn new(seed: u64) -> Self {
        let (scratch, trial) = Default::default();
        Self { rng: Rng::with_seed(seed), scratch, work: 0, blinks: true, trial }
    }

    /// The cheapest place in a tour whose vehicle suits the order, if it costs less than `bound`.
    #[inline]
    pub fn best(
        &mut self,
        model: &Model<'_>,
        tour: &Tour,
        order: usize,
        bound: f64,
    ) -> Option<Insertion> {
        let (vehicle, range) = (&model.vehicles[tour.vehicle], model.orders[order].tasks.clone());
        let tasks = &model.tasks[range.clone()];
        self.work += 1;
        if tour.tasks.len() + tasks.len() > vehicle.limits.tasks
            || !has_room(vehicle, tour.load(model, 0), &tasks[0].delivery)
        {
            return None;
        }
        let travel = &model.travel[vehicle.travel];
        let work = |task: &Task| vehicle.cost_of_work(task.stay(vehicle, None).length());
        let own: f64 =
            if vehicle.costs.per_task_hour > 0.0 { tasks.iter().map(work).sum() } else { 0.0 };
        let mut refused = [[0; 2]; MOST_SCHEDULES];
        for tries in 0..MOST_SCHEDULES {
            let prices = Prices::of(vehicle, travel);
            let fitting =
                Fitting { model, tour, vehicle, travel, prices, refused: &refused[..tries] };
            let found = match tasks {
                [pickup, delivery] => fitting.shipment([pickup, delivery], bound - own, self),
                _ => fitting.job(&tasks[0], bound - own, self),
            }?;
            if !vehicle.needs_schedule() || self.has_schedule(model, tour, range.clone(), found) {
                return Some(Insertion { cost: found.cost + own, ..found });
            }
            refused[tries] = found.gaps;
        }
        None
    }

    fn has_schedule(
        &mut self,
        model: &Model<'_>,
        tour: &Tour,
        order: Range<usize>,
        at: Insertion,
    ) -> bool {
        let vehicle = &model.vehicles[tour.vehicle];
        self.trial.clone_from(&tour.tasks);
        at.apply(order, &mut self.trial);
        self.work += vehicle.work_of_schedule(self.trial.len());
        model.has_schedule(vehicle, &self.trial, &mut self.scratch)
    }

    /// Brings a tour up to date, and books the work.
    #[must_use]
    pub fn refresh(&mut self, model: &Model<'_>, tour: &mut Tour) -> bool {
        let (vehicle, stops) = (&model.vehicles[tour.vehicle], tour.tasks.len() + 1);
        self.work += 6 * stops as u64 + vehicle.work_of_schedule(stops);
        tour.refresh(model, &mut self.scratch)
    }

    #[inline]
    fn overlooks(&mut self) -> bool {
        self.blinks && self.rng.u32(..BLINK) == 0
    }
}

impl Vehicle {
    fn work_of_schedule(&self, stops: usize) -> u64 {
        u64::from(self.needs_schedule()) * (8 * stops * (1 + 2 * self.breaks.len())) as u64
    }
}

#[inline]
fn has_room(vehicle: &Vehicle, load: &[i64], more: &[i64]) -> bool {
    load.iter().zip(more).zip(&vehicle.capacity).all(|((load, more), most)| load + more <= *most)
}

impl Fitting<'_> {
    #[inline]
    fn job(&self, task: &Task, mut bound: f64, inserter: &mut Inserter) -> Option<Insertion> {
        let (mut best, range) = (None, self.gaps_with_room(task));
        let (open, close) = (task.windows.open(), task.windows.close());
        inserter.work += range.len() as u64;
        for (at, gap) in range.clone().zip(self.tour.gaps.get(range)?) {
            if gap.ready > close {
                break;
            } else if gap.done_by < open {
                continue;
            }
            let cost = self.detour(gap, task.place);
            if cost < bound {
                inserter.work += 4;
                let ready = self.done(self.tour.origin(self.model, at), gap.ready, task);
                let goes_on = ready.is_some_and(|ready| self.goes_on(task.place, ready, at));
                if goes_on && !self.refused.contains(&[at; 2]) && !inserter.overlooks() {
                    (best, bound) = (Some(Insertion { gaps: [at; 2], cost }), cost);
                }
            }
        }
        best
    }

    /// A job's delivery is on board in every gap before it, and its pickup in every gap after.
    #[inline]
    fn gaps_with_room(&self, task: &Task) -> Range<usize> {
        let all = 0..self.tour.gaps.len();
        if !self.model.has_pickups {
            return all;
        }
        let is_full = |gap, more| !has_room(self.vehicle, self.tour.load(self.model, gap), more);
        let first = all.clone().rfind(|&gap| is_full(gap, &task.pickup)).map_or(0, |gap| gap + 1);
        first..all.clone().find(|&gap| is_full(gap, &task.delivery)).unwrap_or(all.end)
    }

    fn shipment(
        &self,
        [pickup, delivery]: [&Task; 2],
        mut bound: f64,
        inserter: &mut Inserter,
    ) -> Option<Insertion> {
        let (Self { model, tour, .. }, mut best) = (self, None);
        let has_room = |gap| has_room(self.vehicle, tour.load(model, gap), &pickup.pickup);
        inserter.work += tour.gaps.len() as u64;
        for (first, gap) in tour.gaps.iter().enumerate() {
            if gap.ready > pickup.windows.close() {
                break;
            }
            let for_pickup = self.detour(gap, pickup.place);
            if for_pickup >= bound || gap.done_by < pickup.windows.open() || !has_room(first) {
                continue;
            }
            let Some(mut ready) = self.done(tour.origin(model, first), gap.ready, pickup) else {
                continue;
            };
            let mut from = pickup.place;
            for (last, gap) in tour.gaps.iter().enumerate().skip(first) {
                inserter.work += 4;
                if ready > delivery.windows.close() || !has_room(last) {
                    break;
                }
                let row = gap.table + from * self.travel.side();
                let price =
                    if last == first { self.prices.at(row + gap.column) } else { gap.price };
                let cost = for_pickup + self.detour(&Gap { row, price, ..*gap }, delivery.place);
                if cost < bound {
                    let done = self.done(Some(from), ready, delivery);
                    let goes_on = done.is_some_and(|done| self.goes_on(delivery.place, done, last));
                    if goes_on && !self.refused.contains(&[first, last]) && !inserter.overlooks() {
                        (best, bound) = (Some(Insertion { gaps: [first, last], cost }), cost);
                    }
                }
                let Some(next) = tour.tasks.get(last).map(|&task| &model.tasks[task]) else {
                    break;
                };
                match self.done(Some(from), ready, next) {
                    Some(done) if done <= gap.done_by => (from, ready) = (next.place, done),
                    _ => break,
                }
            }
        }
        best
    }

    #[inline(always)]
    fn detour(&self, gap: &Gap, place: usize) -> f64 {
        let onward = gap.table + place * self.travel.side() + gap.column;
        self.prices.at(gap.row + place) + self.prices.at(onward) - gap.price
    }

    /// When a task is done, by a vehicle that is ready elsewhere at a time.
    #[inline]
    fn done(&self, from: Option<usize>, ready: Time, task: &Task) -> Option<Time> {
        let leg = self.travel.leg(self.vehicle, [from, Some(task.place)], ready)?;
        Some(task.windows.start(ready + leg.time)? + task.stay(self.vehicle, from).length())
    }

    /// Whether the rest of the tour, from the far end of a gap, can still be done.
    #[inline]
    fn goes_on(&self, from: usize, ready: Time, gap: usize) -> bool {
        let done = match self.tour.tasks.get(gap) {
            Some(&next) => self.done(Some(from), ready, &self.model.tasks[next]),
            None => (self.travel.leg(self.vehicle, [Some(from), self.vehicle.end], ready))
                .map(|leg| ready + leg.time),
        };
        done.is_some_and(|done| done <= self.tour.gaps[gap].done_by)
    }
}
