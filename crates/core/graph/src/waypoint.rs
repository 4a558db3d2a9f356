//! A place that a route starts at, passes or ends at.

use crate::place::LatLon;
use crate::point::Point;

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
    /// Whether it is a building, a park or the like, and no mere position. Such a place is reached
    /// from the ground: not on a motorway, a bridge or in a tunnel, however near that is.
    pub is_named: bool,
    entrances: [Point; Self::MAX_ENTRANCES],
    entrance_count: u8,
}

impl Waypoint {
    /// The most entrances that it holds.
    pub const MAX_ENTRANCES: usize = 8;

    /// Makes it a named place, which is reached by whichever of `entrances` makes the best trip.
    pub fn with_entrances(mut self, entrances: impl IntoIterator<Item = LatLon>) -> Self {
        (self.is_named, self.entrances, self.entrance_count) = (true, Default::default(), 0);
        for (slot, entrance) in self.entrances.iter_mut().zip(entrances) {
            *slot = Point::of(entrance);
            self.entrance_count += 1;
        }
        self
    }

    /// Its doors or gates, if any are known.
    pub fn entrances(&self) -> impl Iterator<Item = LatLon> {
        self.entrances[..self.entrance_count.into()].iter().map(|entrance| entrance.lat_lon())
    }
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
        Self {
            place,
            max_snap_m: None,
            bearing: None,
            street: None,
            approach: None,
            is_named: false,
            entrances: Default::default(),
            entrance_count: 0,
        }
    }
}
