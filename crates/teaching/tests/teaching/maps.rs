//! Reading intersection maps in every shape, and refusing what is none.

use route_teaching::planar::{Guide, IntersectionMap, Selection, Trip, write_network};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../data/intersections/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn from_json(json: impl AsRef<[u8]>) -> IntersectionMap {
    IntersectionMap::from_json(json).unwrap()
}

fn network_geojson(map: &IntersectionMap) -> String {
    let mut bytes = Vec::new();
    write_network(map, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn pickle_refusal(pickle: &[u8]) -> String {
    IntersectionMap::from_pickle(pickle).unwrap_err().to_string()
}

#[test]
fn every_json_shape_gives_the_same_map() {
    let plain = from_json(r#"{"intersections": [[0, 0], [3, 4]], "roads": [[1], []]}"#);
    for json in [
        r#"{"intersections": {"0": [0, 0], "1": [3, 4]}, "roads": [[1, 1], [], []]}"#,
        r#"{"roads": {"0": ["1"]}, "intersections": [[0.0, 0.0], [3e0, 4]], "name": null}"#,
        r#"{"0": {"pos": [0, 0], "connections": [1.0]}, "1": {"pos": [3, 4], "connections": []}}"#,
        r#"[{"pos": [0, 0], "connections": [1]}, {"pos": [3, 4], "connections": []}]"#,
        "\u{feff}{\"Intersections\": [[0, 0], [3, 4]],\r\n\"ROADS\": [[1], []]}\r\n",
    ] {
        assert_eq!(network_geojson(&from_json(json)), network_geojson(&plain), "{json}");
    }
}

#[test]
fn every_pickle_protocol_gives_the_same_map_as_json() {
    for name in
        ["town-40", "islands-10.protocol-0", "islands-10.protocol-2", "islands-10.protocol-5"]
    {
        let pickled = IntersectionMap::from_pickle(fixture(&format!("{name}.pickle"))).unwrap();
        let json = from_json(fixture(&format!("{}.json", name.split('.').next().unwrap())));
        assert_eq!(network_geojson(&pickled), network_geojson(&json), "{name}");
    }
}

#[test]
fn a_networkx_3_graph_is_read_despite_its_cycles() {
    // A DiGraph from networkx 3.6, after a look at its edges left views that point back at it.
    let map = IntersectionMap::from_pickle(include_bytes!("digraph.pickle")).unwrap();
    let path = map.shortest_path("é", 1 << 40).unwrap().unwrap();
    assert_eq!(
        path,
        ["é".into(), (-300).into(), route_teaching::planar::IntersectionId::Number(1 << 40)]
    );
    assert_eq!(map.shortest_path(-300, "é").unwrap(), None);
}

#[test]
fn a_pickled_set_lists_neighbours() {
    // {0: {"pos": (0, 0), "connections": {1}}, 1: {"pos": (1, 1), "connections": set()}}
    let pickle =
        b"\x80\x02}(K\x00}(Vpos\nK\x00K\x00\x86Vconnections\nc__builtin__\nset\n]K\x01a\x85Ru\
                   K\x01}(Vpos\nK\x01K\x01\x86Vconnections\n\x8fuu.";
    let map = IntersectionMap::from_pickle(pickle).unwrap();
    assert_eq!(map.shortest_path(0, 1).unwrap().unwrap(), [0, 1]);
}

#[test]
fn faults_in_json_are_named_with_their_place() {
    let map = |points, roads| format!(r#"{{"intersections": {points}, "roads": {roads}}}"#);
    for (json, message) in [
        (map("[[0,0]]", "[[7]]"), "the roads from intersection 0: there is no intersection 7"),
        (map("[[0,0]]", "[[],[0]]"), "the roads from intersection 1: there is no intersection 1"),
        (map("[[0,0]]", "[[0.5]]"), "intersection 0: an id is a whole number or a name, not 0.5"),
        (map("[[0,0]]", r#"[{"0":2}]"#), "intersection 0: expected a list of ids, not an object"),
        (map("[[0,0]]", r#"{"0":[],"0":[0]}"#), "intersection 0: they are listed twice"),
        (map("[[0,0],[1,1]]", "[[0,1]]"), "roads: no entry for intersection 1"),
        (map(r#"[[0,"north"]]"#, "[[]]"), r#"intersection 0: y is the text "north", not a number"#),
        (map("[[null,0]]", "[[]]"), "intersection 0: x is null, not a number"),
        (map("[[1e200,0]]", "[[]]"), "intersection 0: x is 1e200, past the limit"),
        (map("[[0,0,0]]", "[[]]"), "intersection 0: a position is [x, y], not a list of 3"),
        (map(r#"{"0":[0,0],"0":[1,1]}"#, "[[]]"), "intersection 0 is listed twice"),
        (map("[[NaN,0]]", "[[]]"), "not valid JSON: expected value at line 1 column 21"),
        (map("[]", "[]"), "the map has no intersections"),
        (map("3", "[]"), "intersections: expected a list or an object, not 3"),
        (r#"{"a": {"pos": [0,0]}}"#.into(), r#"intersection "a" has no "connections""#),
        (r#"{"type": "FeatureCollection"}"#.into(), "not an intersection map"),
        ("[".repeat(100_000), "recursion limit"),
    ] {
        let refusal = IntersectionMap::from_json(&json).unwrap_err().to_string();
        assert!(refusal.contains(message), "{message}: {refusal}");
    }
}

#[test]
fn pickles_that_are_no_maps_are_refused() {
    assert!(pickle_refusal(b"\n<!DOCTYPE html>").starts_with("this is a web page"));
    assert!(
        pickle_refusal(b"cbuiltins\nprint\n(Vhello\ntR.").starts_with("not an intersection map")
    );
    assert!(pickle_refusal(b"(d(Vintersections\n((Fnan\nI0\nllVroads\n(]lu.").contains("x is NaN"));
    let whole = fixture("islands-10.protocol-2.pickle");
    for cut in 0..whole.len() {
        assert!(pickle_refusal(&whole[..cut]).ends_with("the file ends too early"));
    }
}

#[test]
fn sharing_and_nesting_in_a_pickle_cost_nothing() {
    let doubling = [&b"]"[..], &b"q\x00h\x00\x86".repeat(200), b"."].concat();
    let deep = [&b"]"[..], &[0x85; 500_000], b"."].concat();
    for pickle in [doubling, deep] {
        assert!(pickle_refusal(&pickle).starts_with("not an intersection map"));
    }
    // 4,000 intersections, all the same one, which has 4,000 attributes.
    let start = b"](}q\x00(Vpos\nK\x00K\x00\x86Vconnections\n]";
    let shared = [&start[..], &b"NN".repeat(4000), b"u", &b"h\x00".repeat(4000), b"e."].concat();
    assert!(pickle_refusal(&shared).contains("more than the limit"));
}

#[test]
fn a_place_is_an_id_before_it_is_a_point() {
    let map = from_json(
        r#"{"intersections": {"9,9": [0, 0], "<b>": [-2, 0], "07": [9, 9]},
            "roads": {"9,9": ["<b>"], "<b>": ["07"]}}"#,
    );
    let places = ["9,9", "(-1.5, 0.1)", " 07"].map(|text| Selection::find(&map, text).unwrap());
    let trip = Trip::find(&map, &places, Guide::StraightLine).unwrap();
    assert_eq!(trip.to_text(), "[\"9,9\", \"<b>\", \"07\"]\n");
    assert!(trip.to_svg().contains(">&lt;b&gt;</text>"));
    for unknown in ["7", "nan,0", "inf,0", "1e200,0", "1,2,3", ""] {
        assert!(Selection::find(&map, unknown).is_err(), "{unknown}");
    }
}

#[test]
fn mutated_maps_are_read_or_refused() {
    let mut random = fastrand::Rng::with_seed(8);
    for name in ["json", "protocol-0.pickle", "protocol-2.pickle", "protocol-5.pickle"] {
        let whole = fixture(&format!("islands-10.{name}"));
        let mut read = 0;
        for _ in 0..3000 {
            let mut bytes = whole.clone();
            bytes[random.usize(..whole.len())] = random.u8(..);
            let map = IntersectionMap::from_json(&bytes).or(IntersectionMap::from_pickle(&bytes));
            let Ok(map) = map else { continue };
            let id = map.nearest([0.5, 0.5]).unwrap();
            assert_eq!(map.shortest_path(id.clone(), id.clone()).unwrap().unwrap().len(), 1);
            read += 1;
        }
        assert!((1..3000).contains(&read), "{name}: {read}");
    }
}
