//! Finds the nearest road or intersection to a point.

mod planar;

pub use planar::PlanarIndex;
