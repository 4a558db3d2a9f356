//! Typical and learnt travel times.

use std::fmt::Write;

use route_router::{Error, Learnt, LearntSpeeds, Map, Options, Profile, Route, Traces, Traffic};
use route_testkit::{AsciiMap, any_time, options, options_with};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.traffic");
/// A Wednesday.
const NIGHT: &str = "2026-07-01T03:00";
const MORNING: &str = "2026-07-01T08:10";
const NOON: &str = "2026-07-01T12:00";

fn at(time: &str, traffic: Traffic) -> Options {
    options_with(|o| (o.depart, o.traffic) = (Some(time.parse().unwrap()), Some(traffic)))
}

fn seconds(route: Result<Route, Error>) -> f64 {
    route.unwrap().totals().duration_s
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "{found} is not {expected}");
}

/// A grid of 40 by 40 streets 100 m apart, and a trip across its middle.
fn grid_seconds(node_tags: &str, options: Options) -> f64 {
    let mut xml = String::from("<osm version='0.6'>");
    for node in 0..1600 {
        let (lat, lon) = (48.0 + f64::from(node / 40) * 9e-4, 11.0 + f64::from(node % 40) * 13e-4);
        write!(xml, "<node id='{}' lat='{lat}' lon='{lon}'>{node_tags}</node>", node + 1).unwrap();
    }
    for way in 0..80 {
        let node = |n| if way < 40 { way * 40 + n } else { n * 40 + way - 40 };
        let nodes: String = (0..40).map(|n| format!("<nd ref='{}'/>", node(n) + 1)).collect();
        write!(xml, "<way id='{}'>{nodes}<tag k='highway' v='tertiary'/></way>", way + 1).unwrap();
    }
    let map = Map::from_bytes("grid.osm", (xml + "</osm>").as_bytes()).unwrap();
    let ends: [route_router::LatLon; 2] =
        ["48.018,11.013", "48.018,11.039"].map(|p| p.parse().unwrap());
    seconds(map.router(options).unwrap().route(&ends))
}

#[test]
fn a_town_is_slow_by_day_and_less_so_at_the_weekend() {
    let free = grid_seconds("", any_time(Profile::Car));
    let [night, noon, sunday_morning, saturday] =
        [NIGHT, NOON, "2026-07-05T08:10", "2026-07-04T12:00"]
            .map(|time| grid_seconds("", at(time, Traffic::Typical)) / free);
    assert!((1.0..1.2).contains(&night), "{night}");
    assert!((1.4..1.9).contains(&noon), "{noon}");
    assert!(night <= sunday_morning && sunday_morning < saturday && saturday < noon);
}

#[test]
fn signals_add_queues_but_a_signal_at_every_corner_is_a_green_wave() {
    let signal = "<tag k='highway' v='traffic_signals'/>";
    let [free, noon] =
        [any_time(Profile::Car), at(NOON, Traffic::Typical)].map(|o| grid_seconds(signal, o));
    assert!(noon > grid_seconds("", at(NOON, Traffic::Typical)));
    assert!((1.4..2.0).contains(&(noon / free)), "{}", noon / free);
}

#[test]
fn a_country_road_a_ferry_and_a_bike_keep_their_time() {
    let road = AsciiMap::new("a-b-c").scale(2000.0).way("abc", "highway=primary");
    let free = seconds(road.route(any_time(Profile::Car), "ac"));
    assert_near(seconds(road.route(at(NOON, Traffic::Typical), "ac")), free, 0.04);

    let ferry = AsciiMap::new("a-b").way("ab", "route=ferry, duration=00:10");
    assert_eq!(seconds(ferry.route(at(NOON, Traffic::Typical), "ab")), 600.0);

    let mut bike = at(NOON, Traffic::Typical);
    bike.profile = Profile::Bike;
    assert_eq!(grid_seconds("", bike), grid_seconds("", options(Profile::Bike)));
}

fn fixture() -> Traffic {
    Traffic::Learnt(LearntSpeeds::open(FIXTURE).unwrap())
}

#[test]
fn a_version_1_file_gives_its_speeds_by_hour_and_direction() {
    let map = AsciiMap::new("a---b-x-c").scale(125.0).ways(["abc"]);
    let time = |time, stops| seconds(map.route(at(time, fixture()), stops));
    assert_near(time(NIGHT, "ac"), 100.0, 0.005);
    assert_near(time(MORNING, "ac"), 400.0, 0.005);
    // Against the listed direction, the file's table and factors hold: 144 s, 1.5 and 2.
    assert_near(time(NIGHT, "ca"), 144.0, 0.005);
    assert_near(time(MORNING, "ca"), 432.0, 0.005);
}

