//! Tables of places, trips and speeds, and areas. The first byte says which.
#![no_main]

use std::sync::LazyLock;

use route_router::{Area, Format, Map, Options, Places, Router, Speed, Trips};

const MAP: &str = r#"<osm version="0.6"><node id="1" lat="1" lon="1"/><node id="2" lat="1" lon="2"/>
    <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>"#;

static ROUTER: LazyLock<Router> = LazyLock::new(|| {
    Map::from_bytes("fuzz.osm", MAP.as_bytes()).unwrap().router(Options::default()).unwrap()
});

route_fuzz::serial_target!(|bytes: &[u8]| {
    let Some((kind, text)) = bytes.split_first() else { return };
    match kind % 5 {
        4 => drop(Area::open(route_fuzz::scratch("area.geojson", text))),
        0 => drop(Places::read("fuzz", text)),
        1 => drop(Speed::read_csv("fuzz", text)),
        kind => {
            let format = if kind == 2 { Format::Csv } else { Format::Geojson };
            if let Ok(trips) = Trips::read("fuzz", text) {
                drop(ROUTER.write_batch(trips, format, &Default::default(), std::io::sink()));
            }
        }
    }
});
