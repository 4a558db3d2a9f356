//! What is amiss with a trace as a whole, though it may have matched.

use crate::order::{Sample, runs_back};
use crate::trace::{Fix, MatchOptions};

/// A fix is another vehicle's if it lies this far from its neighbours, and takes more metres a second to get to.
const ELSEWHERE_M: f64 = 200.0;
const FASTEST: f64 = 100.0;
/// A trace is mixed if one in so many of its fixes is that, and it has at least this many.
const ONE_IN: usize = 4;

/// Why a match may not say what its user takes it to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Doubt {
    /// It is often in two places at once, as when two vehicles have one id.
    Mixed,
    /// The options ask for stays or speeds, and it has no times.
    NoTimes,
    /// Its clock goes back, so stays and speeds may be missing.
    ClockRunsBack,
    /// Some of its times cannot be right, so those fixes are used without them.
    WildTimes,
}

impl Doubt {
    /// The gravest, if there is any.
    pub(crate) fn of(fixes: &[Fix], samples: &[Sample], options: &MatchOptions) -> Option<Self> {
        // With times to the minute one vehicle leaps too, but never back to where it has just been.
        let is_elsewhere = |[before, own, after]: &[Sample; 3]| {
            let leap_m = own.step_m.min(after.step_m);
            let is_at_once = |a: &Sample, b: &Sample| {
                a.time_s.zip(b.time_s).is_some_and(|(a, b)| (b - a).abs() * FASTEST < leap_m)
            };
            leap_m > ELSEWHERE_M
                && (is_at_once(before, own) || is_at_once(own, after))
                && before.point.distance_m(after.point) < leap_m
        };
        let triples = samples.windows(3).filter_map(|triple| triple.try_into().ok());
        let elsewhere = triples.filter(|triple| is_elsewhere(triple)).count();
        let needs_times = options.details || options.split_stops_s.is_some();
        let has_lost_time = |it: &Sample| it.time_s.is_none() && fixes[it.fix].time_s.is_some();
        let doubts = [
            (Self::Mixed, elsewhere >= ONE_IN.max(samples.len() / ONE_IN)),
            (Self::NoTimes, needs_times && samples.iter().all(|it| it.time_s.is_none())),
            (Self::ClockRunsBack, runs_back(samples)),
            (Self::WildTimes, samples.iter().any(has_lost_time)),
        ];
        doubts.into_iter().find_map(|(doubt, holds)| holds.then_some(doubt))
    }

    /// What it is, and what follows from it or may be done.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Mixed => [
                "fixes in two places at once",
                "if they are of several vehicles, name the column that tells them apart with the option `id_column`",
            ],
            Self::NoTimes => [
                "no times",
                "it has no stays or speeds; a column of times is found if it is named time",
            ],
            Self::ClockRunsBack => {
                ["a clock that goes back", "its stays and speeds may be missing"]
            }
            Self::WildTimes => ["times that cannot be right", "those fixes are used without them"],
        }
    }
}
