//! Seeded traces, against the routes that they were made from and the naive rules.

use std::collections::HashMap;

use fastrand::Rng;
use route_router::{Fix, LatLon, Match, MatchOptions, Options, Profile};
use route_testkit::{RandomMap, haversine_m, options};

use super::{blur, travel};
use crate::support::sample;

/// The length of the segments that both have, and of those that either has.
fn overlap(truth: &[LatLon], matched: &Match) -> [f64; 2] {
    let mut counts: HashMap<_, [f64; 2]> = HashMap::new();
    let lines = matched.parts.iter().map(|part| (1, &part.line[..])).chain([(0, truth)]);
    for (side, line) in lines {
        line[1..line.len() - 1]
            .windows(2)
            .for_each(|p| counts.entry((p[0], p[1])).or_default()[side] += 1.0);
    }
    let total = |pick: fn(f64, f64) -> f64| {
        counts
            .iter()
            .map(|(&(a, b), &[true_count, found])| pick(true_count, found) * haversine_m(a, b))
            .sum()
    };
    [total(f64::min), total(f64::max)]
}

#[test]
fn noisy_routes_through_a_real_city_are_recovered_by_car_bike_and_foot() {
    let map = sample();
    // Pavements and cycle tracks lie within the noise of their streets, as do the lines over a square.
    let cases = [(Profile::Car, 9.0, 0.95), (Profile::Bike, 4.5, 0.85), (Profile::Foot, 1.4, 0.7)];
    for (profile, speed, least) in cases {
        let router = map.router(options(profile)).unwrap();
        for every_s in [1.0, 15.0] {
            let (mut rng, mut shared, mut either) = (Rng::with_seed(7), 0.0, 0.0);
            for _ in 0..15 {
                let mut place =
                    || LatLon::new(60.165 + rng.f64() * 0.012, 24.936 + rng.f64() * 0.016).unwrap();
                let truth = router.route(&[place(), place()]).unwrap().line();
                let mut fixes = travel(&truth, speed, every_s);
                blur(&mut fixes, 5.0, &mut rng);
                let matched = router.match_trace(&fixes, &MatchOptions::default()).unwrap();
                assert_eq!((matched.parts.len(), matched.breaks.len()), (1, 0), "{matched:?}");
                let [both, any] = overlap(&truth, &matched);
                (shared, either) = (shared + both, either + any);
            }
            assert!(shared / either > least, "{profile} every {every_s} s: {}", shared / either);
        }
    }
}

/// Wanders along the map's ways and heeds no rule. Now and then it leaps, or the clock does.
fn reckless(map: &RandomMap, rng: &mut Rng) -> Vec<Fix> {
    let mut walk = vec![map.node_on_road(rng)];
    for _ in 0..30 {
        let here = walk[walk.len() - 1];
        let pairs =
            map.ways.iter().flat_map(|way| way.nodes.windows(2)).filter(|p| p.contains(&here));
        let next: Vec<_> = pairs.map(|pair| pair[0] + pair[1] - here).collect();
        walk.push(if rng.u8(..15) == 0 {
            map.node_on_road(rng)
        } else {
            next[rng.usize(..next.len())]
        });
    }
    let line: Vec<_> = walk.iter().map(|&node| map.nodes[node]).collect();
    let mut fixes = travel(&line, 10.0, [1.0, 4.0, 20.0, 60.0][rng.usize(..4)]);
    blur(&mut fixes, [0.0, 4.0, 25.0][rng.usize(..3)], rng);
    for _ in 0..rng.usize(..6) {
        let index = rng.usize(..fixes.len());
        match rng.u8(..3) {
            0 => fixes[index].place = map.place_near_road(rng),
            1 => fixes[index].time_s = None,
            _ => fixes[index].time_s = Some(rng.f64() * 1e10),
        }
    }
    fixes
}

#[test]
fn whatever_a_trace_does_its_parts_are_lawful_and_add_up() {
    let (mut steps, mut breaks) = (0, 0);
    for seed in 0..40 {
        let (map, mut rng) = (RandomMap::new(seed, 6), Rng::with_seed(seed));
        let router = map.map().router(Options::default()).unwrap();
        for _ in 0..4 {
            let fixes = reckless(&map, &mut rng);
            let matched = router.match_trace(&fixes, &MatchOptions::default()).unwrap();
            breaks += matched.breaks.len();
            let used: usize = matched.parts.iter().map(|part| part.fixes.len()).sum();
            assert_eq!(used, matched.fixes.iter().flatten().count());
            assert!(matched.breaks.len() + 1 >= matched.parts.len(), "seed {seed}: {matched:?}");
            for index in 0..matched.parts.len() {
                check_figures(&matched, index, &fixes);
                steps += check_rules(&map, &matched, index);
            }
        }
    }
    assert!(steps > 1500 && breaks > 50, "{steps} steps and {breaks} breaks");
}

fn check_figures(matched: &Match, index: usize, fixes: &[Fix]) {
    let part = &matched.parts[index];
    let length_m = |line: &[LatLon]| line.windows(2).map(|p| haversine_m(p[0], p[1])).sum::<f64>();
    assert!((length_m(&part.line) - part.distance_m).abs() < 1.0);
    assert!((0.0..=1.0).contains(&part.confidence));
    let placed: Vec<_> = part.fixes.iter().map(|&fix| matched.fixes[fix].unwrap()).collect();
    for (placed, &fix) in placed.iter().zip(&part.fixes) {
        assert!((haversine_m(placed.place, fixes[fix].place) - placed.snap_m).abs() < 1.0);
    }
    let (route, stops) = matched.route(index, |_| true).unwrap();
    assert_eq!(stops, part.fixes);
    assert!((route.totals().duration_s - part.duration_s).abs() < 0.1);
    for (leg, ends) in route.legs().iter().zip(placed.windows(2)) {
        let along_m = ends[1].along_m - ends[0].along_m;
        assert!((leg.totals().distance_m - along_m).abs() < 0.05, "{ends:?}");
        assert!((length_m(&leg.line()) - along_m).abs() < 1.0, "{ends:?}");
        assert!(leg.steps().len() >= 2);
    }
}

/// Each leg between U-turns, node by node. Returns how many steps it checked.
fn check_rules(map: &RandomMap, matched: &Match, index: usize) -> usize {
    let mut steps = 0;
    for leg in matched.route(index, |_| false).unwrap().0.legs() {
        let mut walk: Vec<_> = leg.track().iter().map(|point| point.node_id as usize - 1).collect();
        walk.dedup();
        for end in 1..walk.len() {
            assert!(map.may_go_on(&walk[..end], walk[end]), "{walk:?} at {end}");
            steps += 1;
        }
    }
    steps
}
