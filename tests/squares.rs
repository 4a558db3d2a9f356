//! Walks across squares.

use route_router::Profile;
use route_testkit::{AsciiMap, haversine_m, options};

fn square() -> AsciiMap {
    AsciiMap::new(
        "
        s-a-------b
          |       |
          |       |
          d-------c-t",
    )
    .scale(10.0)
    .ways(["sa", "ct"])
    .way("abcda", "highway=pedestrian, area=yes")
}

#[test]
fn a_walker_crosses_a_square_from_an_extract_or_a_prepared_file() {
    let (square, folder) = (square(), tempfile::tempdir().unwrap());
    let path = folder.path().join("square.route");
    square.map().clone().build(&path, &Default::default()).unwrap();
    let [s, a, c, t] = ['s', 'a', 'c', 't'].map(|name| square.place(name));
    let straight_m = haversine_m(s, a) + haversine_m(a, c) + haversine_m(c, t);
    for map in [square.map(), route_router::Map::open(&path).unwrap()] {
        for profile in [Profile::Foot, Profile::Wheelchair] {
            let walk = map.router(options(profile)).unwrap().route(&[s, t]).unwrap();
            assert!((walk.totals().distance_m - straight_m).abs() < 1.0, "{:?}", walk.totals());
            assert_eq!(square.ways_of(&walk), ["sa", "abcda", "ct"]);
        }
    }
}

#[test]
fn closing_a_square_closes_its_crossings_and_a_car_never_has_them() {
    let (square, mut closed) = (square(), options(Profile::Foot));
    (closed.what_if.close, closed.max_snap_m) = (vec![square.way_id("abcda")], 1.0);
    assert!(square.route(closed, "st").is_err());
    assert!(square.drive('s', 't').is_empty());
}
