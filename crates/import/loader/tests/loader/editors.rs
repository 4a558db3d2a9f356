//! XML as JOSM and Overpass write it, alone and laid over another file.

use route_graph::{Network, Point};

use crate::network::assert_consistent;
use crate::{document, read_all, roads, spelled};

const PATH: &str = "<tag k='highway' v='path'/>";
const BASE: &str = "
    <node id='1' lat='1' lon='1'/>
    <node id='2' lat='1' lon='2'><tag k='barrier' v='gate'/></node>
    <node id='3' lat='1' lon='3'/>
    <way id='7'><nd ref='1'/><nd ref='2'/><nd ref='3'/><tag k='highway' v='path'/></way>";

fn merged(layers: &[&str]) -> Network {
    let texts: Vec<_> = layers.iter().map(|elements| document(elements)).collect();
    let files: Vec<_> = texts.iter().map(|text| ("layer.osm", text.as_bytes())).collect();
    read_all(&files).inspect(assert_consistent).unwrap()
}

#[test]
fn a_josm_layer_adds_moves_retags_and_deletes() {
    let layer = format!(
        "<bounds minlat='0' minlon='0' maxlat='2' maxlon='4' origin='CGImap'/>
         <changeset><tag k='comment' v='a new path'/></changeset>
         <node id='-1' action='modify' lat='2.00000000004' lon='2'/>
         <node id='2' action='modify' version='3' lat='1.5' lon='2'/>
         <way id='-5' action='modify'><nd ref='3'/><nd ref='-1'/>{PATH}</way>"
    );
    let network = merged(&[BASE, &layer]);
    assert_eq!(roads(&network), [(-5, vec![3, -1]), (7, vec![1, 2, 3])]);
    assert_eq!(network.shapes.items[0], Point::from_degrees(1.5, 2.0));
    assert_eq!(merged(&[&layer, BASE]).roads.len(), 3);

    let without_node = merged(&[BASE, "<node id='1' action='delete'/>"]);
    assert_eq!(roads(&without_node), [(7, vec![2, 3])]);
    for way in [format!("<way id='7' action='delete'>{PATH}</way>"), "<way id='7'/>".into()] {
        assert_eq!(roads(&merged(&[BASE, &way])), []);
    }
}

#[test]
fn the_skeletons_that_overpass_repeats_do_not_erase_tags() {
    let skeletons =
        "<node id='2' lat='1' lon='2'/><way id='7'><nd ref='1'/><nd ref='2'/><nd ref='3'/></way>";
    for elements in [format!("{BASE}{skeletons}"), format!("{skeletons}{BASE}")] {
        assert_eq!(merged(&[&elements]), merged(&[BASE]));
    }
}

#[test]
fn overpass_ways_may_carry_their_geometry() {
    let answer = format!(
        "<note>Data from OpenStreetMap &amp; its mappers.</note><meta osm_base='2026-01-01'/>
         <way id='7'><bounds minlat='1' minlon='1' maxlat='1' maxlon='3'/>
           <nd ref='1' lat='1' lon='1'/><nd ref='2' lat='1' lon='2'/><nd ref='3' lat='1' lon='3'/>
           {PATH}</way>
         <relation id='1'><member type='way' ref='7' role=''><nd lat='1' lon='1'/></member>
           <tag k='type' v='route'/></relation>
         <remark>runtime remark: Timeout is 25 and maxsize is 536870912.</remark>"
    );
    assert_eq!(roads(&merged(&[&answer])), [(7, vec![1, 2, 3])]);
    // A position on a way says nothing of the node's tags.
    assert_eq!(merged(&[BASE, &answer]), merged(&[BASE]));
}

#[test]
fn an_edit_beats_any_published_version_in_either_order() {
    let node = |more: &str, lat| format!("<node id='2' {more} lat='{lat}' lon='2'/>");
    let published =
        BASE.replace("id='2'", "id='2' version='5'").replace("id='7'", "id='7' version='5'");
    let lat =
        |layers: &[&str]| merged(layers).nodes(0).find(|n| n.osm_id == 2).unwrap().point.lat();
    let edit = node("version='3' action='modify'", 9);
    assert_eq!([lat(&[&published, &edit]), lat(&[&edit, &published])], [9.0; 2]);
    assert_eq!(lat(&[&published, &node("version='3'", 9)]), 1.0);
    assert_eq!(lat(&[&published, &node("", 9)]), 9.0);
    assert_eq!(lat(&[&published, &edit, &node("version='2' action='modify'", 8)]), 8.0);
    let deletion = "<way id='7' version='1' action='delete'/>";
    assert_eq!(roads(&merged(&[deletion, &published])), []);
}

#[test]
fn layers_that_were_drawn_apart_do_not_share_their_new_ids() {
    let layer = |from, lat| {
        format!(
            "<node id='-1' action='modify' lat='{lat}' lon='2'/>
             <way id='-1' action='modify'><nd ref='{from}'/><nd ref='-1'/>{PATH}</way>"
        )
    };
    let (first, other) = (layer(1, 2), -2_000_000_000_001);
    let both = roads(&merged(&[BASE, &first, &layer(3, 3)]));
    assert_eq!(both[..2], [(other, vec![3, other]), (-1, vec![1, -1])]);
    // A later save of the same layer, and a file that only amends it, replace its objects.
    let saved = roads(&merged(&[BASE, &first, &layer(3, 2)]));
    assert_eq!((saved.len(), &saved[0]), (3, &(-1, vec![3, -1])));
    let moved = merged(&[BASE, &first, "<node id='-1' action='modify' lat='4' lon='2'/>"]);
    assert!(moved.junctions.iter().any(|junction| junction.point.lat() == 4.0));
    let rerouted = format!("<way id='-1' action='modify'><nd ref='3'/><nd ref='-1'/>{PATH}</way>");
    assert_eq!(roads(&merged(&[BASE, &first, &rerouted])), saved);
}

#[test]
fn roads_meet_across_the_antimeridian() {
    let network = merged(&[&format!(
        "<node id='1' lat='5' lon='179.9'/><node id='2' lat='5' lon='180'/>
         <node id='3' lat='5' lon='-180'><tag k='barrier' v='gate'/></node>
         <node id='4' lat='5' lon='-179.9'/><node id='5' lat='5.1' lon='-180'/>
         <way id='1'><nd ref='1'/><nd ref='2'/>{PATH}</way>
         <way id='2'><nd ref='2'/><nd ref='3'/><nd ref='4'/><nd ref='5'/>{PATH}</way>
         <relation id='1'><member type='node' ref='2' role='via'/>
           <tag k='type' v='restriction'/></relation>"
    )]);
    assert_eq!(roads(&network), [(1, vec![1, 3]), (2, vec![3, 4, 5])]);
    assert_eq!(spelled(network.junction_tags(network.members[0][0].index)), "barrier=gate");
}

#[test]
fn ids_span_all_64_bits_and_values_are_unescaped() {
    let (low, high) = (i64::MIN, i64::MAX);
    let network = merged(&[&format!(
        "<node id='{low}' lat='90' lon='0'/><node id='{high}' lat='90' lon='0'/>
         <way id='{high}'><nd ref='{low}'/><nd ref='{low}'/><nd ref='{high}'/>{PATH}
           <tag k='name' v='A&amp;B&#x20;&#228;&#10;C\nD'/></way>"
    )]);
    assert_eq!(roads(&network), [(high, vec![low, high])]);
    assert_eq!(network.road(0).length_cm, 0);
    assert_eq!(spelled(network.road_labels(0)), "name=A&B ä\nC D");
}
