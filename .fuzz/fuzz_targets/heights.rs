//! A file of heights, of the kind that its first byte suggests.
#![no_main]

use route_router::{Options, Profile};

route_fuzz::serial_target!(|bytes: &[u8]| {
    let name = match bytes.first() {
        Some(b'I' | b'M') => "a.tif",
        Some(b'P') => "a.zip",
        Some(0x1F) => "N48E011.hgt.gz",
        _ => "N48E011.hgt",
    };
    let files = [route_fuzz::scratch(name, bytes)];
    let Ok(map) = route_fuzz::TOWN.with_elevation(&files) else { return };
    let mut options = Options::default();
    options.profile = Profile::Bike;
    route_fuzz::cross_town(&map, options);
});
