//! What a trace did: its stretches, speeds, limits and stops, under the rules of its own time.

use fastrand::Rng;
use route_router::{Fix, Match, MatchDoubt, MatchOptions, Options, Profile, Time, Unused};
use route_testkit::{AsciiMap, haversine_m, options, options_with};
use serde_json::{Value, json};

use super::files::column;
use super::{NOON, blur, shifted, travel};
use crate::support::{Folder, columns};

const HOUR_S: f64 = 3600.0;

/// Two hundred metres from each point to the next.
fn road() -> AsciiMap {
    AsciiMap::new("a-------1-------b-------2-------c-------3-------d")
        .way("ab", "highway=primary, maxspeed=50, maxspeed:backward=70, name=High Road")
        .way("bc", "maxspeed=30 mph, maxspeed:conditional=20 @ (22:00-06:00), maxspeed:hgv=25")
        .way("cd", "highway=tertiary")
}

/// A visit to each point in turn, at a speed, with a halt at it and a fix every few seconds.
fn day(map: &AsciiMap, visits: &[(char, f64, f64)], every_s: f64) -> Vec<Fix> {
    let mut fixes = vec![Fix::at(map.place(visits[0].0), NOON)];
    for &(name, speed, halt_s) in visits {
        let (last, place) = (fixes[fixes.len() - 1], map.place(name));
        let start_s = last.time_s.unwrap() - NOON;
        let moves = travel(&[last.place, place], speed, every_s).into_iter().skip(1);
        fixes.extend(moves.map(|fix| Fix::at(fix.place, fix.time_s.unwrap() + start_s)));
        let arrive_s = fixes[fixes.len() - 1].time_s.unwrap();
        let halts = (1..=(halt_s / every_s) as u32).map(|step| f64::from(step) * every_s);
        fixes.extend(halts.map(|waited_s| Fix::at(place, arrive_s + waited_s)));
    }
    fixes
}

fn later(fixes: &[Fix], seconds: f64) -> Vec<Fix> {
    fixes.iter().map(|fix| Fix::at(fix.place, fix.time_s.unwrap() + seconds)).collect()
}

fn matched(map: &AsciiMap, options: Options, fixes: &[Fix], split_s: Option<f64>) -> Match {
    let mut matching = MatchOptions::default();
    matching.split_stops_s = split_s;
    map.map().router(options).unwrap().match_trace(fixes, &matching).unwrap()
}

fn run(fixes: &[Fix], args: &str) -> crate::support::Run {
    let row = |fix: &Fix| format!("van,{},{}\n", fix.place, fix.time_s.unwrap());
    let folder = Folder::with_map(road().xml());
    folder
        .write("day.csv", format!("id,lat,lon,time\n{}", String::from_iter(fixes.iter().map(row))));
    folder.run(&format!("match day.csv --map map.osm {args}"))
}

#[test]
fn segments_have_what_was_driven_of_each_way_when_and_how_fast() {
    let fixes =
        day(&road(), &[('1', 1.0, 0.0), ('b', 20.0, 0.0), ('c', 10.0, 0.0), ('3', 5.0, 0.0)], 2.0);
    let line = run(&fixes, "--details").properties();
    let segments = line["segments"].as_array().unwrap();
    let each = |key: &str| Value::from_iter(segments.iter().map(|segment| segment[key].clone()));
    assert_eq!(each("way_id"), line["ways"]);
    assert_eq!(each("highway"), json!(["primary", "residential", "tertiary"]));
    assert_eq!(each("limit_kmh"), json!([50.0, 48.3, null]));
    assert_eq!(
        (&each("name")[0], &each("entered")[0]),
        (&json!("High Road"), &json!("2026-07-01T12:00:00Z"))
    );
    let figures =
        |key: &str| segments.iter().map(|it| it[key].as_f64().unwrap()).collect::<Vec<_>>();
    for (key, expected) in
        [("distance_m", [200.0, 400.0, 200.0]), ("speed_kmh", [72.0, 36.0, 18.0])]
    {
        let is_near = figures(key).iter().zip(expected).all(|(a, b)| (a / b - 1.0).abs() < 0.1);
        assert!(is_near, "{key}: {:?}", figures(key));
    }
    for key in ["distance_m", "duration_s", "elapsed_s"] {
        assert!(
            (figures(key).iter().sum::<f64>() - line[key].as_f64().unwrap()).abs() < 0.2,
            "{key}"
        );
    }
    assert!(run(&fixes, "").properties().get("segments").is_none());

    let table = run(&fixes, "--details --format csv");
    let rows = columns(table.text(), ["along_m", "speed_kmh", "limit_kmh", "highway"]);
    assert_eq!(rows[2], ["80.0", "72.0", "50.0", "primary"]);
    assert_eq!(rows[rows.len() - 3][1..], ["18.0", "", "tertiary"]);
    assert_eq!(rows[rows.len() - 1][0], "800.0");
    run(&fixes, "--details --format gpx").fails(2, &["--details", "gpx"]);
}

