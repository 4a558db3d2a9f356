//! The places of a trip, and how joining them can fail.

use route_graph::{ErrorKind, Waypoint};

use crate::snapping::{Role, Snap};

/// A place with its snap.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub waypoint: Waypoint,
    pub role: Role,
    pub snap: Snap,
    /// The nearest snap, if the place had to leave it.
    pub moved_from: Option<Snap>,
    /// Whether the route turns round here although it was asked not to.
    pub has_to_turn: bool,
    /// How long the journey stops here. It moves the clock, and is no part of any duration.
    pub stay_ms: u32,
}

/// Why there is no route. `route-analysis` finds the cause and the words.
pub enum Failure {
    NoRoadNearby {
        index: usize,
        waypoint: Box<Waypoint>,
        role: Role,
    },
    /// `index` is that of the second of the `ends`.
    NoRoute {
        index: usize,
        ends: Box<[Anchor; 2]>,
        /// How long the journey had lasted at the first.
        elapsed_ms: u32,
    },
    /// The leg to this place is longer than a weight can hold.
    TooLong {
        index: usize,
    },
}

impl Anchor {
    pub fn new(waypoint: Waypoint, role: Role, snap: Snap) -> Self {
        Self { waypoint, role, snap, moved_from: None, has_to_turn: false, stay_ms: 0 }
    }
}

impl Failure {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::NoRoadNearby { .. } => ErrorKind::NoRoadNearby,
            Self::NoRoute { .. } => ErrorKind::NoRoute,
            Self::TooLong { .. } => ErrorKind::TooLong,
        }
    }

    pub fn no_route(index: usize, from: &Anchor, to: &Anchor, elapsed_ms: u32) -> Self {
        Self::NoRoute { index, ends: Box::new([*from, *to]), elapsed_ms }
    }
}
