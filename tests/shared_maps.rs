//! Checks on the real extracts in `../shared/maps`. `.ci/run` runs them with `--ignored`.

use fastrand::Rng;
use rayon::prelude::*;
use route_router::{Algorithm, LatLon, Map, Optimize, Profile};
use route_testkit::options;

use crate::support::project_file;

const PLACES: usize = 45;

/// Compares `PLACES`² routes of the hierarchy, unpacked and summed turn by turn, with Dijkstra.
fn compare_with_dijkstra(map: &Map, profile: Profile, optimize: Optimize) -> usize {
    let [slow, fast] = [Algorithm::Dijkstra, Algorithm::Auto].map(|algorithm| {
        let mut options = options(profile);
        (options.optimize, options.algorithm, options.explain) = (optimize, algorithm, false);
        map.router(options).unwrap()
    });
    fast.prepare(usize::MAX).unwrap();
    let ([low, high], mut rng) = (map.bounds().unwrap().unwrap(), Rng::with_seed(1));
    let mut between = |low: f64, high: f64| low + rng.f64() * (high - low);
    let anywhere =
        || LatLon::new(between(low.lat(), high.lat()), between(low.lon(), high.lon())).unwrap();
    let is_near_road =
        |&place: &LatLon| fast.snap(place).unwrap().is_some_and(|stop| stop.snap_m < 100.0);
    let places: Vec<_> =
        std::iter::repeat_with(anywhere).filter(is_near_road).take(PLACES).collect();
    let matrix = slow.matrix(&places);
    let routes_from = |&from: &LatLon| {
        let row = matrix.row(from);
        for (&to, expected) in places.iter().zip(&row) {
            let route = fast.route(&[from, to]).map_err(|error| error.kind());
            // In a debug build, asking for the ways replays the path and checks its weight.
            let route = route.inspect(|route| assert!(!route.ways().is_empty()));
            assert_eq!(route.map(|route| route.totals()), *expected, "{profile}: {from} to {to}");
        }
        row.iter().flatten().count()
    };
    places.par_iter().map(routes_from).sum()
}

#[test]
#[ignore = "needs ../shared"]
fn the_hierarchy_equals_dijkstra_on_every_shared_map() {
    let entries = project_file("../shared/maps").read_dir().unwrap();
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let map = Map::open(&path).unwrap();
        for &profile in Profile::ALL {
            for &optimize in Optimize::ALL {
                let found = compare_with_dijkstra(&map, profile, optimize);
                assert!(
                    found > PLACES * PLACES / 2,
                    "{}, {profile}: {found} routes",
                    path.display()
                );
            }
        }
    }
}
