//! Alternative routes.

use std::collections::HashSet;

use fastrand::Rng;
use route_router::{Choice, ErrorKind, LatLon, Options, Route, Router};
use route_testkit::{AsciiMap, RandomMap, haversine_m};

/// From `1` to `2` by `bc`. The way by `de` is 100 m longer, by `fg` 200 m, and by `hi` over 50%.
fn three_ways() -> AsciiMap {
    let map = AsciiMap::new(
        "
            d-----------------------------------------------e
            |                                               |
        a-1-b--------------------p---q----------------------c-2-j
            |                     r-s                       |
            f-----------------------------------------------g
            |                                               |
            |                                               |
            |                                               |
            |                                               |
            h-----------------------------------------------i",
    );
    let map = map.ways(["ab", "cj", "bd", "de", "ec", "bf", "fg", "gc", "fh", "hi", "ig", "prsq"]);
    map.way("bpqc", "name=Main Street")
}

/// A router that searches the map itself, and one that has a hierarchy.
fn routers(map: impl Fn() -> route_router::Map, options: &Options) -> [Router; 2] {
    [0, usize::MAX].map(|searches| {
        let router = map().router(options.clone()).unwrap();
        router.prepare(searches).unwrap();
        router
    })
}

fn names(choices: &[Choice]) -> Vec<&str> {
    choices.iter().map(|choice| choice.name.as_deref().unwrap()).collect()
}

#[test]
fn other_roads_are_offered_by_name_but_no_lay_by_and_no_long_way() {
    let (map, mut options) = (three_ways(), Options::default());
    let ends = [map.place('1'), map.place('2')];
    for router in routers(|| map.map(), &options) {
        assert_eq!(names(&router.alternatives(&ends, 5).unwrap()), ["Main Street", "de", "fg"]);
        assert_eq!(names(&router.alternatives(&ends, 1).unwrap()), ["Main Street", "de"]);
        assert_eq!(router.alternatives(&ends, 0).unwrap().len(), 1);
        assert_eq!(router.alternatives(&[ends[0]; 2], 2).unwrap().len(), 1);
        assert_eq!(router.alternatives(&ends, 6).unwrap_err().kind(), ErrorKind::Usage);
        assert_eq!(router.alternatives(&[ends[0]; 3], 1).unwrap_err().kind(), ErrorKind::Usage);
    }
    options.what_if.close = vec![map.way_id("de")];
    for router in routers(|| map.map(), &options) {
        assert_eq!(names(&router.alternatives(&ends, 5).unwrap()), ["Main Street", "fg"]);
    }
}

#[test]
fn one_road_with_no_junction_on_it_is_an_alternative() {
    let map = AsciiMap::new("1-a---------------------------b-2\n  c---------------------------d");
    let map = map.ways(["1a", "ab", "acdb", "b2"]);
    for router in routers(|| map.map(), &Options::default()) {
        let choices = router.alternatives(&[map.place('1'), map.place('2')], 2).unwrap();
        assert_eq!(names(&choices), ["ab", "acdb"]);
    }
}

#[test]
fn a_private_road_is_no_alternative() {
    let map = three_ways().node('d', "barrier=gate, access=private");
    for router in routers(|| map.map(), &Options::default()) {
        let choices = router.alternatives(&[map.place('1'), map.place('2')], 5).unwrap();
        assert_eq!(names(&choices), ["Main Street", "fg"]);
    }
}

#[test]
fn with_a_departure_each_has_its_own_times() {
    let (map, mut options) = (three_ways(), Options::default());
    options.depart = Some("2026-07-01T08:30".parse().unwrap());
    let router = map.map().router(options).unwrap();
    let choices = router.alternatives(&[map.place('1'), map.place('2')], 1).unwrap();
    let through = router.route(&['1', 'e', '2'].map(|name| map.place(name))).unwrap();
    assert_eq!(choices[1].route.ways(), through.ways());
    assert!((choices[1].route.totals().duration_s - through.totals().duration_s).abs() < 0.01);
}

fn shared_m(route: &Route, other: &Route) -> f64 {
    let (line, other) = (route.line(), other.line());
    let is_shared = |p: &&[LatLon]| other.windows(2).any(|q| q == *p || q == [p[1], p[0]]);
    line.windows(2).filter(is_shared).map(|p| haversine_m(p[0], p[1])).sum()
}

#[test]
fn on_random_maps_each_is_lawful_cheap_different_and_without_a_loop() {
    let mut found = [0, 0];
    for seed in 0..8 {
        let map = RandomMap::new(seed, 12);
        for (router, found) in routers(|| map.map(), &Options::default()).iter().zip(&mut found) {
            let mut rng = Rng::with_seed(seed);
            for _ in 0..15 {
                let ends = [(); 2].map(|()| map.nodes[map.node_on_road(&mut rng)]);
                let Ok(choices) = router.alternatives(&ends, 3) else { continue };
                let best = router.route(&ends).unwrap();
                assert_eq!(choices[0].route.line(), best.line());
                assert!(choices.is_sorted_by_key(|choice| choice.route.totals().cost));
                for (index, Choice { route, .. }) in choices.iter().enumerate().skip(1) {
                    *found += 1;
                    assert!(route.totals().cost <= 1.25 * best.totals().cost);
                    assert_eq!(route.stops(), best.stops());
                    for other in choices[..index].iter().map(|choice| &choice.route) {
                        let shorter_m = route.totals().distance_m.min(other.totals().distance_m);
                        assert!(shared_m(route, other) <= 0.75 * shorter_m);
                    }
                    let track = route.legs()[0].track();
                    let walk: Vec<_> =
                        track.iter().map(|point| point.node_id as usize - 1).collect();
                    assert!((1..walk.len()).all(|end| map.may_go_on(&walk[..end], walk[end])));
                    assert_eq!(walk.iter().collect::<HashSet<_>>().len(), walk.len(), "{walk:?}");
                }
            }
        }
    }
    assert!(found[0] > 40 && found[1] > 30, "{found:?}");
}
