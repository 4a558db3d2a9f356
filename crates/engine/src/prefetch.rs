//! Asks for the memory that a route is about to read.
//!
//! Following a route is mostly waiting for cache misses, one after another. Each loop here asks
//! for one link of that chain along the whole route, so that its misses overlap.

use route_graph::{DirectedRoad, Network};
use route_turns::TurnGraph;

/// The roads and turns of `states`.
pub fn states(network: &Network, graph: &TurnGraph, states: &[u32]) {
    for &state in states {
        graph.states.prefetch(state as usize);
        graph.next.starts.prefetch(state as usize);
    }
    for &state in states {
        network.roads.prefetch(graph.road(state).road() as usize);
        graph.next.prefetch(state);
        graph.turns.prefetch(graph.next.range(state).start);
    }
}

/// The roads and turns of the states that are numbered like one, which lie around it.
pub fn around(network: &Network, graph: &TurnGraph, state: u32) {
    const EACH_SIDE: usize = 48;
    let near = (state as usize).saturating_sub(EACH_SIDE)..state as usize + EACH_SIDE;
    graph.states.prefetch_all(near.clone());
    graph.next.starts.prefetch_all(near);
    let (road, arc) = (graph.road(state).road() as usize, graph.next.range(state).start);
    network.roads.prefetch_all(road.saturating_sub(EACH_SIDE)..road + EACH_SIDE);
    let arcs = arc.saturating_sub(2 * EACH_SIDE)..arc + 2 * EACH_SIDE;
    graph.next.items.prefetch_all(arcs.clone());
    graph.turns.prefetch_all(arcs);
}

/// The points of `roads`, after their first.
pub fn lines(network: &Network, roads: impl Iterator<Item = DirectedRoad> + Clone) {
    for road in roads.clone() {
        network.shapes.starts.prefetch(road.road() as usize);
        network.roads.prefetch(road.road() as usize);
    }
    for road in roads {
        network.shapes.prefetch(road.road());
        network.junctions.prefetch(network.head(road) as usize);
    }
}

/// The lines and names of the roads that meet at `junctions`.
pub fn junctions(network: &Network, graph: &TurnGraph, junctions: &[u32]) {
    junctions.iter().for_each(|&junction| network.exits.starts.prefetch(junction as usize));
    junctions.iter().for_each(|&junction| network.exits.prefetch(junction));
    let exits: Vec<_> = junctions.iter().flat_map(|&at| &network.exits[at]).copied().collect();
    exits.iter().for_each(|&exit| graph.prefetch_plain_state(exit));
    lines(network, exits.iter().copied());
    let ways = exits.iter().map(|exit| network.road(exit.road()).way as usize);
    ways.clone().for_each(|way| network.ways.prefetch(way));
    let labels = ways.map(|way| network.ways[way].labels);
    labels.clone().for_each(|set| network.tags.sets.starts.prefetch(set as usize));
    labels.for_each(|set| network.tags.sets.prefetch(set));
}
