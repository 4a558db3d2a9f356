//! Intersection maps, through the library and the command.

use std::fs;

use route_router::{IntersectionId, IntersectionMap};
use serde_json::{Value, json};

use crate::support::{Folder, assert_says, project_file};

/// A one-way ring 0 → 1 → 2 → 0, a two-way spur from 2 to 3, and 4 on its own.
const RING: &str = r#"{"intersections": [[0, 0], [3, 0], [3, 4], [-5, 4], [9, 9]],
                       "roads": [[1], [2], [0, 3], [2], []]}"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("ring.json", RING);
    folder
}

/// The length of the road between each two intersections, read without the reader under test.
fn road_lengths(file: &Value, count: usize) -> Vec<Vec<f64>> {
    let entry = |all: &Value, id: usize| all.get(id).unwrap_or(&all[id.to_string()]).clone();
    let part = |id, whole: &str, own: &str| match file.get(whole) {
        Some(all) => entry(all, id),
        None => entry(file, id)[own].clone(),
    };
    let at = |id| serde_json::from_value::<[f64; 2]>(part(id, "intersections", "pos")).unwrap();
    let mut lengths = vec![vec![f64::INFINITY; count]; count];
    for (from, row) in lengths.iter_mut().enumerate() {
        row[from] = 0.0;
        for to in serde_json::from_value::<Vec<usize>>(part(from, "roads", "connections")).unwrap()
        {
            row[to] = (at(from)[0] - at(to)[0]).hypot(at(from)[1] - at(to)[1]);
        }
    }
    lengths
}

fn floyd_warshall(mut lengths: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for via in 0..lengths.len() {
        let onward = lengths[via].clone();
        for row in &mut lengths {
            let to_via = row[via];
            row.iter_mut().zip(&onward).for_each(|(best, rest)| *best = best.min(to_via + rest));
        }
    }
    lengths
}

#[test]
fn every_pair_agrees_with_floyd_warshall() {
    for (name, count) in [("islands", 10), ("town", 40), ("city", 500)] {
        let path = project_file(&format!("data/intersections/{name}-{count}.json"));
        let roads =
            road_lengths(&serde_json::from_slice(&fs::read(&path).unwrap()).unwrap(), count);
        let (map, best) = (IntersectionMap::open(path).unwrap(), floyd_warshall(roads.clone()));
        assert_eq!(best[0].contains(&f64::INFINITY), name == "islands");
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let Some(ids) = map.shortest_path(from as i64, to as i64).unwrap() else {
                assert_eq!(best[from][to], f64::INFINITY, "{name}: {from} to {to}");
                continue;
            };
            let number = |id: &IntersectionId| match id {
                IntersectionId::Number(number) => *number as usize,
                other => panic!("{other} is no number"),
            };
            let length: f64 = ids.windows(2).map(|r| roads[number(&r[0])][number(&r[1])]).sum();
            assert_eq!([number(&ids[0]), number(&ids[ids.len() - 1])], [from, to]);
            assert!((length - best[from][to]).abs() < 1e-12, "{name}: {from} to {to}");
        }
    }
}

#[test]
fn text_is_the_list_of_ids_from_json_and_pickle_alike() {
    let folder = Folder::new();
    for (fixture, name) in [("town-40.json", "TOWN.JSON"), ("town-40.pickle", "town.pkl")] {
        folder.write(name, fs::read(project_file("data/intersections").join(fixture)).unwrap());
        let run = folder.run(&format!("--map {name} --from 23 --to 30 --format text --stats"));
        assert_eq!(run.text(), "[23, 38, 6, 0, 26, 30]\n");
        assert_says(&run.stderr, &["astar settled 7 intersections"]);
    }
}

#[test]
fn places_are_ids_or_points_and_roads_are_directed() {
    let folder = folder();
    for (places, ids) in [
        ("--from 1 --to 0", "[1, 2, 0]\n"),
        ("--from 1 --to 1", "[1]\n"),
        ("--from -4,3.5 --to 2.9,-1", "[3, 2, 0, 1]\n"),
        ("--from 0 --via 3 --via 3 --to 0 --algorithm dijkstra", "[0, 1, 2, 3, 2, 0]\n"),
        ("--from 0 --to 1 --optimize distance --snap node", "[0, 1]\n"),
    ] {
        assert_eq!(folder.run(&format!("--map ring.json {places} --format text")).text(), ids);
    }
}

#[test]
fn geojson_has_the_maps_own_coordinates() {
    let folder = folder();
    let route = folder.run("--map ring.json --from 1 --via 2 --to 0,-2").json();
    let features = route["features"].as_array().unwrap();
    assert_eq!(features[0]["geometry"]["coordinates"], json!([[3.0, 0.0], [3.0, 4.0], [0.0, 0.0]]));
    assert_eq!(features[0]["properties"], json!({"nodes": [1, 2, 0], "distance": 9.0}));
    assert_eq!(features[2]["properties"]["role"], "via");
    assert_eq!(features[3]["properties"], json!({"role": "goal", "node": 0, "snap": 2.0}));

    let still = folder.run("--map ring.json --from 4 --to 4 --stats --algorithm dijkstra").json();
    let line = &still["features"][0];
    assert_eq!(line["geometry"]["coordinates"], json!([[9.0, 9.0], [9.0, 9.0]]));
    let figures =
        ["distance", "algorithm", "settled"].map(|key| line["properties"][key].to_string());
    assert_eq!(figures, ["0.0", "\"dijkstra\"", "1"]);
}

#[test]
fn info_and_export_count_a_two_way_road_once() {
    let folder = folder();
    assert_eq!(
        folder.run("info --map ring.json --format json").json(),
        json!({"intersections": 5, "roads": 4, "oneway_roads": 3, "components": 2,
               "bounds": {"x": [-5.0, 9.0], "y": [0.0, 9.0]}})
    );
    let features = &folder.run("--map ring.json export").json()["features"];
    assert_eq!(features.as_array().unwrap().len(), 4 + 5);
    let spur = json!({"from": 2, "to": 3, "oneway": false, "distance": 8.0});
    assert_eq!(features[3]["properties"], spur);
}

#[test]
fn failures_have_their_exit_codes() {
    let folder = folder();
    folder.write("page.pickle", "<!DOCTYPE html>").write("bad.json", RING.replace("[0, 3]", "[7]"));
    for (args, code, words) in [
        ("--map ring.json --from 0 --via 4 --to 1", 3, &["from intersection 0 to 4"][..]),
        ("--map ring.json --from 0 --to 5", 2, &["--to", "no intersection 5", "ring.json"]),
        ("--map ring.json --from 0 --to 1 --format gpx", 2, &["geojson, text, svg"]),
        ("--map ring.json --map a.osm --from 0 --to 1", 2, &["merged"]),
        ("export --map ring.json --profile car", 2, &["--profile"]),
        ("build ring.json -o ring.route", 2, &["intersection map"]),
        ("info --map bad.json", 1, &["bad.json", "from intersection 2", "no intersection 7"]),
        ("info --map page.pickle", 1, &["page.pickle", "web page"]),
        ("info --map absent.json", 1, &["absent.json"]),
    ] {
        folder.run(args).fails(code, words);
    }
    for option in ["--profile car", "--optimize time", "--steps", "--avoid toll", "--max-snap 1"] {
        let run = folder.run(&format!("--map ring.json --from 0 --to 1 {option}"));
        run.fails(2, &[option.split(' ').next().unwrap(), "is for road maps"]);
    }
}
