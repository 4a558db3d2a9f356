//! The core as a graph of its own: an arc for the best path through a cell from portal to portal.

use rayon::prelude::*;

use super::tree::Tree;
use crate::cell_search::CellSearch;
use crate::cells::Order;
use crate::csr::Csr;
use crate::digraph::{BACKWARD, Digraph, FORWARD};
use crate::hierarchy::Depth;
use crate::link::Link;
use crate::weight::Weight;

/// The arcs of this many nodes are found together, and stay in the vector that they were found in.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct OverlayArc {
    /// The places of its tail and head in the order.
    ends: [u32; 2],
    pub weight: Weight,
    pub link: Link,
}

/// The overlay with its elimination tree, and each arc at its lower end.
pub(super) struct Ranked {
    pub tree: Tree,
    batches: Vec<Vec<OverlayArc>>,
    /// The batch and index of each arc.
    by_lower: Csr<[u32; 2]>,
}

impl Ranked {
    /// `None` if the tree has more than `max_height` levels.
    pub fn new(graph: &impl Digraph, order: &Order, max_height: Depth) -> Option<Self> {
        let batches = overlay_arcs(graph, order);
        let count = order.nodes.len();
        let tree = Tree::new(count, batches.iter().flatten().map(|arc| arc.ends), max_height)?;
        let lower = |arc: &OverlayArc| tree.ranks[arc.ends[0].min(arc.ends[1]) as usize];
        let by_lower = (0..).zip(&batches).flat_map(|(batch, arcs)| {
            (0..).zip(arcs).map(move |(index, arc)| (lower(arc), [batch, index]))
        });
        let by_lower = Csr::new(count, by_lower);
        Some(Self { tree, batches, by_lower })
    }

    /// The side, the depth of the upper end and the rest of each arc of `rank`.
    pub fn arcs(&self, rank: u32) -> impl Iterator<Item = (usize, Depth, &OverlayArc)> {
        self.by_lower[rank].iter().map(|&[batch, index]| {
            let arc = &self.batches[batch as usize][index as usize];
            let [tail, head] = arc.ends;
            let upper = self.tree.ranks[tail.max(head) as usize];
            (if tail < head { FORWARD } else { BACKWARD }, self.tree.depths[upper as usize], arc)
        })
    }
}

fn overlay_arcs(graph: &impl Digraph, order: &Order) -> Vec<Vec<OverlayArc>> {
    let mut places = vec![0; order.nodes.len()];
    (0..).zip(order.nodes.iter()).for_each(|(place, &node)| places[order.index(node)] = place);
    let place = |node| places[order.index(node)];
    let cross = |cell: &mut CellSearch, tails: &[u32]| {
        graph.checkpoint();
        let mut arcs = Vec::new();
        for &tail in tails {
            cell.leave(graph, order, tail);
            let portals = cell.portals.iter().map(|&index| (index, &cell.reached[index as usize]));
            arcs.extend(portals.filter(|(_, head)| head.node != tail).map(|(index, head)| {
                OverlayArc {
                    ends: [place(tail), place(head.node)],
                    weight: cell.weight(index),
                    link: Link::through_cell(graph, cell, tail, index),
                }
            }));
        }
        arcs.shrink_to_fit();
        arcs
    };
    order.nodes.par_chunks(BATCH).map_init(CellSearch::default, cross).collect()
}
