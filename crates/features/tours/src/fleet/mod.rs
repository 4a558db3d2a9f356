//! A fleet's plan on the roads.
//!
//! The search goes by a table for each hour. Its tours are then driven: each leg is the single route
//! at its own time. A table may differ from that where a leg crosses a change of traffic or of rules.
//! If a tour then breaks a rule, the table takes in the real legs and the search mends the plan.

mod drive;
mod tables;

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use route_engine::Engine;
use route_engine::anchor::Failure;
use route_engine::snapping::Role;
use route_graph::{Error, Progress};
use route_input::fleet::Fleet;
use route_vrp::{Budget, Effort, Obstacle, Problem};

use drive::Driver;
pub use drive::Run;

/// After this many mendings, a tour that still breaks a rule gives up orders until it does not.
const MOST_MENDINGS: usize = 12;
/// The first few get this share of the usual work. The others only put orders back.
const SEARCHED_MENDINGS: usize = 2;
const MENDING_WORK: f64 = 0.03;
/// What is kept back from a limit of time, for driving each leg and writing it.
const TIME_PER_LEG: Duration = Duration::from_micros(400);

/// What a fleet does.
pub struct Dispatch {
    /// Of the vehicles that go out.
    pub runs: Vec<Run>,
    /// The problem's orders that no run serves.
    pub left_out: Vec<(usize, Reason)>,
}

/// Why an order is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// No vehicle has a usable road near it.
    NoRoad,
    /// What is in the way of the vehicle that comes nearest to serving it.
    Obstacle(Obstacle),
}

/// What a plan has to have, and may use.
#[derive(Clone, Copy)]
pub struct Needs {
    /// Whether even a leg that a table of the user's own has timed gets its route.
    pub lines: bool,
    /// In all its tables together.
    pub most_cells: usize,
}

/// The engine of each of a fleet's modes, if there is a map.
pub type Engines<'a> = &'a [Arc<Engine>];

/// The first vehicle that has no road at its start or its end.
pub fn stranded(fleet: &Fleet, engines: Engines<'_>) -> Option<(usize, Failure)> {
    fleet.problem.vehicles.iter().enumerate().find_map(|(at, vehicle)| {
        let engine = engines.get(vehicle.travel)?.at_best();
        let ends = [(vehicle.start, Role::Start), (vehicle.end, Role::Goal)];
        ends.into_iter().enumerate().find_map(|(index, (place, role))| {
            let waypoint =
                fleet.places[place?].filter(|&waypoint| engine.snap(waypoint).is_none())?;
            Some((at, Failure::NoRoadNearby { index, waypoint: waypoint.into(), role }))
        })
    })
}

