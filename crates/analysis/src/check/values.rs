//! Tags that bear on routing, whose values cannot be read.

use route_engine::Engine;
use route_graph::{DirectedRoad, Tags};
use route_profile::units;
use route_values::LatLon;

use super::fault::{Fault, FaultKind, middle, way_text};

/// What mappers write where a limit has no figure.
const NO_FIGURE: &[&str] = &[
    "none",
    "default",
    "below_default",
    "no_sign",
    "no_indications",
    "unsigned",
    "unknown",
    "signals",
    "variable",
];
const ONE_WAYS: &[&str] =
    &["yes", "no", "true", "false", "1", "0", "-1", "reverse", "reversible", "alternating"];
/// The parts of a key that leave its values as they are.
const VARIANTS: &[&str] =
    &["forward", "backward", "physical", "hgv", "goods", "motorcar", "motor_vehicle", "bicycle"];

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
            add(("way", way.osm_id), &way_text(network, road), middle(network, road), tag);
        }
    }
    for (junction, index) in network.junctions.iter().zip(0..) {
        if network.exits[index].iter().any(|exit| has(exit.road())) {
            let node = junction.node;
            for tag in verdict(junction.tags) {
                add(
                    ("node", node.osm_id),
                    &format!("node {}", node.osm_id),
                    LatLon(node.point),
                    tag,
                );
            }
        }
    }
    faults
}

fn unreadable(tags: Tags<'_>) -> Vec<String> {
    let faulty = tags.iter().filter(|&(key, value)| !is_readable(key, value));
    faulty.map(|(key, value)| format!("{key}={value}")).collect()
}

fn is_readable(key: &str, value: &str) -> bool {
    let mut parts = key.split(':');
    let stem = parts.next().unwrap_or_default();
    if !parts.all(|part| VARIANTS.contains(&part)) {
        return true;
    }
    let figure = match stem {
        "maxspeed" => units::speed_kmh,
        "maxheight" | "maxwidth" | "maxlength" | "width" => units::length_m,
        "maxweight" | "maxweightrating" | "maxaxleload" => units::weight_t,
        "duration" => units::duration_s,
        "oneway" => return ONE_WAYS.contains(&value),
        _ => return true,
    };
    NO_FIGURE.contains(&value) || figure(value).is_some()
}
