//! Routes, tables and arrivals with a time, against a slow search. Nothing depends on what is warm.

mod city;
mod memory;
mod working_day;

use fastrand::Rng;
use route_router::{
    Algorithm, Avoid, Contents, Direction, ErrorKind, Extras, IsochroneUnit, LatLon, Map, Options,
    Places, Profile, Route, Speed,
};
use route_testkit::AsciiMap;

use crate::isochrones::{areas_of, wanted};
use crate::support::Folder;
use city::{City, EIGHT, time};

/// How many trips were tried, and how many were over 1% off.
#[derive(Debug, Default)]
struct Misses(usize, usize);

impl Misses {
    fn count(&mut self, is_miss: bool) {
        (self.0, self.1) = (self.0 + 1, self.1 + usize::from(is_miss));
    }

    #[track_caller]
    fn assert_rare(&self, least_tried: usize) {
        assert!(self.0 >= least_tried && self.1 * 100 <= self.0, "{self:?}");
    }
}

fn near_eight(rng: &mut Rng) -> f64 {
    EIGHT + f64::from(rng.i32(-1500..1500))
}

/// The seconds after midnight at which a route leaves.
fn departure_s(route: &Route) -> f64 {
    let clock = route.times().unwrap()[0][11..19].to_owned();
    clock.split(':').fold(0.0, |seconds, part| seconds * 60.0 + part.parse::<f64>().unwrap())
}

#[test]
fn a_timed_route_is_legal_takes_the_time_of_its_own_path_and_is_nearly_the_best() {
    let (rng, mut misses) = (&mut Rng::with_seed(1), Misses::default());
    let city = City::new(rng, 18, 500.0);
    let (map, mut options) = (city.map(), city.options());
    for _ in 0..400 {
        let ([from, to], start_s) = (city.ends(rng), near_eight(rng));
        options.depart = Some(time(start_s));
        let route = map
            .router(options.clone())
            .unwrap()
            .route(&[city.nodes[from], city.nodes[to]])
            .unwrap();
        let own_s = city.drive(&route, start_s).expect("it is legal") - start_s;
        assert!((own_s - route.totals().duration_s).abs() < 0.5, "{route:?} takes {own_s}");
        misses.count(own_s > 1.01 * (city.arrivals(from, start_s)[to] - start_s));
    }
    misses.assert_rare(400);
}

#[test]
fn an_arrival_is_on_time_and_leaves_about_as_late_as_it_can() {
    let (rng, mut misses) = (&mut Rng::with_seed(2), Misses::default());
    let city = City::new(rng, 18, 500.0);
    let (map, mut options) = (city.map(), city.options());
    for _ in 0..200 {
        let ([from, to], deadline_s) = (city.ends(rng), near_eight(rng));
        options.arrive = Some(time(deadline_s));
        let router = map.router(options.clone()).unwrap();
        let choices = router.alternatives(&[city.nodes[from], city.nodes[to]], 1).unwrap();
        for route in choices.iter().map(|choice| &choice.route) {
            let arrival_s = city.drive(route, departure_s(route)).expect("it is legal");
            assert!(arrival_s < deadline_s + 0.5, "{route:?} is late");
        }
        let start_s = departure_s(&choices[0].route);
        let later_s = start_s + 0.01 * (deadline_s - start_s) + 2.0;
        misses.count(city.arrivals(from, later_s)[to] <= deadline_s);
    }
    misses.assert_rare(200);
}

