//! A time as typed. One that is read must serve as a departure and as an arrival.
#![no_main]

use route_router::Options;

route_fuzz::serial_target!(|text: &str| {
    let Ok(time) = text.parse() else { return };
    for times in [(Some(time), None), (None, Some(time))] {
        let mut options = Options::default();
        (options.depart, options.arrive) = times;
        route_fuzz::cross_town(&route_fuzz::TOWN, options);
    }
});
