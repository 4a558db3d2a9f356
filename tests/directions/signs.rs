//! Lanes, signposts and bridges.

use route_router::Profile;
use route_testkit::{AsciiMap, options};

use super::{NOTHING, drive};

fn crossroads(west: &str) -> AsciiMap {
    AsciiMap::new(
        "
                n
        w---m---x---e
            t   s",
    )
    .way("wmx", west)
    .way("xe", "name=wmx, toll=yes")
    .ways(["nxs", "mt"])
}

#[test]
fn the_lanes_for_a_turn_are_told() {
    let map = crossroads("oneway=yes, turn:lanes=left|left;through|through|right");
    assert_eq!(drive(&map, "wn"), ["Turn left onto nxs, using the 2 left lanes"]);
    assert_eq!(drive(&map, "ws"), ["Turn right onto nxs, using the right lane"]);
    assert_eq!(drive(&map, "we"), NOTHING);
    let route = map.route(options(Profile::Car), "wn").unwrap();
    let lanes = &route.legs()[0].steps()[1].lanes;
    assert_eq!(lanes[1].indications, ["left", "straight"]);
    assert_eq!(lanes.iter().map(|lane| lane.valid).collect::<Vec<_>>(), [true, true, false, false]);
}

#[test]
fn lanes_hold_in_their_own_direction() {
    let map = crossroads("turn:lanes:forward=left|through, turn:lanes:backward=through|left");
    assert_eq!(drive(&map, "wn"), ["Turn left onto nxs, using the left lane"]);
    assert_eq!(drive(&map, "wt"), ["Turn right onto mt"]);
    assert_eq!(drive(&map, "et"), ["Turn left onto mt, using the right lane"]);
}

#[test]
fn an_exit_has_its_number_name_and_signpost_however_they_are_tagged() {
    let told = |node: &str, link: &str| {
        let map = AsciiMap::new("a-------b-------c\n              r")
            .way("abc", "highway=motorway, name=, ref=M1")
            .way("br", &format!("highway=motorway_link, oneway=yes, name={link}"))
            .node('b', &format!("highway=motorway_junction{node}"));
        drive(&map, "ar").concat()
    };
    let named = "Take exit 7 (Ossett) on the right towards Leeds";
    assert_eq!(told(", ref=7, name=Ossett, exit_to=Leeds", ""), named);
    assert_eq!(told(", ref:left=7a, ref:right=7b", ""), "Take exit 7b on the right");
    let street = "Take exit 9 on the right towards Mill Lane";
    assert_eq!(told("", ", junction:ref=9, destination:street=Mill Lane"), street);
}

#[test]
fn a_bridge_is_named_if_the_name_is_its_own() {
    let first = |bridge: &str| {
        let map = AsciiMap::new("a---b---c---d").way("ab", "name=Quay").way("cd", "name=Quay");
        let route = map.way("bc", bridge).route(options(Profile::Car), "ad").unwrap();
        let steps = route.legs()[0].steps();
        assert_eq!(steps.len(), 2);
        steps[0].instruction()
    };
    let crossing = "Head east on Quay, and cross Old Bridge";
    assert_eq!(first("bridge=yes, name=Quay, bridge:name=Old Bridge"), crossing);
    assert_eq!(first("bridge=viaduct, name=Old Bridge"), crossing);
    assert_eq!(first("bridge=yes, name=Quay"), "Head east on Quay");
    assert_eq!(first("bridge=no, name=Old Bridge"), "Head east on Quay");
}
