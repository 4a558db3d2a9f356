//! What a result is written with.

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
}
