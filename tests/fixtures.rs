//! A file of each released format version opens whole. The files are never made again.

use route_router::{Map, Options, Profile};
use route_testkit::{options, options_with};
use serde_json::json;

use crate::support::{Folder, assert_says, columns, project_bytes, project_file, written};

const TRIP: &str = "--from 48,11 --to 48.004,11.006";

fn open(name: &str) -> Map {
    Map::open(project_file(&format!("tests/fixtures/{name}"))).unwrap()
}

fn folder_with(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write("old.route", project_bytes(&format!("tests/fixtures/{name}")));
    folder
}

/// The two have the same roads, and the same routes between all corners and the middle.
fn assert_same(found: &Map, expected: &Map, options: impl IntoIterator<Item = Options>) {
    found.verify().unwrap();
    let export = |map: &Map| written(|out| map.write_geojson(out, None));
    assert!(export(found) == export(expected));
    let places = ["48,11", "48,11.006", "48.002,11.003", "48.004,11", "48.004,11.006"];
    let places = places.map(|place| place.parse::<route_router::LatLon>().unwrap());
    for options in options {
        let routers = [found, expected].map(|map| map.router(options.clone()).unwrap());
        for (from, to) in places.into_iter().flat_map(|from| places.map(|to| (from, to))) {
            let [found, expected] = routers.each_ref().map(|router| {
                router.route(&[from, to]).ok().map(|route| {
                    let nodes: Vec<_> =
                        route.legs()[0].track().iter().map(|at| at.node_id).collect();
                    (route.totals(), route.line(), route.ways(), nodes)
                })
            });
            assert_eq!(found, expected, "{:?}: {from} to {to}", options.profile);
        }
    }
}

#[test]
fn version_1_opens_whole_and_upgrades() {
    let (folder, source) = (folder_with("version-1.route"), open("version-1.osm"));
    folder.run("build old.route -o new.route").text();
    for (name, version) in [("old.route", 1), ("new.route", 2)] {
        let map = Map::open(folder.path(name)).unwrap();
        assert_eq!(map.summary().unwrap()["format_version"], version);
        assert_same(&map, &source, Profile::ALL.iter().copied().map(options));
    }
    let hint = |args: &str| folder.run(&format!("{TRIP} --map {args}")).stderr;
    assert_says(&hint("old.route"), &["another release", "route build old.route -o new.route"]);
    assert_says(&hint("new.route --optimize distance"), &["not prepared for car by distance"]);
    let line = folder.run(&format!("--map new.route {TRIP} --stats")).json()["features"][0].take();
    assert_eq!(line["properties"]["algorithm"], "hierarchy");
}

#[test]
fn version_1_refuses_what_it_kept_no_tags_for_even_once_upgraded() {
    let folder = folder_with("version-1.route");
    folder.write("lit.toml", "base = 'foot'\n[[rule]]\nwhen = { lit = 'no' }\nclosed = true");
    assert_says(&folder.run("build old.route -o new.route").stderr, &["lacks names"]);
    let asks = [
        "--profile truck",
        "--profile wheelchair",
        "--profile lit.toml",
        "--depart now",
        "--hazmat",
    ];
    for map in ["old.route", "new.route"] {
        for ask in asks.map(|ask| format!("{TRIP} {ask}")).into_iter().chain(["find Mitte".into()])
        {
            folder.run(&format!("{ask} --map {map}")).fails(2, &[map, "route build MAP.osm.pbf"]);
        }
    }
}

#[test]
fn version_2_opens_whole_with_ids_in_its_records() {
    assert_has_its_names_heights_and_own_profile("version-2.route");
}

#[test]
fn version_2_opens_whole_with_packed_ids() {
    assert_has_its_names_heights_and_own_profile("version-2-packed.route");
}

#[test]
fn version_2_opens_whole_with_its_places_entrances_addresses_and_signed_routes() {
    let folder = folder_with("version-2-places.route");
    folder.run("build old.route -o new.route").text();
    for map in ["old.route", "new.route"] {
        Map::open(folder.path(map)).unwrap().verify().unwrap();
        let run = |args: &str| folder.run(&format!("{args} --map {map}"));
        let listed = run("places amenity=*");
        assert_eq!(columns(listed.text(), ["id"]), [["node/30"], ["way/20"]]);
        // The school lies beside Mitte, and its door is on Nordstraße.
        let walk = run("--from 48,11 --to Schule --profile foot").json();
        assert_eq!(walk["features"][2]["properties"]["road"], "Nordstraße");
        // Number 6 is interpolated, and only a boundary says what the town is.
        let house = run("find Südstraße,6,86931,Hügeldorf").json()["features"][0].take();
        assert_eq!(house["properties"]["status"], "ok");
        assert_eq!(house["geometry"]["coordinates"], json!([11.0045, 48.0001]));
        let ride = run("--from 48.004,11 --to 48.004,11.006 --profile bike --details").properties();
        assert_eq!(ride["signed_m"], ride["distance_m"]);
        let land = route_store::SectionFile::open(&folder.path(map)).unwrap();
        assert!(!land.array::<u8>("network.land").unwrap().is_empty());
    }
}

fn assert_has_its_names_heights_and_own_profile(name: &str) {
    let stored = open(name);
    let tile = [project_file("tests/fixtures/N48E011.hgt.gz")];
    let source = open("version-2.osm").with_elevation(&tile).unwrap();
    let [van] = stored.own_profiles() else { panic!("it was built with one profile file") };
    let timed = options_with(|options| options.depart = "2026-07-01T08:30".parse().ok());
    let built_in = Profile::BUILT_IN.iter().copied().map(options);
    assert_same(&stored, &source, built_in.chain([options(*van), timed]));

    let folder = folder_with(name);
    folder.run("build old.route -o new.route").text();
    for map in ["old.route", "new.route"] {
        let search = folder.run(&format!("find Rathaus --map {map}"));
        assert_says(&search.stderr, &["lacks town boundaries", "route build"]);
        let found = search.json();
        assert_eq!(found["features"][0]["properties"]["osm_id"], 30);
        let walk = folder.run(&format!("--map {map} {TRIP} --profile foot")).json();
        assert!(walk["features"][0]["properties"]["ascent_m"].as_f64() > Some(10.0), "{walk}");
        folder.run(&format!("--map {map} {TRIP} --profile van")).text();
        let water = route_store::SectionFile::open(&folder.path(map)).unwrap();
        assert!(!water.array::<u8>("network.water").unwrap().is_empty());
    }
}
