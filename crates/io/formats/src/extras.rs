//! What a result is written with.

use route_directions::{Language, Units, Words};

/// What a route is written with, beyond its line and figures.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Extras {
    /// Turn-by-turn directions.
    pub steps: bool,
    /// The work that the search did.
    pub stats: bool,
    /// Each way with its length, time, name and tags.
    pub details: bool,
    /// The language of directions and text.
    pub language: Language,
    /// The units of directions and text. Figures in fields stay metric.
    pub units: Units,
}

impl Extras {
    /// The sentences and figures of its language and units.
    pub fn words(&self) -> Words {
        Words::new(self.language, self.units)
    }
}
