//! An intersection map as a Python pickle.
#![no_main]

use route_teaching::planar::IntersectionMap;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| route_fuzz::cross(IntersectionMap::from_pickle(bytes)));