#[test]
fn a_timed_table_follows_the_slow_search_and_its_details_the_single_routes() {
    let (rng, [mut from_best, mut from_single]) =
        (&mut Rng::with_seed(3), <[Misses; 2]>::default());
    let city = City::new(rng, 18, 500.0);
    let (map, mut extras) = (city.map(), Extras::default());
    extras.details = true;
    // Small tables are single routes or Dijkstra's rows, and large ones use a hierarchy for each period.
    for (rows, columns) in [(2, 3), (2, 40), (24, 24), (24, 24), (24, 24), (24, 24)] {
        let [sources, goals] =
            [rows, columns].map(|count| Vec::from_iter((0..count).map(|_| city.ends(rng)[0])));
        let [from, to] = [&sources, &goals]
            .map(|nodes| Places::new("p", nodes.iter().map(|&node| city.nodes[node])));
        let (given_s, is_arrival) =
            (EIGHT + f64::from(rng.i32(-500..500)), rows == 24 && rng.bool());
        let mut options = city.options();
        *if is_arrival { &mut options.arrive } else { &mut options.depart } = Some(time(given_s));
        let router = map.router(options).unwrap();
        let table = router.table(&from, &to, &extras).unwrap();
        for (cell, &duration_s) in table.duration_s.iter().enumerate() {
            let [from, to] = [sources[cell / columns], goals[cell % columns]];
            let start_s = if is_arrival { given_s - duration_s } else { given_s };
            let single = router.route(&[city.nodes[from], city.nodes[to]]).unwrap();
            let best_s = city.arrivals(from, start_s)[to] - start_s;
            let is_off = |other_s: f64| (duration_s - other_s).abs() > 0.01 * other_s + 0.5;
            from_best.count(is_off(best_s));
            from_single.count(is_off(single.totals().duration_s));
            if single.totals().distance_m == table.distance_m[cell] {
                assert_eq!(table.details[cell].unwrap().toll_m, single.toll_m());
            }
        }
    }
    from_best.assert_rare(2000);
    from_single.assert_rare(2000);
}

#[test]
fn a_table_goes_round_just_those_roads_that_are_closed_when_each_trip_gets_there() {
    let map = AsciiMap::new("a-b-c-d-e-f-g-h\n  | |     | |\n  i-j     k-l").scale(400.0);
    let map = map.way("ab", "").way("cdef", "").way("gh", "").way("bijc", "").way("fklg", "");
    let closing = "access:conditional=no @ (22:00-06:00)";
    let map = map.way("bc", closing).way("fg", closing);
    let along = |[from, to]: [char; 2], step: u32| {
        let (from, to) = (map.place(from), map.place(to));
        LatLon::new(from.lat(), from.lon() + (to.lon() - from.lon()) * f64::from(1 + step) / 11.0)
    };
    let streets = [['a', 'b'], ['c', 'd'], ['e', 'f'], ['g', 'h']].into_iter();
    let points = streets.flat_map(|street| (0..10).map(move |step| along(street, step).unwrap()));
    let points = Vec::from_iter(points);
    let (map, places) = (map.map(), Places::new("p", points.iter().copied()));
    for (is_arrival, given_s) in
        [(false, 79_200 - 150), (false, 79_200 - 400), (true, 21_600 + 404)]
    {
        let mut options = Options::default();
        *if is_arrival { &mut options.arrive } else { &mut options.depart } =
            Some(time(given_s.into()));
        let router = map.router(options).unwrap();
        let table = router.table(&places, &places, &Extras::default()).unwrap();
        let mut detours = 0;
        for (cell, distance_m) in table.distance_m.iter().enumerate() {
            let ends = [points[cell / 40], points[cell % 40]];
            let single = router.route(&ends).unwrap();
            assert!((distance_m - single.totals().distance_m).abs() < 1.0, "{given_s} {ends:?}");
            detours +=
                usize::from(*distance_m > route_testkit::haversine_m(ends[0], ends[1]) + 1000.0);
        }
        assert!(detours > 100, "{detours}");
    }
}

