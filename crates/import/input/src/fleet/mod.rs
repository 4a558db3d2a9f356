//! The orders and vehicles of a plan, however they were given.

mod clock;
mod columns;
mod day;
mod loads;
mod tables;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use route_graph::{Error, Waypoint};
use route_vrp::{Problem, SECOND, Time};

use crate::limits::{MAX_PLAN_TASKS, MAX_PLAN_VEHICLES};
use crate::place::Entry;
pub use columns::{Purpose, is_for_planning, is_name, purpose};
pub use loads::LOAD_SCALE;
pub use tables::{Day, has_windows, service_times};

/// A problem, with all that its user said about it.
#[derive(Default)]
pub struct Fleet {
    /// Its tables of travel are empty, but for those that the user gave.
    pub problem: Problem,
    /// Where each place is. With tables of the user's own, that need not be known.
    pub places: Vec<Option<Waypoint>>,
    /// One for each of the problem's tables of travel.
    pub modes: Vec<Mode>,
    /// One for each of the problem's tasks.
    pub tasks: Vec<Entry>,
    /// One for each of the problem's vehicles.
    pub crews: Vec<Crew>,
    /// The orders whose place could not be read or found.
    pub unplaced: Vec<Entry>,
    /// The tasks with which each vehicle starts the search.
    pub first: Vec<Vec<usize>>,
    /// What each unit of load is called, and how many of the problem's figures make one.
    pub units: Vec<String>,
    pub load_scale: f64,
    /// Without one, its times are on no clock.
    pub calendar: Option<Calendar>,
    /// A vehicle leaves late to save waiting, but not so that it has less than this to spare.
    pub margin: Time,
    pub notices: Vec<String>,
}

/// A way of travelling: the settings in which some vehicles differ from the plan's options.
#[derive(Clone, Debug)]
pub struct Mode {
    pub settings: Vec<(&'static str, String)>,
    /// Where the first of those vehicles stands in its input.
    pub origin: String,
}

/// A vehicle as it was given.
pub struct Crew {
    /// Its id, its own columns and its start.
    pub entry: Entry,
    pub end: Option<Entry>,
    pub origin: String,
}

/// The clock on which a problem's times lie.
#[derive(Clone)]
pub struct Calendar {
    /// The Unix seconds of its time 0.
    pub zero_s: i64,
    pub zone: TimeZone,
}

impl Calendar {
    pub fn instant(&self, time: Time) -> Timestamp {
        let second = self.zero_s + whole_seconds(time);
        Timestamp::from_second(second).unwrap_or(Timestamp::MAX)
    }
}

/// To the nearest.
pub fn whole_seconds(time: Time) -> i64 {
    (time + SECOND / 2).div_euclid(SECOND)
}

impl Fleet {
    /// The index of a way of travelling, which is added if it is new.
    pub(crate) fn mode(&mut self, settings: Vec<(&'static str, String)>, origin: &str) -> usize {
        self.modes.iter().position(|mode| mode.settings == settings).unwrap_or_else(|| {
            self.modes.push(Mode { settings, origin: origin.into() });
            self.problem.travel.push(Default::default());
            self.modes.len() - 1
        })
    }
}

/// Fails unless a file has a number of tasks or vehicles that a plan may have.
pub fn check_counts(tasks: (&str, usize), vehicles: (&str, usize)) -> Result<(), Error> {
    let limits = [(tasks, "stops", MAX_PLAN_TASKS), (vehicles, "vehicles", MAX_PLAN_VEHICLES)];
    limits.into_iter().try_for_each(|((file, count), things, most)| match count {
        0 => Err(Error::file(file, format_args!("there are no {things} to plan with"))),
        _ if count > most => {
            Err(Error::file(file, format_args!("a plan has at most {most} {things}, not {count}")))
        }
        _ => Ok(()),
    })
}
