//! The fixes and options of a request to match.

use jiff::Timestamp;
use route_graph::{Error, LatLon};

/// The most fixes of one trace: eleven days at one a second.
pub const MAX_FIXES: usize = 1_000_000;
/// The most noise that may be stated or estimated, in metres.
pub const MAX_NOISE_M: f64 = 200.0;
/// A time before 1990 counts from some other origin than 1970, so it has no date.
const EARLIEST_DATE_S: f64 = 631_152_000.0;
/// Nor has one after the year 2999.
const LATEST_DATE_S: f64 = 32_503_680_000.0;

/// Whether a fix's time is Unix seconds, and so has a date.
pub fn is_dated(time_s: f64) -> bool {
    (EARLIEST_DATE_S..LATEST_DATE_S).contains(&time_s)
}

/// The moment of a fix's time, if that has a date.
pub(crate) fn instant(time_s: f64) -> Option<Timestamp> {
    is_dated(time_s).then(|| Timestamp::from_second(time_s as i64).ok())?
}

/// A recorded position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// Where the receiver thought it was.
    pub place: LatLon,
    /// When, in seconds since 1970 or any other origin that the trace keeps to.
    pub time_s: Option<f64>,
    /// The standard deviation of this fix's error, in metres, if it differs from the trace's.
    pub noise_m: Option<f64>,
}

impl Fix {
    /// A fix with a time.
    pub fn at(place: LatLon, time_s: f64) -> Self {
        Self { time_s: Some(time_s), ..place.into() }
    }

    /// Whether it is at 0,0, which is what a receiver reports until it knows where it is.
    pub fn is_placeholder(&self) -> bool {
        self.place.lat() == 0.0 && self.place.lon() == 0.0
    }
}

impl From<LatLon> for Fix {
    fn from(place: LatLon) -> Self {
        Self { place, time_s: None, noise_m: None }
    }
}

/// How to match.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The standard deviation of the fixes' error, in metres. It is estimated if `None`.
    pub noise_m: Option<f64>,
    /// The line breaks where the trace moves on after this long without a fix. If `None`, that is
    /// ten minutes or five usual intervals, whichever is longer.
    pub max_gap_s: Option<f64>,
    /// A stay of this many seconds ends one trip and starts the next.
    pub split_stops_s: Option<f64>,
    /// Whether files of matches have each stretch's time, speed, limit and kind of road.
    pub details: bool,
}

impl MatchOptions {
    /// Fails if a value is out of range.
    pub fn check(&self) -> Result<(), Error> {
        if let Some(noise) = self.noise_m.filter(|&noise| !(noise > 0.0 && noise <= MAX_NOISE_M)) {
            return Err(Error::usage(format_args!(
                "the noise must be above 0 and at most {MAX_NOISE_M} m, not {noise}"
            )));
        }
        if let Some(stop) = self.split_stops_s.filter(|&stop| stop.is_nan() || stop <= 0.0) {
            return Err(Error::usage(format_args!(
                "a stop that splits a trace must last above 0 s, not {stop}"
            )));
        }
        match self.max_gap_s.filter(|&gap| gap.is_nan() || gap <= 0.0) {
            Some(gap) => Err(Error::usage(format_args!("the gap must be above 0 s, not {gap}"))),
            None => Ok(()),
        }
    }
}

pub(crate) fn check(fixes: &[Fix]) -> Result<(), Error> {
    if fixes.len() > MAX_FIXES {
        return Err(Error::usage(format_args!(
            "a trace may have {MAX_FIXES} fixes, and this has {}",
            fixes.len()
        )));
    }
    Ok(())
}
