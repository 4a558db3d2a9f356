//! Where a route starts and ends.

use route_router::Profile::Car;
use route_router::{ErrorKind, LatLon};
use route_testkit::{AsciiMap, options};

use crate::support::assert_says;

fn metres(map: &AsciiMap, stops: &str) -> f64 {
    map.totals(options(Car), stops).distance_m.round()
}

#[test]
fn both_ends_may_lie_on_one_road() {
    let ring = AsciiMap::new(
        "
        a-1-2-b
        d-----c",
    );
    let one_way = ring.clone().way("abcda", "oneway=yes");
    assert_eq!([metres(&one_way, "12"), metres(&one_way, "21")], [50.0, 350.0]);
    assert_eq!(metres(&ring.way("abcda", ""), "21"), 50.0);
    for stops in ["11", "aa", "cc"] {
        let route = one_way.route(options(Car), stops).unwrap();
        assert_eq!((route.totals().duration_s, route.line().len()), (0.0, 2), "{stops}");
    }
}

#[test]
fn a_route_crosses_the_antimeridian_the_short_way() {
    let map = AsciiMap::new("a-1-----b-2-c").at(-16.8, 179.9985).ways(["ab", "bc"]);
    assert_eq!(metres(&map, "12"), 200.0);
    let [west, east] = map.map().bounds().unwrap().unwrap();
    assert!(west.lon() > 179.0 && east.lon() < -179.0);
}

#[test]
fn a_surface_street_beats_a_slightly_nearer_tunnel_motorway_or_ferry() {
    for tags in ["tunnel=yes", "highway=motorway", "route=ferry"] {
        let drawing = "a-1-b\n  2\n\nc---d\n\n\n\n\n\n\n\n\n\n\n  3\ne---f";
        let map = AsciiMap::new(drawing).scale(5.0).way("ab", tags).ways(["cd"]).way("ef", tags);
        let router = map.map().router(options(Car)).unwrap();
        let roads =
            ['1', '2', '3'].map(|point| router.snap(map.place(point)).unwrap().unwrap().road);
        assert_eq!(roads, ["ab", "cd", "ef"], "{tags}");
    }
}

fn mainland_and_scrap() -> AsciiMap {
    AsciiMap::new(
        "
        a-1-----------------------b-------c
                                x-2-3-y",
    )
    .ways(["ab", "bc", "xy"])
}

#[test]
fn a_point_on_a_scrap_of_road_moves_and_says_so() {
    let map = mainland_and_scrap();
    for stops in ["12", "21", "12a"] {
        assert_eq!(map.taken(options(Car), stops), ["ab"]);
        let notices = map.notices(options(Car), stops);
        assert_says(&notices, &["was moved", "50 m away", "way 3 (xy)", "not connected"]);
    }
    let mut strict = options(Car);
    strict.max_snap_m = 40.0;
    assert_eq!(map.route(strict, "12").err().unwrap().kind(), ErrorKind::NoRoute);
}

#[test]
fn a_route_inside_a_scrap_stays_there() {
    let route = mainland_and_scrap().route(options(Car), "23").unwrap();
    assert_eq!((route.ways(), route.notices()), (vec![3], &[][..]));
}

#[test]
fn a_far_point_is_refused_with_its_distance_and_the_maps_bounds() {
    let map = mainland_and_scrap();
    let router = map.map().router(options(Car)).unwrap();
    let error = router.route(&[map.place('1'), LatLon::new(48.1, 11.005).unwrap()]).err().unwrap();
    assert_eq!((error.kind(), error.place()), (ErrorKind::NoRoadNearby, Some(1)));
    assert_says(
        &error.to_string(),
        &["goal 48.1,11.005", "11.2 km", "latitude 47.9991 to 47.9996"],
    );
    assert!(!error.to_string().contains("swapped"));
    let error = router.route(&[LatLon::new(11.005, 48.0).unwrap(), map.place('1')]).err().unwrap();
    assert_says(&error.to_string(), &["start", "look swapped: try 48,11.005"]);
}
