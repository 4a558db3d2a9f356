//! Why there is no route, and why a route does not use a way.

use route_router::Profile::Car;
use route_router::{Avoid, ErrorKind, Options};
use route_testkit::{AsciiMap, options, options_with as with};

use crate::support::assert_says;

/// Two neighbourhoods, to be joined from `b` to `e`.
fn neighbourhoods() -> AsciiMap {
    AsciiMap::new(
        "
        a-1-b-m-e-2-f
        c---d   g---h",
    )
    .ways(["ab", "bdca", "ef", "eghf"])
}

#[track_caller]
fn assert_no_route(map: &AsciiMap, options: Options, words: &[&str]) {
    let error = map.route(options, "12").err().unwrap();
    assert_eq!(error.kind(), ErrorKind::NoRoute);
    assert_says(&error.to_string(), words);
}

#[test]
fn no_route_names_what_is_in_the_way() {
    let joined = |tags| neighbourhoods().way("bme", tags);
    let table = [
        (joined("access=no"), vec!["way 5 (bme)", "access=no"]),
        (joined("highway=footway"), vec!["way 5", "highway=footway"]),
        (joined("oneway=-1"), vec!["way 5", "one-way", "oneway=-1"]),
        (joined("").node('m', "barrier=bollard"), vec!["node 109", "barrier=bollard"]),
        (joined("").node('m', "barrier=gate, access=no"), vec!["node 109", "gate", "access=no"]),
        (joined("").restriction("no_exit", "bme", "e", "ef eghf"), vec!["restriction 1 (no_exit)"]),
        (neighbourhoods().ways(["bm"]), vec!["not connected", "(50 m)", "way 5 (bm)"]),
    ];
    for (map, words) in table {
        assert_no_route(&map, options(Car), &words);
    }
    let one_way = AsciiMap::new("a-2-1-b").way("ab", "oneway=yes");
    assert_no_route(&one_way, options(Car), &["way 1 (ab) is one-way"]);
}

#[test]
fn no_route_names_the_what_if_in_the_way() {
    let map = neighbourhoods().way("bme", "toll=yes, maxweight=7.5").node('m', "maxheight=9'6\"");
    assert_no_route(&map, with(|o| o.what_if.close = vec![5]), &["way 5", "closed"]);
    assert_no_route(&map, with(|o| o.what_if.avoid = vec![Avoid::Toll]), &["way 5", "toll"]);
    assert_no_route(&map, with(|o| o.what_if.weight_t = Some(7.6)), &["way 5", "maxweight=7.5"]);
    assert_no_route(&map, with(|o| o.what_if.height_m = Some(2.9)), &["node 109", "maxheight"]);
    let just_fits = with(|o| (o.what_if.weight_t, o.what_if.height_m) = (Some(7.5), Some(2.89)));
    assert!(map.route(just_fits, "12").is_ok());
}

#[test]
fn crossing_a_private_road_for_want_of_another_is_mentioned() {
    let notices = neighbourhoods().way("bme", "access=private").notices(options(Car), "12");
    assert_says(&notices, &["way 5", "access=private", "no other way"]);
}

#[test]
fn passing_a_private_gate_for_want_of_another_way_is_mentioned() {
    let map = neighbourhoods().ways(["bme"]).node('m', "barrier=gate, locked=yes");
    assert_says(&map.notices(options(Car), "12"), &["node 109", "no other way"]);
}

#[test]
fn a_place_that_a_what_if_pushes_off_its_road_is_mentioned() {
    let (map, mut options) = (neighbourhoods().ways(["bme"]), options(Car));
    options.what_if.close = vec![3];
    let notices = map.notices(options.clone(), "12");
    assert_says(&notices, &["goal", "was moved", "50 m away", "way 3 (ef) is closed"]);
    options.max_snap_m = 10.0;
    assert_says(&map.route(options, "12").unwrap_err().to_string(), &["way 3 (ef) is closed"]);
}

#[test]
fn why_not_names_the_rule_or_the_detour() {
    let why_not = |tags, way_id| {
        let map = neighbourhoods().ways(["bme"]).way("dg", tags);
        map.route(options(Car), "12").unwrap().why_not(way_id).unwrap()
    };
    assert_says(&why_not("", 6), &["through way 6 (dg) is 100 m longer"]);
    assert_says(&why_not("motor_vehicle=no", 6), &["way 6", "motor_vehicle=no"]);
    assert_says(&why_not("highway=cycleway", 6), &["highway=cycleway"]);
    assert_says(&why_not("oneway=-1", 6), &["longer", "one-way (oneway=-1)"]);
    assert_says(&why_not("access=private", 6), &["access=private", "ends of a trip"]);
    assert_says(&why_not("", 5), &["does use way 5"]);
    assert_says(&why_not("", 99), &["way 99 is not a road of this map"]);
}

#[test]
fn why_not_names_the_barrier_or_restriction_that_a_detour_avoids() {
    let map = neighbourhoods().ways(["bme", "dg"]);
    let why_not = |map: AsciiMap| map.route(options(Car), "12").unwrap().why_not(5).unwrap();
    assert_says(
        &why_not(map.clone().node('m', "barrier=bollard")),
        &["node 109", "barrier=bollard"],
    );
    assert_says(
        &why_not(map.restriction("no_straight_on", "ab", "b", "bme")),
        &["restriction 1", "longer"],
    );
}