#[test]
fn the_limit_is_that_of_the_direction_the_hour_and_the_vehicle() {
    let (map, kmh) = (road(), |limit: Option<f64>| limit.map(f64::round));
    let limits = |options, fixes: &[Fix]| {
        Vec::from_iter(
            matched(&map, options, fixes, None).segments(0).iter().map(|it| kmh(it.limit_kmh)),
        )
    };
    let fixes = day(&map, &[('2', 1.0, 0.0), ('1', 10.0, 0.0)], 2.0);
    assert_eq!(limits(Options::default(), &fixes), [Some(48.0), Some(70.0)]);
    assert_eq!(limits(Options::default(), &later(&fixes, 10.0 * HOUR_S)), [Some(20.0), Some(70.0)]);
    // Germany lets a heavy lorry make 60 km/h on such a road.
    assert_eq!(limits(options(Profile::Truck), &fixes), [Some(25.0), Some(60.0)]);

    let roads = Folder::with_map(map.xml()).run("export --map map.osm").json();
    assert_eq!(
        column(&roads, "limit_kmh").as_array().unwrap().iter().filter(|it| it.is_null()).count(),
        1
    );
    let high =
        roads["features"].as_array().unwrap().iter().find(|it| it["properties"]["way_id"] == 1);
    let high = &high.unwrap()["properties"];
    assert_eq!((&high["limit_kmh"], &high["limit_backward_kmh"]), (&json!(50.0), &json!(70.0)));
}

#[test]
fn a_clock_that_leaps_spoils_no_segment() {
    let mut fixes = day(&road(), &[('1', 1.0, 0.0), ('3', 10.0, 0.0)], 2.0);
    fixes[10].time_s = Some(NOON + HOUR_S);
    fixes[30].time_s = Some(NOON - HOUR_S);
    let found = matched(&road(), Options::default(), &fixes, None);
    let speeds = Vec::from_iter(found.segments(0).iter().map(|it| it.speed_kmh().unwrap().round()));
    assert!(speeds.len() == 3 && speeds.iter().all(|kmh| (34.0..38.0).contains(kmh)), "{speeds:?}");
}

#[test]
fn stays_are_listed_and_long_ones_cut_a_day_into_trips() {
    let visits = [
        ('a', 1.0, 900.0),
        ('b', 10.0, 60.0),
        ('2', 10.0, 200.0),
        ('3', 10.0, 1800.0),
        ('1', 10.0, 700.0),
    ];
    let fixes = day(&road(), &visits, 5.0);
    let whole = run(&fixes, "").properties();
    let stops = whole["stops"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(stops.iter().map(|it| it["duration_s"].as_f64().unwrap())),
        [900.0, 200.0, 1800.0, 700.0]
    );
    assert_eq!(
        (&stops[0]["arrive"], &stops[0]["depart"]),
        (&json!("2026-07-01T12:00:00Z"), &json!("2026-07-01T12:15:00Z"))
    );

    let trips = run(&fixes, "--split-stops 600").json();
    assert_eq!(column(&trips, "id"), json!(["van", "van"]));
    assert_eq!(column(&trips, "trip"), json!([1, 2]));
    assert_eq!(column(&trips, "status"), json!(["ok", "ok"]));
    assert_eq!(column(&trips, "ways"), json!([[1, 2, 3], [3, 2, 1]]));
    let [first, second] = [0, 1].map(|trip| &trips["features"][trip]["properties"]);
    assert_eq!([first, second].map(|trip| trip["stops"].as_array().unwrap().len()), [3, 1]);
    assert!(
        (second["elapsed_s"].as_f64().unwrap() - 80.0).abs() < 2.0
            && second["confidence"].as_f64() > Some(0.9)
    );
    assert_eq!(
        first["fixes"].as_u64().unwrap() + second["fixes"].as_u64().unwrap(),
        fixes.len() as u64
    );
    assert_eq!(column(&run(&fixes, "--split-stops 50").json(), "trip"), json!([1, 2, 3, 4]));

    let table = run(&fixes, "--split-stops 600 --format csv");
    let mut rows = columns(table.text(), ["trip", "status"]);
    assert_eq!(rows.len(), fixes.len());
    rows.dedup();
    assert_eq!(
        rows,
        [["1", "stopped"], ["1", "ok"], ["1", "stopped"], ["2", "ok"], ["2", "stopped"]]
    );
    assert!(run(&fixes, "--split-stops 600 --format gpx").text().contains("van, trip 2"));
    assert!(run(&fixes, "--split-stops 600 --format html").text().contains("trip 2: 800 m"));
    run(&fixes, "--split-stops 0").fails(2, &["above 0"]);
}

