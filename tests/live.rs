//! Live speeds and closures, against the same rows as a what-if and against a search by the clock.

use std::time::SystemTime;

use fastrand::Rng;
use route_router::{
    Algorithm, Avoid, Contents, ErrorKind, LatLon, LiveTraffic, Map, Options, Profile, Speed, Time,
    Traffic,
};
use route_testkit::{AsciiMap, RandomMap, options_with};

use crate::support::{Folder, assert_says};

fn live(text: &str) -> Option<LiveTraffic> {
    Some(LiveTraffic::read("live.csv", text.as_bytes()).unwrap())
}

/// In Unix seconds.
fn in_minutes(minutes: i64) -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 + minutes * 60
}

fn at(seconds: i64) -> Option<Time> {
    Some(Time::from_unix_seconds(seconds as f64).unwrap())
}

/// `until` gives each row's last cell.
fn random_rows(rng: &mut Rng, ways: usize, count: usize, until: fn(&mut Rng) -> String) -> String {
    let row = |_| {
        let kmh = if rng.u8(..12) == 0 { 0 } else { rng.u32(3..130) };
        let direction = ["", "forward", "backward"][rng.usize(..3)];
        format!("{},{kmh},{direction},{}\n", rng.usize(1..=ways), until(rng))
    };
    "way_id,speed_kmh,direction,until\n".to_owned()
        + String::from_iter((0..count).map(row)).as_str()
}

fn prepared(random: &RandomMap, folder: &Folder) -> Map {
    random.map().build(folder.path("map.route"), &Contents::default()).unwrap();
    Map::open(folder.path("map.route")).unwrap()
}

fn figures(map: &Map, options: &Options, ends: [LatLon; 2]) -> Result<[f64; 3], ErrorKind> {
    let route = map.router(options.clone()).unwrap().route(&ends).map_err(|error| error.kind())?;
    let totals = route.totals();
    // Drawing it walks the path again, and checks its weights.
    assert!(route.line().len() >= 2);
    Ok([totals.cost, totals.duration_s, totals.distance_m])
}

#[test]
fn with_no_time_the_answers_are_those_of_the_same_rows_as_a_what_if() {
    let (rng, mut routes) = (&mut Rng::with_seed(1), 0);
    for seed in 0..12 {
        let (random, folder) = (RandomMap::new(seed, 16), Folder::new());
        let map = prepared(&random, &folder);
        // A bound is mended for few rows, and scaled for many.
        let rows = random_rows(rng, random.ways.len(), [8, 400][seed as usize % 2], |_| "".into());
        let mut ours = options_with(|it| it.live = live(&rows));
        ours.depart = (seed % 3 == 0).then_some(Time::ANY);
        ours.what_if.avoid.extend((seed % 4 == 3).then_some(Avoid::Toll));
        let mut slow = ours.clone();
        (slow.live, slow.algorithm) = (None, Algorithm::Dijkstra);
        slow.what_if.speeds = Speed::read_csv("rows", rows.as_bytes()).unwrap();
        let places = Vec::from_iter((0..40).map(|_| random.place_near_road(rng)));
        for (index, ends) in places.chunks(2).enumerate() {
            if index == 10 {
                map.router(ours.clone()).unwrap().prepare(usize::MAX).unwrap();
            }
            let found = figures(&map, &ours, [ends[0], ends[1]]);
            assert_eq!(found, figures(&map, &slow, [ends[0], ends[1]]), "{seed} {index}");
            routes += usize::from(found.is_ok());
        }
        let [ours, slow] = [ours, slow].map(|options| {
            let matrix = map.router(options).unwrap().matrix(&places);
            let [mut seconds, mut metres] = [[0.0; 40]; 2];
            matrix.fill_row(places[0], &mut seconds, &mut metres).unwrap();
            format!("{seconds:?} {metres:?}")
        });
        assert_eq!(ours, slow);
    }
    assert!(routes > 150, "{routes}");
}

