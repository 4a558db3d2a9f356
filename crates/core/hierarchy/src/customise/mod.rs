//! From a digraph and an order to a [`Hierarchy`].
//!
//! Searches through the cells join the core into a graph of its own. Its elimination tree is cut
//! into [`Piece`]s, and each is worked in a small dense matrix: upwards to find the shortcuts, then
//! downwards to drop those that are no shortest path. The chordal supergraph is never stored, and
//! neither is an arc that is infinite in its direction. Last, the landmarks are chosen.

mod contract;
mod landmarks;
mod overlay;
mod piece;
mod prune;
mod tree;

use crate::cells::Order;
use crate::details::{Details, Packer};
use crate::digraph::{BACKWARD, Checkpoint, Digraph, FORWARD, NONE};
use crate::hierarchy::{Hierarchy, Node, halves};
use crate::landmarks::Landmarks;
use crate::link::Link;
use crate::weight::{Weight, add_sums};
use overlay::Ranked;
use piece::{Matrix, Piece};

impl Hierarchy {
    /// Builds the hierarchy for a graph's weights.
    ///
    /// Any order gives exact results, but time, memory and stack grow with the height of its
    /// elimination tree, which [`order`](crate::order()) keeps low. A graph with no small cuts has
    /// no low tree: past `max_height` the answer is `None`, before any shortcut is made.
    pub fn customise(graph: &impl Digraph, order: &Order, max_height: u16) -> Option<Self> {
        let input = Ranked::new(graph, order, max_height)?;
        Some(contract_and_prune(&input, order, &|| graph.checkpoint()))
    }
}

fn contract_and_prune(input: &Ranked, order: &Order, checkpoint: Checkpoint) -> Hierarchy {
    let (mut top, _) = contract::contract(input, 0..order.nodes.len() as u32, 0, checkpoint);
    prune::prune(&input.tree, &mut top, Matrix::new(0, 0), checkpoint);
    let hierarchy = gather(input, order, top, checkpoint);
    Hierarchy { landmarks: landmarks::choose(&hierarchy, &input.tree, checkpoint), ..hierarchy }
}

/// Moves the pieces' arcs into flat arrays in order of rank, and adds up their sums. Those wait
/// until here because most shortcuts are dropped.
fn gather(input: &Ranked, order: &Order, top: Piece, checkpoint: Checkpoint) -> Hierarchy {
    let tree = &input.tree;
    let (mut ids, mut ranks) = (vec![0; order.nodes.len()], vec![0; order.nodes.len()]);
    for (&node, &rank) in order.nodes.iter().zip(&tree.ranks) {
        (ids[rank as usize], ranks[order.index(node)]) = (node, rank);
    }
    let height = tree.depths.iter().max().map_or(0, |deepest| deepest + 1);
    let arc_count = route_store::index_u32(top.arc_count(), "shortcuts");
    let mut nodes = Vec::with_capacity(ids.len() + 1);
    let mut uppers = Vec::with_capacity(arc_count as usize);
    let mut keys: Vec<u64> = Vec::with_capacity(arc_count as usize);
    let mut packer = Packer::new(arc_count as usize);
    // By side and depth, for the node at hand.
    let mut overlay_arcs = [FORWARD, BACKWARD].map(|_| vec![None; height.into()]);
    top.drain(&mut |rank, forward_count, arcs| {
        checkpoint();
        let (parent, depth) = (tree.parents[rank as usize], tree.depths[rank as usize]);
        let (first_arc, id) = (keys.len() as u32, ids[rank as usize]);
        nodes.push(Node { first_arc, parent, id, forward_count, depth });
        input
            .arcs(rank)
            .for_each(|(side, upper, arc)| overlay_arcs[side][upper as usize] = Some(arc));
        for (index, &piece::Arc { key, middle, upper }) in arcs.iter().enumerate() {
            let side = if index < forward_count.into() { FORWARD } else { BACKWARD };
            if middle == NONE {
                let overlay_arc = overlay_arcs[side][upper as usize].expect("it is no shortcut");
                packer.push(overlay_arc.link, overlay_arc.weight);
            } else {
                let ends = if side == FORWARD { [depth, upper] } else { [upper, depth] };
                let [first, second] =
                    halves(&nodes, &uppers, middle, ends).map(|arc| packer.sums(arc, keys[arc]));
                let weight = Weight { key, sums: add_sums(first, second) };
                packer.push(Link::Shortcut(rank - middle), weight);
            }
            uppers.push(upper);
            keys.push(key);
        }
    });
    nodes.push(Node {
        first_arc: arc_count,
        parent: NONE,
        id: NONE,
        forward_count: 0,
        depth: height,
    });
    let Details { blocks, words } = packer.finish();
    Hierarchy {
        order: order.clone(),
        ranks: ranks.into(),
        nodes: nodes.into(),
        uppers: uppers.into(),
        keys: keys.into(),
        details: Details { blocks: blocks.into(), words: words.into() },
        landmarks: Landmarks::default(),
    }
}
