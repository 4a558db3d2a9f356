//! Directions as the command writes them in GeoJSON, text and GPX.

use route_testkit::AsciiMap;
use serde_json::json;

use crate::support::{Folder, Run, assert_says};

fn corner(name: &str) -> AsciiMap {
    let drawing = "
        a---b---c
            d";
    AsciiMap::new(drawing).ways(["abc"]).way("bd", &format!("name={name}, ref=B1"))
}

fn run(map: &AsciiMap, xml: &str, args: &str) -> Run {
    let [a, d, c] = ['a', 'd', 'c'].map(|name| map.place(name));
    let folder = Folder::with_map(xml);
    folder.run(&format!("--map map.osm --from {a} --via {d} --to {c} {args}"))
}

#[test]
fn geojson_has_steps_on_request() {
    let map = corner("Lane");
    let steps = |args| run(&map, &map.xml(), args).properties()["steps"].take();
    assert!(steps("").is_null());
    let steps = steps("--steps --depart any");
    let kinds: Vec<_> = steps.as_array().unwrap().iter().map(|step| &step["type"]).collect();
    assert_eq!(kinds, ["depart", "turn", "arrive", "depart", "end of road", "arrive"]);
    let b = map.place('b');
    let turn = json!({
        "type": "turn", "modifier": "right", "instruction": "Turn right onto Lane (B1)",
        "name": "Lane", "ref": "B1", "mode": "driving", "distance_m": 50.0, "duration_s": 7.2,
        "exit": null, "location": [b.lon(), b.lat()],
    });
    assert_eq!(steps[1], turn);
}

#[test]
fn text_numbers_the_steps_through_all_legs() {
    let map = corner("Lane");
    let run = run(&map, &map.xml(), "--steps --format text");
    let lines = ["  2. Turn right onto Lane (B1). Go 50 m (7 s).\n", "(B1).\n\n  4. Head north on"];
    assert_says(run.text(), &lines);
}

#[test]
fn gpx_has_its_elements_in_the_schemas_order() {
    let map = corner("Lane");
    let elements = |args| {
        let run = run(&map, &map.xml(), args);
        let tags = run.text().lines().filter_map(|line| line.trim().strip_prefix('<'));
        let names = tags.filter_map(|tag| tag.split([' ', '>']).next());
        names.filter(|name| !name.starts_with(['/', '?'])).collect::<Vec<_>>().join(" ")
    };
    let head = "gpx metadata name desc copyright license keywords wpt wpt wpt";
    let track = format!("trk name trkseg{}", " trkpt".repeat(5));
    assert_eq!(elements("--format gpx"), format!("{head} {track}"));
    let route = format!("rte name{}", " rtept".repeat(6));
    assert_eq!(elements("--format gpx --steps"), format!("{head} {route} {track}"));
}

#[test]
fn gpx_writes_the_antimeridian_as_west() {
    let xml = r#"<osm version="0.6"><node id="1" lat="0" lon="179.999"/><node id="2" lat="0" lon="180"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way></osm>"#;
    let folder = Folder::with_map(xml);
    folder.run("--map map.osm --from 0,179.999 --to 0,180 -o out.GPX").text();
    let gpx = String::from_utf8(folder.read("out.GPX")).unwrap();
    assert_says(&gpx, &[r#"<trkpt lat="0.0000000" lon="-180.0000000"/>"#]);
    assert!(!gpx.contains(r#""180."#));
}

#[test]
fn names_stay_text() {
    let map = corner("<b>&CONTROL");
    let xml = map.xml().replace("CONTROL", "&#10;&#x9b;2J");
    let gpx = run(&map, &xml, "--steps --format gpx");
    let name = "&lt;b&gt;&amp;\u{fffd}\u{fffd}2J";
    assert_says(gpx.text(), &[&format!("<desc>{name}</desc>"), &format!("onto {name} (B1)")]);
    let text = run(&map, &xml, "--steps --format text");
    assert_says(text.text(), &["onto <b>&  2J (B1)"]);
    assert!(!text.text().contains('\u{9b}'));
}
