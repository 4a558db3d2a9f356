//! A bike route with directions: `cargo run --example trip`.

use route_router::{LatLon, Map, Options, Profile};

fn main() -> Result<(), route_router::Error> {
    let map = Map::open("data/helsinki.osm.pbf")?;
    let mut options = Options::default();
    options.profile = Profile::Bike;
    let places = [LatLon::new(60.1675, 24.9380)?, LatLon::new(60.1755, 24.9500)?];
    let route = map.router(options)?.route(&places)?;

    for step in route.legs().iter().flat_map(|leg| leg.steps()) {
        println!("{}", step.instruction());
    }
    let totals = route.totals();
    println!("{:.0} m in {:.0} s", totals.distance_m, totals.duration_s);
    Ok(())
}
