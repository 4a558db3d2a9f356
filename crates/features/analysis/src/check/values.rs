//! Tags that bear on routing, whose values cannot be read.

use route_engine::Engine;
use route_graph::{DirectedRoad, Tags};
use route_profile::unreadable_tags;

use super::fault::{Fault, FaultKind, middle, way_text};

/// Those of the roads that the profile may use, and of their junctions.
pub(super) fn faults(engine: &Engine) -> Vec<Fault> {
    let network = engine.network();
    let has = |road: u32| DirectedRoad::both(road).into_iter().any(|road| engine.graph().has(road));
    // Objects share few distinct sets of tags, and each is read once.
    let mut verdicts: Vec<Option<Vec<String>>> = vec![None; network.tags.sets.count()];
    let mut verdict = |set: u32| {
        verdicts[set as usize].get_or_insert_with(|| unreadable(network.tags.get(set))).clone()
    };
    let mut faults = Vec::new();
    let mut add = |object, name: &str, place, tag| {
        let message = format!("{name} has {tag}, which cannot be read");
        faults.push(Fault::new(FaultKind::UnreadableValue, object, place, message));
    };
    for (way, index) in network.ways.iter().zip(0..) {
        let Some(&road) = network.way_roads[index].iter().find(|&&road| has(road)) else {
            continue;
        };
        for tag in verdict(way.tags) {
            add(
                ("way", network.way_id(index)),
                &way_text(network, road),
                middle(network, road),
                tag,
            );
        }
    }
    for (junction, index) in network.junctions.iter().zip(0..) {
        if network.exits[index].iter().any(|exit| has(exit.road())) {
            for tag in verdict(junction.tags) {
                let node = network.node(index);
                add(
                    ("node", node.osm_id),
                    &format!("node {}", node.osm_id),
                    node.point.lat_lon(),
                    tag,
                );
            }
        }
    }
    faults
}

fn unreadable(tags: Tags<'_>) -> Vec<String> {
    unreadable_tags(tags).into_iter().map(|(key, value)| format!("{key}={value}")).collect()
}
