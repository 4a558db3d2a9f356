//! Isochrones and the answers to other questions.

pub mod isochrone;
