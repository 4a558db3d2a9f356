//! What closing a route's middle way does to a matrix: `cargo run --example closure`.

use route_router::{LatLon, Map, Options};

fn main() -> Result<(), route_router::Error> {
    let map = Map::open("data/helsinki.osm.pbf")?;
    let depot = LatLon::new(60.1675, 24.9380)?;
    let customers = [LatLon::new(60.1720, 24.9500)?, LatLon::new(60.1660, 24.9480)?];

    let usual = map.router(Options::default())?;
    let ways = usual.route(&[depot, customers[0]])?.ways();
    let mut options = Options::default();
    options.what_if.close = vec![ways[ways.len() / 2]];
    let closed = map.router(options)?;

    for (name, router) in [("usual", usual), ("closed", closed)] {
        for (customer, cell) in customers.iter().zip(router.matrix(&customers).row(depot)) {
            match cell {
                Ok(totals) => println!("{name}: {customer} in {:.0} s", totals.duration_s),
                Err(reason) => println!("{name}: {customer}: {reason:?}"),
            }
        }
    }
    Ok(())
}
