//! Random merged maps against the slow and obvious way of making roads of them.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use route_graph::{MemberRole, NONE, Network, Point};

use crate::model::{Body, GATE, NO_TURN, Object, TagList, random_map, xml};
use crate::network::assert_consistent;
use crate::pbf_writer::{Style, USUAL, pbf};
use crate::{read_all, roads};

#[derive(Default)]
struct Merged {
    nodes: BTreeMap<i64, (Point, TagList)>,
    ways: BTreeMap<i64, (Vec<i64>, TagList)>,
    restrictions: BTreeMap<i64, Vec<(&'static str, i64, &'static str)>>,
}

impl Merged {
    fn add(&mut self, Object { id, tags, deleted, body, .. }: Object) {
        fn put<T>(map: &mut BTreeMap<i64, T>, id: i64, value: T, is_kept: bool) {
            map.remove(&id);
            map.extend(is_kept.then_some((id, value)));
        }
        let is_road = tags.iter().any(|(key, _)| ["highway", "route"].contains(key));
        match body {
            Body::Node(at) => put(&mut self.nodes, id, (at, tags), !deleted),
            Body::Way(nodes) => put(&mut self.ways, id, (nodes, tags), !deleted && is_road),
            Body::Relation(members) => {
                put(&mut self.restrictions, id, members, !deleted && tags == NO_TURN);
            }
        }
    }

    fn roads(&self) -> Vec<(i64, Vec<i64>)> {
        let mut stretches = Vec::new();
        for (&way, (nodes, _)) in &self.ways {
            for stretch in nodes.split(|node| !self.nodes.contains_key(node)) {
                let mut stretch = stretch.to_vec();
                stretch.dedup();
                stretches.extend((stretch.len() > 1).then_some((way, stretch)));
            }
        }
        let is_junction = |node: i64| {
            let uses = stretches.iter().flat_map(|(_, nodes)| nodes).filter(|&&id| id == node);
            let is_via = self.restrictions.values().flatten().any(|m| *m == ("node", node, "via"));
            uses.count() > 1 || is_via || self.nodes[&node].1 == GATE
        };
        let mut roads = Vec::new();
        for (way, nodes) in &stretches {
            let mut road = vec![nodes[0]];
            for (index, &node) in nodes.iter().enumerate().skip(1) {
                road.push(node);
                if is_junction(node) || index == nodes.len() - 1 {
                    roads.push((*way, std::mem::replace(&mut road, vec![node])));
                }
            }
        }
        roads
    }

    fn assert_same_details(&self, network: &Network) {
        for road in 0..network.roads.len() as u32 {
            network.nodes(road).for_each(|node| assert_eq!(node.point, self.nodes[&node.osm_id].0));
            let tags = network.road_tags(road).iter().chain(network.road_labels(road).iter());
            assert_eq!(tags.collect::<Vec<_>>(), self.ways[&network.way_id_of(road)].1);
        }
        for junction in 0..network.junctions.len() as u32 {
            let (id, tags) = (network.node(junction).osm_id, network.junction_tags(junction));
            let is_known = |node| self.nodes.contains_key(node);
            let mut runs = self.ways.values().flat_map(|(nodes, _)| nodes.windows(3));
            let is_cut = runs.any(|run| run[1] == id && is_known(&run[0]) != is_known(&run[2]));
            assert_eq!(tags.is("route:cut", &["yes"]), is_cut);
            let tags: Vec<_> = tags.iter().filter(|tag| tag.0 != "route:cut").collect();
            assert_eq!(tags, self.nodes[&network.node(junction).osm_id].1);
        }
        let wanted: BTreeSet<_> = self.ways.values().flat_map(|(nodes, _)| nodes).collect();
        let missing = wanted.iter().filter(|node| !self.nodes.contains_key(node));
        let is_cut = |id| self.ways[&id].0.iter().any(|node| !self.nodes.contains_key(node));
        let import = network.import;
        assert_eq!(import.nodes_wanted as usize, wanted.len());
        assert_eq!(import.nodes_missing as usize, missing.count());
        assert_eq!(
            import.ways_cut as usize,
            (0..network.ways.len() as u32).filter(|&way| is_cut(network.way_id(way))).count()
        );
        assert_eq!(import.ways_without_geometry as usize, self.ways.len() - network.ways.len());
    }

    fn assert_same_restrictions(&self, network: &Network) {
        let ids = network.restrictions.iter().map(|restriction| restriction.osm_id);
        assert!(ids.eq(self.restrictions.keys().copied()));
        for (members, index) in self.restrictions.values().zip(0..) {
            let expected = members.iter().filter_map(|&(kind, id, role)| {
                let way = (0..network.ways.len() as u32)
                    .position(|way| kind == "way" && network.way_id(way) == id);
                let junction = (0..network.junctions.len() as u32)
                    .position(|at| network.node(at).osm_id == id);
                let (role, index) = match (role, kind) {
                    ("from", _) => (MemberRole::FROM, way),
                    ("via", "node") => (MemberRole::VIA_NODE, junction),
                    ("via", _) => (MemberRole::VIA_WAY, way),
                    ("to", _) => (MemberRole::TO, way),
                    _ => return None,
                };
                Some((role, index.map_or(NONE, |index| index as u32)))
            });
            assert!(network.members[index].iter().map(|m| (m.role, m.index)).eq(expected));
        }
    }
}

#[test]
fn merged_random_maps_match_the_obvious_method() {
    let mut road_count = 0;
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (size, mut merged, mut files) = (rng.i64(5..60), Merged::default(), Vec::new());
        for layer in 0..rng.usize(1..4) {
            let mut objects = random_map(&mut rng, size);
            rng.shuffle(&mut objects);
            objects.truncate(objects.len() >> layer);
            files.push(match rng.bool() {
                true => ("a.osm", xml(&objects).into_bytes()),
                false => ("a.pbf", pbf(&objects, Style { objects_per_block: 9, ..USUAL })),
            });
            objects.into_iter().for_each(|object| merged.add(object));
        }
        let files: Vec<_> = files.iter().map(|(name, bytes)| (*name, bytes.as_slice())).collect();
        let network = read_all(&files).unwrap();
        assert_consistent(&network);
        assert_eq!(roads(&network), merged.roads(), "seed {seed}");
        merged.assert_same_details(&network);
        merged.assert_same_restrictions(&network);
        road_count += network.roads.len();
    }
    assert!(road_count > 3000, "{road_count}");
}
