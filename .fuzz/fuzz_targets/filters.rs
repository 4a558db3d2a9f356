//! Filters of the map's own places, one a line.
#![no_main]

use route_router::Format;

route_fuzz::serial_target!(|text: &str| {
    let Ok(places) = route_fuzz::TOWN.places(&Vec::from_iter(text.lines())) else { return };
    places.write([Format::Csv, Format::Geojson][text.len() % 2], std::io::sink()).unwrap();
});
