//! The rules of the road: access, one-ways, barriers and time.

use route_router::Optimize;
use route_router::Profile::{self, Bike, Car, Foot};
use route_testkit::{AsciiMap, any_time, options, options_with};

/// A way of 1 km with a node in its middle.
fn straight(way_tags: &str, node_tags: &str) -> AsciiMap {
    AsciiMap::new("a-b-c").scale(250.0).way("abc", way_tags).node('b', node_tags)
}

/// `<`, `>`, `=` for both, or `x` for neither, for car, bike and foot.
fn directions(map: &AsciiMap) -> String {
    let mark = |profile| match [('a', 'c'), ('c', 'a')]
        .map(|(from, to)| map.travel(profile, from, to).is_empty())
    {
        [false, false] => '=',
        [false, true] => '>',
        [true, false] => '<',
        [true, true] => 'x',
    };
    [Car, Bike, Foot].into_iter().map(mark).collect()
}

#[test]
fn ways_open_and_close_by_class_access_and_direction() {
    let table = [
        ("highway=primary", "==="),
        ("highway=motorway", ">xx"),
        ("highway=motorway, oneway=no, bicycle=yes", "==x"),
        ("highway=motorway_link", "=xx"),
        ("highway=trunk, motorroad=yes", "=xx"),
        ("highway=trunk, motorroad=yes, foot=yes", "=x="),
        ("highway=cycleway", "x=x"),
        ("highway=cycleway, foot=designated", "x=="),
        ("highway=footway", "x=="),
        ("highway=footway, access=yes", "x=="),
        ("highway=footway, bicycle=no", "xx="),
        ("highway=steps, motor_vehicle=yes", "x=="),
        ("highway=pedestrian, motor_vehicle=delivery", "==="),
        ("highway=path, sac_scale=alpine_hiking", "xxx"),
        ("highway=bridleway", "xxx"),
        ("highway=construction, construction=primary, foot=yes", "xxx"),
        ("highway=proposed", "xxx"),
        ("highway=primary, construction=minor", "==="),
        ("highway=service, service=emergency_access", "x=="),
        ("access=no", "xxx"),
        ("access=no, foot=yes", "xx="),
        ("access=no, vehicle=yes, motor_vehicle=no", "x=x"),
        ("motor_vehicle=no, motorcar=yes", "==="),
        ("motor_vehicle=agricultural;forestry", "x=="),
        ("motor_vehicle=bus;tractors", "x=="),
        ("access=no, motor_vehicle=unknown", "xxx"),
        ("motor_vehicle=police", "x=="),
        ("highway=motorway, foot=discouraged", ">xx"),
        ("highway=path, sac_scale=alpine_hiking, bicycle=yes", "xxx"),
        ("motor_vehicle=agricultural; destination", "==="),
        ("vehicle:backward=no", ">>="),
        ("access:forward=no, bicycle=yes", "<=<"),
        ("oneway=yes", ">=="),
        ("oneway=yes, foot=no", ">>x"),
        ("oneway=-1, foot=no", "<<x"),
        ("oneway=yes, oneway:bicycle=no, foot=no", ">=x"),
        ("oneway=yes, cycleway:left=opposite_lane, foot=no", ">=x"),
        ("oneway=yes, cycleway:left=lane, cycleway:left:oneway=-1, foot=no", ">=x"),
        ("oneway=yes, cycleway:right=lane, foot=no", ">>x"),
        ("oneway:foot=yes", "==>"),
        ("oneway=reversible, foot=no", "xxx"),
        ("oneway=alternating", "==="),
        ("junction=roundabout", ">>="),
        ("highway=steps, conveying=backward", "x<<"),
        ("route=ferry", "==="),
        ("route=ferry, foot=yes", "x=="),
        ("route=ferry, foot=yes, motor_vehicle=yes, bicycle=no", "=x="),
        ("route=shuttle_train", "=xx"),
    ];
    for (tags, expected) in table {
        assert_eq!(directions(&straight(tags, "")), expected, "{tags}");
    }
}

#[test]
fn nodes_stop_those_they_are_meant_to() {
    let table = [
        ("barrier=gate", "==="),
        ("barrier=gate, access=no", "xxx"),
        ("barrier=gate, access=no, foot=yes", "xx="),
        ("barrier=bollard", "x=="),
        ("barrier=bollard, motor_vehicle=yes", "==="),
        ("barrier=some_new_thing", "x=="),
        ("barrier=stile", "xx="),
        ("barrier=wall", "xxx"),
        ("barrier=kerb, kerb=lowered", "==="),
        ("barrier=kerb, kerb=raised", "x=="),
        ("motor_vehicle=no", "x=="),
        ("highway=traffic_signals", "==="),
        ("highway=crossing, bicycle=no", "==="),
    ];
    for (tags, expected) in table {
        assert_eq!(directions(&straight("", tags)), expected, "{tags}");
    }
}

