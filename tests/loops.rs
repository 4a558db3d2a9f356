//! Round routes.

use std::collections::HashMap;

use fastrand::Rng;
use route_router::{
    Choices, Error, ErrorKind, LatLon, LoopLength, LoopOptions, Map, NoticeKind, Options, Profile,
    Route,
};
use route_testkit::{AsciiMap, haversine_m, options};

use crate::support::{Folder, assert_says, place_in_sample, sample};

const CENTRE: &str = "60.1705,24.9440";

fn km(km: f64) -> LoopOptions {
    LoopOptions::new(LoopLength::Kilometres(km))
}

fn from_centre(map: &Map, options: Options, wanted: &LoopOptions) -> Choices {
    map.router(options).unwrap().loops(CENTRE.parse::<LatLon>().unwrap(), wanted).unwrap()
}

fn on(map: &AsciiMap, options: Options, start: char, length_km: f64) -> Result<Route, Error> {
    let loops = map.map().router(options)?.loops(map.place(start), &km(length_km))?;
    Ok(loops.into_iter().next().unwrap().route)
}

/// Each straight piece of a line, whichever way it is travelled, with its metres and its passes.
fn pieces(route: &Route) -> HashMap<[String; 2], (f64, f64)> {
    let mut pieces = HashMap::new();
    for pair in route.line().windows(2) {
        let mut key = [pair[0].to_string(), pair[1].to_string()];
        key.sort();
        pieces.entry(key).or_insert((haversine_m(pair[0], pair[1]), 0.0)).1 += 1.0;
    }
    pieces
}

fn is_poor(route: &Route) -> bool {
    route.notices().iter().any(|notice| notice.kind() == NoticeKind::PoorLoop)
}

/// A ring of 2 km, and a dead end of 100 m.
fn ring() -> AsciiMap {
    let drawing = "
        a-------------------------b
        |                         |
        |                         |
        1                         c-2-x
        |                         |
        |                         |
        |                         |
        e-------------------------d";
    AsciiMap::new(drawing).ways(["ab", "bc", "cd", "ea", "cx"])
}

#[test]
fn a_loop_is_what_was_asked_for_or_says_that_it_is_not() {
    let (map, rng) = (sample(), &mut Rng::with_seed(5));
    let mut fair = 0;
    for profile in [Profile::Bike, Profile::Hike, Profile::Foot].repeat(10) {
        let (router, length_km) = (map.router(options(profile)).unwrap(), 1.0 + 2.5 * rng.f64());
        let loops = router.loops(place_in_sample(rng), &km(length_km)).unwrap();
        let (route, line) = (&loops[0].route, loops[0].route.line());
        assert_eq!(line.first(), line.last());
        assert!(line.windows(3).all(|three| three[0] != three[2]), "a spur");
        let pieces = pieces(route);
        let length_m: f64 = pieces.values().map(|(metres, passes)| metres * passes).sum();
        let again_m: f64 = pieces.values().map(|(metres, passes)| metres * (passes - 1.0)).sum();
        assert!((length_m - route.totals().distance_m).abs() < 5.0);
        let is_fair =
            (length_m / 1000.0 / length_km - 1.0).abs() <= 0.05 && again_m <= 0.15 * length_m;
        assert_eq!(is_fair, !is_poor(route), "{profile}: {length_m} {again_m} for {length_km}");
        fair += usize::from(is_fair);
    }
    assert!(fair >= 27, "{fair}");
}

#[test]
fn a_dead_end_is_entered_only_to_get_home() {
    let map = ring().ways(["de"]);
    let from_ring = on(&map, options(Profile::Bike), '1', 2.05).unwrap();
    assert!((from_ring.totals().distance_m - 2000.0).abs() < 1.0 && !is_poor(&from_ring));
    let from_dead_end = on(&map, options(Profile::Bike), '2', 2.05).unwrap();
    assert!((from_dead_end.totals().distance_m - 2100.0).abs() < 1.0 && !is_poor(&from_dead_end));
}

#[test]
fn it_says_so_where_the_map_has_no_such_loop() {
    let map = ring().ways(["de"]);
    let short = on(&map, options(Profile::Foot), '1', 2.4).unwrap();
    assert_says(&short.notices()[0].to_string(), &["no good loop of 2.4 km", "this one is 2 km"]);
    for (map, length_km) in [(&map, 10.0), (&map, 0.5), (&ring(), 2.0)] {
        let error = on(map, options(Profile::Foot), '1', length_km).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoRoute);
        assert_says(&error.to_string(), &["no loop of about", "walkers"]);
    }
}

#[test]
fn a_loop_keeps_the_rules() {
    let has_loop = |map: &AsciiMap, options| on(map, options, '1', 2.0).is_ok();
    for tags in ["access=private", "access=destination", "route=ferry", "access=no"] {
        assert!(!has_loop(&ring().way("de", tags), options(Profile::Bike)), "{tags}");
    }
    let map = ring().way("de", "oneway=yes");
    let route = on(&map, options(Profile::Car), '1', 2.0).unwrap();
    assert_eq!(map.ways_of(&route), ["ea", "ab", "bc", "cd", "de", "ea"]);
    assert!(!has_loop(
        &map.clone().restriction("no_right_turn", "cd", "d", "de"),
        options(Profile::Car)
    ));
    let mut closed = options(Profile::Bike);
    closed.what_if.close.push(map.way_id("ab"));
    assert!(!has_loop(&map, closed));

    // It is open at the start, and shut by the time that a walker gets there.
    let park = ring().way("de", "").node('c', "barrier=gate, opening_hours=08:00-20:00");
    for (time, is_found) in [("2026-07-01T19:00", true), ("2026-07-01T19:55", false)] {
        let mut timed = options(Profile::Foot);
        timed.depart = time.parse().ok();
        assert_eq!(has_loop(&park, timed), is_found, "{time}");
    }
}

