//! OpenStreetMap XML.
#![no_main]

route_fuzz::serial_target!(|bytes: &[u8]| route_fuzz::load_map("fuzz.osm", bytes));