#[test]
fn a_stay_is_found_through_noise_off_the_road_or_with_the_device_off() {
    let map = road();
    for (seed, every_s) in (0..12).zip([1.0, 10.0, 60.0].into_iter().cycle()) {
        let mut fixes = day(&map, &[('a', 1.0, 0.0), ('2', 5.0, 1200.0), ('d', 5.0, 0.0)], every_s);
        let is_parked = |fix: &Fix| fix.place == map.place('2');
        let (first, last) =
            (fixes.iter().position(is_parked).unwrap(), fixes.iter().rposition(is_parked).unwrap());
        let yard = shifted(map.place('2'), 0.0, if seed % 4 == 1 { 90.0 } else { 0.0 });
        fixes[first..=last].iter_mut().for_each(|fix| fix.place = yard);
        if seed % 4 == 2 {
            fixes.drain(first + 1..last);
        }
        blur(&mut fixes, 8.0, &mut Rng::with_seed(seed));
        let found = matched(&map, Options::default(), &fixes, Some(600.0));
        let [stay] = found.stops[..] else { panic!("seed {seed}: {:?}", found.stops) };
        assert!(
            (stay.depart_s - stay.arrive_s - 1200.0).abs() <= 20.0 + every_s,
            "seed {seed}: {stay:?}"
        );
        assert!(haversine_m(stay.place, yard) < 30.0 && found.trips.len() == 2, "seed {seed}");
    }
    let stroll = day(&map, &[('a', 1.0, 0.0), ('2', 0.35, 0.0)], 5.0);
    assert_eq!(matched(&map, options(Profile::Foot), &stroll, Some(60.0)).stops, []);
    let parked =
        matched(&map, Options::default(), &day(&map, &[('2', 1.0, 900.0)], 5.0), Some(60.0));
    assert!(parked.trips.len() == 1 && !parked.fixes.contains(&Err(Unused::Stopped)));
}

fn day_with_a_stay() -> Vec<Fix> {
    day(&road(), &[('a', 1.0, 0.0), ('2', 10.0, 900.0), ('d', 10.0, 0.0)], 5.0)
}

/// The lengths of the stays that a table has, to ten seconds, and what is said of it.
fn stays_in(table: &str, args: &str) -> (Vec<f64>, String) {
    let folder = Folder::with_map(road().xml());
    folder.write("day.csv", table).write("live.csv", "way_id,speed_kmh\n2,0\n");
    let run = folder.run(&format!("match day.csv --map map.osm --details {args}"));
    let trace = run.properties();
    assert_eq!(
        (&trace["status"], &trace["ways"]),
        (&json!("ok"), &json!([1, 2, 3])),
        "{}",
        run.stderr
    );
    let stops = trace["stops"].as_array().unwrap().iter();
    (
        stops.map(|it| (it["duration_s"].as_f64().unwrap() / 10.0).round() * 10.0).collect(),
        run.stderr,
    )
}

fn table(heading: &str, fixes: &[Fix], time: impl Fn(f64) -> String) -> String {
    let row = |fix: &Fix| format!("{},{}\n", fix.place, time(fix.time_s.unwrap()));
    format!("lat,lon,{heading}\n{}", String::from_iter(fixes.iter().map(row)))
}

#[test]
fn a_stay_survives_a_wild_fix_a_wild_time_and_any_name_for_the_times() {
    let (clean, seconds) = (day_with_a_stay(), |time: f64| time.to_string());
    let quiet = (vec![900.0], String::new());
    for heading in ["time", "event_time", "gps_timestamp", "logged_at", "BaseDateTime"] {
        assert_eq!(stays_in(&table(heading, &clean, seconds), ""), quiet, "{heading}");
    }
    let from_zero = table("time_ms", &clean, |time| ((time - NOON) * 1000.0).to_string());
    assert_eq!(stays_in(&from_zero, ""), quiet);
    let (stays, said) = stays_in(&table("trip_start_time", &clean, seconds), "");
    assert!(stays.is_empty() && said.contains("no times"), "{said}");
    let (stays, said) = stays_in(&table("time", &clean, seconds), "--live live.csv");
    assert!(stays == quiet.0 && said.contains("does not apply"), "{said}");

    for metres in [130.0, 190.0, 2000.0] {
        let mut fixes = clean.clone();
        fixes[100].place = shifted(fixes[100].place, 0.0, metres);
        assert_eq!(stays_in(&table("time", &fixes, seconds), ""), quiet, "{metres}");
    }
    for (at, wild_s) in [(0, 315_964_800.0), (6, 0.0), (6, NOON + 9e6), (100, NOON - 9e6)] {
        let mut fixes = clean.clone();
        fixes[at].time_s = Some(wild_s);
        let (stays, said) = stays_in(&table("time", &fixes, seconds), "");
        assert!(stays == quiet.0 && said.contains("cannot be right"), "{wild_s}: {stays:?} {said}");
    }
}

