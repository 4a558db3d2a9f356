//! Isochrones, loads and a map's faults, as files.

pub mod check;
pub mod isochrone;
pub mod loads;
pub(crate) mod stream;
