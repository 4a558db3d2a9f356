//! A live file. One that is read must route, with a time and without, and list its closures.
#![no_main]

use route_fuzz::{TOWN, cross_town};
use route_router::{LiveTraffic, Options, Time};

route_fuzz::serial_target!(|bytes: &[u8]| {
    let Ok(live) = LiveTraffic::read("fuzz", bytes) else { return };
    TOWN.live_closures(&live).unwrap();
    for depart in [None, Some(Time::now())] {
        let mut options = Options::default();
        (options.live, options.depart) = (Some(live.clone()), depart);
        cross_town(&TOWN, options);
    }
});
