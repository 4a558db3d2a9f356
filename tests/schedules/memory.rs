//! However many different questions come, a map keeps a bounded number of hierarchies.

use fastrand::Rng;
use route_router::{Extras, Map, Options, Places};

use super::city::{City, time};

const MOST_KEPT: usize = 32;

#[test]
fn many_what_ifs_and_times_fill_the_cache_to_its_bound_and_change_no_answer() {
    let rng = &mut Rng::with_seed(1);
    let city = City::new(rng, 7, 300.0);
    let places = Places::new("nodes", city.nodes.clone());
    let question = |number: i64| {
        let mut options = Options::default();
        options.what_if.close = vec![1 + number];
        match number % 4 {
            0 => options.depart = Some(time(f64::from(rng.u32(..86_400)))),
            1 => options.arrive = Some(time(f64::from(rng.u32(..86_400)))),
            2 => options.what_if.height_m = Some(2.0 + rng.f64()),
            _ => {}
        }
        options
    };
    let questions = Vec::from_iter((0..80).map(question));
    let durations = |map: &Map, options: &Options| {
        let router = map.router(options.clone()).unwrap();
        router.prepare(usize::MAX).unwrap();
        let table = router.table(&places, &places, &Extras::default()).unwrap();
        Vec::from_iter(table.duration_s.into_iter().map(f64::to_bits))
    };
    let (busy, mut answers) = (city.map(), Vec::new());
    for options in &questions {
        answers.push(durations(&busy, options));
        assert!(busy.kept_hierarchies() <= MOST_KEPT);
    }
    assert_eq!(busy.kept_hierarchies(), MOST_KEPT);
    // The first have lost their hierarchies by now, and the last still have them.
    for (number, options) in questions.iter().enumerate().step_by(9) {
        assert!(durations(&busy, options) == answers[number], "asked again: {number}");
        assert!(durations(&city.map(), options) == answers[number], "on a new map: {number}");
    }
}
