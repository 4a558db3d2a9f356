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
}

impl From<LatLon> for Waypoint {
    fn from(place: LatLon) -> Self {
        Self { place, max_snap_m: None, bearing: None, street: None }
    }
}
