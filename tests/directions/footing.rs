//! Steps, lifts, bridges, platforms and mountain paths.

use fastrand::Rng;
use route_router::{Language, Profile, StepKind};
use route_testkit::{AsciiMap, options};

use super::{NOTHING, told_with, walk};
use crate::support::{place_in_sample, sample};

const PATH: &str = "highway=footway, name=";

/// Three ways in a line, of 200 m, 50 m and 200 m.
fn line(ways: [&str; 3]) -> AsciiMap {
    let map = AsciiMap::new("a-------b-c-------d");
    map.way("ab", ways[0]).way("bc", ways[1]).way("cd", ways[2])
}

#[test]
fn steps_are_told_with_their_slope_though_there_is_no_other_way() {
    let map = line([PATH, "highway=steps, incline=up, name=", PATH]);
    assert_eq!(walk(&map, "ad"), ["Take the steps up, then continue on the path"]);
    assert_eq!(walk(&map, "db"), ["Take the steps down"]);
    let street = "name=High Street";
    let moving = line([street, "highway=steps, conveying=yes, name=High Street", street]);
    assert_eq!(walk(&moving, "ad"), ["Take the escalator, then continue on High Street"]);

    let named = AsciiMap::new("a---b---c\n    d").way("abc", street);
    let named = named.way("bd", "highway=steps, incline=-30%, name=Church Stairs");
    assert_eq!(walk(&named, "ad"), ["Turn right onto Church Stairs, and take the steps down"]);

    let flights = AsciiMap::new("a-------------------b-c-d-e-------------f").scale(5.0);
    let flights = flights.way("ab", PATH).way("cd", PATH).way("ef", PATH);
    let flights = flights.way("bc", "highway=steps, name=").way("de", "highway=steps, name=");
    assert_eq!(walk(&flights, "af").len(), 1);
}

#[test]
fn a_lift_is_told_unless_the_route_stays_on_its_level() {
    let level = |level: &str| format!("{PATH}, level={level}");
    let node = |to: &str| line([&level("0"), &level(to), &level(to)]).node('b', "highway=elevator");
    let wheeled = |map: &AsciiMap| told_with(map, options(Profile::Wheelchair), "ad");
    assert_eq!(wheeled(&node("2")), ["Take the lift to level 2, then continue onto the path"]);
    assert_eq!(wheeled(&node("0")), NOTHING);
    let way = line([PATH, "highway=elevator, name=", PATH]);
    assert_eq!(wheeled(&way), ["Take the lift, then continue onto the path"]);
    let route = node("-1").route(options(Profile::Foot), "ad").unwrap();
    for language in Language::all() {
        assert!(route.legs()[0].steps_in(language)[1].instruction().contains(" -1"), "{language}");
    }
}

#[test]
fn a_street_that_runs_on_as_a_path_is_told_to_a_walker() {
    let street = "name=Prat";
    let then = |path: &str| walk(&line([street, path, path]), "ad");
    assert_eq!(then("highway=path, name="), ["Continue onto the path"]);
    assert_eq!(then("highway=track, name=Prat"), ["Continue on Prat, along a track"]);
    assert_eq!(
        then("highway=path, sac_scale=mountain_hiking, name="),
        ["Continue onto the mountain path"]
    );
    assert_eq!(
        then("highway=path, sac_scale=mountain_hiking, name=Camí"),
        ["Continue onto Camí, along a mountain path"]
    );
    assert_eq!(then("highway=pedestrian, name=Prat"), NOTHING);
    assert_eq!(walk(&line([street, PATH, street]), "ad"), NOTHING, "a short link is no news");
}

#[test]
fn a_bridge_is_told_to_a_walker_and_a_platform_is_no_street() {
    let first = |profile, map: &AsciiMap| {
        map.route(options(profile), "ad").unwrap().legs()[0].steps()[0].instruction()
    };
    let street = "name=Quay";
    let bridge = line([street, "name=Quay, bridge=yes", street]);
    assert_eq!(first(Profile::Foot, &bridge), "Head east on Quay, and cross the bridge");
    assert_eq!(first(Profile::Car, &bridge), "Head east on Quay");
    let platform = "highway=footway, railway=platform, name=Central, ref=3";
    assert_eq!(first(Profile::Foot, &line([platform; 3])), "Head east on the platform");
}

#[test]
fn no_step_is_too_short_to_follow() {
    let (map, rng) = (sample(), &mut Rng::with_seed(32));
    for profile in [Profile::Foot, Profile::Bike, Profile::Car] {
        let router = map.router(options(profile)).unwrap();
        for _ in 0..150 {
            let Ok(route) = router.route(&[place_in_sample(rng), place_in_sample(rng)]) else {
                continue;
            };
            let steps = route.legs()[0].steps();
            let mut moves =
                steps.iter().filter(|step| step.kind != StepKind::Arrive && steps.len() > 2);
            assert_eq!(
                moves.find(|step| step.totals.distance_m < 2.0).map(|step| step.instruction()),
                None
            );
        }
    }
}
