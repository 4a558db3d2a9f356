//! Results as files.

mod export;
mod geojson;
mod gpx;
mod html;
mod svg;
mod text;

pub(crate) use geojson::{collection, feature, position};
pub(crate) use text::{distance_text, duration_text, printable};

/// The credit that the Open Database License asks for wherever map data is shown.
pub const ATTRIBUTION: &str =
    "© OpenStreetMap contributors, ODbL 1.0 (https://www.openstreetmap.org/copyright)";

/// What a route is written with, beyond its line and figures.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Extras {
    /// Turn-by-turn directions.
    pub steps: bool,
    /// The work that the search did.
    pub stats: bool,
}

/// Every format rounds metres and seconds alike, so that their figures compare equal.
pub(crate) fn tenths(figure: f64) -> f64 {
    whole_tenths(figure) as f64 / 10.0
}

/// How many tenths a figure has. None is negative, so this rounds without a library call.
#[inline]
pub(crate) fn whole_tenths(figure: f64) -> u64 {
    (figure * 10.0 + 0.5) as u64
}