fn duration_s(profile: Profile, way_tags: &str, node_tags: &str, stops: &str) -> f64 {
    straight(way_tags, node_tags).totals(any_time(profile), stops).duration_s.round()
}

#[test]
fn a_kilometre_takes_the_time_that_its_tags_say() {
    let table = [
        (Car, "highway=primary", 60.0),
        (Car, "highway=primary, maxspeed=50", 90.0),
        (Car, "highway=primary, maxspeed=30 mph", 93.0),
        (Car, "highway=primary, maxspeed=IT:urban", 90.0),
        (Car, "highway=primary, maxspeed:type=DE:zone30", 150.0),
        (Car, "highway=primary, maxspeed=50, maxspeed:forward=30", 150.0),
        (Car, "highway=primary, maxspeed=50, maxspeed:backward=30", 90.0),
        (Car, "highway=primary, maxspeed=signals", 60.0),
        (Car, "highway=primary, maxspeed=walk", 643.0),
        (Car, "highway=primary, surface=gravel", 180.0),
        (Car, "highway=primary, surface=asphalt;clay", 180.0),
        (Car, "highway=primary, surface=odd, tracktype=grade5", 360.0),
        (Bike, "highway=path, sac_scale=strolling", 225.0),
        (Car, "highway=motorway, maxspeed=none", 30.0),
        (Car, "highway=living_street, maxspeed=none", 240.0),
        (Car, "route=ferry, duration=00:20", 1200.0),
        (Car, "route=shuttle_train, duration=PT15M", 900.0),
        (Foot, "route=ferry, duration=7", 420.0),
        (Foot, "highway=primary, maxspeed=100", 720.0),
        (Bike, "highway=cycleway", 225.0),
        (Bike, "highway=primary", 225.0),
        (Bike, "highway=footway", 720.0),
        (Bike, "highway=cycleway, bicycle=dismount", 720.0),
    ];
    for (profile, tags, expected) in table {
        assert_eq!(duration_s(profile, tags, "", "ac"), expected, "{profile}: {tags}");
    }
}

#[test]
fn a_signal_delays_only_the_traffic_that_it_faces() {
    let signal = "highway=traffic_signals, traffic_signals:direction=forward";
    assert_eq!(duration_s(Car, "highway=primary", signal, "ac"), 64.0);
    assert_eq!(duration_s(Car, "highway=primary", signal, "ca"), 60.0);
}

#[test]
fn turning_across_traffic_takes_longest_on_either_side_of_the_road() {
    let crossing = AsciiMap::new(
        "
          n     p-q
        w-c-e   | |
          s     t-r",
    )
    .ways(["wce", "ncs"]);
    let seconds =
        |map: &AsciiMap| ["sn", "se", "sw"].map(|stops| map.totals(options(Car), stops).duration_s);
    let [straight_on, right, left] = seconds(&crossing);
    assert!(straight_on + 1.0 < right && right + 1.0 < left);
    let [_, right, left] = seconds(&crossing.way("pqrtp", "junction=roundabout"));
    assert!(left + 1.0 < right);
}

fn shortcut(tags: &str) -> AsciiMap {
    let drawing = format!("s-a-1-b-g{}  c---d", "\n".repeat(60));
    AsciiMap::new(&drawing).ways(["sa", "bg", "acdb"]).way("a1b", tags)
}

#[test]
fn restricted_roads_serve_the_ends_of_a_trip_and_are_never_a_shortcut() {
    for tags in ["access=private", "access=destination", "access=delivery", "access=customers"] {
        let map = shortcut(tags);
        for &profile in Profile::ALL {
            assert_eq!(map.travel(profile, 's', 'g'), ["sa", "acdb", "bg"], "{profile}: {tags}");
            assert_eq!(map.travel(profile, 'a', 'b'), ["acdb"], "{profile}: {tags}");
            assert_eq!(map.travel(profile, 's', '1'), ["sa", "a1b"], "{profile}: {tags}");
            assert_eq!(map.travel(profile, '1', 'g'), ["a1b", "bg"], "{profile}: {tags}");
        }
        let shortest = options_with(|o| o.optimize = Optimize::Distance);
        assert_eq!(map.taken(shortest, "sg"), ["sa", "acdb", "bg"]);
        let totals = map.totals(options(Car), "s1");
        assert_eq!(totals.cost, totals.duration_s);
    }
    let gated = shortcut("").node('1', "barrier=gate, access=private");
    assert_eq!(gated.drive('s', 'g'), ["sa", "acdb", "bg"]);
}

#[test]
fn a_private_road_is_no_shortcut_to_a_destination_road() {
    let map = AsciiMap::new("s-a---b-g\n\n  c---d").ways(["sa", "acdb"]);
    let map = map.way("ab", "access=private").way("bg", "access=destination");
    assert_eq!(map.drive('s', 'g'), ["sa", "acdb", "bg"]);
}

