//! Lanes, signposts, bridges, and the junctions that a step passes.

use route_directions::passages;
use route_router::Profile;
use route_testkit::{AsciiMap, RandomMap, haversine_m, options};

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
fn every_junction_passed_has_its_arms_lanes_and_classes() {
    let map = crossroads("oneway=yes, turn:lanes=left|through|right");
    let route = map.route(options(Profile::Car), "we").unwrap();
    let [side, cross] = &passages(&route.legs()[0].0)[..] else { panic!() };
    assert_eq!((side.point, cross.point), (1, 2));
    assert!(side.lanes.is_empty() && side.classes.is_empty());
    let arms: Vec<_> = cross.arms.iter().map(|arm| (arm.bearing, arm.entry)).collect();
    assert_eq!(arms, [(0, true), (90, true), (180, true), (270, false)]);
    assert_eq!((cross.from, cross.to), (3, 1));
    assert_eq!(cross.lanes.iter().map(|lane| lane.valid).collect::<Vec<_>>(), [false, true, false]);
    assert_eq!(cross.classes.names().collect::<Vec<_>>(), ["toll"]);
}

/// A junction is remembered in a packed form, which has room for five arms.
#[test]
fn a_junction_of_any_size_is_the_same_when_it_is_remembered() {
    let star = AsciiMap::new("a b c\nw x e\nf g h").way("wxe", "");
    for count in 1..=6 {
        let spokes = ["xa", "xb", "xc", "xf", "xg", "xh"].into_iter().take(count);
        let map = star.clone().ways(spokes);
        let router = map.map().router(options(Profile::Car)).unwrap();
        let passed = || {
            passages(&router.route(&[map.place('w'), map.place('e')]).unwrap().legs()[0].0)
        };
        let (first, second) = (passed(), passed());
        assert_eq!(first, second);
        let arms = &first[0].arms;
        assert_eq!(arms.len(), count + 2);
        assert_eq!([first[0].from, first[0].to].map(|arm| arms[arm].bearing), [270, 90]);
    }
}

#[test]
fn passages_lie_on_the_line_and_point_along_it() {
    let mut checked = 0;
    for seed in 0..9 {
        let (random, mut rng) = (RandomMap::new(seed, 6), fastrand::Rng::with_seed(seed));
        let router = random.map().router(options(Profile::ALL[seed as usize % 3])).unwrap();
        let places = |_| [(); 2].map(|()| random.place_near_road(&mut rng));
        for route in (0..30).map(places).flat_map(|places| router.route(&places)) {
            let line = route.legs()[0].line();
            for passage in passages(&route.legs()[0].0) {
                assert!(passage.arms[passage.to].entry);
                for (arm, point) in [(passage.from, passage.point - 1), (passage.to, passage.point + 1)] {
                    let (at, next) = (line[passage.point], line[point]);
                    let east = (next.lon() - at.lon()) * at.lat().to_radians().cos();
                    let bearing = east.atan2(next.lat() - at.lat()).to_degrees();
                    let off = (bearing - f64::from(passage.arms[arm].bearing)).rem_euclid(360.0);
                    if haversine_m(at, next) > 16.0 && east.abs() < 1.0 {
                        assert!(off.min(360.0 - off) < 1.0, "seed {seed}: {passage:?}");
                        checked += 1;
                    }
                }
            }
        }
    }
    assert!(checked > 300, "{checked}");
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
