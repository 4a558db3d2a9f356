//! Which travel times hold.

/// Which travel times hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Traffic {
    /// Empty roads.
    Free,
    /// The usual delay for the hour, the day and the kind of road.
    Typical,
}
