//! The fixes and options of a request to match.

use route_graph::{Error, LatLon};

/// The most fixes of one trace: eleven days at one a second.
pub const MAX_FIXES: usize = 1_000_000;
/// The most noise that may be stated or estimated, in metres.
pub const MAX_NOISE_M: f64 = 200.0;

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
}

impl MatchOptions {
    /// Fails if a value is out of range.
    pub fn check(&self) -> Result<(), Error> {
        if let Some(noise) = self.noise_m.filter(|&noise| !(noise > 0.0 && noise <= MAX_NOISE_M)) {
            return Err(Error::usage(format_args!(
                "the noise must be above 0 and at most {MAX_NOISE_M} m, not {noise}"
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
