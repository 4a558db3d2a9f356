//! OSRM's match service, and traces as files.

use route_testkit::AsciiMap;
use serde_json::{Value, json};

use super::client::Server;
use super::{at, in_town, items, number, town};
use crate::support::{Folder, assert_says};

#[test]
fn each_fix_has_a_tracepoint_and_a_leg_unless_it_is_wild_or_silent() {
    let server = Server::of_town("");
    let places = format!("{};11.01,48.01;{}", in_town("1bg"), in_town("e5f"));
    let url = format!("/match/v1/car/{places}?timestamps=0;8;20;25;32;42;52&steps=true");
    let column = |reply: &Value, name: &str| -> Value {
        items(&reply["tracepoints"]).iter().map(|point| point[name].clone()).collect()
    };
    let reply = server.get(&url).json();
    let [matching] = items(&reply["matchings"]) else { panic!("{reply}") };
    assert_eq!(column(&reply, "waypoint_index"), json!([0, 1, 2, null, 3, 4, 5]));
    assert_eq!((items(&matching["legs"]).len(), number(&matching["distance"]).round()), (5, 400.0));
    assert!((0.0..=1.0).contains(&number(&matching["confidence"])));

    let silent = server.get(&format!("{url}&waypoints=0;4;6&tidy=true")).json();
    assert_eq!(column(&silent, "waypoint_index"), json!([0, null, null, null, 1, null, 2]));
    assert_eq!(column(&silent, "matchings_index"), json!([0, 0, 0, null, 0, 0, 0]));
    assert_eq!(silent["matchings"][0]["legs"][0]["steps"][1]["maneuver"]["modifier"], "right");
}

#[test]
fn a_pause_splits_a_trace_unless_gaps_are_ignored() {
    let map = AsciiMap::new("a-1-2-3-------------------------4-5-6-b").ways(["ab"]);
    let server = Server::of(&map.xml(), "");
    let url = format!("/match/v1/car/{}?timestamps=0;8;16;90000;90008;90016", at(&map, "123456"));
    let split = server.get(&url).json();
    assert_eq!(
        (items(&split["matchings"]).len(), &split["tracepoints"][3]["matchings_index"]),
        (2, &json!(1))
    );
    assert_eq!(items(&server.get(&format!("{url}&gaps=ignore")).json()["matchings"]).len(), 1);
}

#[test]
fn a_file_in_the_body_gives_what_the_command_line_writes() {
    let map = town();
    let server = Server::of_town("");
    let rows: String = "1bge5f".chars().map(|name| format!("van,{}\n", map.place(name))).collect();
    let file = format!("id,lat,lon\n{rows}");
    let served =
        server.ask("POST", "/geojson-match/v1/car", "Content-Type: text/csv\r\n", &file).json();
    let written =
        server.folder.write("trace.csv", file).run("match trace.csv --map map.osm").json();
    assert_eq!(
        (&served["features"], &served["features"][0]["properties"]["id"]),
        (&written["features"], &json!("van"))
    );
    server.ask("POST", "/geojson-match/v1/car", "", "no trace").is_refused(
        400,
        "InvalidValue",
        &["the body"],
    );
}

#[test]
fn a_table_in_the_body_takes_the_options_for_reading_it() {
    let server = Server::start(Folder::new(), "");
    let table = "id,van,time,lat,lon
        1,V,03/07/2026 8:30:00,60.16584,24.93857\n2,V,03/07/2026 8:30:17,60.16661,24.93738";
    let url = "/geojson-match/v1/car?id_column=van&date_order=mdy&details=true";
    let reply = server.ask("POST", url, "", table).json();
    let trace = &reply["features"][0]["properties"];
    assert_eq!((&trace["id"], &trace["fixes"]), (&json!("V"), &json!(2)));
    assert_says(trace["segments"][0]["entered"].as_str().unwrap(), &["2026-03-07T06:30"]);
}

#[test]
fn a_day_comes_back_as_trips_with_their_details() {
    let (map, server) = (town(), Server::of_town(""));
    let visits = [('1', 0), ('b', 30), ('g', 60), ('g', 500), ('g', 960), ('e', 990), ('5', 1020)];
    let rows = visits.map(|(name, time)| format!("{},{time}\n", map.place(name))).concat();
    let file = format!("lat,lon,time\n{rows}");
    let url = "/geojson-match/v1/car?split_stops=600&details=true";
    let served = server.ask("POST", url, "Content-Type: text/csv\r\n", &file).json();
    let folder = server.folder.write("day.csv", &file);
    let written = folder.run("match day.csv --map map.osm --split-stops 600 --details").json();
    assert_eq!(served["features"], written["features"]);
    assert_eq!(served["features"][1]["properties"]["segments"][0]["entered"], 960.0);
    server.ask("POST", "/geojson-match/v1/car?split_stops=0", "", &file).is_refused(
        400,
        "InvalidValue",
        &["above 0"],
    );
}
