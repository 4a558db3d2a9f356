//! Finds the nearest road or intersection to a point.
//!
//! Internal to `route`: the supported library is `route-router`.

mod boxes;
mod planar;
mod probe;
mod road_index;

pub use planar::PlanarIndex;
pub use probe::{Hit, Probe};
pub use road_index::{ROADS_PER_GROUP, RoadIndex};
