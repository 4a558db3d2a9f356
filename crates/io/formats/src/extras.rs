//! What a result is written with.

use route_directions::{Language, Units, Words};

/// What a result is written with, beyond its line and figures.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Extras {
    /// Turn-by-turn directions.
    pub steps: bool,
    /// The work that the search did.
    pub stats: bool,
    /// Each way with its length, time, name and tags.
    pub details: bool,
    /// The places' own columns in CSV and text. The other formats always have them.
    pub keep_columns: bool,
    /// The language of directions and text.
    pub language: Language,
    /// The units of directions and text. Figures in fields stay metric.
    pub units: Units,
}

impl From<&Extras> for Words {
    fn from(extras: &Extras) -> Self {
        Self::new(extras.language, extras.units)
    }
}
