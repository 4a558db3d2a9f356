//! Signed routes, the parts of a street, and the profiles for sport.

use route_router::{Mode, Profile};
use route_testkit::{AsciiMap, options};

use crate::support::assert_says;

/// The straight way `bc` is 1,000 m long, and `bdec` 1,100 m.
fn two_ways(straight: &str, round: &str) -> AsciiMap {
    let drawing = "
        a-b---------------------------------------c-f
          d---------------------------------------e";
    AsciiMap::new(drawing).ways(["ab", "cf"]).way("bc", straight).way("bdec", round)
}

fn goes_round(map: &AsciiMap, profile: Profile, stops: &str) -> bool {
    map.taken(options(profile), stops).contains(&"bdec")
}

#[test]
fn each_profile_prefers_the_signs_that_are_meant_for_it() {
    use Profile::*;
    let table = [
        ("route=bicycle, network=rcn", [true, true, true, false]),
        ("route=mtb", [false, false, true, false]),
        ("route=hiking, network=lwn", [false, false, false, true]),
        ("route=foot;bicycle", [true; 4]),
        ("route=bicycle, state=proposed", [false; 4]),
        ("route=hiking, signposted=no", [false; 4]),
        ("route=bus", [false; 4]),
    ];
    for (tags, expected) in table {
        let map = two_ways("", "").signed("bdec", tags);
        assert_eq!(
            [Bike, Racing, Mtb, Hike].map(|by| goes_round(&map, by, "af")),
            expected,
            "{tags}"
        );
        assert!(!goes_round(&map, Car, "af") && !goes_round(&map, Foot, "af"));
    }
    assert!(goes_round(&two_ways("", "lcn=yes"), Bike, "af"));
    assert!(!goes_round(&two_ways("", "lcn=proposed, lcn_ref=4"), Bike, "af"));
}

#[test]
fn a_route_that_runs_one_way_counts_only_that_way() {
    for (role, expected) in [("forward", [true, false]), ("backward", [false, true])] {
        let map = two_ways("", "").signed(&format!("bdec:{role}"), "route=bicycle");
        assert_eq!(["af", "fa"].map(|stops| goes_round(&map, Profile::Bike, stops)), expected);
    }
}

#[test]
fn a_profile_file_can_match_a_network_or_a_name() {
    let map = (two_ways("", "").signed("bc bdec", "route=bicycle, network=lcn, name=Town Loop"))
        .signed("bdec", "route=bicycle, network=icn, name=Rhine Route, ref=EV15");
    assert!(!goes_round(&map, Profile::Bike, "af"));
    for when in [r#""route:bicycle" = ["ncn", "icn"]"#, r#""route:bicycle:name" = "*Rhine*""#] {
        let text = format!("base = \"bike\"\n[[rule]]\nwhen = {{ {when} }}\nreluctance = 0.5");
        assert!(goes_round(&map, Profile::parse("tour.toml", &text).unwrap(), "af"), "{when}");
    }
}

#[test]
fn directions_name_the_route_that_goes_on_longest_and_do_so_once() {
    let drawing = "
        a-------------b     d-------------e
                      c-----x             f-------------g";
    let map = (AsciiMap::new(drawing).ways(["ab", "bc", "cx", "xd", "de", "ef", "fg"]))
        .signed("ab", "route=bicycle, network=icn, name=Short One")
        .signed("ab bc cx xd de", "route=bicycle, network=lcn, name=Mill Trail")
        .signed("fg", "route=bicycle, ref=7");
    let said = |profile| {
        let route = map.route(options(profile), "ag").unwrap();
        let steps = route.legs()[0].steps();
        let told =
            steps.iter().filter_map(|step| Some(step.instruction().split_once(", ")?.1.into()));
        let on_trail = steps.iter().filter(|step| step.signed_route == Some("Mill Trail"));
        (told.collect::<Vec<String>>(), on_trail.map(|step| step.totals.distance_m).sum::<f64>())
    };
    let (told, on_trail_m) = said(Profile::Bike);
    assert_eq!(told, ["following Mill Trail", "following route 7"]);
    assert!((on_trail_m - 1000.0).abs() < 1.0, "{on_trail_m}");
    assert!(said(Profile::Car).0.is_empty() && said(Profile::Hike).0.is_empty());
}

#[test]
fn a_cycle_lane_helps_only_those_who_ride_its_way() {
    // Whether the main road is taken with its way and against it, where traffic keeps right.
    let table = [
        ("cycleway=lane", [true, true]),
        ("cycleway:both=track", [true, true]),
        ("cycleway:right=lane", [true, false]),
        ("cycleway:left=lane", [false, true]),
        ("cycleway:left=lane, cycleway:left:oneway=yes", [false, true]),
        ("cycleway:left=track, cycleway:left:oneway=no", [true, true]),
        ("cycleway:right=separate", [false, false]),
        ("oneway=yes, cycleway:left=lane", [true, false]),
        ("oneway=yes, cycleway=opposite_lane", [false, true]),
        ("oneway=yes, cycleway:left=lane, cycleway:left:oneway=-1", [false, true]),
    ];
    let taken = |map: AsciiMap| ["af", "fa"].map(|stops| !goes_round(&map, Profile::Bike, stops));
    for (tags, expected) in table {
        assert_eq!(taken(two_ways(&format!("highway=primary, {tags}"), "")), expected, "{tags}");
    }
    let in_wales = two_ways("highway=primary, cycleway:left=lane", "").at(52.3, -3.5);
    assert_eq!(taken(in_wales), [true, false]);
}

