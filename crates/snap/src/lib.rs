//! Finds the nearest road or intersection to a point.
