//! The value of a speed, duration, length or weight tag. What is read is a positive number.
#![no_main]

use route_profile::units::{duration_s, length_m, speed_kmh, weight_t};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for parse in [speed_kmh, duration_s, length_m, weight_t] {
        assert!(parse(text).is_none_or(|figure| figure > 0.0));
    }
});
