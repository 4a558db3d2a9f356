//! Turn restrictions and U-turns.

use route_router::Profile::{Bike, Car, Foot};
use route_testkit::{AsciiMap, options, options_with};

use crate::support::assert_says;

const DIRECT: [&str; 3] = ["ab", "bd", "de"];
const ROUND: [&str; 4] = ["ab", "bc", "ce", "de"];

fn block() -> AsciiMap {
    AsciiMap::new(
        "
        a-1-b---c
            |   |
            d2--e",
    )
    .ways(["ab", "bc", "ce", "bd", "de"])
}

/// Two carriageways, joined by a near link of two ways and by a far one.
fn dual_carriageway() -> AsciiMap {
    let map = AsciiMap::new(
        "
            x
        a-1-b-------c
            m       |
        f-2-e-------d",
    );
    ["ab", "bc", "cd", "de", "ef", "xb", "bm", "me"]
        .into_iter()
        .fold(map, |map, way| map.way(way, "oneway=yes"))
}

#[test]
fn a_restriction_binds_the_modes_that_it_names() {
    let table = [
        ("no_right_turn", [true, true, false]),
        ("no_right_turn, except=psv; bicycle", [true, false, false]),
        ("no_right_turn, except=motorcar", [false, true, false]),
        ("restriction:motorcar=no_right_turn", [true, false, false]),
        ("restriction:bicycle=no_right_turn", [false, true, false]),
        ("restriction:hgv=no_right_turn", [false, false, false]),
        ("no_right_turn, type=restriction:hgv", [false, false, false]),
        ("restriction:conditional=no_right_turn @ (22:00-06:00)", [false, false, false]),
        ("restriction:conditional=no_right_turn @ (06:00-22:00)", [true, true, false]),
        ("no_right_turn_on_red", [false, false, false]),
    ];
    for (tags, bound) in table {
        let map = block().restriction(tags, "ab", "b", "bd");
        for (profile, bound) in [Car, Bike, Foot].into_iter().zip(bound) {
            let expected = if bound { &ROUND[..] } else { &DIRECT };
            assert_eq!(map.travel(profile, '1', '2'), expected, "{profile}: {tags}");
            assert_eq!(map.travel(profile, '2', '1'), ["de", "bd", "ab"], "{profile}: {tags}");
        }
    }
}

#[test]
fn only_forbids_every_other_turn() {
    assert_eq!(block().restriction("only_straight_on", "ab", "b", "bc").drive('1', '2'), ROUND);
}

#[test]
fn no_entry_and_no_exit_have_several_members() {
    let map = block().restriction("no_entry", "bc ab", "b", "bd");
    assert_eq!(map.drive('1', '2'), ROUND);
    assert!(block().restriction("no_exit", "ab", "b", "bc bd").drive('1', '2').is_empty());
}

#[test]
fn via_ways_bind_only_those_who_came_from_the_from_way() {
    for via in ["bm me", "me bm"] {
        let map = dual_carriageway().restriction("no_u_turn", "ab", via, "ef");
        assert_eq!(map.drive('1', '2'), ["ab", "bc", "cd", "de", "ef"]);
        assert_eq!(map.drive('x', '2'), ["xb", "bm", "me", "ef"]);
        assert_eq!(map.drive('1', 'm'), ["ab", "bm"]);
        assert_eq!(map.drive('m', '2'), ["me", "ef"]);
    }
}

#[test]
fn invalid_restrictions_are_skipped_and_counted() {
    let map = block()
        .restriction("only_straight_on", "ab", "b", "ce")
        .restriction("no_such_thing", "ab", "b", "bd")
        .restriction("no_right_turn", "ab", "", "bd")
        .restriction("no_left_turn", "de", "e", "ce");
    assert_eq!(map.drive('1', '2'), DIRECT);
    let counts = &map.map().summary().unwrap()["profiles"]["car"]["restrictions"];
    let expected = serde_json::json!({
        "applied": 1, "not_applicable": 0, "skipped_missing_member": 1, "skipped_invalid": 2,
    });
    assert_eq!(*counts, expected);
}

#[test]
fn a_car_turns_round_only_where_it_can_and_at_a_price() {
    let street = AsciiMap::new(
        "
        a-1-b-c-------d
            2
            e",
    )
    .ways(["ab", "bcd", "be"])
    .restriction("no_right_turn", "ab", "b", "be");
    let totals = |map: &AsciiMap| map.totals(options(Car), "12");
    assert_eq!(totals(&street).distance_m.round(), 600.0);
    let at_circle = totals(&street.node('c', "highway=turning_circle"));
    assert_eq!(at_circle.distance_m.round(), 200.0);
    assert!(at_circle.duration_s > 200.0 / 25.0 * 3.6 + 60.0);
}

#[test]
fn a_via_point_is_no_way_round_a_rule() {
    let taken = |map: &AsciiMap, stops| map.taken(options(Car), stops).join(" ");
    assert_eq!(
        taken(&block().restriction("no_right_turn", "ab", "b", "bd"), "1b2"),
        ROUND.join(" ")
    );
    let dual = dual_carriageway().restriction("no_u_turn", "ab", "bm me", "ef");
    assert_says(&dual.route(options(Car), "1m2").unwrap_err().to_string(), &["no route"]);
    let blocked = AsciiMap::new("a-b-c").ways(["abc"]).node('b', "barrier=bollard");
    assert_says(&blocked.route(options(Car), "abc").unwrap_err().to_string(), &["barrier=bollard"]);
    assert_eq!(blocked.totals(options(Car), "aba").distance_m.round(), 100.0);
}

#[test]
fn a_one_way_may_run_through_the_via_node() {
    let map =
        AsciiMap::new("a-1-b---c\n    d2--e").way("abc", "oneway=yes").ways(["ce", "bd", "de"]);
    let map = map.restriction("no_right_turn", "abc", "b", "bd");
    for profile in [Car, Bike] {
        assert_eq!(map.travel(profile, '1', '2'), ["abc", "ce", "de"], "{profile}");
    }
}

#[test]
fn continuing_straight_keeps_a_restriction_in_force_across_a_via_point() {
    let map = dual_carriageway().restriction("no_u_turn", "ab", "bm me", "ef");
    let straight = options_with(|o| o.continue_straight = true);
    assert_eq!(block().taken(straight.clone(), "121"), ["ab", "bd", "de", "ce", "bc", "ab"]);
    assert_eq!(block().taken(options(Car), "121"), ["ab", "bd", "de", "bd", "ab"]);
    let map = map.way("ex", "oneway=yes");
    assert_eq!(map.taken(straight, "1m2"), ["ab", "bm", "me", "ex", "xb", "bm", "me", "ef"]);
}

#[test]
fn an_overpass_answer_of_ways_alone_says_that_it_has_none() {
    let xml = "<osm version='0.6'><way id='1'><nd ref='1' lat='0' lon='0'/>\
               <nd ref='2' lat='0' lon='0.01'/><tag k='highway' v='primary'/></way></osm>";
    let notices = route_router::Map::from_bytes("ways.osm", xml.as_bytes()).unwrap().notices();
    assert_eq!(notices[0].kind(), route_router::NoticeKind::IncompleteMap);
    assert!(notices[0].to_string().starts_with("ways.osm: it has no relations or tags on nodes"));
}
