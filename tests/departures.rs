//! Routes in traffic: as good by every search, and never sooner for leaving later.

use fastrand::Rng;
use route_router::{Algorithm, Journey, LatLon, LearntSpeeds, Map, Options, Router, Traffic};
use route_testkit::RandomMap;

use crate::support::project_file;

/// A time on a Wednesday, some seconds after 07:50. The morning peak starts at 08:00.
fn morning(seconds: u32) -> route_router::Time {
    let (minutes, second) = (470 + seconds / 60, seconds % 60);
    format!("2026-07-01T{:02}:{:02}:{second:02}", minutes / 60, minutes % 60).parse().unwrap()
}

/// Delay on every road, in town or not.
fn heavy() -> Traffic {
    Traffic::Learnt(LearntSpeeds::open(project_file("tests/fixtures/version-1.traffic")).unwrap())
}

fn router(map: &Map, traffic: &Traffic, seconds: u32, algorithm: Algorithm) -> Router {
    let mut options = Options::default();
    (options.depart, options.traffic) = (Some(morning(seconds)), Some(traffic.clone()));
    (options.algorithm, options.explain) = (algorithm, false);
    map.router(options).unwrap()
}

fn ends(random: &RandomMap, rng: &mut Rng) -> [LatLon; 2] {
    [(); 2].map(|()| random.place_near_road(rng))
}

/// Whether a timed route's cost is at most 1% above the reference's. `None` is no route.
pub fn is_near_best(cost: Option<f64>, reference: Option<f64>) -> bool {
    reference.is_none_or(|reference| cost.is_some_and(|cost| cost <= reference * 1.01))
}

#[test]
fn every_search_agrees_as_the_traffic_changes_and_while_hierarchies_come() {
    let (mut found, mut by_hierarchy, mut misses) = (0, 0, 0);
    for (seed, traffic) in [(0, Traffic::Typical), (4, heavy()), (8, heavy())] {
        let (random, rng) = (RandomMap::new(seed, 14), &mut Rng::with_seed(seed));
        let map = random.map();
        map.router(Options::default()).unwrap().prepare(usize::MAX).unwrap();
        for _ in 0..300 {
            let (ends, seconds) = (ends(&random, rng), rng.u32(..900));
            let [slow, guided, fast] = [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Auto]
                .map(|algorithm| router(&map, &traffic, seconds, algorithm).route(&ends).ok());
            let costs = [&slow, &guided, &fast].map(|r| r.as_ref().map(|r| r.totals().cost));
            // A trip that meets no change of traffic is exact.
            let ends_s = slow.as_ref().map(|r| f64::from(seconds) + r.totals().duration_s);
            if seconds >= 600 || ends_s.is_none_or(|ends_s| ends_s < 600.0) {
                assert_eq!(costs, [costs[0]; 3], "seed {seed}: {ends:?} at {seconds}");
            }
            misses += usize::from(!costs.iter().all(|&cost| is_near_best(cost, costs[0])));
            found += usize::from(slow.is_some());
            by_hierarchy += usize::from(fast.is_some_and(|r| r.stats().algorithm == "hierarchy"));
        }
    }
    // Twice the usual share: all leave near a change, and the learnt one is far steeper than any real.
    assert!(misses * 50 <= found, "{misses} of {found} missed");
    assert!(found > 600 && by_hierarchy > 100, "{found} found, {by_hierarchy} by a hierarchy");
}

#[test]
fn leaving_later_never_arrives_earlier() {
    let (random, rng, traffic) = (RandomMap::new(0, 10), &mut Rng::with_seed(2), heavy());
    let (map, mut eased) = (random.map(), 0);
    for _ in 0..20 {
        let ends = ends(&random, rng);
        // Into the morning peak, and out of the evening peak at 20:00.
        for start in [0, 12 * 3600] {
            let trips = (start..start + 700).step_by(7).filter_map(|seconds| {
                let route = router(&map, &traffic, seconds, Algorithm::Auto).route(&ends).ok()?;
                Some((f64::from(seconds), route.totals().duration_s))
            });
            for pair in trips.collect::<Vec<_>>().windows(2) {
                let [(left, took), (later, takes)] = [pair[0], pair[1]];
                assert!(later + takes >= left + took, "{ends:?}: {pair:?}");
                eased += usize::from(takes < took);
            }
        }
    }
    assert!(eased > 100, "{eased}");
}

#[test]
fn a_batch_with_its_own_times_equals_the_single_routes() {
    let (random, rng, traffic) = (RandomMap::new(4, 12), &mut Rng::with_seed(3), heavy());
    let map = random.map();
    let trips: Vec<_> = (0..600).map(|_| (ends(&random, rng), rng.u32(..15 * 3600))).collect();
    let journey = |&([from, to], seconds): &([LatLon; 2], u32)| {
        let mut journey = Journey::new(from, to);
        journey.depart = Some(morning(seconds));
        journey
    };
    let journeys: Vec<_> = trips.iter().map(journey).collect();
    let batch = router(&map, &traffic, 0, Algorithm::Auto).batch(&journeys, &Default::default());
    for ((ends, seconds), found) in trips.into_iter().zip(batch.unwrap().duration_s) {
        let single = router(&map, &traffic, seconds, Algorithm::Auto).route(&ends);
        match single {
            Ok(route) => assert!((route.totals().duration_s - found).abs() <= 0.051, "{ends:?}"),
            Err(_) => assert!(found.is_nan(), "{ends:?}"),
        }
    }
}
