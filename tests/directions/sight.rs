//! What a driver sees: other vehicles' roads and lanes, the signs over lanes, and names of crossroads.

use route_router::{Language, Profile};
use route_testkit::{AsciiMap, options};

use super::{drive, exit, roundabout, told_with};

#[test]
fn an_exit_counts_for_everyone_if_cars_may_take_it() {
    for north in [
        "maxweight=7.5",
        "maxheight=3",
        "hgv=no",
        "hgv=private",
        "highway=motorway_link, oneway=yes",
    ] {
        for profile in [Profile::Truck, Profile::Bike, Profile::Car] {
            assert_eq!(
                exit(&roundabout("abcda", north), options(profile), "we"),
                Some(2),
                "{north}"
            );
        }
    }
    for north in ["oneway=-1", "access=private", "highway=footway"] {
        assert_eq!(
            exit(&roundabout("abcda", north), options(Profile::Truck), "we"),
            Some(1),
            "{north}"
        );
    }
    let banned = |tags| roundabout("abcda", "").restriction(tags, "a1bcda", "b", "bn");
    assert_eq!(
        exit(&banned("restriction:hgv=no_left_turn"), options(Profile::Truck), "we"),
        Some(2)
    );
    assert_eq!(exit(&banned("no_left_turn"), options(Profile::Truck), "we"), Some(1));
}

#[test]
fn a_lorry_counts_an_exit_with_a_low_bar_and_is_told_of_a_fork_that_it_may_not_take() {
    let ring = AsciiMap::new("     n\n     g\n     b\n\nw--a   c--e\n\n     d").scale(5.0);
    let ring = ring.way("abcda", "junction=roundabout, name=").ways(["wa", "ce", "bgn"]);
    let by_lorry = |tags| exit(&ring.clone().node('g', tags), options(Profile::Truck), "we");
    assert_eq!(by_lorry("barrier=height_restrictor, maxheight=2.2"), Some(2));
    assert_eq!(by_lorry("barrier=bollard"), Some(1));

    let junction = AsciiMap::new("      n\nw-----x-----e").ways(["wx", "xe"]).way("xn", "hgv=no");
    let mini = junction.node('x', "highway=mini_roundabout, direction=clockwise");
    assert_eq!(exit(&mini, options(Profile::Truck), "we"), Some(2));

    let fork =
        AsciiMap::new("              c\na-----b\n              d").way("abd", "name=High Street");
    let told = told_with(&fork.way("bc", "hgv=no"), options(Profile::Truck), "ad");
    assert_eq!(told, ["Keep right to stay on High Street"]);
}

fn crossroads(approach: &str) -> AsciiMap {
    AsciiMap::new("        n\nw-----s-x-------e\n        z")
        .scale(10.0)
        .way("wsx", &format!("oneway=yes, name=High Street, {approach}"))
        .way("xe", "name=High Street")
        .way("nxz", "name=Mill Lane")
}

#[test]
fn a_lane_that_is_reserved_for_others_is_not_valid() {
    let valid = |profile, tags: &str| {
        let route = crossroads(&format!("turn:lanes=through|right|right, {tags}"))
            .route(options(profile), "wz");
        let lanes = route.unwrap().legs()[0].steps()[1].lanes.clone();
        String::from_iter(lanes.iter().map(|lane| if lane.valid { 'x' } else { '.' }))
    };
    for tags in
        ["motor_vehicle:lanes=yes|yes|no", "bus:lanes=||designated", "access:lanes:forward=||no"]
    {
        assert_eq!(valid(Profile::Car, tags), ".x.", "{tags}");
    }
    assert_eq!(valid(Profile::Car, "hgv:lanes=yes|no|yes"), ".xx");
    assert_eq!(valid(Profile::Truck, "hgv:lanes=yes|no|yes"), "..x");
    assert_eq!(valid(Profile::Car, "bus:lanes=||designated, motorcar:lanes=||yes"), ".xx");
    assert_eq!(valid(Profile::Car, "bus:lanes=|designated"), ".xx", "it is not of these lanes");
    assert_eq!(valid(Profile::Car, "vehicle:lanes=yes|no|no"), "");
}

#[test]
fn the_sign_over_a_lane_names_only_what_lies_its_way() {
    let leave = |tags: &str, ramp: &str| {
        let map = AsciiMap::new("a---------b-----------c\n                    d")
            .way("ab", &format!("highway=motorway, name=, {tags}"))
            .way("bc", "highway=motorway, name=")
            .way("bd", &format!("highway=motorway_link, oneway=yes, name=, {ramp}"));
        let route = map.route(options(Profile::Car), "ad").unwrap();
        let step = &route.legs()[0].steps()[1];
        [step.destination_refs, step.destinations].map(Option::unwrap_or_default).join("/")
    };
    let arrows = "turn:lanes=through|through;slight_right";
    assert_eq!(
        leave(&format!("{arrows}, destination:lanes=Upton|Upton;Easton;Ely"), "lit=yes"),
        "/Easton;Ely"
    );
    assert_eq!(
        leave("destination:lanes=Upton|Easton, destination:ref:lanes=A1|B2", "lit=yes"),
        "B2/Easton"
    );
    assert_eq!(leave("destination:lanes=Upton|Upton", "lit=yes"), "/");
    assert_eq!(leave("destination:lanes=Upton|Easton", "destination=Ely"), "/Ely");
}

#[test]
fn a_turn_is_told_by_the_name_of_its_crossroads() {
    for (node, tags) in
        [('x', "highway=traffic_signals"), ('s', "highway=traffic_signals"), ('x', "junction=yes")]
    {
        let map = crossroads("lit=yes").node(node, &format!("{tags}, name=若葉, name:en=Wakaba"));
        assert_eq!(drive(&map, "wz"), ["At 若葉, turn right onto Mill Lane"]);
        assert_eq!(drive(&map, "we"), super::NOTHING);
        let route = map.route(options(Profile::Car), "wz").unwrap();
        let steps = route.legs()[0].steps_in("en".parse::<Language>().unwrap());
        assert_eq!(steps[1].junction_name, Some("Wakaba"));
    }
    let stop = crossroads("lit=yes").node('x', "highway=bus_stop, name=Library");
    assert_eq!(drive(&stop, "wz"), ["Turn right onto Mill Lane"]);
}
