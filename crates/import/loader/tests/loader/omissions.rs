//! Well-formed files that lack part of their map.

use route_graph::Point;

use crate::model::{Body, GATE, NO_TURN, Object, xml};
use crate::pbf_writer::{USUAL, frames};
use crate::{document, read_all};

fn warnings(files: &[(&str, &[u8])]) -> String {
    read_all(files).unwrap().warnings.join("\n")
}

/// A line of roads that starts at a gate, and some restrictions.
fn town(roads: i64, restrictions: i64) -> Vec<Object> {
    let object = |id, tags, body| Object { id, tags, version: 0, deleted: false, body };
    let node = |id| {
        let point = Point { lat_e7: 0, lon_e7: id as i32 * 1000 };
        object(id, if id == 0 { GATE } else { &[] }, Body::Node(point))
    };
    let way = |id| object(id, &[("highway", "path")], Body::Way(vec![id, id + 1]));
    let relation = |id| object(id, NO_TURN, Body::Relation(Vec::new()));
    (0..=roads)
        .map(node)
        .chain((0..roads).map(way))
        .chain((0..restrictions).map(relation))
        .collect()
}

/// Its blocks, each of one type of object.
fn blocks(objects: &[Object]) -> Vec<Vec<u8>> {
    let kinds = objects.chunk_by(|a, b| a.id < b.id);
    kinds.enumerate().flat_map(|(n, kind)| frames(kind, USUAL).split_off(n.min(1))).collect()
}

#[test]
fn pbf_cut_between_blocks_is_noticed() {
    let blocks = blocks(&town(400, 8001));
    let cut = |count: usize| warnings(&[("a.pbf", &blocks[..count].concat())]);
    assert!(cut(3).starts_with("a.pbf: it has no relations, so routes obey no turn restrictions"));
    assert!(cut(4).starts_with("a.pbf: it ends with a full block"));
    assert_eq!(cut(5), "");
    // A whole neighbour does not make up for it, but a file of its restrictions does.
    let roads = blocks[..3].concat();
    assert!(warnings(&[("a.pbf", &blocks.concat()), ("b.pbf", &roads)]).starts_with("b.pbf: "));
    assert_eq!(warnings(&[("a.pbf", &roads), ("b.osm", xml(&town(0, 1)).as_bytes())]), "");
}

#[test]
fn a_small_or_a_drawn_map_needs_no_relations() {
    assert_eq!(warnings(&[("a.pbf", &blocks(&town(100, 0)).concat())]), "");
    assert_eq!(warnings(&[("a.osm", xml(&town(400, 0)).as_bytes())]), "");
}

#[test]
fn an_overpass_answer_is_told_what_its_query_left_out() {
    let way = "<way id='1'><nd ref='1' lat='0' lon='0'/><nd ref='2' lat='0' lon='1'/><tag k='highway' v='path'/></way>";
    let (gate, relation) =
        ("<node id='2' lat='0' lon='1'><tag k='barrier' v='gate'/></node>", "<relation id='1'/>");
    let of = |elements: &[&str]| warnings(&[("a.osm", document(&elements.concat()).as_bytes())]);
    assert!(of(&[way]).contains("obey no turn restrictions or barriers; in Overpass, ask"));
    assert!(of(&[way, relation]).contains("obey no barriers;"));
    assert_eq!(of(&[way, gate]), "");

    let answer = |objects: &[Object], gate| {
        let text = xml(objects).replace("<osm ", "<osm generator='Overpass API 0.7' ");
        let text = if gate {
            text
        } else {
            text.replace("<tag k='barrier' v='gate'/><tag k='foot' v='yes'/>", "")
        };
        warnings(&[("a.osm", text.as_bytes())])
    };
    assert!(answer(&town(40, 0), false).contains("no turn restrictions or barriers"));
    assert!(answer(&town(400, 0), true).contains("obey no turn restrictions;"));
    assert_eq!([answer(&town(40, 0), true), answer(&town(400, 1), true)], ["", ""]);
}
