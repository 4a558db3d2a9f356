//! The route command as a script sees it.

use std::process::Stdio;

use route_testkit::AsciiMap;
use serde_json::json;

use crate::support::{Folder, assert_says, finish, project_bytes};

const SAMPLE_TRIP: &str = "--from 60.1675,24.9380 --to 60.1755,24.9500";

#[test]
fn a_route_is_a_line_and_a_point_for_each_place() {
    let map =
        AsciiMap::new("a-1-b-2-c-3-d").at(-33.86, -70.5).way("abc", "name=Calle Ñ").ways(["cd"]);
    let [from, via, to] = ['1', '2', '3'].map(|name| map.place(name));
    let folder = Folder::with_map(map.xml());
    let output = folder
        .run(&format!("--map map.osm --from {from} --via {via} --to {to} --depart any --stats"))
        .json();
    let (features, line) = (output["features"].as_array().unwrap(), &output["features"][0]);
    let position = |name| json!([map.place(name).lon(), map.place(name).lat()]);
    assert_eq!(line["geometry"]["coordinates"], json!(['1', 'b', '2', 'c', '3'].map(position)));
    let properties = &line["properties"];
    assert_eq!(
        [&properties["distance_m"], &properties["duration_s"], &properties["cost"]],
        [200.0, 28.8, 28.8]
    );
    assert_eq!([&properties["profile"], &properties["algorithm"]], ["car", "astar"]);
    assert_eq!(properties["ways"], json!([1, 2]));
    let stop =
        |index: usize| ["role", "road"].map(|key| features[index]["properties"][key].clone());
    assert_eq!(
        [stop(1), stop(2), stop(3)],
        [["start", "Calle Ñ"], ["via", "Calle Ñ"], ["goal", "cd"]]
    );
    assert_says(output["attribution"].as_str().unwrap(), &["OpenStreetMap", "ODbL"]);
}

#[test]
fn the_sample_is_named_and_a_point_outside_it_is_explained() {
    let folder = Folder::new();
    assert_says(&folder.run(SAMPLE_TRIP).stderr, &["built-in sample"]);
    folder.run("--from 45.44,9.13 --to 60.17,24.94").fails(3, &["start", "km", "extract", "--map"]);
    folder.run("--from 60.17,24.94 --to 24.95,60.1755").fails(3, &["swapped", "60.1755,24.95"]);
}

#[test]
fn failures_have_their_exit_codes() {
    let folder = Folder::new();
    let sample = project_bytes("data/helsinki.osm.pbf");
    folder.write("empty.osm.pbf", "").write("cut.osm.pbf", &sample[..50_000]);
    folder.write("mislabelled.osm", &sample).write("roadless.osm", r#"<osm version="0.6"/>"#);
    for name in
        ["missing.osm.pbf", "empty.osm.pbf", "cut.osm.pbf", "mislabelled.osm", "missing.route"]
    {
        folder.run(&format!("--map {name} {SAMPLE_TRIP}")).fails(1, &[name]);
    }
    folder.run(&format!("--map roadless.osm {SAMPLE_TRIP}")).fails(3, &["no open road"]);
    folder.run(&format!("{SAMPLE_TRIP} -o no/such/folder.geojson")).fails(1, &["folder.geojson"]);
    folder.run("--from 60.17 --to 60.17,24.94").fails(2, &["--from", "latitude,longitude"]);
    for option in ["--profile horse", "--max-snap=-1", "--height tall", "--close bridge"] {
        folder.run(&format!("{SAMPLE_TRIP} {option}")).fails(2, &[]);
    }
}

#[test]
fn an_output_file_takes_its_format_from_its_name_and_survives_a_failure() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{SAMPLE_TRIP} -o trip.TXT")).text(), "");
    let written = folder.read("trip.TXT");
    assert_eq!(written, folder.run(&format!("{SAMPLE_TRIP} --format text")).text().as_bytes());
    folder.run("--from 0,0 --to 1,1 -o trip.TXT").fails(3, &[]);
    assert_eq!(folder.read("trip.TXT"), written);
    folder.write("map.osm", "").run("export --map map.osm -o ./map.osm").fails(2, &["is an input"]);
}