#[test]
fn local_times_may_repeat_an_hour_or_come_newest_first_by_the_minute() {
    // Germany's clocks go back from 03:00 to 02:00 during the stay.
    let clock = |time: f64| (3000 + (time - NOON).round() as u32) % 3600;
    let local = |time| format!("2026-10-25 02:{:02}:{:02}", clock(time) / 60, clock(time) % 60);
    assert_eq!(
        stays_in(&table("time", &day_with_a_stay(), local), ""),
        (vec![900.0], String::new())
    );

    let mut fixes = day(&road(), &[('a', 1.0, 0.0), ('d', 5.0, 0.0)], 10.0);
    fixes.reverse();
    let minute = |time: f64| format!("2026-07-01 08:{:02}", (time - NOON) as u32 / 60);
    assert!(stays_in(&table("time", &fixes, minute), "").0.is_empty());
}

#[test]
fn a_walker_at_a_cars_speed_and_two_vehicles_in_one_trace_are_doubted() {
    let map = road();
    let drive = day(&map, &[('a', 1.0, 0.0), ('d', 12.0, 0.0)], 5.0);
    assert!(matched(&map, options(Profile::Foot), &drive, None).confidence() < 0.1);
    assert_eq!(matched(&map, Options::default(), &drive, None).doubt, None);

    let [one, other] = [['a', 'b'], ['d', 'c']]
        .map(|[from, to]| day(&map, &[(from, 1.0, 0.0), (to, 4.0, 0.0)], 5.0));
    let both = Vec::from_iter(one.into_iter().zip(other).flat_map(<[Fix; 2]>::from));
    assert_eq!(matched(&map, Options::default(), &both, None).doubt, Some(MatchDoubt::Mixed));
}

#[test]
fn a_dated_trace_is_judged_by_the_rules_of_each_of_its_moments() {
    let street = |tags| {
        AsciiMap::new("a-------1-------b-------2-------c-------3-------d")
            .ways(["ab", "cd"])
            .way("bc", tags)
    };
    let breaks =
        |found: &Match| Vec::from_iter(found.breaks.iter().map(|found| found.cause.name()));
    // Noon in UTC is 14:00 there.
    for tags in [
        "motor_vehicle:conditional=no @ (13:00-15:00)",
        "motor_vehicle=no, motor_vehicle:conditional=yes @ (15:00-13:00)",
    ] {
        let map = street(tags);
        let by_car = |fixes: &[Fix]| matched(&map, Options::default(), fixes, None);
        let fixes = day(&map, &[('1', 1.0, 0.0), ('3', 10.0, 0.0)], 2.0);
        assert_eq!(breaks(&by_car(&fixes)), ["closed_road"]);
        assert_eq!(breaks(&by_car(&later(&fixes, 2.0 * HOUR_S))), [""; 0]);

        let waiting = by_car(&day(&map, &[('1', 1.0, 2.0 * HOUR_S), ('3', 10.0, 0.0)], 10.0));
        assert_eq!((breaks(&waiting), waiting.distance_m().round()), (vec![], 800.0));
        let route = waiting.route(0, |_| false).unwrap().0;
        assert!((route.totals().duration_s - waiting.duration_s()).abs() < 0.1);

        let there_and_back =
            day(&map, &[('1', 1.0, 0.0), ('3', 10.0, 2.0 * HOUR_S), ('1', 10.0, 0.0)], 5.0);
        let found = by_car(&later(&there_and_back, -2.0 * HOUR_S));
        assert_eq!(
            (breaks(&found), found.parts[0].ways.clone()),
            (vec!["closed_road"], vec![1, 3, 2])
        );

        let evening = options_with(|it| it.depart = Some("2026-07-01T20:00".parse().unwrap()));
        assert_eq!(breaks(&matched(&map, evening, &fixes, None)), [""; 0]);
        let unconditional = usize::from(tags.starts_with("motor_vehicle=no"));
        let any = options_with(|it| it.depart = Some(Time::ANY));
        assert_eq!(matched(&map, any, &fixes, None).breaks.len(), unconditional);
        assert_eq!(by_car(&later(&fixes, -NOON)).breaks.len(), unconditional);
    }
}
