//! Asks for the memory that a snap, a search or a route is about to read.
//!
//! Each is mostly waiting for cache misses, one after another. A step here asks for one link of
//! that chain for many items, or for many arrays, so that the misses overlap.

use std::ops::Range;

use route_graph::{DirectedRoad, Network, Road, Way};
use route_turns::TurnGraph;

/// The roads and turns of `states`.
pub fn states(network: &Network, graph: &TurnGraph, states: &[u32]) {
    states.iter().for_each(|&each| state(graph, each));
    for &state in states {
        network.roads.prefetch(graph.road(state).road() as usize);
        graph.next.prefetch(state);
        graph.turns.prefetch(graph.next.range(state).start);
    }
}

/// What a search of its cell reads of the states that are numbered like one, which lie around it.
pub fn around(network: &Network, graph: &TurnGraph, state: u32) {
    const EACH_SIDE: usize = 40;
    let near = |middle: usize, reach: usize| middle.saturating_sub(reach)..middle + reach;
    graph.states.prefetch_all(near(state as usize, EACH_SIDE));
    graph.next.starts.prefetch_all(near(state as usize, EACH_SIDE));
    let (road, arc) = (graph.road(state), graph.next.range(state).start);
    network.roads.prefetch_all(near(road.road() as usize, EACH_SIDE));
    graph.next.items.prefetch_all(near(arc, 2 * EACH_SIDE));
    graph.turns.prefetch_all(near(arc, 2 * EACH_SIDE));
    // Junctions and roads run along one curve, and a road has two ends.
    network.exits.items.prefetch_all(near(road.0 as usize, 2 * EACH_SIDE));
    network.exits.starts.prefetch_all(near(network.tail(road) as usize, EACH_SIDE));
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
    let (road, arc) = (graph.road(state), graph.next.starts[state as usize] as usize);
    network.roads.prefetch(road.road() as usize);
    network.exits.items.prefetch(road.0 as usize);
    graph.prefetch_plain_state(road);
    graph.next.items.prefetch(arc);
    graph.turns.prefetch(arc);
}

/// What is first read of some roads that a place may snap to.
#[inline]
pub fn candidates(network: &Network, graph: &TurnGraph, roads: Range<usize>) {
    graph.prefetch_plain_state(DirectedRoad::new(roads.start as u32, false));
    network.shapes.starts.prefetch_all(roads.clone());
    network.roads.prefetch_all(roads);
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
    let arc = graph.next.starts[graph.state_near(road) as usize] as usize;
    graph.next.items.prefetch(arc);
    graph.turns.prefetch(arc);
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