/// Fills in the fleet's tables, and plans.
pub fn plan(
    fleet: &mut Fleet,
    engines: Engines<'_>,
    needs: Needs,
    effort: &Effort<'_>,
    progress: Progress<'_>,
) -> Result<Dispatch, Error> {
    let is_given = Vec::from_iter(fleet.problem.travel.iter().map(|it| !it.durations.is_empty()));
    tables::fill(fleet, engines, needs, progress)?;
    check_first_tours(fleet)?;
    let budget = match effort.budget {
        Budget::Until(end) if !engines.is_empty() => {
            let kept_back = TIME_PER_LEG * fleet.tasks.len() as u32;
            Budget::Until(end.checked_sub(kept_back).unwrap_or(end))
        }
        budget => budget,
    };
    let mut tours = route_vrp::solve(&fleet.problem, &fleet.first, &Effort { budget, ..*effort });
    progress("Timing each leg", 0, 1);
    let driver = |vehicle: usize| {
        let mode = fleet.problem.vehicles[vehicle].travel;
        Driver::new(
            vehicle,
            engines.get(mode).filter(|_| needs.lines || !is_given[mode]),
            is_given[mode],
        )
    };
    let mut drivers = Vec::from_iter((0..tours.len()).map(driver));
    for mending in 0.. {
        let drive =
            |(driver, tour): (&mut Driver<'_>, &Vec<usize>)| driver.drive(fleet, tour).err();
        let faults: Vec<_> = drivers.par_iter_mut().zip(&tours).map(drive).collect();
        if faults.iter().all(Option::is_none) {
            break;
        }
        let problem = &mut fleet.problem;
        for (vehicle, done) in
            faults.into_iter().enumerate().filter_map(|(at, done)| Some((at, done?)))
        {
            drivers[vehicle].correct(problem);
            if mending >= MOST_MENDINGS {
                give_up(problem, &mut tours[vehicle], done);
            }
        }
        if mending < MOST_MENDINGS {
            tours.iter_mut().enumerate().for_each(|(vehicle, tour)| trim(problem, vehicle, tour));
            let budget = Budget::Work(if mending < SEARCHED_MENDINGS { MENDING_WORK } else { 0.0 });
            let effort = Effort { budget, is_warm: true, progress: &|_| {}, ..*effort };
            tours = route_vrp::solve(problem, &tours, &effort);
        }
    }
    let mut is_served = vec![false; fleet.problem.orders.len()];
    tours.iter().flatten().for_each(|&task| is_served[fleet.problem.tasks[task].order] = true);
    let left_out = (0..is_served.len()).into_par_iter().filter(|&order| !is_served[order]);
    let left_out = left_out.map(|order| (order, reason(fleet, engines, order))).collect();
    Ok(Dispatch { runs: drivers.into_iter().filter_map(Driver::into_run).collect(), left_out })
}

fn check_first_tours(fleet: &Fleet) -> Result<(), Error> {
    let problem = &fleet.problem;
    for (at, tasks) in fleet.first.iter().enumerate().filter(|(_, tasks)| !tasks.is_empty()) {
        let vehicle = &problem.vehicles[at];
        let unskilled = tasks
            .iter()
            .position(|&task| !vehicle.has_skills_for(&problem.orders[problem.tasks[task].order]));
        let cause = match (unskilled, problem.schedule_by_table(at, tasks, vehicle.shift[0])) {
            (Some(done), _) => {
                format!("it lacks a skill for task {}", fleet.tasks[tasks[done]].id())
            }
            (_, Err(done)) => {
                let next = tasks
                    .get(done)
                    .map_or("its end".into(), |&task| format!("task {}", fleet.tasks[task].id()));
                format!("they break a window, a capacity or a limit by {next}")
            }
            _ => continue,
        };
        return Err(Error::usage(format_args!("{}: steps: {cause}", fleet.crews[at].origin)));
    }
    Ok(())
}

/// Takes orders out of a tour until the tables allow it.
fn trim(problem: &Problem, vehicle: usize, tour: &mut Vec<usize>) {
    let start = problem.vehicles[vehicle].shift[0];
    while let Some(done) =
        problem.schedule_by_table(vehicle, tour, start).err().filter(|_| !tour.is_empty())
    {
        give_up(problem, tour, done);
    }
}

/// Takes out the order at which a tour fails, after it has `done` some tasks.
fn give_up(problem: &Problem, tour: &mut Vec<usize>, done: usize) {
    let order = problem.tasks[tour[done.min(tour.len() - 1)]].order;
    tour.retain(|&task| problem.tasks[task].order != order);
}

fn reason(fleet: &Fleet, engines: Engines<'_>, order: usize) -> Reason {
    let has_no_road = |task: usize| {
        let waypoint = fleet.places[fleet.problem.tasks[task].place];
        waypoint.is_some_and(|waypoint| {
            engines.iter().all(|engine| engine.at_best().snap(waypoint).is_none())
        })
    };
    match fleet.problem.obstacle(order) {
        Obstacle::Route
            if !engines.is_empty()
                && fleet.problem.orders[order].tasks.clone().any(has_no_road) =>
        {
            Reason::NoRoad
        }
        obstacle => Reason::Obstacle(obstacle),
    }
}
