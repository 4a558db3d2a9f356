//! A place that a route starts at, passes or ends at.

use crate::place::LatLon;

/// A place, with conditions on the road that it snaps to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is.
    pub place: LatLon,
    /// Replaces `Options::max_snap_m` for this place.
    pub max_snap_m: Option<f64>,
    /// The compass bearing of travel there, and by how many degrees a road may differ from it.
    pub bearing: Option<(f64, f64)>,
    /// For an address, the OpenStreetMap id of a way of its street, from which it is reached.
    pub street: Option<i64>,
    /// The side of the road on which the place must lie, where the road runs both ways.
    pub approach: Option<Approach>,
}

/// The side of a vehicle on which a place lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Approach {
    /// The kerb side: the right where traffic keeps right.
    Curb,
    /// Across the road.
    Opposite,
}

impl From<LatLon> for Waypoint {
    fn from(place: LatLon) -> Self {
        Self { place, max_snap_m: None, bearing: None, street: None, approach: None }
    }
}
