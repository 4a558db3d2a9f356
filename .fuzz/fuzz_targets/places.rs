//! A place as typed. One that is read must read back the same from how it is printed.
#![no_main]

use route_router::LatLon;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(place) = text.parse::<LatLon>() {
        assert!(place.lat().abs() <= 90.0 && place.lon().abs() <= 180.0);
        assert_eq!(place.to_string().parse::<LatLon>().ok(), Some(place));
    }
});
