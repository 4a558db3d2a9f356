//! Plans a few straight roads across an area that people walk over, round its holes.

mod crossings;
mod polygon;
mod spanner;

pub use crossings::{End, plan};
pub use polygon::{Polygon, Vertex};
