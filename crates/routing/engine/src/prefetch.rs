//! Asks for the memory that a found route is about to read, so that its cache misses overlap.

use route_graph::{DirectedRoad, Network};
use route_turns::TurnGraph;

/// The roads and turns of `states`.
pub fn states(network: &Network, graph: &TurnGraph, states: &[u32]) {
    for &state in states {
        graph.states.prefetch(state as usize);
        graph.next.starts.prefetch(state as usize);
    }
    for &state in states {
        let arc = graph.next.starts[state as usize] as usize;
        network.roads.prefetch(graph.road(state).road() as usize);
        graph.next.items.prefetch(arc);
        graph.turns.prefetch(arc);
    }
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