#[test]
fn a_later_map_file_changes_an_earlier_one() {
    let drawing = AsciiMap::new("a-1-b---c-2-d\n\n    e---f").ways(["ab", "cd", "befc"]);
    let bridge = r#"<osm version="0.6"><way id="-1"><nd ref="98"/><nd ref="99"/>
        <tag k="highway" v="residential"/></way></osm>"#;
    let folder = Folder::new();
    folder.write("town.osm", drawing.xml()).write("bridge.osm", bridge);
    let ways = |maps: &str| {
        let trip = format!("{maps} --from {} --to {}", drawing.place('1'), drawing.place('2'));
        folder.run(&trip).properties()["ways"].take()
    };
    assert_eq!(ways("--map town.osm"), json!([1, 3, 2]));
    assert_eq!(ways("--map town.osm --map bridge.osm"), json!([1, -1, 2]));
    assert_eq!(ways("--map town.osm --map bridge.osm --close -1"), json!([1, 3, 2]));
}

#[test]
fn info_and_export_describe_the_map_wherever_it_is_named() {
    let map = AsciiMap::new("a-b-c-d")
        .way("ab", "oneway=yes, access:conditional=no @ snow")
        .way("bcd", "highway=path");
    let folder = Folder::new();
    folder.write("info.osm", map.xml());
    let text = folder.run("info --map info.osm").text().to_owned();
    assert_says(
        &text,
        &["roads: 2", "intersections: 3", "wrong kind of road: 1", "not evaluated:\n  ways: 1"],
    );
    assert_eq!(folder.run("--map info.osm info").text(), text);
    assert_eq!(finish(folder.command("info").env("ROUTE_MAP", "info.osm")).text(), text);
    assert_says(finish(folder.command("info").env("ROUTE_MAP", "")).text(), &["helsinki"]);
    assert_eq!(folder.run("export --map info.osm").json()["features"].as_array().unwrap().len(), 2);
    let for_cars = folder.run("export --map info.osm --profile car").json();
    let expected = json!({
        "way_id": 1, "name": "ab", "ref": null, "highway": "residential", "length_m": 50.0, "limit_kmh": null, "limit_backward_kmh": null, "direction": "forward",
    });
    assert_eq!(
        [&for_cars["features"][0]["properties"], &for_cars["features"][1]],
        [&expected, &json!(null)]
    );
}

#[test]
fn a_batch_keeps_columns_that_are_named_like_its_own_and_counts_displaced_points() {
    let map = AsciiMap::new("a-1-b-2-c").ways(["ab", "bc"]);
    let trips = format!(
        "from_lat,from_lon,to_lat,to_lon,status\n{},{},paid\n",
        map.place('1'),
        map.place('2')
    );
    let folder = Folder::with_map(map.xml());
    folder.write("trips.csv", trips);
    let run = folder.run("batch trips.csv --map map.osm --close 2 --format geojson");
    let properties = &run.properties();
    assert_eq!([&properties["input_status"], &properties["status"]], ["paid", "ok"]);
    assert_says(&run.stderr, &["moved", "line 2"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child =
        folder.command("export").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success());
    assert_eq!(String::from_utf8(ended.stderr).unwrap().lines().count(), 1);
}

#[test]
fn help_version_and_completions_work() {
    let folder = Folder::new();
    let help = folder.run("--help");
    assert!(help.text().find("Examples:").unwrap() < help.text().find("Usage:").unwrap());
    assert_eq!(
        folder.run("--version").text().trim(),
        format!("route {}", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_says(folder.run(&format!("completions {shell}")).text(), &["why-not", "build"]);
    }
}

#[test]
fn says_when_the_output_cannot_hold_what_was_asked() {
    let folder = Folder::new();
    let trip = "--from 60.1675,24.9380 --to 60.1755,24.9500";
    let notes = |options| folder.run(&format!("{trip} {options}")).stderr;
    assert_says(&notes("--steps --stats -o trip.csv"), &["no place for --steps", "for --stats"]);
    assert_eq!(notes("--steps --stats --format text -o trip.log"), notes(""));
}
