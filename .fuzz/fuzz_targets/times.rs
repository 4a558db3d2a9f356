//! A time as typed. One that is read must serve as a departure.
#![no_main]

use route_router::Options;

route_fuzz::serial_target!(|text: &str| {
    let Ok(time) = text.parse() else { return };
    let mut options = Options::default();
    options.depart = Some(time);
    route_fuzz::cross_town(&route_fuzz::TOWN, options);
});
