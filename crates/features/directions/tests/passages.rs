//! The junctions that a leg passes.

use route_profile::Profile;
use route_testkit::{AsciiMap, RandomMap, haversine_m, options};

#[test]
fn every_junction_passed_has_its_arms_lanes_and_classes() {
    let map = AsciiMap::new(
        "
                n
        w---m---x---e
            t   s",
    )
    .way("wmx", "oneway=yes, turn:lanes=left|through|right")
    .way("xe", "toll=yes")
    .ways(["nxs", "mt"]);
    let route = map.route(options(Profile::Car), "we").unwrap();
    let [side, cross] = &route.legs()[0].passages()[..] else { panic!() };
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
        let passed =
            || router.route(&[map.place('w'), map.place('e')]).unwrap().legs()[0].passages();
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
            for passage in route.legs()[0].passages() {
                assert!(passage.arms[passage.to].entry);
                for (arm, point) in
                    [(passage.from, passage.point - 1), (passage.to, passage.point + 1)]
                {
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
