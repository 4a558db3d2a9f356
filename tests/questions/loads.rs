use std::collections::BTreeMap;

use fastrand::Rng;
use route_router::{Journey, Options};
use route_testkit::{AsciiMap, RandomMap};
use serde_json::json;

use super::trips_csv;
use crate::support::{Folder, assert_says};

fn river() -> AsciiMap {
    AsciiMap::new("a-b---c-d\n  |   |\n  e---f").ways(["ab", "bc", "dc", "befc"])
}

#[test]
fn loads_agree_with_the_ways_of_single_routes() {
    for seed in 0..4 {
        let (random, mut rng) = (RandomMap::new(seed, 6), Rng::with_seed(seed));
        let router = random.map().router(Options::default()).unwrap();
        let (mut journeys, mut expected) = (Vec::new(), BTreeMap::<i64, [f64; 2]>::new());
        for _ in 0..300 {
            let ends = [(); 2].map(|()| random.place_near_road(&mut rng));
            let mut journey = Journey::new(ends[0], ends[1]);
            journey.weight = f64::from(rng.u8(1..5));
            let mut ways = router.route(&ends).map(|route| route.ways()).unwrap_or_default();
            ways.sort_unstable();
            ways.dedup();
            ways.into_iter().for_each(|way| expected.entry(way).or_default()[0] += journey.weight);
            journeys.push(journey);
        }
        let loads = router.loads(&journeys).unwrap();
        assert!(loads.ways().iter().map(|load| &load.way_id).eq(expected.keys()));
        // A trip that turns round uses a way in both directions.
        let mut turned = 0;
        for (load, [trips, _]) in loads.ways().iter().zip(expected.into_values()) {
            assert!(
                (load.forward.max(load.backward)..=load.forward + load.backward).contains(&trips)
            );
            turned += usize::from(load.forward + load.backward > trips);
        }
        assert!(turned * 2 < loads.ways().len(), "{turned}");
    }
}

#[test]
fn a_what_if_shows_where_the_weighted_trips_go() {
    let (map, trips) = (river(), [("ad", "2"), ("da", "\"0,5\""), ("ab", "1"), ("ad", "0")]);
    let folder = Folder::with_map(map.xml());
    folder.write("trips.csv", trips_csv(&map, &trips) + "1,2,3,4,5");
    let run = |args: &str| folder.run(&format!("loads trips.csv --map map.osm {args}"));
    let header = "way_id,length_m,forward,backward";
    assert_eq!(run("").text(), format!("{header}\n1,50.0,3,1\n2,100.0,2,1\n3,50.0,1,2\n"));
    let closed = run("--weight-column More --close 2");
    let rows = "1,50.0,3,0.5,3,0.5\n2,100.0,0,0,2,0.5\n3,50.0,0.5,2,0.5,2\n4,300.0,2,0.5,0,0\n";
    assert_eq!(closed.text(), format!("{header},forward_before,backward_before\n{rows}"));
    assert_says(&closed.stderr, &["1 of 5 trips have no route"]);

    let detour = &run("--close 2 --format geojson").json()["features"][3];
    assert_eq!(detour["geometry"]["coordinates"].as_array().unwrap().len(), 4);
    let properties = ["name", "forward", "forward_before"].map(|key| &detour["properties"][key]);
    assert_eq!(properties, [&json!("befc"), &json!(2), &json!(0)]);
    assert_says(run("--close 2 --format html").text(), &["More trips", "befc, way 4: 2 forward"]);
    run("--weight-column count").fails(2, &["no column is named \"count\"", "\"more\""]);
    folder.write("trips.csv", trips_csv(&map, &[("ad", "\"1,200\"")]));
    run("--weight-column more").fails(1, &["line 2", "write 1200 or 1.200"]);
}

#[test]
fn each_row_may_leave_at_its_own_time() {
    let map = AsciiMap::new("a-b---c-d").ways(["abcd"]).way("da", "highway=primary").scale(200.0);
    let folder = Folder::with_map(map.xml());
    let times = ["2026-07-01T08:30", "2026-07-01 03:00", "01/07/2026 08:30"];
    folder.write("trips.csv", trips_csv(&map, &times.map(|time| ("ad", time))));
    let run = |args: &str| folder.run(&format!("batch trips.csv --map map.osm {args}"));
    let own = run("--depart-column more");
    let row = |text: &str, index| text.lines().nth(index).unwrap().to_owned();
    assert_eq!(row(own.text(), 1), row(run("--depart 2026-07-01T08:30").text(), 1));
    assert_eq!(row(own.text(), 2), row(run("--depart 2026-07-01T03:00").text(), 2));
    assert_ne!(row(own.text(), 1), row(run("").text(), 1));
    assert!(row(own.text(), 3).ends_with("bad_input"));
    assert_says(&own.stderr, &["line 4", "day first (2026-07-01) or month first"]);
    run("--depart-column more --depart now").fails(2, &["cannot be used with"]);
    assert_eq!(run("--traffic typical").text(), run("").text());
    run("--traffic typical --depart-column more").text();
}
