//! The places of a trip, and how joining them can fail.

use route_values::Waypoint;

use crate::snapping::{Role, Snap};

/// A place with its snap.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub waypoint: Waypoint,
    pub role: Role,
    pub snap: Snap,
    /// The nearest snap, if the place had to leave it.
    pub moved_from: Option<Snap>,
}

/// Why there is no route. `route-reasons` finds the cause and the words.
pub enum Failure {
    NoRoadNearby {
        index: usize,
        waypoint: Waypoint,
        role: Role,
    },
    /// `index` is that of the second of the `ends`.
    NoRoute {
        index: usize,
        ends: Box<[Anchor; 2]>,
    },
}

impl Failure {
    pub fn no_route(index: usize, from: &Anchor, to: &Anchor) -> Self {
        Self::NoRoute { index, ends: Box::new([*from, *to]) }
    }
}
