//! One vehicle's tasks in order, with what tells at once whether another fits between two.
//!
//! Each gap knows the earliest time at which it can be entered, and the latest at which its far
//! end may be done: Savelsbergh, *Local search in routing problems with time windows* (1985). These
//! leave out the breaks, so a vehicle that has any is also given a whole schedule.

use crate::model::Model;
use crate::problem::{Task, Vehicle};
use crate::schedule::Scratch;
use crate::travel::Prices;
use crate::windows::{HOUR, NEVER, Time};

#[derive(Default)]
pub(crate) struct Tour {
    pub vehicle: usize,
    pub tasks: Vec<usize>,
    /// One before each task, and one after the last.
    pub gaps: Vec<Gap>,
    /// What is on board in each gap. Where loads only fall, just the first.
    pub loads: Vec<i64>,
    pub cost: f64,
}

/// The leg between two stops, as a place for another.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    /// Where the table of its time starts, and the row of its first stop in that.
    pub table: usize,
    pub row: usize,
    /// The column of its second stop.
    pub column: usize,
    /// What is saved if it is split.
    pub price: f64,
    pub ready: Time,
    pub done_by: Time,
}

impl Clone for Tour {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (self.vehicle, self.cost) = (source.vehicle, source.cost);
        self.tasks.clone_from(&source.tasks);
        self.gaps.clone_from(&source.gaps);
        self.loads.clone_from(&source.loads);
    }
}

impl Tour {
    /// The place at which a gap starts.
    #[inline]
    pub fn origin(&self, model: &Model<'_>, gap: usize) -> Option<usize> {
        match gap {
            0 => model.vehicles[self.vehicle].start,
            _ => Some(model.tasks[self.tasks[gap - 1]].place),
        }
    }

    #[inline]
    pub fn load(&self, model: &Model<'_>, gap: usize) -> &[i64] {
        &self.loads[gap * model.units..][..model.units]
    }

    /// Brings it up to date with its tasks. It is of no use if that fails, since a rule is broken.
    #[must_use]
    pub fn refresh(&mut self, model: &Model<'_>, scratch: &mut Scratch) -> bool {
        let vehicle = &model.vehicles[self.vehicle];
        match model.has_pickups {
            true => model.write_loads(&self.tasks, &mut self.loads),
            false => model.write_first_load(&self.tasks, &mut self.loads),
        }
        let is_sound = self.tasks.len() <= vehicle.limits.tasks
            && self.loads.chunks(model.units.max(1)).all(|load| vehicle.holds(load))
            && self.forwards(model, vehicle).is_some();
        if is_sound && model.has_deadlines {
            self.backwards(model, vehicle);
        }
        is_sound
            && (self.tasks.is_empty()
                || !vehicle.needs_schedule()
                || model.has_schedule(vehicle, &self.tasks, scratch))
    }

    fn forwards(&mut self, model: &Model<'_>, vehicle: &Vehicle) -> Option<()> {
        let travel = &model.travel[vehicle.travel];
        let prices = Prices::of(vehicle, travel);
        let gap = |[from, to]: [Option<usize>; 2], ready| {
            let (table, column) = (travel.first_cell(ready), travel.index(to));
            let row = table + travel.index(from) * travel.side();
            Gap { table, row, column, price: prices.at(row + column), ready, done_by: NEVER }
        };
        let (mut from, mut ready, mut cost, mut work) = (vehicle.start, vehicle.shift[0], 0.0, 0);
        self.gaps.clear();
        for task in self.tasks.iter().map(|&task| &model.tasks[task]) {
            let ends = [from, Some(task.place)];
            self.gaps.push(gap(ends, ready));
            let (leg, stay) =
                (travel.leg(vehicle, ends, ready)?, task.stay(vehicle, from).length());
            (from, ready) = (ends[1], task.windows.start(ready + leg.time)? + stay);
            (cost, work) = (cost + leg.cost, work + stay);
        }
        let last = Gap { done_by: vehicle.shift[1], ..gap([from, vehicle.end], ready) };
        if self.tasks.is_empty() {
            // A vehicle with nothing to do stays at home, and costs nothing.
            self.gaps.push(Gap { price: -vehicle.costs.fixed, ..last });
            self.cost = 0.0;
            return Some(());
        }
        self.gaps.push(last);
        let leg = travel.leg(vehicle, [from, vehicle.end], ready)?;
        self.cost = vehicle.costs.fixed + cost + leg.cost + vehicle.cost_of_work(work);
        (ready + leg.time <= vehicle.shift[1]).then_some(())
    }

    fn backwards(&mut self, model: &Model<'_>, vehicle: &Vehicle) {
        let travel = &model.travel[vehicle.travel];
        let (mut to, mut arrive_by) = (vehicle.end, vehicle.shift[1]);
        for gap in (0..self.tasks.len()).rev() {
            let task: &Task = &model.tasks[self.tasks[gap]];
            let done_by = travel.latest(vehicle, [Some(task.place), to], arrive_by);
            self.gaps[gap].done_by = done_by;
            let start_by = done_by - task.stay(vehicle, self.origin(model, gap)).length();
            (to, arrive_by) = (Some(task.place), task.windows.latest_arrival(start_by));
        }
    }
}

impl Vehicle {
    #[inline]
    pub(crate) fn cost_of_work(&self, time: Time) -> f64 {
        time as f64 * self.costs.per_task_hour * (1.0 / HOUR as f64)
    }
}
