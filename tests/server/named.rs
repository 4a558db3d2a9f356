//! What is served by name: places, profiles, and every option of the command line.

use serde_json::json;

use super::client::Server;
use super::{in_town, items, number, town};
use crate::support::Folder;

const SLOW: &str = "name = \"tractor\"\nbase = \"car\"\nmax_speed_kmh = 6\n";

#[test]
fn search_gives_what_find_writes() {
    let server = Server::of_town("");
    let mut found = server.get("/search?q=west+st&near=11,48&count=2").json();
    assert_eq!(found["features"][0]["properties"]["label"], "West Street");
    found.as_object_mut().unwrap().remove("notices");
    assert_eq!(
        found,
        server.folder.run("find west st --near 48,11 --count 2 --map map.osm").json()
    );
    assert_eq!(server.get("/search?q=nowhere").json()["features"], json!([]));
    server.get(&format!("/search?q={}", "a".repeat(301))).is_refused(400, "InvalidValue", &["300"]);
}

#[test]
fn reverse_gives_what_find_does_for_coordinates() {
    let (server, at) = (Server::of_town(""), town().place('1'));
    let mut found = server.get(&format!("/reverse?at={},{}&count=2", at.lon(), at.lat())).json();
    assert_eq!(found["features"][0]["properties"]["label"], "West Street");
    found.as_object_mut().unwrap().remove("notices");
    assert_eq!(found, server.folder.run(&format!("find {at} --count 2 --map map.osm")).json());
    server.get("/reverse").is_refused(400, "InvalidQuery", &["missing"]);
}

#[test]
fn a_profile_file_is_served_under_its_name_alone() {
    let folder = Folder::with_map(town().xml());
    folder.write("slow.toml", SLOW).write("other.toml", SLOW.replace('6', "9"));
    folder
        .run("serve --listen 127.0.0.1:0 --map map.osm --profile slow.toml --profile other.toml")
        .fails(2, &["tractor"]);
    let server = Server::start(folder, "--map map.osm --profile slow.toml");
    let get = |profile| server.get(&format!("/route/v1/{profile}/{}", in_town("14")));
    assert!(number(&get("tractor").json()["routes"][0]["duration"]) >= 149.0);
    get("slow.toml").is_refused(400, "InvalidValue", &["tractor"]);
    assert!(items(&server.get("/health").json()["profiles"]).contains(&json!("tractor")));
}

#[test]
fn the_new_options_give_the_command_lines_route() {
    let map = town();
    let server = Server::of_town("");
    let [from, to] = ['1', '4'].map(|name| map.place(name));
    for (profile, query) in [
        ("truck", "length=12&axle_load=9&hazmat=true&details=true"),
        ("car", "depart=2026-07-01T08:30&traffic=typical&curb=true&no_u_turns=true"),
        ("car", "arrive=2026-07-01T08:10&alternatives=2"),
        ("car", "depart=any"),
        ("car", "alternatives=2&language=de&units=imperial&steps=true"),
    ] {
        let flags = format!("&{query}").replace("=true", "").replace('&', " --").replace('_', "-");
        let args = format!("--map map.osm --from {from} --to {to} --profile {profile}{flags}");
        let served = server.get(&format!("/geojson/v1/{profile}/{}?{query}", in_town("14"))).json();
        assert_eq!(served["features"], server.folder.run(&args).json()["features"], "{query}");
    }
}

#[test]
fn a_large_file_gains_nothing_in_memory_for_a_request() {
    let folder = Folder::with_map(town().xml());
    folder.run("build map.osm --profile car --no-names -o map.route").text();
    let server = Server::start(folder, "--map map.route --max-unprepared 3 --profile bike");
    let places = in_town(&"14".repeat(60));
    let table = |profile, query| {
        server.get(&format!("/table/v1/{profile}/{places}?annotations=distance&{query}"))
    };
    for (profile, query, metres) in
        [("car", "optimize=distance", 250.0), ("car", "exclude=toll", 650.0), ("bike", "", 250.0)]
    {
        assert_eq!(number(&table(profile, query).json()["distances"][0][1]).round(), metres);
    }
    table("foot", "").is_refused(400, "InvalidValue", &["--profile foot", "--max-unprepared"]);
    let health = server.get("/health").json();
    assert_eq!(health["prepared"], json!({ "car": ["time"], "bike": ["time"], "foot": [] }));
    assert_eq!(health["search"], false);
    server.get("/search?q=west").is_refused(400, "NotImplemented", &["route build"]);
}
