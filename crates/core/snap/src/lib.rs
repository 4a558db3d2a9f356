//! Finds the nearest road to a point.
//!
//! Internal to `route`: the supported library is `route-router`.

mod probe;
mod road_index;
mod tree_node;

pub use probe::{Hit, Probe};
pub use road_index::RoadIndex;
