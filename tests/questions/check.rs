use route_testkit::AsciiMap;
use serde_json::Value;

use crate::support::{Folder, assert_says};

const TOWN: &str = "
    p-------------------------------a-------------------------------b-------------------------------q

                                                   ef               x


                                    d-------------------------------c                    m-n
                                    y";

fn town() -> AsciiMap {
    AsciiMap::new(TOWN).scale(4.0).ways(["pa", "ab", "bq", "cd", "da"])
}

/// The kind, type, id and message of each fault.
fn faults(map: &AsciiMap, args: &str) -> Vec<String> {
    let found = Folder::with_map(map.xml())
        .run(&format!("check --map map.osm --format geojson {args}"))
        .json();
    let text = |feature: &Value| {
        assert_eq!(feature["geometry"]["type"], "Point");
        let fields =
            ["kind", "osm_type", "osm_id", "message"].map(|key| &feature["properties"][key]);
        fields.map(|field| field.to_string().replace('"', "")).join(" ")
    };
    found["features"].as_array().unwrap().iter().map(text).collect()
}

#[track_caller]
fn assert_only(map: &AsciiMap, words: &[&str]) {
    let faults = faults(map, "");
    assert_eq!(faults.len(), 1, "{faults:?}");
    assert_says(&faults[0], words);
}

#[test]
fn a_sound_map_has_no_faults() {
    let map = town().way("bc", "maxspeed=none, maxheight=default, maxweight=7.5 t");
    let map = map.restriction("no_left_turn", "ab", "b", "bc");
    assert_eq!(Folder::with_map(map.xml()).run("check --map map.osm").text(), "No faults found.\n");
}

#[test]
fn islands_and_traps_depend_on_the_profile_and_the_what_if() {
    assert_only(&town().way("mn", ""), &["island way 6 8 m of way 6 (mn) is cut off"]);
    assert_only(&town().way("dy", "oneway=yes"), &["one_way_trap way 6", "entered but not left"]);
    assert_only(&town().way("yd", "oneway=yes"), &["one_way_trap way 6", "left but not entered"]);
    assert_eq!(faults(&town().way("dy", "oneway=yes"), "--profile foot"), [""; 0]);
    assert_says(&faults(&town(), "--close 5").concat(), &["island way 4"]);
}

#[test]
fn a_near_miss_is_a_dead_end_beside_a_road_on_its_level() {
    let gap = |tags| town().way("ae", "").way("fc", tags);
    let both = faults(&gap(""), "");
    assert_eq!(both.len(), 2);
    assert_says(&both.concat(), &["near_miss node", "way 6 (ae) ends 4.0 m from way 7 (fc)"]);
    assert_eq!(faults(&gap("bridge=yes, layer=1"), ""), [""; 0]);
    assert_only(&gap("").node('f', "barrier=fence"), &["way 6 (ae) ends"]);
}

#[test]
fn broken_restrictions_and_unreadable_values_name_their_cause() {
    let broken = |value, via| town().restriction(value, "pa", via, "da");
    assert_only(&broken("no_left_turn", "b"), &["broken_restriction relation", "do not join"]);
    assert_only(&broken("no_wiggling", "a"), &["(no_wiggling)", "no known kind"]);
    assert_only(&town().way("bc", "maxspeed=fast"), &["unreadable_value way 6", "maxspeed=fast"]);
    let barrier = town().node('a', "barrier=height_restrictor, maxheight=low");
    assert_only(&barrier, &["unreadable_value node", "maxheight=low"]);
    let text = Folder::with_map(barrier.xml()).run("check --map map.osm");
    assert_says(text.text(), &["Unreadable values: 1\n  node ", &barrier.place('a').to_string()]);
}
