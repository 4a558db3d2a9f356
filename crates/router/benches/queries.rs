//! Times whole routes (snap, search, unpack, geometry) on one thread, beside Dijkstra.
//!
//! `cargo bench -p route-router --bench queries -- MAP.route PLACES`, where PLACES has a `lat,lon`
//! on each line. It prints a line of JSON for each prepared profile.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use route_router::{Algorithm, LatLon, Map, Optimize, Options, Profile};
use serde_json::{Value, json};

const DIJKSTRA_TRIPS: usize = 100;
const CLOSURE_TRIPS: usize = 500;

fn microseconds<T>(trips: impl Iterator<Item = T>, mut work: impl FnMut(T)) -> Value {
    let time = |trip| {
        let started = Instant::now();
        work(trip);
        started.elapsed().as_secs_f64() * 1e6
    };
    let mut times: Vec<f64> = trips.map(time).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    json!({ "median": times[times.len() / 2], "p99": times[times.len() * 99 / 100], "mean": mean })
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let [map, places] = &args[..] else {
        eprintln!("usage: queries MAP.route PLACES");
        return Ok(());
    };
    let map = Map::open(map)?;
    let places = std::fs::read_to_string(places)?;
    let places = places.lines().map(str::parse).collect::<Result<Vec<LatLon>, _>>()?;
    let trips = places.chunks_exact(2);
    for &profile in Profile::ALL.iter().filter(|&&p| map.is_prepared(p, Optimize::Time)) {
        let router = |algorithm, close| {
            let mut options = Options::default();
            (options.profile, options.algorithm, options.explain) = (profile, algorithm, false);
            options.what_if.close = close;
            map.router(options).expect("the options are valid")
        };
        let route = |algorithm, close, trip| {
            black_box(router(algorithm, close).route(trip).map(|route| route.line()).ok());
        };
        // Finding the middle way of each route also brings the file into memory.
        let usual = router(Algorithm::Auto, Vec::new());
        let ways = trips.clone().filter_map(|trip| Some((trip, usual.route(trip).ok()?.ways())));
        let closures: Vec<_> = ways.map(|(trip, ways)| (trip, ways[ways.len() / 2])).collect();
        let time = |algorithm, count| {
            microseconds(trips.clone().take(count), |trip| route(algorithm, Vec::new(), trip))
        };
        let figures = json!({
            "profile": profile.name(),
            "hierarchy_us": time(Algorithm::Auto, usize::MAX),
            "astar_us": time(Algorithm::AStar, DIJKSTRA_TRIPS),
            "dijkstra_us": time(Algorithm::Dijkstra, DIJKSTRA_TRIPS),
            "closure_us": microseconds(closures.into_iter().take(CLOSURE_TRIPS), |(trip, way)| {
                route(Algorithm::Auto, vec![way], trip);
            }),
        });
        println!("{figures}");
    }
    Ok(())
}
