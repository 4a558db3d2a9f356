//! The flags, fields and columns of each release. Lines are added here, and never edited.

use serde_json::Value;

use crate::support::Folder;

const TRAVEL: &str = "map profile optimize algorithm snap max-snap avoid avoid-area close speeds \
    height width weight format output";
const TRIP: &str = "--from 60.1675,24.9380 --to 60.1755,24.9500";

#[track_caller]
fn assert_has(object: &Value, fields: &str) {
    for field in fields.split_whitespace() {
        assert!(object.get(field).is_some(), "{field} is missing from {object}");
    }
}

#[test]
fn every_released_flag_is_still_there() {
    let limits = "max-snap max-coordinates max-table-cells max-body max-jobs max-queue timeout client-timeout";
    let commands = [
        ("", "from to via steps why-not stats version", TRAVEL),
        ("build", "output profile optimize", ""),
        ("batch", "", TRAVEL),
        ("matrix", "sources destinations wide", TRAVEL),
        ("isochrone", "from minutes km reverse", TRAVEL),
        ("serve", "map listen", limits),
        ("info", "map verify format output", ""),
        ("export", "map profile format output", ""),
        ("maze", "from to moves heuristic algorithm scenarios stats format output", ""),
        ("completions", "help", ""),
    ];
    for (command, own, shared) in commands {
        let help = Folder::new().run(&format!("{command} --help"));
        let flags: Vec<_> =
            help.text().split_whitespace().filter_map(|w| w.strip_prefix("--")).collect();
        for flag in own.split_whitespace().chain(shared.split_whitespace()) {
            assert!(flags.contains(&flag), "route {command} --{flag}");
        }
    }
}

#[test]
fn released_calls_keep_their_features_and_fields() {
    let folder = Folder::new();
    let route = folder.run(&format!("{TRIP} --steps --stats")).json();
    let [line, start, goal] = route["features"].as_array().unwrap().as_slice() else {
        panic!("a route has its line and two points: {route}");
    };
    assert_has(&route, "type attribution");
    assert_has(
        &line["properties"],
        "distance_m duration_s cost profile ways stroke stroke-width stroke-opacity algorithm settled search_us",
    );
    assert_has(
        &line["properties"]["steps"][0],
        "type modifier instruction name ref mode distance_m duration_s exit location",
    );
    for point in [start, goal] {
        assert_has(&point["properties"], "role snap_m road marker-color");
    }
    let areas = folder.run("isochrone --from 60.17,24.944 --minutes 1").json();
    assert_eq!(areas["features"].as_array().unwrap().len(), 1);
    assert_has(
        &areas["features"][0]["properties"],
        "minutes fill fill-opacity stroke stroke-width",
    );
    let roads = folder.run("export --profile car").json();
    assert_has(&roads["features"][0]["properties"], "way_id name ref highway length_m direction");

    let info = folder.run("info --format json").json();
    assert_has(
        &info,
        "map format_version bounds ways roads intersections turn_restrictions attribution",
    );
    assert_has(&info["skipped"], "missing_nodes ways_cut_at_missing_nodes ways_without_geometry");
    assert_has(&info["conditional_tags_not_evaluated"], "ways nodes restrictions");
    for profile in ["car", "bike", "foot"].map(|name| &info["profiles"][name]) {
        assert_has(profile, "prepared roads length_km components largest_component_percent");
        assert_has(&profile["skipped_ways"], "wrong_kind_of_road access_denied");
        assert_has(
            &profile["restrictions"],
            "applied not_applicable skipped_missing_member skipped_invalid",
        );
    }
}

#[test]
fn released_calls_keep_their_columns() {
    let folder = Folder::new();
    folder.write("places.csv", "id,lat,lon\na,60.1675,24.9380\n");
    folder.write(
        "trips.csv",
        "note,from_lat,from_lon,to_lat,to_lon\nx,60.1675,24.9380,60.1755,24.95\n",
    );
    let figures = "from_lat,from_lon,to_lat,to_lon,distance_m,duration_s,cost,status";
    for (call, header) in [
        (format!("{TRIP} --format csv"), figures.to_string()),
        ("batch trips.csv".into(), format!("note,{figures}")),
        ("matrix --sources places.csv".into(), "from_id,to_id,distance_m,duration_s,status".into()),
        ("matrix --sources places.csv --wide".into(), "from_id,a".into()),
    ] {
        assert_eq!(folder.run(&call).text().lines().next(), Some(&*header), "{call}");
    }
}
