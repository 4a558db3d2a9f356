//! A traffic file. One that is read must route.
#![no_main]

use route_router::{LearntSpeeds, Traffic};

route_fuzz::serial_target!(|bytes: &[u8]| {
    let Ok(speeds) = LearntSpeeds::open(route_fuzz::scratch("a.traffic", bytes)) else { return };
    let mut options = route_fuzz::in_the_morning();
    options.traffic = Some(Traffic::Learnt(speeds));
    route_fuzz::cross_town(&route_fuzz::TOWN, options);
});
