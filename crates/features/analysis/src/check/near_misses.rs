//! Ways that stop just short of another.

use rayon::prelude::*;
use route_engine::Engine;
use route_graph::{DirectedRoad, Network, Tags};
use route_snap::Probe;
use rustc_hash::FxHashSet;

use super::fault::{Fault, FaultKind, way_text};

const WIDEST_GAP_M: f64 = 5.0;
/// A gap harms no route if the way round it is shorter than this.
const SHORT_WAY_ROUND_CM: u32 = 3000;

pub(super) fn faults(engine: &Engine) -> Vec<Fault> {
    let junctions = (0..engine.network().junctions.len() as u32).into_par_iter();
    let mut found: Vec<_> = junctions.filter_map(|junction| near_miss(engine, junction)).collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, fault)| fault).collect()
}

fn near_miss(engine: &Engine, junction: u32) -> Option<(f64, Fault)> {
    let network = engine.network();
    let is_usable = |road| DirectedRoad::both(road).into_iter().any(|road| engine.may_use(road));
    let &[exit] = &network.exits[junction] else { return None };
    if !is_usable(exit.road()) || ends_on_purpose(network.junction_tags(junction)) {
        return None;
    }
    engine.checkpoint();
    let (node, level) = (network.node(junction), level(network.road_tags(exit.road())));
    let (probe, mut near) = (Probe::new(node.point), Vec::new());
    engine.map.index().scan(node.point, WIDEST_GAP_M, |road, _| {
        if road != exit.road() && !probe.is_beyond(network, road, WIDEST_GAP_M) && is_usable(road) {
            near.push((probe.hit(network, road).chord_m, road));
        }
    });
    near.retain(|&(gap_m, road)| {
        gap_m <= WIDEST_GAP_M && self::level(network.road_tags(road)) == level
    });
    let joined = if near.is_empty() { return None } else { roads_near(network, junction) };
    near.retain(|(_, road)| !joined.contains(road));
    let (gap_m, other) = near.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let [way, other] = [exit.road(), other].map(|road| way_text(network, road));
    let message = format!("{way} ends {gap_m:.1} m from {other}, and does not join it");
    let object = ("node", node.osm_id);
    Some((gap_m, Fault::new(FaultKind::NearMiss, object, node.point.lat_lon(), message)))
}

fn ends_on_purpose(tags: Tags<'_>) -> bool {
    tags.is("noexit", &["yes"])
        || tags.is("highway", &["turning_circle", "turning_loop", "elevator"])
        || tags.is("amenity", &["parking_entrance"])
        || ["barrier", "entrance"].iter().any(|key| tags.get(key).is_some())
}

/// What differs between ways that pass over or under each other.
fn level(tags: Tags<'_>) -> [Option<&str>; 4] {
    ["layer", "level", "bridge", "tunnel"]
        .map(|key| tags.get(key).filter(|value| !matches!(*value, "0" | "no")))
}

/// The roads that begin a short way along the network from a junction.
fn roads_near(network: &Network, start: u32) -> FxHashSet<u32> {
    let (mut roads, mut open) = (FxHashSet::default(), vec![(0, start)]);
    while let Some((passed_cm, junction)) = open.pop() {
        for &exit in network.exits[junction].iter().filter(|exit| roads.insert(exit.road())) {
            let beyond_cm = network.road(exit.road()).length_cm.saturating_add(passed_cm);
            open.extend(
                (beyond_cm < SHORT_WAY_ROUND_CM).then_some((beyond_cm, network.head(exit))),
            );
        }
        open.sort_unstable_by(|a, b| b.cmp(a));
    }
    roads
}