#[test]
fn the_surface_that_counts_is_that_of_ones_own_part() {
    let seconds = |tags: &str, profile, stops| {
        two_ways(tags, "access=no").totals(options(profile), stops).duration_s
    };
    let [smooth, rough] = ["", "surface=sett"].map(|tags| seconds(tags, Profile::Bike, "bc"));
    let one_side =
        "surface=sett, smoothness=bad, cycleway:right=track, cycleway:right:surface=asphalt";
    assert_eq!(["bc", "cb"].map(|stops| seconds(one_side, Profile::Bike, stops)), [smooth, rough]);
    assert_eq!(seconds("cycleway=track, cycleway:surface=sett", Profile::Bike, "bc"), rough);
    assert_eq!(
        seconds(one_side, Profile::Car, "bc"),
        seconds("surface=sett, smoothness=bad", Profile::Car, "bc")
    );
    let paved_side = "surface=sand, sidewalk:left:surface=sand, sidewalk:right:surface=asphalt";
    assert_eq!(
        seconds(paved_side, Profile::Wheelchair, "bc"),
        seconds("", Profile::Wheelchair, "bc")
    );
}

#[test]
fn a_bike_is_not_pushed_into_the_traffic_of_a_main_road_or_a_tunnel() {
    let table = [
        ("highway=primary", false),
        ("highway=secondary_link", false),
        ("highway=residential, tunnel=yes", false),
        ("highway=primary, sidewalk=right", true),
        ("highway=residential", true),
    ];
    for (tags, is_pushed) in table {
        let map = AsciiMap::new("a-1-2-b").way("ab", &format!("{tags}, oneway=yes"));
        for profile in [Profile::Bike, Profile::Racing, Profile::Gravel, Profile::Mtb] {
            assert_eq!(!map.travel(profile, '2', '1').is_empty(), is_pushed, "{profile}: {tags}");
        }
    }
    let map = two_ways("highway=primary, oneway=yes", "");
    let why = map.route(options(Profile::Bike), "fa").unwrap().why_not(map.way_id("bc")).unwrap();
    assert_says(&why, &["oneway=yes"]);
}

#[test]
fn a_bike_is_pushed_where_it_is_too_steep_to_ride() {
    let is_pushed = |tags: &str, profile, stops| {
        let route =
            AsciiMap::new("a-------b").way("ab", tags).route(options(profile), stops).unwrap();
        route.legs()[0].steps()[0].mode == Mode::PushingBike
    };
    // Up and down on a bike, and then on a mountain bike.
    let table = [
        ("highway=path, incline=10%", [false; 4]),
        ("highway=path, incline=18%", [true, false, false, false]),
        ("highway=path, incline=24%", [true, true, true, false]),
        ("highway=residential, incline=18%", [false; 4]),
    ];
    for (tags, expected) in table {
        let ways =
            [Profile::Bike, Profile::Mtb].map(|by| ["ab", "ba"].map(|to| is_pushed(tags, by, to)));
        assert_eq!(ways.as_flattened(), expected, "{tags}");
    }
    let map = AsciiMap::new("a-------b").way("ab", "highway=path, incline=30%");
    let [pushed, walked] = [Profile::Bike, Profile::Foot].map(|by| map.totals(options(by), "ba"));
    assert!((pushed.duration_s - walked.duration_s).abs() < 1.0, "{pushed:?} {walked:?}");
}

#[test]
fn a_bike_keeps_to_a_main_road_rather_than_a_trail_of_which_nothing_is_known() {
    for (trail, is_taken) in [("", false), (", surface=compacted", true), (", bicycle=yes", true)] {
        let map = two_ways(&format!("highway=path{trail}"), "highway=secondary");
        assert_eq!(!goes_round(&map, Profile::Bike, "af"), is_taken, "{trail}");
    }
    let map = two_ways("highway=path", "highway=primary").signed("bc", "route=hiking");
    assert!(goes_round(&map, Profile::Bike, "af") && !goes_round(&map, Profile::Mtb, "af"));
}

#[test]
fn a_ride_tells_of_a_long_push_and_of_a_long_road_tunnel() {
    for (tags, profile, words) in [
        ("highway=footway", Profile::Bike, Some("pushed for 1.0 km")),
        ("highway=path, incline=24%", Profile::Gravel, Some("pushed for 1.0 km")),
        ("highway=primary, tunnel=yes", Profile::Racing, Some("1.0 km of the ride are in")),
        ("highway=residential, incline=15%", Profile::Bike, None),
        ("highway=cycleway, tunnel=yes", Profile::Bike, None),
        ("highway=primary, tunnel=yes", Profile::Car, None),
    ] {
        let map = AsciiMap::new("a-1-------b").scale(100.0).way("ab", tags);
        let notices = |stops| map.route(options(profile), stops).unwrap().notices().to_vec();
        assert_eq!((notices("ab").len(), notices("a1").len()), (words.iter().len(), 0), "{tags}");
        words.inspect(|words| assert_says(&notices("ab")[0].to_string(), &[words]));
    }
}

