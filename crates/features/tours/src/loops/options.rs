//! What is asked of a loop, and how one can fall short of it.

use std::fmt;

use route_engine::{Totals, Weight};
use route_graph::Error;

use crate::MAX_ALTERNATIVES;

const COMPASS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
const INITIALS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/// How long a loop is to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LoopLength {
    /// From 0.2 to 300.
    Kilometres(f64),
    /// From 2 to 720.
    Minutes(f64),
}

impl LoopLength {
    /// The length, or the time, of a weight as a share of this.
    #[inline]
    pub(super) fn share(self, weight: Weight) -> f32 {
        match self {
            Self::Kilometres(km) => weight.sums[0] as f32 / (km * 1e5) as f32,
            Self::Minutes(minutes) => weight.sums[1] as f32 / (minutes * 6e4) as f32,
        }
    }

    /// The same of a route's figures.
    pub(super) fn of(self, totals: Totals) -> Self {
        match self {
            Self::Kilometres(_) => Self::Kilometres(totals.distance_m / 1000.0),
            Self::Minutes(_) => Self::Minutes(totals.duration_s / 60.0),
        }
    }

    pub(super) fn figure(self) -> f64 {
        let (Self::Kilometres(figure) | Self::Minutes(figure)) = self;
        figure
    }
}

impl fmt::Display for LoopLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kilometres(km) if *km < 5.0 => write!(f, "{} km", (km * 100.0).round() / 100.0),
            Self::Kilometres(km) => write!(f, "{} km", (km * 10.0).round() / 10.0),
            Self::Minutes(minutes) => write!(f, "{} min", (minutes * 10.0).round() / 10.0),
        }
    }
}

/// Which loops are wanted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoopOptions {
    /// How long each is to be.
    pub length: LoopLength,
    /// The direction in which they are to lie from the start, in degrees clockwise from north.
    pub heading: Option<f64>,
    /// Another seed gives other loops. The same one always gives the same.
    pub seed: u64,
    /// How many loops are wanted besides the best, up to 5.
    pub alternatives: usize,
}

impl LoopOptions {
    /// For one loop, in whichever direction is best.
    pub fn new(length: LoopLength) -> Self {
        Self { length, heading: None, seed: 0, alternatives: 0 }
    }

    /// Reads a heading: degrees, or a point of the compass such as `NE` or `south-west`.
    pub fn parse_heading(text: &str) -> Result<f64, Error> {
        let word = text.trim().trim_end_matches('°').to_lowercase();
        let point = word.replace(['-', ' '], "");
        let named = COMPASS.iter().chain(&INITIALS).position(|name| *name == point);
        named.map(|index| (index % 8 * 45) as f64).or_else(|| word.parse().ok()).ok_or_else(|| {
            Error::usage("expected degrees from north, or a point of the compass such as NE")
        })
    }

    /// Fails if an option is out of range. Asking for loops checks this.
    pub fn check(&self) -> Result<(), Error> {
        let (unit, range) = match self.length {
            LoopLength::Kilometres(_) => ("km", 0.2..=300.0),
            LoopLength::Minutes(_) => ("minutes", 2.0..=720.0),
        };
        let (figure, others) = (self.length.figure(), self.alternatives);
        let problem = match self.heading {
            _ if !range.contains(&figure) => {
                format!(
                    "a loop is from {} to {} {unit} long, not {figure}",
                    range.start(),
                    range.end()
                )
            }
            Some(degrees) if !(0.0..=360.0).contains(&degrees) => {
                format!("a heading is from 0 to 360 degrees, not {degrees}")
            }
            _ if others > MAX_ALTERNATIVES => {
                format!("there may be up to {MAX_ALTERNATIVES} alternatives, not {others}")
            }
            _ => return Ok(()),
        };
        Err(Error::usage(problem))
    }
}

/// A way in which a loop is not what was asked for. `Display` gives a message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortfall {
    /// The length that was asked for, and its own.
    Length([LoopLength; 2]),
    /// The share of it that is on roads that it has been on before.
    Repeats(f32),
    /// The direction that was asked for, and the one in which it lies.
    Heading([f64; 2]),
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length([asked, own]) => {
                write!(f, "no good loop of {asked} was found here; this one is {own}")
            }
            Self::Repeats(share) => write!(
                f,
                "{:.0}% of this loop goes over its own roads again, as no better one was found here",
                share * 100.0
            ),
            Self::Heading(headings) => {
                let point =
                    |degrees: f64| COMPASS[(degrees.rem_euclid(360.0) / 45.0).round() as usize % 8];
                let [asked, own] = headings.map(point);
                write!(f, "no good loop was found to the {asked}; this one lies to the {own}")
            }
        }
    }
}
