//! One route for each of many trips, a chunk at a time.

use std::sync::Arc;

use jiff::tz::TimeZone;
use rayon::prelude::*;

use route_engine::matrix::Footing;
use route_engine::request::Schedule;
use route_engine::weight::ENTRY;
use route_engine::{Engine, Route, Totals, trip};
use route_graph::{Error, ErrorKind, Waypoint};
use route_input::location::Locate;
use route_input::time::Time;
use route_input::trips::Journey;

use crate::details::Details;
use crate::first_routes::FirstRoutes;
use crate::notice::{Notice, NoticeKind};
use crate::reasons;
use crate::tally::Tally;

/// A core takes this many trips at a time.
const TRIPS_PER_TASK: usize = 8;
/// A chunk has this many tasks for each core, or fewer if each trip's route is kept.
const TASKS_PER_CORE: [usize; 2] = [1024, 16];

/// The figures of a route, or why there is none.
pub type Outcome = Result<Totals, ErrorKind>;

/// What became of a trip.
pub struct Answer {
    pub outcome: Outcome,
    /// Only if routes were asked for.
    pub route: Option<Route>,
    moved: [bool; 2],
    /// Whether it enters a road that is not for through traffic.
    is_restricted: bool,
}

impl Answer {
    fn none(kind: ErrorKind) -> Self {
        Self { outcome: Err(kind), route: None, moved: [false; 2], is_restricted: false }
    }

    pub(crate) fn find(
        engine: &Arc<Engine>,
        [from, to]: [Waypoint; 2],
        schedule: Option<Schedule>,
        wants_route: bool,
    ) -> Self {
        if !wants_route {
            let mut moved = [false; 2];
            let weight = engine.measure([from, to], schedule, &mut moved);
            let is_restricted = weight.is_ok_and(|weight| weight.key >= ENTRY);
            return Self {
                outcome: weight.map(|weight| engine.totals(weight)),
                route: None,
                moved,
                is_restricted,
            };
        }
        match trip::route_at(engine, &[from, to], schedule) {
            Ok(route) => Self {
                outcome: Ok(route.totals()),
                moved: route.moved(),
                is_restricted: route.legs[0].weight().key >= ENTRY,
                route: Some(route),
            },
            Err(failure) => Self::none(failure.kind()),
        }
    }

    /// What the single route would say, but for why a place is cut off, which takes a search.
    pub fn notices(&self) -> Vec<Notice> {
        let Some(route) = &self.route else { return Vec::new() };
        let places =
            route.anchors.iter().flat_map(|anchor| reasons::of_place(&route.engine, anchor));
        places.map(Notice::from).chain(reasons::of_roads(route)).collect()
    }

    pub fn details(&self) -> Option<Details> {
        self.route.as_ref().map(Details::of)
    }

    /// When its route leaves, in RFC 3339 with the offset of its start.
    pub fn departure(&self) -> Option<String> {
        let [depart, _] = self.route.as_ref()?.times()?;
        Some(depart.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
    }
}

fn origin(trip: &Journey, number: usize) -> String {
    match &trip.row {
        Some(row) => format!("line {}", row.line),
        None => format!("index {number}"),
    }
}

fn own_time(trip: &Journey) -> Option<Time> {
    trip.depart.or(trip.arrive).filter(|&time| time != Time::ANY)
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
    first_routes: FirstRoutes,
    /// How many trips are done.
    pub done: usize,
    prepared_for: usize,
}

impl<'a> Batch<'a> {
    pub fn new(engine: &'a Arc<Engine>, locate: Locate<'a>, wants_routes: bool) -> Self {
        Self {
            engine,
            locate,
            wants_routes,
            tally: Tally::default(),
            first_routes: FirstRoutes::new(),
            done: 0,
            prepared_for: 0,
        }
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
            self.engine.prepare(trips);
        }
    }

    /// Routes a chunk on all cores. Each core gives some trips in turn to `add`, with their numbers
    /// from 0, to make a part of the result. The parts are in the trips' order.
    pub fn run<T: Default + Send>(
        &mut self,
        trips: &mut [Journey],
        add: impl Fn(&mut T, usize, &Journey, Answer) + Sync,
    ) -> Result<Vec<T>, Error> {
        if trips.iter().any(|trip| own_time(trip).is_some()) {
            self.engine.map.require_tags_for("a time to depart or arrive")?;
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
        let mut work = Vec::from_iter(trips.iter_mut().zip(&mut answers).zip(self.done..));
        work.sort_by_cached_key(|((trip, _), _)| own_time(trip).map(second_of_day));
        work.into_par_iter().with_max_len(TRIPS_PER_TASK).for_each(|((trip, answer), number)| {
            self.engine.checkpoint();
            trip.ends.iter_mut().for_each(|end| end.locate(self.locate));
            *answer = match trip.ends.each_ref().map(|end| end.waypoint()) {
                [Ok(from), Ok(to)] => self.answer(trip, [from, to], number),
                [Err(kind), _] | [_, Err(kind)] => Answer::none(kind),
            };
        });
        answers
    }

    fn answer(&self, trip: &Journey, ends: [Waypoint; 2], number: usize) -> Answer {
        let (firsts, schedule) = (&self.first_routes, Schedule::of(trip.depart, trip.arrive));
        let find = |route| Answer::find(self.engine, ends, schedule, route);
        let minds_times =
            self.engine.has_timed_states() && firsts.wants(NoticeKind::SometimesClosed, number);
        let mut answer = find(self.wants_routes || minds_times);
        if minds_times || answer.is_restricted && firsts.wants(NoticeKind::NoOtherWay, number) {
            answer.route =
                answer.route.or_else(|| answer.outcome.ok().and_then(|_| find(true).route));
            let which = || format!("at {}", origin(trip, number));
            answer.route.iter().for_each(|route| firsts.add(number, route, which));
        }
        Answer { route: answer.route.filter(|_| self.wants_routes), ..answer }
    }

    fn count(&self, trip: &Journey, answer: &Answer, number: usize, tally: &mut Tally) {
        let engine = self.engine;
        for (end, is_moved) in trip.ends.iter().zip(answer.moved) {
            let has_road = answer.outcome.is_ok()
                || end.waypoint().is_ok_and(|waypoint| engine.snap(waypoint).is_some());
            let footing = has_road.then_some(if is_moved { Footing::Moved } else { Footing::Firm });
            tally.add(engine, end, footing, || origin(trip, number));
        }
    }

    /// What the user should know about the what-if, and the places and routes of the table
    /// that is called `file`.
    pub fn notices(self, file: &str) -> Vec<Notice> {
        let mut notices = reasons::of_what_if(self.engine);
        notices.extend(self.tally.notices(self.engine, file));
        notices.extend(self.first_routes.notices());
        notices
    }
}
