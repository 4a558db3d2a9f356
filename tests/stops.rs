//! How a route meets its places: the kerb, turning round, quays and hidden roads.

use route_router::{ErrorKind, Options, Profile};
use route_testkit::{AsciiMap, options, options_with};

/// A block, with houses 1 and 2 south and north of its top street.
fn block() -> AsciiMap {
    AsciiMap::new(
        "
                2
        x-s-a-------b
            |   1   |
            |       |
            |       |
            d-------c",
    )
    .scale(10.0)
    .ways(["xa", "ab", "bc", "cd", "da"])
}

fn ways(map: &AsciiMap, stops: &str, change: impl Fn(&mut Options)) -> String {
    map.taken(options_with(change), stops).join(" ")
}

#[test]
fn the_kerb_is_on_the_countrys_side_of_the_road() {
    let (direct, round) = ("xa ab", "xa da cd bc ab");
    for (map, expected) in [(block(), [direct, round]), (block().at(51.6, -3.0), [round, direct])] {
        assert_eq!(["s1", "s2"].map(|stops| ways(&map, stops, |o| o.curb = true)), expected);
        assert_eq!(["s1", "s2"].map(|stops| ways(&map, stops, |_| {})), [direct; 2]);
    }
}

#[test]
fn a_via_is_left_the_way_it_was_reached_unless_the_street_ends() {
    assert_eq!(ways(&block(), "s1s", |_| {}), "xa ab xa");
    let keeping_on = ways(&block(), "s1s", |o| o.no_u_turns = true);
    assert!(["xa ab bc cd da xa", "xa da cd bc ab xa"].contains(&&*keeping_on), "{keeping_on}");

    let street = AsciiMap::new("a-s-1---b").ways(["ab"]);
    let metres = street.totals(options_with(|o| o.no_u_turns = true), "s1s").distance_m;
    assert!((metres - 300.0).abs() < 1.0, "it turns at the dead end, not in {metres} m");
}

#[test]
fn a_walker_has_no_kerb() {
    let mut options = options(Profile::Foot);
    options.curb = true;
    let error = block().route(options, "s1").unwrap_err();
    assert!(error.kind() == ErrorKind::Usage && error.to_string().contains("`curb`"));
}

#[test]
fn nobody_boards_a_ferry_in_mid_crossing() {
    let map = AsciiMap::new("a-s-b-----1---------c-d").ways(["ab", "cd"]).way("bc", "route=ferry");
    for &profile in Profile::ALL {
        let route = map.route(options(profile), "s1").unwrap();
        assert_eq!((map.ways_of(&route), route.ferry_m()), (vec!["ab"], 0.0), "{profile:?}");
    }
}

#[test]
fn a_street_beats_a_slightly_nearer_road_on_another_level() {
    let drawing = "a-s---------b\n|\nc-----------d\n";
    for hidden in ["level=-1", "location=underground", "parking=multi-storey", "layer=-1"] {
        let map = AsciiMap::new(drawing).scale(5.0).ways(["ab", "ac"]);
        let map = map.way("cd", &format!("highway=service, {hidden}"));
        let (top, bottom) = (map.place('b'), map.place('d'));
        let lat = top.lat() * 0.3 + bottom.lat() * 0.7;
        let goal = route_router::LatLon::new(lat, top.lon()).unwrap();
        let route = map.map().router(Options::default()).unwrap().route(&[map.place('s'), goal]);
        assert_eq!(map.ways_of(&route.unwrap()), ["ab"], "{hidden}");
    }
}
