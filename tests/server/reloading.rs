//! A new map or live file while the server runs.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use route_testkit::AsciiMap;
use serde_json::Value;

use super::client::{Reply, Server};
use super::{in_town, items, number, town};
use crate::support::{Folder, assert_says};

const HEADER: &str = "way_id,speed_kmh,until\n";

fn with_live(rows: &str) -> Server {
    let folder = Folder::with_map(town().xml());
    folder.write("live.csv", format!("{HEADER}{rows}"));
    let live = folder.path("live.csv");
    Server::start(folder, &format!("--map map.osm --live {}", live.display()))
}

fn replace(server: &Server, name: &str, contents: impl AsRef<[u8]>) {
    server.folder.write("new", contents);
    fs::rename(server.folder.path("new"), server.folder.path(name)).unwrap();
}

fn distance(reply: &Reply) -> f64 {
    number(&reply.json()["routes"][0]["distance"])
}

fn error_of(server: &Server, file: &str, words: &str) -> Value {
    let says_so = |reply: &Reply| reply.json()[file]["error"].to_string().contains(words);
    server.wait_for("/health", says_so).json()[file].take()
}

#[test]
fn a_live_file_holds_from_when_it_is_written_until_its_rows_end() {
    let (server, url) = (with_live(""), &format!("/route/v1/car/{}", in_town("14")));
    let direct_m = distance(&server.get(url));
    assert!(items(&server.get("/live").json()["features"]).is_empty());

    server.folder.write("live.csv", format!("{HEADER}2,0,\n77,30,\n"));
    let detour = server.wait_for(url, |reply| distance(reply) > direct_m);
    assert_eq!(detour.json(), server.get(&format!("{url}?live=false&close=2")).json());
    assert_eq!(distance(&server.get(&format!("{url}?live=false"))), direct_m);
    server.get(&format!("{url}?live=live.csv")).is_refused(400, "InvalidQuery", &["true"]);
    let closed = server.get("/live").json()["features"][0]["properties"].take();
    assert_eq!((&closed["way_id"], &closed["direction"]), (&2.into(), &"both".into()));
    let live = server.get("/health").json()["live"].take();
    assert_eq!([&live["rows"], &live["unknown_rows"]], [2, 1]);
    assert!(number(&live["age_s"]) < 60.0 && live["error"].is_null());
    // A trace was recorded before the road closed.
    let matched = server.get(&format!("/match/v1/car/{}", in_town("1234"))).json();
    assert!((number(&matched["matchings"][0]["distance"]) - direct_m).abs() < 1.0);

    let end = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() + 2;
    replace(&server, "live.csv", format!("{HEADER}2,0,{end}\n"));
    server.wait_for(url, |reply| distance(reply) == direct_m);
    assert!(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() >= end);
}

#[test]
fn a_bad_live_file_leaves_the_last_good_one_in_force() {
    let (server, url) = (with_live("2,0,\n"), &format!("/route/v1/car/{}", in_town("14")));
    let expected = server.get(url).json();
    for (text, words) in [
        ("way_id,speed_kmh\n1,30\n2,", "line 3"),
        ("way_id,speed_kmh\n1,30\n2,5", "half-written"),
        ("", "empty"),
    ] {
        replace(&server, "live.csv", text);
        let live = error_of(&server, "live", words);
        assert!(live["error"].as_str().unwrap().starts_with("live.csv: ") && live["rows"] == 1);
        assert_eq!(server.get(url).json(), expected);
    }
    fs::remove_file(server.folder.path("live.csv")).unwrap();
    error_of(&server, "live", "os error 2");
    assert_says(&server.get("/metrics").body, &["route_live_error 1"]);
    replace(&server, "live.csv", HEADER);
    assert_eq!(error_of(&server, "live", "null")["rows"], 0);

    let start = "serve --map map.osm --listen 127.0.0.1:0 --live map.osm";
    server.folder.run(start).fails(1, &["map.osm", "way_id"]);
}

/// Two maps that differ in every answer.
fn street(is_other: bool) -> AsciiMap {
    let tags = ["name=Elm Street, maxspeed=20", "name=Elm Avenue, maxspeed=30"];
    AsciiMap::new("a-1--b--2-c").way("abc", tags[usize::from(is_other)])
}

fn street_urls() -> [String; 3] {
    let ends = super::at(&street(false), "12");
    [
        format!("/route/v1/car/{ends}?steps=true"),
        format!("/table/v1/car/{ends}"),
        "/search?q=Elm".into(),
    ]
}

#[test]
fn every_request_is_answered_from_one_map_or_the_other_while_they_take_turns() {
    for (name, flags) in [("map.osm", ""), ("map.route", ""), ("map.route", "--mmap")] {
        let folder = Folder::new();
        let files = [true, false].map(|is_other| {
            folder.write("map.osm", street(is_other).xml());
            folder.run("build map.osm -o map.route").text();
            folder.read(name)
        });
        let server = Server::start(folder, &format!("--map {name} {flags}"));
        let (urls, is_over) = (street_urls(), AtomicBool::new(false));
        let ask = || {
            let mut bodies = std::collections::BTreeSet::new();
            while !is_over.load(Ordering::Relaxed) {
                bodies.extend(urls.iter().map(|url| server.get(url).json().to_string()));
            }
            bodies
        };
        std::thread::scope(|scope| {
            let client = scope.spawn(ask);
            for (file, name_of_street) in files.iter().zip(["Avenue", "Street"]).cycle().take(4) {
                replace(&server, name, file);
                server.wait_for(&urls[0], |reply| reply.body.contains(name_of_street));
            }
            is_over.store(true, Ordering::Relaxed);
            assert_eq!(client.join().unwrap().len(), 2 * urls.len());
        });
    }
}

#[test]
fn a_bad_map_leaves_the_old_one_serving_and_a_hangup_reads_it_again() {
    let mut server = Server::prepared(&street(false).xml());
    let (good, url) = (server.folder.read("map.route"), &street_urls()[0]);
    let (expected, first) = (server.get(url).json(), server.get("/health").json()["map"].take());
    let mut damaged = good.clone();
    damaged[good.len() / 2..].iter_mut().take(64).for_each(|byte| *byte ^= 0xff);
    for (count, bad) in [&good[..good.len() / 2], &damaged, b"<osm/>"].into_iter().enumerate() {
        replace(&server, "map.route", bad);
        let failures = format!(r#"{{file="map",outcome="failed"}} {}"#, count + 1);
        server.wait_for("/metrics", |reply| reply.body.contains(&failures));
        assert_eq!(error_of(&server, "map", "map.route")["date"], first["date"]);
        assert_eq!(server.get(url).json(), expected);
    }
    replace(&server, "map.route", good);
    server.line_with("now serving");
    let second = error_of(&server, "map", "null");

    let hangup =
        Command::new("sh").args(["-c", &format!("kill -HUP {}", server.process.id())]).status();
    assert!(hangup.unwrap().success());
    server.line_with("now serving");
    let third = server.get("/health").json()["map"].take();
    assert!(third["date"] == second["date"] && third["loaded"] != second["loaded"]);
}
