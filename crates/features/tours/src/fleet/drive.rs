//! One vehicle's tour on the roads, with each leg the single route at its own time.

use std::sync::Arc;

use route_engine::{Engine, Route, trip};
use route_input::fleet::Fleet;
use route_vrp::{Leg, Problem, SECOND, Step, StepKind, Time};
use rustc_hash::FxHashMap;

/// If the latest start by the tables is too late on the roads, these earlier ones are tried.
const HEAD_STARTS: [Time; 3] = [0, 60 * SECOND, 600 * SECOND];

/// A vehicle's day.
pub struct Run {
    /// Its index in the problem.
    pub vehicle: usize,
    /// From its start to its end.
    pub steps: Vec<Step>,
    /// For each step, the route that ends there, if there is a map and the vehicle has moved.
    pub routes: Vec<Option<Route>>,
}

/// A leg's places, and its departure if that matters.
type Key = ([usize; 2], Option<Time>);

pub(super) struct Driver<'a> {
    vehicle: usize,
    engine: Option<&'a Arc<Engine>>,
    /// Whether times come from a table of the user's own, so that a route only gives a line.
    is_given: bool,
    tour: Vec<usize>,
    run: Option<Run>,
    /// Every leg that was tried for this tour.
    legs: FxHashMap<Key, Option<(Leg, Route)>>,
}

impl<'a> Driver<'a> {
    pub fn new(vehicle: usize, engine: Option<&'a Arc<Engine>>, is_given: bool) -> Self {
        Self { vehicle, engine, is_given, tour: Vec::new(), run: None, legs: FxHashMap::default() }
    }

    /// Fails with the number of tasks that it can do before it breaks a rule.
    pub fn drive(&mut self, fleet: &Fleet, tour: &[usize]) -> Result<(), usize> {
        if tour == self.tour && self.run.is_some() {
            return Ok(());
        }
        (self.tour, self.run) = (tour.into(), None);
        self.legs.clear();
        if tour.is_empty() {
            return Ok(());
        }
        let (problem, vehicle) = (&fleet.problem, self.vehicle);
        let (first, latest) =
            (problem.vehicles[vehicle].shift[0], problem.latest_start(vehicle, tour, fleet.margin));
        let mut steps = Err(0);
        for start in
            HEAD_STARTS.map(|sooner| (latest - sooner).max(first)).into_iter().chain([first])
        {
            steps = steps.or_else(|_| match self.is_given {
                true => problem.schedule_by_table(vehicle, tour, start),
                false => problem
                    .schedule(vehicle, tour, start, |ends, depart| self.leg(fleet, ends, depart)),
            });
        }
        let steps = steps?;
        self.run = Some(Run { vehicle, routes: self.routes(fleet, &steps), steps });
        self.legs = FxHashMap::default();
        Ok(())
    }

    pub fn into_run(self) -> Option<Run> {
        self.run
    }

    /// Tells the tables what the legs of a tour that failed really took.
    pub fn correct(&self, problem: &mut Problem) {
        let vehicle = &problem.vehicles[self.vehicle];
        let mut legs = Vec::from_iter(&self.legs);
        legs.sort_unstable_by_key(|(key, _)| *key);
        for (&(ends, depart), found) in legs {
            let real = found.as_ref().map(|found| found.0);
            problem.travel[vehicle.travel].correct(vehicle, ends, depart.unwrap_or(0), real);
        }
    }

    fn key(&self, fleet: &Fleet, ends: [Option<usize>; 2], depart: Time) -> Option<Key> {
        let problem = &fleet.problem;
        let is_timed = problem.travel[problem.vehicles[self.vehicle].travel].is_timed();
        Some(([ends[0]?, ends[1]?], is_timed.then_some(depart))).filter(|_| ends[0] != ends[1])
    }

    fn leg(&mut self, fleet: &Fleet, ends: [Option<usize>; 2], depart: Time) -> Option<Leg> {
        let Some(key @ (ends, depart)) = self.key(fleet, ends, depart) else {
            return Some(Leg::default());
        };
        let (engine, vehicle) = (self.engine?, &fleet.problem.vehicles[self.vehicle]);
        let find = || {
            let instant =
                depart.zip(fleet.calendar.as_ref()).map(|(time, calendar)| calendar.instant(time));
            let schedule = instant.and_then(|at| engine.leaving_at(at));
            let route =
                trip::route_at(engine, &[fleet.places[ends[0]]?, fleet.places[ends[1]]?], schedule)
                    .ok()?;
            let (totals, travel) = (route.totals(), &fleet.problem.travel[vehicle.travel]);
            let own_cost = travel.costs.get(ends[0] * travel.side() + ends[1]).copied();
            let time = totals.duration_s.round() as Time * vehicle.pace;
            Some((Leg::priced(vehicle, time, totals.distance_m.round() as i64, own_cost), route))
        };
        self.legs.entry(key).or_insert_with(find).as_ref().map(|found| found.0)
    }

    /// Each route goes with the step at which the vehicle gets to its end.
    fn routes(&mut self, fleet: &Fleet, steps: &[Step]) -> Vec<Option<Route>> {
        let (mut from, mut depart) = (steps[0].place, steps[0].departure());
        let route = |step: &Step| {
            let is_on_the_way = step.place.is_none() && matches!(step.kind, StepKind::Break(_));
            let ends = [from, step.place];
            let route = self.key(fleet, ends, depart).and_then(|key| {
                self.leg(fleet, ends, depart)?;
                Some(self.legs.remove(&key)??.1)
            });
            if !is_on_the_way {
                (from, depart) = (step.place, step.departure());
            }
            route
        };
        steps.iter().map(route).collect()
    }
}
