//! Stopping long calls.

use fastrand::Rng;
use route_router::{Cancel, ErrorKind, Extras, Journey, LatLon, Options, Places, TripOptions};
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
