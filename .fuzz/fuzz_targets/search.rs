//! A text to search for, on the sample.
#![no_main]

use std::sync::LazyLock;

use route_router::Map;

static SAMPLE: LazyLock<Map> = LazyLock::new(|| {
    Map::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../data/helsinki.osm.pbf")).unwrap()
});

route_fuzz::serial_target!(|text: &str| {
    assert!(SAMPLE.find(text, None, 3).map_or(0, |found| found.len()) <= 3);
    drop(SAMPLE.locate(text, &[]));
});
