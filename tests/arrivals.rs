//! `--arrive`, `--arrive-column` and `any`, in each command that has a time.

use route_router::{ErrorKind, Journey, Options, Time};
use route_testkit::AsciiMap;
use serde_json::Value;

use crate::profiles::bypass;
use crate::support::{Folder, assert_says};

/// The short way, which has the id 4, is closed by 08:10 and open by 12:00.
fn town() -> AsciiMap {
    bypass("access:conditional=no @ (07:00-09:00)", "")
}

const MORNING: &str = "2026-07-01T08:10";
const NOON: &str = "2026-07-01T12:00";

/// A folder with the map and a trip for each time, and the options of the single route.
fn folder(times: &[&str]) -> (Folder, String) {
    let (map, folder) = (town(), Folder::new());
    let [start, goal] = ['s', 'g'].map(|name| map.place(name));
    let rows: String = times.iter().map(|time| format!("{start},{goal},{time}\n")).collect();
    folder
        .write("map.osm", map.xml())
        .write("trips.csv", format!("from_lat,from_lon,to_lat,to_lon,due\n{rows}"))
        .write("stops.csv", format!("lat,lon\n{start}\n{goal}\n"));
    (folder, format!("--map map.osm --from {start} --to {goal}"))
}

fn properties(answer: Value, index: usize) -> Value {
    answer["features"][index]["properties"].clone()
}

#[test]
fn each_row_arrives_by_its_own_time_and_says_when_to_leave() {
    let times = [MORNING, NOON, "any", "soon"];
    let (folder, ends) = folder(&times);
    let batch = |args: &str| folder.run(&format!("batch trips.csv --map map.osm {args}"));
    let (csv, features) =
        (batch("--arrive-column due"), batch("--arrive-column due --format geojson").json());
    let rows: Vec<_> = csv.text().lines().collect();
    assert!(rows[0].ends_with(",cost,status,depart") && rows[4].ends_with(",bad_input,"));
    for (index, time) in times[..3].iter().enumerate() {
        let single = properties(folder.run(&format!("{ends} --arrive {time}")).json(), 0);
        let row = properties(features.clone(), index);
        for key in ["duration_s", "ways", "depart"] {
            assert_eq!(row[key], single[key], "{time}: {key}");
        }
        assert_eq!(row["ways"].as_array().unwrap().contains(&4.into()), *time != MORNING);
        let ending = format!(",ok,{}", single["depart"].as_str().unwrap_or_default());
        assert!(rows[index + 1].ends_with(&ending), "{}", rows[index + 1]);
        let for_all = batch(&format!("--arrive {time}"));
        assert_eq!(for_all.text().lines().nth(index + 1), Some(rows[index + 1]));
    }
    for args in ["--depart-column due", "--depart now", "--arrive now"] {
        batch(&format!("--arrive-column due {args}")).fails(2, &["cannot be used with"]);
    }
    batch("--depart-column due --arrive now").fails(2, &["cannot be used with"]);
    let loads =
        folder.run("loads trips.csv --map map.osm --arrive-column due --format geojson").json();
    let ways = loads["features"].as_array().unwrap().iter().map(|way| &way["properties"]);
    let short_way = ways.filter(|way| way["name"] == "amb").map(|way| &way["forward"]);
    assert_eq!(Vec::from_iter(short_way), [2]);
}

#[test]
fn a_journey_has_one_time_or_the_other() {
    let (map, noon) = (town(), || NOON.parse::<Time>());
    let journey = Journey::new(map.place('s'), map.place('g')).arriving(noon());
    let journeys = [journey.clone(), journey.departing(noon())];
    let router = map.map().router(Options::default()).unwrap();
    let figures = router.batch(&journeys, &Default::default()).unwrap();
    assert_eq!(figures.failures, [None, Some(ErrorKind::Usage)]);
    assert!(figures.departures[0].as_ref().unwrap().starts_with("2026-07-01T11:5"));
}

#[test]
fn a_route_and_a_trip_show_the_deadline_as_their_arrival() {
    let (folder, ends) = folder(&[]);
    for profile in ["car", "truck", "bike", "foot"] {
        let args = format!("--arrive {MORNING} --profile {profile}");
        assert_says(
            folder.run(&format!("{ends} {args} --format text")).text(),
            &["arriving 08:10"],
        );
        let trip = folder.run(&format!("trip stops.csv --map map.osm {args}")).json();
        assert_eq!(trip["question"]["arrive"], "2026-07-01T08:10:00");
        assert_eq!(properties(trip, 0)["arrive"], "2026-07-01T08:10:00+02:00");
    }
    let why_not = folder.run(&format!("{ends} --arrive {MORNING} --why-not 4 --format text"));
    assert_says(&format!("{}{}", why_not.text(), why_not.stderr), &["07:00-09:00"]);
    folder.run(&format!("{ends} --arrive now --depart now")).fails(2, &["--arrive", "--depart"]);
}

#[test]
fn arriving_at_any_time_is_leaving_at_any_time() {
    let (folder, ends) = folder(&[]);
    let [arrive, depart] = ["arrive", "depart"]
        .map(|option| properties(folder.run(&format!("{ends} --{option} any")).json(), 0));
    assert_eq!((&arrive, &arrive["traffic"]), (&depart, &"free".into()));
}

#[test]
fn a_trace_has_times_of_its_own() {
    let (map, (folder, _)) = (town(), folder(&[]));
    let fixes: String = "sa1".chars().map(|name| format!("{},any\n", map.place(name))).collect();
    folder.write("trace.csv", format!("lat,lon,time\n{fixes}"));
    assert_says(&folder.run("match trace.csv --map map.osm").stderr, &["no readable time"]);
    let learn = folder.run(&format!("learn trace.csv --map map.osm -o a.traffic --arrive {NOON}"));
    learn.fails(2, &["arrive"]);
}
