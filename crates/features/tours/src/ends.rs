//! Where a trip starts and ends.

/// Where a trip ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TripEnd {
    /// Back where it started.
    #[default]
    Start,
    /// At the last stop given.
    Last,
    /// At whichever stop is best.
    Any,
    /// Back where it started, straight from the last stop given.
    LastThenStart,
}

/// The shape of a trip.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TripOptions {
    /// Where it ends.
    pub end: TripEnd,
    /// Whether a trip that does not return may start at any stop. By default it starts at the first.
    pub any_start: bool,
}

/// Whether a trip of `count` stops must start or end at this one.
pub fn is_fixed_end(options: &TripOptions, stop: usize, count: usize) -> bool {
    Ends::of(options, count).fixes(stop)
}

/// The stops whose place in the order is fixed.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub first: Option<usize>,
    /// The stop that follows all the free ones. On a round trip that is the first again.
    pub last: Option<usize>,
    /// The stop that follows even that.
    pub home: Option<usize>,
}

impl Ends {
    pub fn of(options: &TripOptions, count: usize) -> Self {
        let first = (!options.any_start).then_some(0);
        let (first, last, home) = match options.end {
            TripEnd::Start => (Some(0), Some(0), None),
            TripEnd::Last => (first, Some(count - 1), None),
            TripEnd::Any => (first, None, None),
            TripEnd::LastThenStart => (Some(0), Some(count - 1), Some(0)),
        };
        Self { first, last, home }
    }

    pub fn fixes(&self, stop: usize) -> bool {
        [self.first, self.last].contains(&Some(stop))
    }
}
