//! Why an order is left out.

use crate::problem::{Limits, Problem, Vehicle};
use crate::schedule::Scratch;
use crate::travel::NO_ROUTE;

/// What keeps a vehicle from an order. Each is tried only if those before it are not in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    Skill,
    Load,
    /// No route leads there and on, at any hour.
    Route,
    /// The order's windows, or the shift with its breaks.
    Window,
    /// The most tasks, travel time or distance.
    Limit,
    /// It could do the order alone, but not with its others.
    Room,
}

impl Problem {
    /// What is in the way of the vehicle that comes nearest to serving an order.
    pub fn obstacle(&self, order: usize) -> Obstacle {
        let (mut nearest, mut scratch) = (Obstacle::Skill, Scratch::default());
        for alike in self.vehicles.chunk_by(|a, b| a == b) {
            nearest = nearest.max(self.obstacle_for(&alike[0], order, &mut scratch));
            if nearest == Obstacle::Room {
                break;
            }
        }
        nearest
    }

    /// Whether a vehicle has the skills for an order, and the capacity if it has no other.
    pub(crate) fn suits(&self, vehicle: &Vehicle, order: usize) -> Result<(), Obstacle> {
        let order = &self.orders[order];
        let first = &self.tasks[order.tasks.start];
        match (
            vehicle.has_skills_for(order),
            vehicle.holds(&first.delivery) && vehicle.holds(&first.pickup),
        ) {
            (false, _) => Err(Obstacle::Skill),
            (_, false) => Err(Obstacle::Load),
            _ => Ok(()),
        }
    }

    fn obstacle_for(&self, vehicle: &Vehicle, order: usize, scratch: &mut Scratch) -> Obstacle {
        if let Err(obstacle) = self.suits(vehicle, order) {
            return obstacle;
        }
        let tasks = Vec::from_iter(self.orders[order].tasks.clone());
        if self.has_schedule(vehicle, &tasks, scratch) {
            return Obstacle::Room;
        }
        let travel = &self.travel[vehicle.travel];
        let places = tasks.iter().map(|&task| Some(self.tasks[task].place));
        let stops = [vehicle.start].into_iter().chain(places).chain([vehicle.end]);
        let stops = Vec::from_iter(stops.map(|place| travel.index(place)));
        let is_cut = |leg: &[usize]| {
            let mut tables = travel.durations.chunks(travel.side().pow(2));
            tables.all(|table| table[leg[0] * travel.side() + leg[1]] == NO_ROUTE)
        };
        let unlimited = Vehicle { limits: Limits::default(), ..vehicle.clone() };
        match (stops.windows(2).any(is_cut), self.has_schedule(&unlimited, &tasks, scratch)) {
            (true, _) => Obstacle::Route,
            (_, false) => Obstacle::Window,
            _ => Obstacle::Limit,
        }
    }
}
