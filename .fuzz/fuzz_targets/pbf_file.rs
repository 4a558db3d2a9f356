//! A whole PBF file: its framing, header and compression.
#![no_main]

route_fuzz::serial_target!(|bytes: &[u8]| route_fuzz::load_map("fuzz.osm.pbf", bytes));
