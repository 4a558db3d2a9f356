//! A `.route` file with some bytes changed: each three bytes are an offset and a value.
//!
//! Opening and verifying must not panic, and must find the damage. A query on the damaged file may
//! fail a bounds check, which the command reports as damage, but must not hang or exhaust memory.
#![no_main]

use std::panic::{self, AssertUnwindSafe};

use route_router::{Algorithm, LatLon, Map, Options, Profile};

const WHOLE: &[u8] = include_bytes!("../../tests/fixtures/version-1.route");

libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let mut bytes = WHOLE.to_vec();
    for change in changes.chunks_exact(3) {
        bytes[usize::from(u16::from_le_bytes([change[0], change[1]])) % WHOLE.len()] = change[2];
    }
    let path = std::env::temp_dir().join(format!("route-fuzz-{}.route", std::process::id()));
    std::fs::write(&path, &bytes).unwrap();
    let Ok(map) = Map::open(&path) else { return };
    assert_eq!(map.verify().is_ok(), bytes == WHOLE);

    let abort = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let places =
        [(48.0, 11.001), (48.004, 11.005)].map(|(lat, lon)| LatLon::new(lat, lon).unwrap());
    for (&profile, close) in Profile::ALL.iter().zip([vec![], vec![7], vec![]]) {
        for algorithm in [Algorithm::Auto, Algorithm::AStar] {
            let mut options = Options::default();
            (options.profile, options.algorithm) = (profile, algorithm);
            options.what_if.close.clone_from(&close);
            let _ = panic::catch_unwind(AssertUnwindSafe(|| {
                let router = map.router(options).unwrap();
                router.matrix(&places).row(places[0]);
                router.route(&places).map(|route| (route.line(), route.legs()[0].steps().len()))
            }));
        }
    }
    panic::set_hook(abort);
});
