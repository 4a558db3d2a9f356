//! Tables of places, trips, speeds and things to geocode, and areas. The first byte says which.
#![no_main]

use std::io::sink;

use route_fuzz::{ROUTER, TOWN};
use route_router::{Area, Format, Lookups, Places, Speed, Trips};

route_fuzz::serial_target!(|bytes: &[u8]| {
    let Some((kind, text)) = bytes.split_first() else { return };
    let format = [Format::Csv, Format::Geojson][text.len() % 2];
    match kind % 6 {
        0 => drop(Places::read("fuzz", text)),
        1 => drop(Speed::read_csv("fuzz", text)),
        2 => drop(Area::open(route_fuzz::scratch("area.geojson", text))),
        3 => drop(Lookups::read("fuzz", text).map(|it| TOWN.write_geocoded(it, format, sink()))),
        kind => {
            let trips = Trips::read("fuzz", text);
            let trips =
                if kind == 4 { trips } else { trips.and_then(|it| it.with_depart_column("t")) };
            drop(trips.map(|trips| ROUTER.write_batch(trips, format, &Default::default(), sink())));
        }
    }
});