#[test]
fn a_round_of_many_private_drives_keeps_its_figures() {
    let map = AsciiMap::new("a-b-1-c-d")
        .ways(["ab"])
        .way("bcd", "access=private")
        .node('c', "barrier=gate");
    for (stops, metres) in [("a1", 100.0), ("ac", 150.0)] {
        let route = map.route(options(Car), &stops.repeat(100)).unwrap();
        assert_eq!((route.totals().distance_m / 199.0).round(), metres);
    }
}

#[test]
fn bikes_prefer_quiet_roads_through_cost_alone() {
    let map = AsciiMap::new(
        "
        a-----------b
        c-----------d",
    )
    .way("ab", "highway=primary")
    .way("acdb", "highway=cycleway");
    assert_eq!(map.travel(Bike, 'a', 'b'), ["acdb"]);
    let on_main_road = straight("highway=primary", "").totals(options(Bike), "ac");
    assert!(on_main_road.cost > 1.5 * on_main_road.duration_s);
}

#[test]
fn a_square_is_walked_along_its_edge() {
    let map = AsciiMap::new(
        "
        s-a---b
          |   |
          d---c-g",
    )
    .ways(["sa", "cg"])
    .way("abcda", "highway=pedestrian, area=yes");
    assert_eq!(map.travel(Foot, 's', 'g'), ["sa", "abcda", "cg"]);
}

#[test]
fn whoever_takes_a_ferry_is_its_customer() {
    let map = AsciiMap::new(&format!("s-a-b---c-d-g{}  e-------f", "\n".repeat(200)));
    let map = map.ways(["sa", "dg", "aefd"]).way("bc", "route=ferry, access=customers");
    let lanes = map.clone().way("ab", "access=customers").way("cd", "access=customers");
    let gates = map.ways(["ab", "cd"]).node('b', "barrier=gate, access=customers");
    for (map, &profile) in
        [lanes, gates].iter().flat_map(|map| Profile::BUILT_IN.iter().map(move |p| (map, p)))
    {
        assert_eq!(map.travel(profile, 's', 'g'), ["sa", "ab", "bc", "cd", "dg"], "{profile}");
    }
}

#[test]
fn nobody_changes_ferries_where_two_lines_cross_and_the_wait_counts() {
    let sea = AsciiMap::new("  n\nw-x-e\n  s").way("wxe", "route=ferry, duration=10, interval=20");
    let sea = sea.way("nxs", "route=ferry");
    assert_eq!(sea.totals(options(Foot), "we").duration_s.round(), 1200.0);
    assert!(sea.travel(Foot, 'w', 's').is_empty());
}

#[test]
fn a_ferry_of_several_ways_takes_its_relation_s_time_and_wait_once() {
    let way = |id: u8, tags: &str| {
        let node =
            |id: u8| format!("<nd ref='{id}' lat='0' lon='{}'/>", f64::from(id * id) / 100.0);
        format!("<way id='{id}'>{}{}{tags}</way>", node(id), node(id + 1))
    };
    let (ferry, hour) = ("<tag k='route' v='ferry'/>", "<tag k='duration' v='01:00'/>");
    for own in ["", ferry, &format!("{ferry}{hour}")] {
        let xml = format!(
            "<osm version='0.6'>{}{}<relation id='1'><member type='way' ref='1'/>\
             <member type='way' ref='2'/>{ferry}{hour}<tag k='interval' v='20'/></relation></osm>",
            way(1, own),
            way(2, own)
        );
        let map = route_router::Map::from_bytes("sea.osm", xml.as_bytes()).unwrap();
        let quays = [0.01, 0.09].map(|lon| route_router::LatLon::new(0.0, lon).unwrap());
        let route = map.router(options(Foot)).unwrap().route(&quays).unwrap();
        assert_eq!(route.totals().duration_s.round(), 4200.0, "{own}");
    }
}

#[test]
fn nobody_leaves_a_motorway_to_join_it_again() {
    let map = AsciiMap::new("s-a---------b-g\n    c--m--d").scale(100.0);
    let map = map.way("sabg", "highway=motorway, maxspeed=50");
    let link = "highway=motorway_link, oneway=yes, maxspeed=130";
    let map = map.way("acm", link).way("mdb", link);
    for profile in [Car, Profile::Truck] {
        assert_eq!(map.travel(profile, 's', 'g'), ["sabg"]);
    }
}

#[test]
fn nobody_turns_round_on_a_fast_road() {
    let drawing = "w-------------j---r-p\ns                 q";
    let map = AsciiMap::new(drawing).ways(["rpqr"]).way("wjr", "highway=trunk");
    let map = map.way("sj", "highway=trunk_link, oneway=yes");
    assert_eq!(map.drive('s', 'w'), ["sj", "wjr", "rpqr", "wjr"]);
    let edge =
        AsciiMap::new("w---j-e\n    s").way("wj", "highway=trunk").way("je", "highway=trunk");
    let edge = edge.ways(["sj"]).restriction("no_left_turn", "sj", "j", "wj");
    assert!(edge.drive('s', 'w').is_empty());
}
