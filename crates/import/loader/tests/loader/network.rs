//! What the network promises, and which objects and tags reach it.

use std::collections::BTreeSet;

use route_graph::{DirectedRoad, MemberRole, NONE, Network};

use crate::drawn::tag_elements;
use crate::{document, read, roads, spelled};

/// Checks what the documentation of [`Network`] says of every network.
pub fn assert_consistent(network: &Network) {
    let road_count = network.roads.len() as u32;
    assert!(
        (1..network.ways.len() as u32).all(|way| network.way_id(way - 1) < network.way_id(way))
    );
    assert!(network.restrictions.is_sorted_by(|a, b| { a.osm_id } < { b.osm_id }));
    assert_eq!(network.exits.items.len(), 2 * network.roads.len());
    for junction in 0..network.junctions.len() as u32 {
        let leaving =
            (0..2 * road_count).map(DirectedRoad).filter(|&d| network.tail(d) == junction);
        assert!(network.exits[junction].iter().copied().eq(leaving));
        assert!(!network.exits[junction].is_empty());
    }
    for road in 0..road_count {
        let segments = network.nodes(road).zip(network.nodes(road).skip(1));
        let length_cm: f64 = segments.map(|(a, b)| 100.0 * a.point.distance_m(b.point)).sum();
        let excess = f64::from(network.road(road).length_cm) - length_cm;
        assert!((-1e-5..1.0 + 1e-5).contains(&excess), "{excess}");
        assert!(network.way_roads[network.road(road).way].contains(&road));
    }
    assert_eq!(network.way_roads.items.len(), network.roads.len());
    assert!((0..network.ways.len() as u32).all(|way| !network.way_roads[way].is_empty()));
    for member in network.members.items.iter().filter(|member| member.index != NONE) {
        let is_node = member.role == MemberRole::VIA_NODE;
        let count = if is_node { network.junctions.len() } else { network.ways.len() };
        assert!((member.index as usize) < count);
    }
    let sets = (0..network.tags.sets.count() as u32).map(|set| network.tags.get(set).iter());
    let sets: Vec<Vec<_>> = sets.map(Iterator::collect).collect();
    assert!(sets[0].is_empty());
    assert_eq!(sets.iter().collect::<BTreeSet<_>>().len(), sets.len());
}

/// One way through nodes 1, 2 and 3.
fn street(way_tags: &str, middle_tags: &str, rest: &str) -> Network {
    let (way_tags, middle_tags) = (tag_elements(way_tags), tag_elements(middle_tags));
    let elements = format!(
        "<node id='1' lat='0' lon='0'/><node id='3' lat='0' lon='0.002'/>
         <node id='2' lat='0' lon='0.001'>{middle_tags}</node>
         <way id='9'><nd ref='1'/><nd ref='2'/><nd ref='3'/>{way_tags}</way>{rest}"
    );
    read("street.osm", document(&elements)).unwrap()
}

#[test]
fn only_ways_that_someone_may_travel_are_kept() {
    for tags in ["highway=anything", "route=ferry", "route=shuttle_train", "man_made=pier"] {
        assert_eq!(street(tags, "", "").road(0).length_cm, 22_240, "{tags}");
    }
    for tags in ["railway=platform", "public_transport=platform"] {
        assert_eq!(roads(&street(tags, "", "")), [(9, vec![1, 2, 3])], "{tags}");
    }
    for tags in ["", "railway=rail", "route=bus", "area:highway=primary", "highway:note=x"] {
        assert_eq!(street(tags, "barrier=gate", ""), read("empty.osm", document("")).unwrap());
    }
}

#[test]
fn tags_are_filtered_sorted_and_kept_apart_from_labels() {
    let network = street(
        "surface=sett name=Main name:fi=Pää highway=track source=survey source:maxspeed=FI:urban
         oneway:bicycle=no lit=yes name:etymology=x bridge:name=Silta destination:ref:forward=E4 junction:ref=12 footnote=1
         highway=primary",
        "",
        "",
    );
    assert_eq!(
        spelled(network.road_tags(0)),
        "bridge:name=Silta highway=primary lit=yes oneway:bicycle=no source:maxspeed=FI:urban surface=sett"
    );
    assert_eq!(
        spelled(network.road_labels(0)),
        "bridge:name=Silta destination:ref:forward=E4 junction:ref=12 name=Main name:fi=Pää"
    );
}

#[test]
fn a_node_splits_a_way_if_its_tags_bear_on_passing_it() {
    let limits = ["access=no", "maxheight:physical=2", "foot=private", "hgv=no", "maxlength=9"];
    for tags in ["barrier=yes", "highway=stop", "kerb=raised", "ford=yes"].into_iter().chain(limits)
    {
        let network = street("highway=path", &format!("{tags} name=Gate"), "");
        assert_eq!(roads(&network), [(9, vec![1, 2]), (9, vec![2, 3])], "{tags}");
        let middle = network.road(network.way_roads[0][0]).to;
        assert_eq!(spelled(network.junction_tags(middle)), tags);
    }
    for tags in ["highway=crossing bicycle=yes foot=designated", "kerb=lowered", "amenity=bench"] {
        assert_eq!(street("highway=path", tags, "").roads.len(), 1, "{tags}");
    }
}

#[test]
fn a_restriction_keeps_its_own_tags() {
    let relation = |tags| format!("<relation id='4'>{}</relation>", tag_elements(tags));
    let tags = "except=psv hour_on=7 note=x restriction:hgv=no_u_turn type=restriction:hgv";
    let network = street("highway=path", "", &relation(tags));
    assert_eq!(
        spelled(network.tags.get(network.restrictions[0].tags)),
        tags.replace("note=x ", "")
    );
    assert!(street("highway=path", "", &relation("type=restrictions")).restrictions.is_empty());
}

#[test]
fn neighbours_in_memory_are_neighbours_on_the_ground() {
    // Ids are scattered over a grid of 32 by 32 streets, 111 m apart.
    let id = |row: i32, column: i32| (row * 32 + column) * 389 % 1024;
    let mut elements = String::new();
    for a in 0..32 {
        for (way, is_row) in [(a, true), (32 + a, false)] {
            let ids = (0..32).map(|b| if is_row { id(a, b) } else { id(b, a) });
            let nodes: String = ids.map(|id| format!("<nd ref='{id}'/>")).collect();
            elements += &format!("<way id='{way}'>{nodes}<tag k='highway' v='path'/></way>");
        }
        elements.extend(
            (0..32).map(|b| format!("<node id='{}' lat='{a}e-3' lon='{b}e-3'/>", id(a, b))),
        );
    }
    let network = read("grid.osm", document(&elements)).unwrap();
    let mean_step = |junctions: Vec<u32>| {
        let step = |pair: &[u32]| network.point(pair[0]).distance_m(network.point(pair[1]));
        junctions.windows(2).map(step).sum::<f64>() / junctions.len() as f64
    };
    assert!(mean_step((0..1024).collect()) < 160.0);
    assert!(mean_step(network.roads.iter().map(|road| road.from).collect()) < 200.0);
}
