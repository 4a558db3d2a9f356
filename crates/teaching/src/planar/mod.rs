//! Shortest paths on planar intersection maps, such as those of Udacity's route-planner course.
//!
//! `json` and `pickle` each turn bytes into the same plain `data`, and `shapes` finds the map in it.

mod data;
mod error;
mod id;
mod json;
mod map;
mod nearest;
mod output;
mod pickle;
mod shapes;
mod trip;

pub use error::IntersectionError;
pub use id::IntersectionId;
pub use map::IntersectionMap;
pub use output::{summary, write_network};
pub use trip::{Guide, Selection, Trip};