#[test]
fn with_a_time_routes_and_tables_are_nearly_the_best_whatever_is_warm() {
    let (rng, mut tried, mut misses) = (&mut Rng::with_seed(2), 0, 0);
    for seed in 0..8 {
        let (random, folder) = (RandomMap::new(seed, 16), Folder::new());
        let (warm, cold) = (prepared(&random, &folder), random.map());
        let until = |rng: &mut Rng| match rng.bool() {
            true => in_minutes(rng.i64(20..40)).to_string(),
            false => String::new(),
        };
        let rows = random_rows(rng, random.ways.len(), [20, 400][seed as usize % 2], until);
        let mut options = options_with(|it| it.live = live(&rows));
        // Speeds fade by a step during these trips.
        options.depart = at(in_minutes(27));
        let mut slow = options.clone();
        slow.algorithm = Algorithm::Dijkstra;
        // One router for each, so that all have the same present.
        let [quick, cold, slow] = [(&warm, &options), (&cold, &options), (&warm, &slow)];
        let routers = || [quick, cold, slow].map(|(map, it)| map.router(it.clone()).unwrap());
        let [quick, cold, slow] = loop {
            let (minute, routers) = (in_minutes(0) / 60, routers());
            if minute == in_minutes(0) / 60 {
                break routers;
            }
        };
        quick.prepare(usize::MAX).unwrap();
        let places = Vec::from_iter((0..30).map(|_| random.place_near_road(rng)));
        let (matrix, [mut seconds, mut metres]) = (quick.matrix(&places), [[0.0; 30]; 2]);
        matrix.prepare(100_000).unwrap();
        matrix.fill_row(places[0], &mut seconds, &mut metres).unwrap();
        for (&goal, cell_s) in places.iter().zip(seconds) {
            let [found, again, best] =
                [&quick, &cold, &slow].map(|it| it.measure(places[0], goal).ok());
            assert_eq!(found, again);
            assert_eq!([best.is_some(), cell_s.is_finite()], [found.is_some(); 2]);
            if let Some((found, best)) = found.zip(best) {
                tried += 2;
                misses += usize::from(found.cost > 1.03 * best.cost);
                misses += usize::from((cell_s - found.duration_s).abs() > 0.03 * cell_s);
            }
        }
    }
    assert!(tried > 250 && misses * 20 <= tried, "{misses} of {tried}");
}

/// From 1 to 2, `bc` is the direct way, and is reached after ten kilometres.
fn bypassed() -> AsciiMap {
    AsciiMap::new(
        "
        a1----------b-c2d
                    | |
                    e-f",
    )
    .scale(900.0)
    .way("ab", "highway=primary")
    .way("bc", "highway=primary, name=Mill Bridge")
    .way("cd", "highway=primary")
    .way("befc", "highway=primary")
}

fn on_empty_roads(rows: &str) -> Options {
    options_with(|it| (it.live, it.traffic) = (live(rows), Some(Traffic::Free)))
}

#[test]
fn a_closure_ends_at_its_until_for_those_who_get_there_later() {
    let (map, end) = (bypassed(), in_minutes(3 * 24 * 60));
    let mut options = on_empty_roads(&format!("way_id,speed_kmh,until\n2,0,{end}\n"));
    let to_bridge_s = map.totals(on_empty_roads("way_id,speed"), "1b").duration_s as i64;
    let takes_bridge = |options: &Options| map.taken(options.clone(), "12").contains(&"bc");
    assert!(!takes_bridge(&options));
    for (early_s, is_open) in [(86_400, false), (to_bridge_s + 30, false), (to_bridge_s - 30, true)]
    {
        options.depart = at(end - early_s);
        assert_eq!(takes_bridge(&options), is_open, "{early_s}");
    }
    (options.depart, options.arrive) = (None, at(end + 600));
    assert!(takes_bridge(&options));
    options.arrive = at(end);
    assert!(!takes_bridge(&options));

    let ended = format!("way_id,speed_kmh,until\n2,0,{}\n", in_minutes(-1));
    assert!(takes_bridge(&on_empty_roads(&ended)));
    let mut lasting = on_empty_roads("way_id,speed_kmh\n2,0\n");
    lasting.depart = at(end);
    assert!(!takes_bridge(&lasting));
}

#[test]
fn an_until_with_no_offset_is_local_to_its_road() {
    let map = bypassed().at(35.68, 139.7);
    let mut options = on_empty_roads("way_id,speed_kmh,until\n2,0,2090-07-01 12:00\n");
    for (depart, is_open) in [("2090-07-01T02:30Z", false), ("2090-07-01T03:00Z", true)] {
        options.depart = Some(depart.parse().unwrap());
        assert_eq!(map.taken(options.clone(), "12").contains(&"bc"), is_open);
    }
}

