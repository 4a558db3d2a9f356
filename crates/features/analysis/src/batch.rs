//! One route for each of many trips, a chunk at a time.

use std::sync::Arc;

use jiff::tz::TimeZone;
use rayon::prelude::*;
use route_engine::anchor::Failure;
use route_engine::matrix::Footing;
use route_engine::{Engine, Route, Totals, trip};
use route_graph::{Error, ErrorKind, Point, Waypoint};
use route_input::location::Locate;
use route_input::time::Time;
use route_input::trips::Journey;

use crate::details::{self, Details};
use crate::notice::Notice;
use crate::tally::Tally;

/// A core takes this many trips at a time.
const TRIPS_PER_TASK: usize = 8;
/// A chunk has this many tasks for each core, or fewer if each trip's route is kept.
const TASKS_PER_CORE: [usize; 2] = [1024, 16];
/// A search of the whole map takes as long as this many routes by A*, with a straight-line bound
/// and with a hierarchy's.
const ROUTES_PER_SEARCH: [usize; 2] = [2, 20];

/// The figures of a route, or why there is none.
pub type Outcome = Result<Totals, ErrorKind>;

/// What became of a trip.
pub struct Answer {
    pub outcome: Outcome,
    /// Only if routes were asked for.
    pub route: Option<Route>,
    moved: [bool; 2],
}

impl Answer {
    fn none(kind: ErrorKind) -> Self {
        Self { outcome: Err(kind), route: None, moved: [false; 2] }
    }

    pub(crate) fn find(
        engine: &Arc<Engine>,
        [from, to]: [Waypoint; 2],
        depart: Option<Time>,
        wants_route: bool,
    ) -> Self {
        let engine = &engine.starting(Point::of(from.place), depart);
        if !wants_route {
            let mut moved = [false; 2];
            let outcome = engine.measure(from, to, &mut moved).map(|weight| engine.totals(weight));
            return Self { outcome, route: None, moved };
        }
        match trip::route_at(engine, &[from, to], depart) {
            Ok(route) => Self {
                outcome: Ok(route.totals()),
                moved: details::moved(&route),
                route: Some(route),
            },
            Err(Failure::NoRoadNearby { .. }) => Self::none(ErrorKind::NoRoadNearby),
            Err(Failure::TooLong { .. }) => Self::none(ErrorKind::TooLong),
            Err(_) => Self::none(ErrorKind::NoRoute),
        }
    }

    pub fn details(&self) -> Option<Details> {
        self.route.as_ref().map(Details::of)
    }
}

/// On local clocks, or for an instant in UTC.
fn second_of_day(time: Time) -> i64 {
    time.instant(|| TimeZone::UTC).as_second().rem_euclid(24 * 3600)
}

/// Routes chunks of trips, and prepares the map as they mount up.
pub struct Batch<'a> {
    engine: &'a Arc<Engine>,
    locate: Locate<'a>,
    wants_routes: bool,
    tally: Tally,
    /// How many trips are done.
    pub done: usize,
    prepared_for: usize,
}

impl<'a> Batch<'a> {
    pub fn new(engine: &'a Arc<Engine>, locate: Locate<'a>, wants_routes: bool) -> Self {
        Self { engine, locate, wants_routes, tally: Tally::default(), done: 0, prepared_for: 0 }
    }

    /// How many trips keep every core busy, in little memory.
    pub fn chunk_size(&self) -> usize {
        let cores = self.engine.in_pool(rayon::current_num_threads);
        TASKS_PER_CORE[usize::from(self.wants_routes)] * TRIPS_PER_TASK * cores
    }

    /// Gets ready for this many trips in all.
    pub fn expect(&mut self, trips: usize) {
        if trips > 2 * self.prepared_for {
            self.prepared_for = trips;
            let has_bound = self.engine.bounding_hierarchy().is_some();
            self.engine.prepare(trips / ROUTES_PER_SEARCH[usize::from(has_bound)]);
        }
    }

    /// Routes a chunk on all cores. Each core gives some trips in turn to `add`, with their numbers
    /// from 0, to make a part of the result. The parts are in the trips' order.
    pub fn run<T: Default + Send>(
        &mut self,
        trips: &mut [Journey],
        add: impl Fn(&mut T, usize, &Journey, Answer) + Sync,
    ) -> Result<Vec<T>, Error> {
        if trips.iter().any(|trip| trip.depart.is_none() && trip.ends[0].waypoint().is_ok()) {
            self.engine.check_departure()?;
        }
        if trips.iter().any(|trip| trip.depart.is_some()) {
            self.engine.map.require_tags_for("a departure time")?;
        }
        self.expect(self.done + trips.len());
        let answers = self.engine.in_pool(|| self.answers(trips));
        let task = |(task, (trips, answers)): (usize, (&[Journey], Vec<Answer>))| {
            let (mut part, mut tally) = (T::default(), Tally::default());
            let numbers = self.done + task * TRIPS_PER_TASK..;
            for ((trip, answer), number) in trips.iter().zip(answers).zip(numbers) {
                self.count(trip, &answer, number, &mut tally);
                add(&mut part, number, trip, answer);
            }
            (part, tally)
        };
        let answers = answers.into_par_iter().chunks(TRIPS_PER_TASK);
        let tasks = trips.par_chunks(TRIPS_PER_TASK).zip(answers).enumerate().map(task);
        let (parts, tallies): (Vec<_>, Vec<_>) = self.engine.in_pool(|| tasks.unzip());
        tallies.into_iter().for_each(|tally| self.tally.merge(tally));
        self.done += trips.len();
        Ok(parts)
    }

    /// Trips at like hours are routed together, so that their level's hierarchy stays in the cache.
    fn answers(&self, trips: &mut [Journey]) -> Vec<Answer> {
        let mut answers = Vec::from_iter(trips.iter().map(|_| Answer::none(ErrorKind::NoRoute)));
        let mut work = Vec::from_iter(trips.iter_mut().zip(&mut answers));
        work.sort_by_cached_key(|(trip, _)| trip.depart.map(second_of_day));
        work.into_par_iter().with_max_len(TRIPS_PER_TASK).for_each(|(trip, answer)| {
            self.engine.checkpoint();
            trip.ends.iter_mut().for_each(|end| end.locate(self.locate));
            *answer = match trip.ends.each_ref().map(|end| end.waypoint()) {
                [Ok(from), Ok(to)] => {
                    Answer::find(self.engine, [from, to], trip.depart, self.wants_routes)
                }
                [Err(kind), _] | [_, Err(kind)] => Answer::none(kind),
            };
        });
        answers
    }

    fn count(&self, trip: &Journey, answer: &Answer, number: usize, tally: &mut Tally) {
        let engine = self.engine;
        for (end, is_moved) in trip.ends.iter().zip(answer.moved) {
            let has_road = answer.outcome.is_ok()
                || end.waypoint().is_ok_and(|waypoint| engine.snap(waypoint).is_some());
            let footing = has_road.then_some(if is_moved { Footing::Moved } else { Footing::Firm });
            tally.add(engine, end, footing, || match &trip.row {
                Some(row) => format!("line {}", row.line),
                None => format!("index {number}"),
            });
        }
    }

    /// What the user should know about the places of the table that is called `file`.
    pub fn notices(self, file: &str) -> Vec<Notice> {
        self.tally.notices(self.engine, file)
    }
}
