//! Shortest paths on planar intersection maps.