#[test]
fn a_speed_fades_with_the_time_until_its_road_is_reached_unless_it_has_an_until() {
    let map = bypassed();
    let seconds = |rows: &str, minutes| {
        let mut options = on_empty_roads(&format!("way_id,speed_kmh,until\n{rows}"));
        options.depart = at(in_minutes(minutes));
        map.totals(options, "12").duration_s
    };
    let (usual_s, jam) = (seconds("", 0), "3,10\n");
    let delay_s = seconds(jam, 0) - usual_s;
    assert!(delay_s > 200.0);
    // The jam is some twelve minutes down the road.
    for (minutes, thirds) in [(10, 3.0), (25, 2.0), (60, 1.0), (85, 0.0), (1440, 0.0), (-1440, 0.0)]
    {
        assert!(
            (seconds(jam, minutes) - usual_s - delay_s * thirds / 3.0).abs() < 0.01,
            "{minutes}"
        );
    }
    let works = &format!("3,10,{}\n", in_minutes(1440));
    assert_eq!([seconds(works, 1400), seconds(works, 1440)], [usual_s + delay_s, usual_s]);
    // When the later row ends, the earlier one shows again.
    let both = &format!("3,10,{}\n3,0,{}\n", in_minutes(1440), in_minutes(5));
    assert_eq!(seconds(both, 60), usual_s + delay_s);
}

#[test]
fn osrms_rows_change_only_their_own_segment_and_direction() {
    let map = AsciiMap::new("a----b----c").scale(100.0).way("abc", "highway=primary, maxspeed=50");
    let id = |name: char| u32::from(name);
    let usual_s = map.totals(on_empty_roads("way_id,speed"), "ac").duration_s;
    let (a, b) = (id('a'), id('b'));
    for rows in [
        format!("{a},{b},18\n"),
        format!("\u{feff}{a};{b};18,0;2.5;a comment\r\n"),
        format!("Speeds\n\nTo node,From Node,Speed\n{b},{a},18"),
    ] {
        let seconds = |stops| map.totals(on_empty_roads(&rows), stops).duration_s;
        assert!((seconds("ac") - usual_s / 2.0 - 100.0).abs() < 0.5, "{rows}");
        assert_eq!(seconds("ca"), usual_s);
    }
    let closed = live(&format!("{b},{a},0\n1,2,0\n")).unwrap();
    assert_eq!(map.map().live_summary(&closed).unwrap().unknown_rows, 1);
    let feature = &map.map().live_closures(&closed).unwrap()["features"][0];
    assert_eq!(feature["properties"]["direction"], "backward");
    let line = ['b', 'a'].map(|name| [map.place(name).lon(), map.place(name).lat()]);
    assert_eq!(feature["geometry"]["coordinates"], serde_json::json!([line]));
}

#[test]
fn closures_hold_for_all_and_speeds_for_drivers_up_to_their_own() {
    let map = bypassed();
    let seconds = |profile, rows: &str| {
        let mut options = on_empty_roads(&format!("way_id,speed_kmh\n{rows}"));
        options.profile = profile;
        map.totals(options, "12").duration_s
    };
    for profile in [Profile::Bike, Profile::Foot] {
        assert_eq!(seconds(profile, "1,120"), seconds(profile, ""));
        assert!(seconds(profile, "2,0") > seconds(profile, ""));
    }
    assert!(seconds(Profile::Car, "1,120") < seconds(Profile::Car, "1,100"));
    assert_eq!(seconds(Profile::Truck, "1,120"), seconds(Profile::Truck, "1,100"));
}

#[test]
fn the_commands_take_the_file_and_name_what_it_does() {
    let (map, ends) = (bypassed(), ['1', '2'].map(|name| bypassed().place(name)));
    let folder = Folder::with_map(map.xml());
    let route = |rows: &str| {
        folder.write("now.csv", rows);
        folder.run(&format!("--map map.osm --from {} --to {} --live now.csv", ends[0], ends[1]))
    };
    let run = route("way_id,speed_kmh\n2,0\n99,30\n");
    assert_eq!(run.json()["question"]["live"], "now.csv");
    assert_says(&run.stderr, &["1 of the 2 rows of now.csv"]);
    assert_says(&route("way_id,speed_kmh\n2,0\n4,0\n").stderr, &["closed in the live traffic"]);
    for (rows, words) in [
        ("way_id,speed_kmh\n2,0\n3,", "line 3"),
        ("way_id,speed_kmh,until\n2,0,soon\n", "until is"),
        ("1,2,30\n2,3,-5\n", "line 2: the speed from node 2 to 3"),
        ("2,30\n", "from_node,to_node"),
        ("", "empty"),
    ] {
        route(rows).fails(1, &["now.csv", words]);
    }
}

#[test]
fn a_row_that_has_not_begun_is_refused() {
    let read = |from: &str| {
        LiveTraffic::read("live.csv", format!("way_id,speed_kmh,from\n1,0,{from}\n").as_bytes())
    };
    assert!(
        ["", "2020-01-01T08:00", "High Street", "9000000000"].iter().all(|from| read(from).is_ok())
    );
    let refusal = read("2130-01-01T08:00").err().unwrap().to_string();
    assert_says(&refusal, &["line 2", "leave it out until then"]);
}
