//! What is to be done, and the vehicles that may do it.

use std::ops::Range;

use smallvec::SmallVec;

use crate::travel::Travel;
use crate::windows::{NEVER, SECOND, Time, Windows};

/// Every list of loads has a figure for each of the `units`.
#[derive(Default)]
pub struct Problem {
    pub units: usize,
    pub tasks: Vec<Task>,
    pub orders: Vec<Order>,
    pub vehicles: Vec<Vehicle>,
    /// One for each way of travelling, all between the same places.
    pub travel: Vec<Travel>,
}

/// A job, which is one task, or a shipment: a pickup and then its delivery, by one vehicle.
#[derive(Clone, Debug)]
pub struct Order {
    pub tasks: Range<usize>,
    /// The vehicle must have them all.
    pub skills: Vec<u64>,
    pub priority: u32,
}

/// What is done at one stop.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub order: usize,
    pub place: usize,
    /// When it may start.
    pub windows: Windows,
    /// For each kind of vehicle. The first also serves for any that is not listed.
    pub stays: SmallVec<[Stay; 1]>,
    /// What is unloaded. For a job, it is on board from the start.
    pub delivery: Vec<i64>,
    /// What is loaded. For a job, it stays on board to the end.
    pub pickup: Vec<i64>,
}

/// How long a task takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stay {
    /// This is saved if the vehicle was at the place already.
    pub setup: Time,
    pub service: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vehicle {
    /// Its index in [`Problem::travel`].
    pub travel: usize,
    /// The time that it takes for a second of its table.
    pub pace: Time,
    /// Its index in [`Task::stays`].
    pub kind: usize,
    /// Without a place, it starts at its first task or ends at its last.
    pub start: Option<usize>,
    pub end: Option<usize>,
    pub shift: [Time; 2],
    pub capacity: Vec<i64>,
    pub skills: Vec<u64>,
    /// In the order in which they are taken.
    pub breaks: Vec<Break>,
    pub costs: Costs,
    pub limits: Limits,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Break {
    /// When it may start.
    pub windows: Windows,
    pub length: Time,
    /// The most that may be on board. If it is empty, any load may.
    pub max_load: Vec<i64>,
    /// Whether a vehicle does without it if it is back by the time that it would have to start.
    pub is_waived_at_end: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// For using the vehicle at all.
    pub fixed: f64,
    /// Of travel. A table that has costs of its own takes the place of this.
    pub per_hour: f64,
    pub per_task_hour: f64,
    pub per_km: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub tasks: usize,
    pub travel_time: Time,
    pub metres: i64,
}

impl Default for Costs {
    fn default() -> Self {
        Self { fixed: 0.0, per_hour: 3600.0, per_task_hour: 0.0, per_km: 0.0 }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { tasks: usize::MAX, travel_time: NEVER, metres: i64::MAX }
    }
}

impl Default for Vehicle {
    fn default() -> Self {
        Self {
            travel: 0,
            pace: SECOND,
            kind: 0,
            start: None,
            end: None,
            shift: [0, NEVER],
            capacity: Vec::new(),
            skills: Vec::new(),
            breaks: Vec::new(),
            costs: Costs::default(),
            limits: Limits::default(),
        }
    }
}

impl Vehicle {
    /// Whether its table has to hold distances.
    pub fn counts_distance(&self) -> bool {
        self.costs.per_km > 0.0 || self.limits.metres < i64::MAX
    }

    pub fn has_skills_for(&self, order: &Order) -> bool {
        order.skills.iter().all(|skill| self.skills.contains(skill))
    }

    pub(crate) fn holds(&self, load: &[i64]) -> bool {
        is_within(load, &self.capacity)
    }
}

pub(crate) fn is_within(load: &[i64], most: &[i64]) -> bool {
    load.iter().zip(most).all(|(load, most)| load <= most)
}

impl Order {
    pub fn is_shipment(&self) -> bool {
        self.tasks.len() == 2
    }
}

impl Task {
    /// How long it takes a vehicle that comes `from` a place.
    #[inline]
    pub fn stay(&self, vehicle: &Vehicle, from: Option<usize>) -> Stay {
        let stay = self.stays.get(vehicle.kind).or(self.stays.first()).copied().unwrap_or_default();
        Stay { setup: if from == Some(self.place) { 0 } else { stay.setup }, ..stay }
    }
}

impl Stay {
    #[inline]
    pub fn length(self) -> Time {
        self.setup + self.service
    }
}

impl Problem {
    /// Adds an order of one task or two.
    pub fn add(&mut self, tasks: impl IntoIterator<Item = Task>, skills: Vec<u64>, priority: u32) {
        let (order, first) = (self.orders.len(), self.tasks.len());
        self.tasks.extend(tasks.into_iter().map(|task| Task { order, ..task }));
        self.orders.push(Order { tasks: first..self.tasks.len(), skills, priority });
    }

    /// Sets `loads` to what is on board at the start, and then after each of some tasks.
    pub(crate) fn write_loads(&self, tasks: &[usize], loads: &mut Vec<i64>) {
        self.write_first_load(tasks, loads);
        for (at, &task) in tasks.iter().enumerate() {
            let Task { delivery, pickup, .. } = &self.tasks[task];
            for unit in 0..self.units {
                loads.push(loads[at * self.units + unit] - delivery[unit] + pickup[unit]);
            }
        }
    }

    pub(crate) fn write_first_load(&self, tasks: &[usize], load: &mut Vec<i64>) {
        let jobs = tasks.iter().map(|&task| &self.tasks[task]);
        let jobs = jobs.filter(|task| !self.orders[task.order].is_shipment());
        load.clear();
        load.extend(
            (0..self.units).map(|unit| jobs.clone().map(|it| it.delivery[unit]).sum::<i64>()),
        );
    }
}
