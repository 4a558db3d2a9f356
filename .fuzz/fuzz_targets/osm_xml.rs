//! OpenStreetMap XML.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| route_fuzz::load_map("fuzz.osm", bytes));
