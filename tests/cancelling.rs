//! Stopping long calls, and running them on the caller's threads.

use std::sync::Mutex;

use fastrand::Rng;
use route_router::{
    Cancel, ErrorKind, Extras, Journey, LatLon, Options, Places, Threads, TripOptions,
};
use route_testkit::RandomMap;

fn places(random: &RandomMap, count: usize) -> Vec<LatLon> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| random.place_near_road(&mut rng)).collect()
}

#[test]
fn a_cancelled_router_stops_each_call_and_its_twin_goes_on() {
    let (random, cancel) = (RandomMap::new(0, 12), Cancel::new());
    let (router, places) = (random.map().router(Options::default()).unwrap(), places(&random, 20));
    let stopped = router.with_cancel(cancel.clone());
    cancel.cancel();
    let journeys: Vec<_> = places.windows(2).map(|ends| Journey::new(ends[0], ends[1])).collect();
    let (table, extras) = (Places::new("places", places.clone()), Extras::default());
    let silent = &|_: &str, _, _| {};
    let errors = [
        stopped.route(&places).err(),
        stopped.batch(&journeys, &extras, silent).err(),
        stopped.table(&table, &table, &extras, silent).err(),
        stopped.loads(&journeys, silent).err(),
        stopped.trip(&places, &TripOptions::default()).err(),
        stopped.check().err(),
    ];
    assert_eq!(errors.map(|error| error.map(|e| e.kind())), [Some(ErrorKind::Cancelled); 6]);
    router.table(&table, &table, &extras, silent).unwrap();
}

#[test]
fn work_runs_on_the_callers_threads() {
    let (random, threads) = (RandomMap::new(0, 12), Threads::new(1).unwrap());
    let own = threads.run(|| std::thread::current().id());
    let mut options = Options::default();
    options.threads = Some(threads);
    let (router, places) = (random.map().router(options).unwrap(), places(&random, 300));
    let (table, extras) = (Places::new("places", places), Extras::default());
    let seen = Mutex::new(Vec::new());
    let note = |_: &str, _, _| seen.lock().unwrap().push(std::thread::current().id());
    router.table(&table, &table, &extras, &note).unwrap();
    let (seen, caller) = (seen.into_inner().unwrap(), std::thread::current().id());
    assert!(seen.contains(&own) && seen.iter().all(|&id| id == own || id == caller));
}