#[test]
fn speeds_outlast_a_split_way_and_an_added_node() {
    let newer = AsciiMap::new("a---b-x-c").scale(125.0).ways(["bxc", "ba"]);
    assert_near(seconds(newer.route(at(MORNING, fixture()), "ac")), 400.0, 0.005);
}

#[test]
fn a_slower_vehicle_does_not_keep_up_with_the_traces() {
    let map = AsciiMap::new("a---b---c").scale(125.0).way("abc", "highway=living_street");
    assert_near(seconds(map.route(at(NIGHT, fixture()), "ac")), 360.0, 0.005);
}

#[test]
fn a_file_is_read_as_editors_save_it_or_refused_with_the_cause() {
    let (folder, text) = (tempfile::tempdir().unwrap(), std::fs::read_to_string(FIXTURE).unwrap());
    let open = |text: &str| {
        std::fs::write(folder.path().join("my.traffic"), text).unwrap();
        LearntSpeeds::open(folder.path().join("my.traffic"))
    };
    open(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    for (text, cause) in [
        (text.replace("\"version\":1", "\"version\":3,\"more\":0"), "version 3"),
        (text.replace("36.0", "0"), "road 1 (way 1)"),
        (text.replace("[1,0,0", "[9,0,0"), "week"),
        (text.replace("[3.0,12.0]", "[3.0,3.0]"), "built_up_km"),
        (text[..text.len() - 20].into(), "line 8"),
        ("way_id,speed_kmh\n1,30".into(), "route learn"),
        ("{\"type\":\"FeatureCollection\"}".into(), "route learn"),
    ] {
        let message = open(&text).unwrap_err().to_string();
        assert!(message.contains("my.traffic") && message.contains(cause), "{message}");
    }
}

/// Two streets of a kilometre and a little more, from `a` to `c`.
fn two_streets() -> AsciiMap {
    AsciiMap::new("a-------b-------c\nd---------------e").scale(62.5).ways(["abc", "adec"])
}

/// Drives from `a` to `c` on as many weekdays, each at an hour UTC, a speed and with a halt at `b`.
fn learn(map: &AsciiMap, drives: &[(u32, u32, f64, u32)]) -> Result<Learnt, Error> {
    const WEDNESDAY_S: u32 = 1_782_864_000;
    let (a, c) = (map.place('a'), map.place('c'));
    let mut csv = String::from("id,time,lat,lon\n");
    for &(count, hour, kmh, halt_s) in drives {
        for week in 0..count {
            let mut time = f64::from(WEDNESDAY_S + week * 7 * 86_400 + hour * 3600);
            for step in 0..=20 {
                let lon = a.lon() + (c.lon() - a.lon()) * f64::from(step) / 20.0;
                for _ in 0..=if step == 10 { halt_s / 10 } else { 0 } {
                    writeln!(csv, "{hour}-{week},{time},{},{lon}", a.lat()).unwrap();
                    time += 10.0;
                }
                time += 50.0 / (kmh / 3.6) - 10.0;
            }
        }
    }
    let traces = Traces::read("traces.csv", csv.as_bytes(), &Default::default());
    map.map().router(Options::default())?.learn([traces], &Default::default())
}

#[test]
fn a_street_that_jams_in_the_morning_is_avoided_then_and_only_then() {
    let map = two_streets();
    let learnt = learn(&map, &[(12, 6, 6.0, 0), (12, 1, 30.0, 0)]).unwrap();
    let route = |time, stops| map.route(at(time, Traffic::Learnt(learnt.speeds.clone())), stops);
    assert_eq!(map.ways_of(&route(MORNING, "ac").unwrap()), ["adec"]);
    assert_eq!(map.ways_of(&route(NIGHT, "ac").unwrap()), ["abc"]);
    assert_near(seconds(route(MORNING, "ab")), 300.0, 0.15);
    assert_near(seconds(route(NIGHT, "ac")), 120.0, 0.15);
    assert_near(seconds(route(MORNING, "ca")), 144.0, 0.3);

    let report = &learnt.report;
    assert_eq!((report.traces, report.fixes, report.used_fixes), (24, 504, 504));
    assert_near(report.coverage, 1000.0 / 4500.0, 0.01);
    assert!(
        report.unseen_periods.contains(&"weekend day") && !report.unseen_periods.contains(&"night")
    );
    let held = report.held_out.unwrap();
    assert!(held.learnt_error < held.free_error / 2.0, "{held:?}");
}

#[test]
fn parking_is_left_out_but_a_red_light_is_not() {
    let map = two_streets();
    let time = |halt_s| {
        let learnt = learn(&map, &[(12, 10, 30.0, halt_s)]).unwrap();
        seconds(map.route(at(NOON, Traffic::Learnt(learnt.speeds)), "ac"))
    };
    assert_near(time(600), 120.0, 0.05);
    assert_near(time(40), 160.0, 0.05);
}

#[test]
fn one_drive_moves_a_speed_less_than_many_and_the_file_keeps_it() {
    let (map, folder) = (two_streets(), tempfile::tempdir().unwrap());
    let [one, many] = [1, 12].map(|count| {
        let path = folder.path().join("learnt.traffic");
        let learnt = learn(&map, &[(count, 10, 12.0, 0)]).unwrap();
        learnt.speeds.write(std::fs::File::create(&path).unwrap()).unwrap();
        let [kept, read] = [learnt.speeds, LearntSpeeds::open(path).unwrap()]
            .map(|speeds| seconds(map.route(at(NOON, Traffic::Learnt(speeds)), "ab")));
        assert_eq!(kept, read);
        read
    });
    assert!(80.0 < one && one < 120.0 && 135.0 < many && many < 152.0, "{one} {many}");
}

#[test]
fn learning_says_why_it_cannot() {
    let map = two_streets();
    let refusal = |options| {
        let csv = "lat,lon\n48,11\n48,11.001\n48,11.002";
        let traces = Traces::read("traces.csv", csv.as_bytes(), &Default::default());
        let router = map.map().router(options).unwrap();
        router.learn([traces], &Default::default()).unwrap_err().to_string()
    };
    assert!(refusal(Options::default()).contains("3 have no date and time"));
    assert!(refusal(options(Profile::Bike)).contains("motor traffic"));
    assert!(refusal(at(NOON, Traffic::Typical)).contains("no depart"));
}

#[test]
fn the_street_that_drivers_choose_wins_though_it_takes_as_long_as_before() {
    let map = AsciiMap::new("x-a-------b-------c-y\n  d---------------e").scale(62.5);
    let map = map.ways(["xa", "abc", "adec", "cy"]);
    let mut csv = String::from("id,time,lat,lon\n");
    for week in 0..30 {
        let mut time_s = 1_782_900_000.0 + f64::from(week) * 604_800.0;
        for ends in Vec::from_iter("xadecy".chars().map(|name| map.place(name))).windows(2) {
            for share in [0.0, 0.25, 0.5, 0.75] {
                let lat = ends[0].lat() + (ends[1].lat() - ends[0].lat()) * share;
                let lon = ends[0].lon() + (ends[1].lon() - ends[0].lon()) * share;
                writeln!(csv, "{week},{time_s},{lat},{lon}").unwrap();
                time_s += route_testkit::haversine_m(ends[0], ends[1]) / 4.0 / 6.0;
            }
        }
    }
    let traces = Traces::read("traces.csv", csv.as_bytes(), &Default::default());
    let learnt =
        map.map().router(Options::default()).unwrap().learn([traces], &Default::default()).unwrap();
    let held = learnt.report.held_out.unwrap();
    assert!(held.on_route == Some(1.0) && held.on_route_by_speeds < Some(0.3), "{held:?}");

    let (folder, mut text) = (tempfile::tempdir().unwrap(), Vec::new());
    learnt.speeds.write(&mut text).unwrap();
    let mut file: serde_json::Value = serde_json::from_slice(&text).unwrap();
    let mut route = |keeps_choices: bool, stops| {
        if !keeps_choices {
            file["choices"] = serde_json::json!([]);
        }
        std::fs::write(folder.path().join("my.traffic"), file.to_string()).unwrap();
        let speeds = LearntSpeeds::open(folder.path().join("my.traffic")).unwrap();
        map.route(at(NOON, Traffic::Learnt(speeds)), stops).unwrap()
    };
    let (chosen, back) = (route(true, "xy"), route(true, "yx"));
    assert_eq!(map.ways_of(&chosen), ["xa", "adec", "cy"]);
    assert_eq!(map.ways_of(&back), ["cy", "abc", "xa"]);
    assert_eq!(map.ways_of(&route(false, "xy")), ["xa", "abc", "cy"]);
    assert_eq!(route(false, "xdey").totals().duration_s, chosen.totals().duration_s);
}

#[test]
fn a_version_2_file_changes_cost_and_never_duration() {
    let map = AsciiMap::new("a---b").ways(["ab"]);
    let [old, new] =
        [FIXTURE.into(), FIXTURE.replace("version-1", "version-2")].map(|path: String| {
            let traffic = Traffic::Learnt(LearntSpeeds::open(path).unwrap());
            ["ab", "ba"].map(|stops| map.totals(at(NOON, traffic.clone()), stops))
        });
    assert_eq!((old[0].duration_s, old[1]), (new[0].duration_s, new[1]));
    assert_near(new[0].cost, 1.5 * old[0].cost, 0.001);
}
