//! A `.route` file with some bytes changed: each four bytes are an offset and a value.
//!
//! Verifying must find the damage. A query must be refused, or give what the whole file gives.
#![no_main]

use std::sync::LazyLock;

use route_router::{Error, LatLon, Map, Options, Profile};

const FILES: [&[u8]; 3] = [
    include_bytes!("../../tests/fixtures/version-1.route"),
    include_bytes!("../../tests/fixtures/version-2.route"),
    include_bytes!("../../tests/fixtures/version-2-packed.route"),
];

static LINES: LazyLock<[Vec<Vec<LatLon>>; 3]> =
    LazyLock::new(|| FILES.map(|bytes| lines(&open(bytes).unwrap()).unwrap()));

fn open(bytes: &[u8]) -> Result<Map, Error> {
    Map::open(route_fuzz::scratch("a.route", bytes))
}

fn lines(map: &Map) -> Result<Vec<Vec<LatLon>>, Error> {
    let ends = [(48.0, 11.001), (48.004, 11.005)].map(|(lat, lon)| LatLon::new(lat, lon).unwrap());
    let line = |&profile: &Profile| {
        let mut options = Options::default();
        options.profile = profile;
        Ok(map.router(options)?.route(&ends)?.line())
    };
    Profile::ALL.iter().map(line).collect()
}

route_fuzz::serial_target!(|changes: &[u8]| {
    let (whole, expected) =
        (FILES[changes.len() % FILES.len()], &LINES[changes.len() % FILES.len()]);
    let mut bytes = whole.to_vec();
    for &[low, middle, high, value] in changes.as_chunks().0 {
        bytes[u32::from_le_bytes([low, middle, high, 0]) as usize % whole.len()] = value;
    }
    let Ok(map) = open(&bytes) else { return };
    assert!(lines(&map).ok().is_none_or(|found| found == *expected));
    assert_eq!(map.verify().is_ok(), bytes == whole);
});
