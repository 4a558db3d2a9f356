//! Asks for the memory that a snap, a search or a route is about to read.
//!
//! Each is mostly waiting for cache misses, one after another. A step here asks for one link of
//! that chain for many items, or for many arrays, so that the misses overlap.

use route_graph::{DirectedRoad, Network, Road, Way};
use route_snap::ROADS_PER_GROUP;
use route_store::Array;
use route_turns::TurnGraph;

/// The roads and turns of `states`.
pub fn states(network: &Network, graph: &TurnGraph, states: &[u32]) {
    states.iter().for_each(|&each| state(graph, each));
    for &state in states {
        network.roads.prefetch(graph.road(state).road() as usize);
        turns(graph, state);
    }
}

/// What a search of its cell reads of the states that are numbered like one, which lie around it.
pub fn around(network: &Network, graph: &TurnGraph, state: u32) {
    const EACH_SIDE: usize = 40;
    let (road, arc) = (graph.road(state), graph.next.starts[state as usize]);
    near(&graph.states, state, EACH_SIDE);
    near(&graph.next.starts, state, EACH_SIDE);
    near(&network.roads, road.road(), EACH_SIDE);
    near(&graph.next.items, arc, 2 * EACH_SIDE);
    near(&graph.turns, arc, 2 * EACH_SIDE);
    // Junctions and roads run along one curve, and a road has two ends.
    near(&network.exits.items, road.0, 2 * EACH_SIDE);
    near(&network.exits.starts, network.tail(road), EACH_SIDE);
}

#[inline(always)]
fn near<T>(array: &Array<T>, middle: u32, reach: usize) {
    array.prefetch_all((middle as usize).wrapping_sub(reach), 2 * reach);
}

/// What the search of a cell first reads of a state.
#[inline(always)]
pub fn state(graph: &TurnGraph, state: u32) {
    graph.states.prefetch(state as usize);
    graph.next.starts.prefetch(state as usize);
}

/// What it reads next.
#[inline(always)]
pub fn arcs(network: &Network, graph: &TurnGraph, state: u32) {
    let road = graph.road(state);
    network.roads.prefetch(road.road() as usize);
    network.exits.items.prefetch(road.0 as usize);
    graph.prefetch_plain_state(road);
    turns(graph, state);
}

#[inline(always)]
fn turns(graph: &TurnGraph, state: u32) {
    let arc = graph.next.starts[state as usize] as usize;
    graph.next.items.prefetch(arc);
    graph.turns.prefetch(arc);
}

/// What is first read of a group of roads that a place may snap to.
#[inline]
pub fn candidates(network: &Network, graph: &TurnGraph, first: u32) {
    graph.prefetch_plain_state(DirectedRoad::new(first, false));
    network.shapes.starts.prefetch_all(first as usize, ROADS_PER_GROUP);
    network.roads.prefetch_all(first as usize, ROADS_PER_GROUP);
}

/// What is read next of one of them.
#[inline]
pub fn candidate(network: &Network, graph: &TurnGraph, road: u32) {
    let &Road { from, to, way, .. } = network.road(road);
    [from, to].into_iter().for_each(|end| network.junctions.prefetch(end as usize));
    network.ways.prefetch(way as usize);
    network.shapes.items.prefetch(network.shapes.starts[road as usize] as usize);
    let first = graph.state_near(road);
    state(graph, first);
    graph.traits.prefetch(first as usize);
}

/// The tags and turns of the one that it snaps to.
pub fn chosen(network: &Network, graph: &TurnGraph, road: u32) {
    let &Way { tags, labels } = network.way_of(road);
    [tags, labels].into_iter().for_each(|set| network.tags.sets.starts.prefetch(set as usize));
    turns(graph, graph.state_near(road));
    [tags, labels].into_iter().for_each(|set| network.tags.sets.prefetch(set));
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