#[test]
fn a_reverse_isochrone_holds_the_places_that_arrive_in_time() {
    use geo::Contains;
    let rng = &mut Rng::with_seed(4);
    let city = City::new(rng, 18, 500.0);
    let (goal, deadline_s, mut options) = (city.ends(rng)[0], EIGHT + 200.0, city.options());
    options.arrive = Some(time(deadline_s));
    let router = city.map().router(options).unwrap();
    let area = |reverse| {
        router.isochrone(city.nodes[goal], &wanted(IsochroneUnit::Minutes, &[8.0], reverse))
    };
    assert_eq!(area(false).err().map(|error| error.kind()), Some(ErrorKind::Usage));
    let (areas, mut inside) = (areas_of(&area(true).unwrap().to_geojson()), 0);
    for from in (0..150).map(|_| city.ends(rng)[0]) {
        let spare_s = deadline_s - city.arrivals(from, deadline_s - 480.0)[goal];
        let is_inside =
            areas[0].contains(&geo::Point::new(city.nodes[from].lon(), city.nodes[from].lat()));
        assert!(
            is_inside == (spare_s > 0.0) || spare_s.abs() < 10.0,
            "node {from} has {spare_s} s"
        );
        inside += usize::from(is_inside);
    }
    assert!((15..135).contains(&inside), "{inside}");
}

#[test]
fn to_arrive_after_a_road_has_closed_one_leaves_just_in_time_to_use_it() {
    let map = AsciiMap::new("a-b-c").scale(500.0).way("ab", "");
    let map = map.way("bc", "access:conditional=no @ (08:00-18:00)").way("cb", "oneway=yes");
    let mut options = Options::default();
    options.arrive = Some(time(EIGHT + 3000.0));
    let route = map.route(options, "ac").unwrap();
    let at_b_s = departure_s(&route) + route.segments()[0].duration_s;
    assert!((EIGHT - 1.0..EIGHT).contains(&at_b_s), "{at_b_s}");
}

#[test]
fn an_arrival_may_end_on_a_road_that_opens_on_the_way() {
    let map = AsciiMap::new("a-----b-1-c").scale(500.0).way("ab", "");
    let map = map.way("bc", "access:conditional=no @ (05:00-08:00)");
    let mut options = Options::default();
    options.arrive = Some(time(EIGHT + 300.0));
    let route = map.route(options, "a1").unwrap();
    assert!(departure_s(&route) < EIGHT && (route.totals().distance_m - 4000.0).abs() < 10.0);
}

#[test]
fn a_goal_that_is_shut_in_is_reached_by_a_far_gate_only_if_that_has_opened() {
    let map = AsciiMap::new("a-b-c-d\n|     |\ne-----f\n|     |\ng-----h").scale(500.0);
    let map = map.way("ab", "").way("cd", "").way("aeghf", "");
    let map = map.way("bc", "access:conditional=no @ (07:00-18:00)");
    let map = map.way("fd", "access:conditional=no @ (07:00-08:10)");
    let mut found = Vec::new();
    for start_s in (-30..10).map(|minutes| EIGHT + 60.0 * f64::from(minutes)) {
        let [quick, slow] = [Algorithm::Auto, Algorithm::Dijkstra].map(|algorithm| {
            let mut options = Options::default();
            (options.depart, options.algorithm) = (Some(time(start_s)), algorithm);
            options.max_snap_m = 10.0;
            map.route(options, "ac").ok().map(|route| route.totals())
        });
        assert_eq!(quick, slow, "{start_s}");
        found.push(quick.is_some());
    }
    assert!(!found[0] && found[39]);
}

#[test]
fn a_search_that_closed_roads_keep_from_its_goal_ends_at_them() {
    // A long street leads west from the start. To the east, two roads before the goal's open at 08:10.
    let lon = |node: f64| 11.0 + node * if node <= 0.0 { 0.0005 } else { 0.0134 };
    let id = |node: i32| node + 2001;
    let node = |at| format!("<node id='{}' lat='48' lon='{:.7}'/>", id(at), lon(at.into()));
    let way = |at| {
        let closing = "<tag k='access:conditional' v='no @ (07:58-08:10)'/>";
        let rule = if [10, 11].contains(&at) { closing } else { "" };
        let nodes = format!("<nd ref='{}'/><nd ref='{}'/>", id(at), id(at + 1));
        format!("<way id='{}'>{nodes}<tag k='highway' v='secondary'/>{rule}</way>", id(at))
    };
    let objects = String::from_iter((-2000..14).map(node).chain((-2000..13).map(way)));
    let xml = format!("<osm version='0.6'>{objects}</osm>");
    let map = Map::from_bytes("street.osm", xml.as_bytes()).unwrap();
    let ends = [11.001, lon(12.5)].map(|lon| LatLon::new(48.0, lon).unwrap());
    // The first to get through is held up by the peak. In the traffic before that, it would come too soon.
    let first = (-300..0).find_map(|seconds| {
        let mut options = Options::default();
        (options.depart, options.explain) = (Some(time(EIGHT + f64::from(seconds))), false);
        map.router(options).unwrap().route(&ends).ok()
    });
    let settled = first.unwrap().stats().settled;
    assert!(settled < 500, "{settled}");
}