#[test]
fn a_private_drive_serves_those_who_live_on_it() {
    let drawing = AsciiMap::new("a-------b\n|       |\n|       |\nd-------c-2-x");
    let map = drawing.ways(["ab", "bc", "cd", "da"]).way("cx", "access=private");
    let route = on(&map, options(Profile::Bike), '2', 0.8).unwrap();
    assert!((route.totals().distance_m - 800.0).abs() < 1.0);
}

#[test]
fn it_takes_the_profiles_own_roads() {
    let drawing = "
        a-----------b-----------c
        |           |           |
        |           1           |
        |           |           |
        d-----------e-----------f";
    let map = AsciiMap::new(drawing).scale(100.0).ways(["be"]);
    let map = map.way("bade", "highway=tertiary").way("bcfe", "highway=track, surface=compacted");
    for (profile, side) in
        [(Profile::Racing, "bade"), (Profile::Gravel, "bcfe"), (Profile::Hike, "bcfe")]
    {
        assert!(
            map.ways_of(&on(&map, options(profile), '1', 4.0).unwrap()).contains(&side),
            "{profile}"
        );
    }
}

#[test]
fn headings_seeds_and_alternatives_give_other_loops() {
    let (map, centre) = (sample(), CENTRE.parse::<LatLon>().unwrap());
    let ask = |change: &dyn Fn(&mut LoopOptions)| {
        let mut wanted = km(1.5);
        change(&mut wanted);
        from_centre(&map, options(Profile::Foot), &wanted)
    };
    for (heading, [east, north]) in
        [("N", [0.0, 1.0]), ("east", [1.0, 0.0]), ("South-West", [-0.7, -0.7])]
    {
        let line = ask(&|wanted| wanted.heading = LoopOptions::parse_heading(heading).ok())[0]
            .route
            .line();
        let ahead = |at: &LatLon| {
            (at.lon() - centre.lon()) / 2.0 * east + (at.lat() - centre.lat()) * north
        };
        assert!(line.iter().map(ahead).sum::<f64>() / line.len() as f64 > 0.001, "{heading}");
    }
    let mut seeded =
        Vec::from_iter((0..5).map(|seed| ask(&|wanted| wanted.seed = seed)[0].route.ways()));
    assert_eq!(seeded[3], ask(&|wanted| wanted.seed = 3)[0].route.ways());

    let several = ask(&|wanted| wanted.alternatives = 3);
    assert_eq!((several.len(), &several[0].route.ways()), (4, &seeded[0]));
    for (index, choice) in several.iter().enumerate() {
        for earlier in several[..index].iter().map(|it| pieces(&it.route)) {
            let shared = pieces(&choice.route).into_iter().filter(|it| earlier.contains_key(&it.0));
            assert!(shared.map(|it| it.1.0).sum::<f64>() < 0.65 * choice.route.totals().distance_m);
        }
    }
    seeded.sort();
    seeded.dedup();
    assert!(seeded.len() >= 4);
}

#[test]
fn minutes_times_and_walks_count() {
    let (map, wanted) = (sample(), LoopOptions::new(LoopLength::Minutes(12.0)));
    let mut timed = options(Profile::Bike);
    timed.arrive = "2026-07-01T09:00".parse().ok();
    let loops = from_centre(&map, timed, &wanted);
    assert!((loops[0].route.totals().duration_s - 720.0).abs() <= 36.0);
    assert_eq!(loops[0].route.times().unwrap()[1], "2026-07-01T09:00:00+03:00");

    let map = AsciiMap::new("a-------b\n|       | 1\n|       |\nd-------c")
        .ways(["ab", "bc", "cd", "da"]);
    let mut from_door = options(Profile::Foot);
    from_door.door_to_door = true;
    let route = on(&map, from_door, '1', 0.8).unwrap();
    assert!((route.totals().distance_m - 800.0).abs() < 1.0, "{route:?}");
    let classes =
        Vec::from_iter(route.road_classes().into_iter().map(|(kind, m)| (kind, m.round())));
    assert_eq!(classes, [("residential", 700.0), ("off_road", 100.0)]);
}

#[test]
fn the_command_rides_a_bike_unless_told_otherwise() {
    let folder = Folder::new();
    let run = |options: &str| folder.run(&format!("loop --from {CENTRE} {options}"));
    assert_eq!(run("--km 3").properties()["profile"], "bike");
    let several = run("--minutes 30 --profile hike --alternatives 2 --steps").json();
    assert_eq!(several["features"][4]["properties"]["role"], "alternative");
    run("").fails(2, &["--km", "--minutes"]);
    run("--km 3 --minutes 9").fails(2, &["--km", "--minutes"]);
    run("--km 25000").fails(2, &["300 km"]);
    run("--km nan").fails(2, &["300 km"]);
    run("--km 3 --heading 400").fails(2, &["0 to 360"]);
    run("--km 3 --heading up").fails(2, &["compass"]);
    run("--km 3 --alternatives 1 -o ride.fit").fails(2, &["--alternatives"]);
    run("--km 200").fails(3, &["no loop of about 200 km"]);
}
