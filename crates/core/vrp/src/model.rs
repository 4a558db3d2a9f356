//! A problem with what the search works out about it beforehand.

use std::ops::Deref;

use rayon::prelude::*;

use crate::problem::{Limits, Problem, Vehicle};
use crate::windows::{NEVER, Time};

/// A ruin looks this far round its first task.
const NEIGHBOURS: usize = 100;

pub(crate) struct Model<'a> {
    problem: &'a Problem,
    /// For each vehicle, the first that is just like it.
    pub classes: Vec<usize>,
    /// For each order and vehicle: whether it has the skills and the capacity.
    suits: Vec<bool>,
    /// For each task, the nearest others, nearest first.
    pub neighbours: Vec<Vec<u32>>,
    /// For each order, the figures by which a recreate may sort.
    pub keys: Vec<[f32; 5]>,
    /// Whether a load may rise on the way, or any order is a shipment, even of nothing.
    pub has_pickups: bool,
    /// Whether anything can be too late.
    pub has_deadlines: bool,
    pub has_priorities: bool,
    /// Whether the vehicles are not all alike.
    pub is_mixed: bool,
}

impl<'a> Model<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let Problem { tasks, orders, vehicles, .. } = problem;
        let class =
            |vehicle| vehicles.iter().position(|other| other == vehicle).unwrap_or_default();
        let suited = |order| vehicles.iter().map(move |it| problem.suits(it, order).is_ok());
        let closes = tasks.iter().map(|task| task.windows.close());
        Self {
            problem,
            classes: vehicles.iter().map(class).collect(),
            suits: (0..orders.len()).flat_map(suited).collect(),
            neighbours: (0..tasks.len())
                .into_par_iter()
                .map(|it| neighbours(problem, it))
                .collect(),
            keys: (0..orders.len()).map(|order| keys(problem, order)).collect(),
            has_pickups: tasks.len() > orders.len()
                || tasks.iter().any(|task| task.pickup.iter().any(|&load| load != 0)),
            has_deadlines: closes.chain(vehicles.iter().map(|it| it.shift[1])).any(|it| it < NEVER),
            is_mixed: vehicles.iter().any(|vehicle| *vehicle != vehicles[0]),
            has_priorities: orders.iter().any(|order| order.priority != orders[0].priority),
        }
    }

    /// Whether each vehicle suits an order.
    #[inline]
    pub fn suited(&self, order: usize) -> &[bool] {
        &self.suits[order * self.vehicles.len()..][..self.vehicles.len()]
    }

    /// What leaving an order out weighs. One more point of priority outweighs any number of orders.
    #[inline]
    pub fn worth(&self, order: usize) -> u64 {
        let order = &self.orders[order];
        order.tasks.len() as u64 * (1 + (u64::from(order.priority) << 20))
    }
}

impl Deref for Model<'_> {
    type Target = Problem;

    #[inline]
    fn deref(&self) -> &Problem {
        self.problem
    }
}

impl Problem {
    /// How far apart two tasks are, by the quickest way of travelling.
    pub(crate) fn apart(&self, from: usize, to: usize) -> u32 {
        let (from, to) = (self.tasks[from].place, self.tasks[to].place);
        let seconds = self.travel.iter().map(|travel| travel.durations[from * travel.side() + to]);
        seconds.min().unwrap_or_default()
    }
}

impl Vehicle {
    /// Whether it has rules that only a whole schedule can check.
    #[inline]
    pub(crate) fn needs_schedule(&self) -> bool {
        !self.breaks.is_empty() || Limits { tasks: usize::MAX, ..self.limits } != Limits::default()
    }
}

fn neighbours(problem: &Problem, task: usize) -> Vec<u32> {
    let others = (0..problem.tasks.len()).filter(|&other| other != task);
    let mut others = Vec::from_iter(others.map(|other| (problem.apart(task, other), other as u32)));
    if others.len() > NEIGHBOURS {
        others.select_nth_unstable(NEIGHBOURS);
        others.truncate(NEIGHBOURS);
    }
    others.sort_unstable();
    others.iter().map(|&(_, other)| other).collect()
}

/// The least comes first: the heaviest, the farthest, the nearest, the narrowest window, and the last.
fn keys(problem: &Problem, order: usize) -> [f32; 5] {
    let task = &problem.tasks[problem.orders[order].tasks.start];
    let share = |unit: usize| {
        let most = problem.vehicles.iter().map(|it| it.capacity[unit]).max().unwrap_or_default();
        task.delivery[unit].max(task.pickup[unit]) as f32 / most.max(1) as f32
    };
    let from_depot = |vehicle: &Vehicle| {
        let travel = &problem.travel[vehicle.travel];
        travel.durations[travel.index(vehicle.start.or(vehicle.end)) * travel.side() + task.place]
    };
    let seconds = problem.vehicles.iter().map(from_depot).min().unwrap_or_default() as f32;
    let (open, close): (Time, Time) = (task.windows.open(), task.windows.close());
    [
        -(0..problem.units).map(share).sum::<f32>(),
        -seconds,
        seconds,
        (close - open) as f32,
        -close as f32,
    ]
}