/// Options of every kind, with typical traffic.
fn any_options(rng: &mut Rng, city: &City) -> Options {
    let mut options = Options::default();
    let way = |rng: &mut Rng| rng.i64(1..=city.streets.len() as i64);
    match rng.u8(..4) {
        0 => options.depart = Some(time(near_eight(rng))),
        1 => options.arrive = Some(time(near_eight(rng) + 12.0 * 3600.0)),
        2 => options.depart = rng.bool().then_some(route_router::Time::ANY),
        _ => {}
    }
    match rng.u8(..6) {
        0 => options.what_if.close = Vec::from_iter((0..20).map(|_| way(rng))),
        1 => {
            options.what_if.speeds =
                Vec::from_iter((0..5).map(|_| Speed::new(way(rng), 130.0, Direction::Both)))
        }
        2 => options.what_if.avoid = vec![Avoid::Toll],
        3 => (options.profile, options.what_if.weight_t) = (Profile::Truck, Some(7.0)),
        _ => {}
    }
    options.explain = false;
    options
}

#[test]
fn answers_are_the_same_on_an_extract_on_a_prepared_file_and_once_all_is_warm() {
    let (rng, folder) = (&mut Rng::with_seed(5), Folder::new());
    let (city, mut contents) = (City::new(rng, 24, 150.0), Contents::default());
    contents.profiles = vec![Profile::Car, Profile::Truck];
    city.map().build(folder.path("city.route"), &contents).unwrap();
    let (warm, mut offered) = (city.map(), 0);
    warm.router(Options::default()).unwrap().prepare_all_times().unwrap();
    for _ in 0..60 {
        let (options, ends) =
            (any_options(rng, &city), city.ends(rng).map(|node| city.nodes[node]));
        warm.router(options.clone()).unwrap().prepare(usize::MAX).unwrap();
        let answer = |map: &Map| {
            let choices = map.router(options.clone()).unwrap().alternatives(&ends, 2).ok()?;
            Some(Vec::from_iter(
                choices.iter().map(|it| (it.route.totals(), it.route.ways(), it.route.times())),
            ))
        };
        let answers =
            [&city.map(), &Map::open(folder.path("city.route")).unwrap(), &warm].map(answer);
        assert!(answers[0] == answers[1] && answers[0] == answers[2], "{options:?}: {answers:#?}");
        offered += answers[0].as_ref().map_or(0, Vec::len);
    }
    assert!(offered > 100, "{offered}");
}

#[test]
fn a_journey_across_a_country_is_nearly_the_best() {
    let (rng, mut misses) = (&mut Rng::with_seed(6), Misses::default());
    let city = City::new(rng, 24, 12_000.0);
    let (map, mut options) = (city.map(), Options::default());
    for _ in 0..100 {
        let ends: [LatLon; 2] = [rng.usize(..48), rng.usize(528..576)].map(|node| city.nodes[node]);
        (options.depart, options.explain) = (Some(time(f64::from(rng.u32(..86_400)))), false);
        let [quick, best] = [Algorithm::Auto, Algorithm::Dijkstra].map(|algorithm| {
            options.algorithm = algorithm;
            map.router(options.clone())
                .unwrap()
                .route(&ends)
                .map_or(f64::INFINITY, |route| route.totals().cost)
        });
        misses.count(quick > 1.01 * best);
    }
    misses.assert_rare(100);
}
