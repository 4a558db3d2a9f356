//! Traces in every format, read and matched.
#![no_main]

use route_fuzz::ROUTER;
use route_router::{Format, MatchOptions, Traces};

route_fuzz::serial_target!(|bytes: &[u8]| {
    let read = || Traces::read("fuzz", bytes, &Default::default());
    let Ok(traces) = read() else { return };
    let format = [Format::Geojson, Format::Gpx, Format::Csv][bytes.len() % 3];
    let (mut options, out) = (MatchOptions::default(), std::io::sink());
    options.details = format != Format::Gpx;
    options.split_stops_s = (bytes.len() % 2 == 0).then_some(20.0);
    ROUTER.write_matches(traces, &options, format, out).unwrap();
    drop(ROUTER.learn([read()], &options));
});
