//! Finds where two separate networks come closest.

use route_engine::Engine;
use route_engine::snapping::Snap;
use route_graph::{Network, Node, Point};
use route_snap::Probe;

use crate::reasons::inspect::way;
use crate::reasons::reason::Gap;

/// A node of one network, and the nearest point of the other.
#[derive(Clone, Copy)]
struct Pair {
    metres: f64,
    node: Node,
    node_road: u32,
    facing_road: u32,
}

pub fn narrowest(engine: &Engine, from: &Snap, to: &Snap) -> Option<Gap> {
    let sides = [from, to].map(|snap| joined_roads(engine.network(), snap.road));
    let sizes = sides.each_ref().map(|side| side.iter().filter(|&&inside| inside).count());
    let [small, large] = if sizes[0] <= sizes[1] { [0, 1] } else { [1, 0] };
    // The narrowest place may be at a node of either side.
    let pair = closest(engine, &sides[small], &sides[large], None);
    let Pair { metres, node, node_road, facing_road } =
        closest(engine, &sides[large], &sides[small], pair)?;
    let ways = [node_road, facing_road].map(|road| way(engine, road));
    Some(Gap { metres, place: node.point.lat_lon(), node: node.osm_id, ways })
}

/// The narrowest gap from a node of `near` to a road of `far`, or `best` if that is narrower.
fn closest(engine: &Engine, near: &[bool], far: &[bool], mut best: Option<Pair>) -> Option<Pair> {
    let network = engine.network();
    // A node that is d from the far side rules out its neighbours within d less the best gap.
    let mut last: Option<(Point, f64)> = None;
    for node_road in (0..near.len() as u32).filter(|&road| near[road as usize]) {
        engine.checkpoint();
        for (index, point) in network.points(node_road).enumerate() {
            let best_m = best.map_or(f64::INFINITY, |gap| gap.metres);
            if last.is_some_and(|(at, metres)| metres - at.distance_m(point) >= best_m) {
                continue;
            }
            // Looking a little beyond the best gap buys a patch of nodes to rule out.
            let mut metres = best_m * 2.0 + 500.0;
            let (probe, mut facing_road) = (Probe::new(point), 0);
            engine.map.index().scan(point, metres, |road, radius_m| {
                let hit = far[road as usize].then(|| probe.hit(network, road));
                if let Some(hit) = hit.filter(|hit| hit.chord_m < metres) {
                    (metres, *radius_m, facing_road) = (hit.chord_m, hit.chord_m, road);
                }
            });
            last = Some((point, metres));
            if metres < best_m {
                let node = network.node_on(node_road, index);
                best = Some(Pair { metres, node, node_road, facing_road });
            }
        }
    }
    best
}

/// For each road, whether any chain of roads joins it to `first`.
fn joined_roads(network: &Network, first: u32) -> Vec<bool> {
    let mut joined = vec![false; network.roads.len()];
    let mut junctions = vec![network.road(first).from];
    while let Some(junction) = junctions.pop() {
        for &exit in &network.exits[junction] {
            if !std::mem::replace(&mut joined[exit.road() as usize], true) {
                junctions.push(network.head(exit));
            }
        }
    }
    joined
}