#[test]
fn each_sport_takes_its_own_kind_of_way() {
    let drawing = "
          g-----------------------h
        a-b-----------------------c-f
          d-----------------------e
          i-----------------------j";
    let map = (AsciiMap::new(drawing).scale(100.0).ways(["ab", "cf", "bd", "ce"]))
        .way("bc", "highway=path, surface=ground, mtb:scale=2")
        .way("bghc", "highway=tertiary, surface=asphalt")
        .way("de", "highway=track, surface=compacted")
        .way("dije", "highway=cycleway");
    let taken = |profile| map.taken(options(profile), "af");
    assert!(taken(Profile::Racing).contains(&"bghc"));
    assert!(taken(Profile::Gravel).contains(&"de"));
    assert!(taken(Profile::Mtb).contains(&"bc") && taken(Profile::Hike).contains(&"bc"));
    let trail = map.route(options(Profile::Mtb), "bc").unwrap();
    assert_eq!(trail.legs()[0].steps()[0].mode, Mode::Cycling);

    let beside_road = two_ways("highway=tertiary", "highway=path");
    assert!(
        goes_round(&beside_road, Profile::Hike, "af")
            && !goes_round(&beside_road, Profile::Foot, "af")
    );
    for tags in ["bicycle=no", "mtb=no", "sac_scale=alpine_hiking", "access=no, mtb:scale=2"] {
        let map = AsciiMap::new("a---b").way("ab", &format!("highway=path, {tags}"));
        assert!(map.travel(Profile::Mtb, 'a', 'b').is_empty(), "{tags}");
    }
}

#[test]
fn ramps_lifts_and_fire_exits() {
    let steps = |ramp: &str| two_ways("highway=steps", &format!("highway=steps, {ramp}"));
    for (ramp, is_taken) in
        [("ramp:bicycle=yes", true), ("ramp=yes", true), ("ramp=yes, ramp:bicycle=no", false)]
    {
        assert_eq!(goes_round(&steps(ramp), Profile::Bike, "af"), is_taken, "{ramp}");
    }
    let line = |node: &str, way: &str| AsciiMap::new("a-b-c").way("abc", way).node('b', node);
    for profile in [Profile::Foot, Profile::Wheelchair, Profile::Bike] {
        let seconds = |map: AsciiMap| map.totals(options(profile), "ac").duration_s;
        let level = seconds(line("", "highway=footway"));
        assert!(seconds(line("highway=elevator", "highway=footway")) >= level + 30.0);
        assert!(
            seconds(line("", "highway=elevator")) >= seconds(line("", "highway=corridor")) + 30.0
        );
        for (door, is_avoided) in
            [("entrance=emergency", true), ("exit=emergency", true), ("entrance=yes", false)]
        {
            let map = AsciiMap::new("a-b-x-c-f\n  d---e").ways(["ab", "bxc", "cf", "bdec"]);
            assert_eq!(
                goes_round(&map.node('x', door), profile, "af"),
                is_avoided,
                "{profile}: {door}"
            );
        }
    }
}

#[test]
fn a_rule_that_can_never_match_is_an_error() {
    let table = [
        ("rule", r#"when = { route = "bicycle" }"#, r#""route:bicycle" = true"#),
        ("rule", r#"when = { network = "rcn" }"#, r#""route:bicycle" = "rcn""#),
        ("rule", r#"when = { "route:bicycle" = "regional" }"#, "icn, ncn"),
        ("rule", "when = { _facing = true }", "[[node]]"),
        ("rule", r#"when = { highway = "traffic_signals" }"#, "[[node]]"),
        ("rule", r#"when = { tracktype = ">=3" }"#, "are words"),
        ("rule", r#"when = { highway = "track|path" }"#, "as a list"),
        ("rule", r#"when = { _country = "de" }"#, "`DE`"),
        ("rule", r#"when = { _surface = "*gravel*" }"#, "smooth, cobbled"),
        ("rule", "when = []", "empty list"),
        ("rule", "when = { lit = true, lanes = 2 }\nunless = { lit = true }", "`unless`"),
        ("rule", r#"unless = { route = "hiking" }"#, "`unless`"),
        ("node", r#"when = { _kind = "steps" }"#, "[[rule]]"),
        ("node", r#"when = { highway = "primary" }"#, "[[rule]]"),
    ];
    for (table, lines, advice) in table {
        let text = format!("base = \"bike\"\n\n[[{table}]]\n{lines}\nclosed = true");
        let error = Profile::parse("my.toml", &text).unwrap_err().to_string();
        assert_says(&error, &["my.toml: line 3", "can never match", advice]);
    }
}
