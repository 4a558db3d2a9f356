//! Reads OpenStreetMap files into a road network.
