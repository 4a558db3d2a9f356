//! From a digraph, an order and weights to a [`Hierarchy`].
//!
//! The elimination tree is cut into [`Piece`]s. Each is worked in a small dense matrix: upwards
//! to find the shortcuts, then downwards to drop those that are no shortest path. The chordal
//! supergraph is never stored, and neither is an arc that is infinite in its direction.

mod contract;
mod piece;
mod prune;
mod tree;

use route_store::Array;

use crate::buckets::Buckets;
use crate::hierarchy::{Arc, BACKWARD, FORWARD, Hierarchy, NONE, Node};
use crate::weight::{Weight, add_sums};
use piece::{Matrix, Piece};
use tree::Tree;

/// A directed graph in compressed rows. It may have loops and parallel arcs.
#[derive(Clone, Copy, Debug)]
pub struct Digraph<'a> {
    /// Node `n` is the tail of the arcs `first_arc[n]..first_arc[n + 1]`.
    pub first_arc: &'a [u32],
    /// The head of each arc.
    pub heads: &'a [u32],
}

impl Digraph<'_> {
    /// Each arc that is no loop: its `[tail, index]`, and the lower and upper rank of its ends.
    fn ranked_arcs(self, ranks: &[u32]) -> impl Iterator<Item = ([u32; 2], u32, u32)> + Clone {
        (0..).zip(self.first_arc.windows(2)).flat_map(move |(tail, range)| {
            (range[0]..range[1]).filter_map(move |arc| {
                let (a, b) = (ranks[tail as usize], ranks[self.heads[arc as usize] as usize]);
                (a != b).then(|| ([tail, arc], a.min(b), a.max(b)))
            })
        })
    }
}

/// The digraph as the hierarchy sees it: each arc at its lower end.
struct Input<'a> {
    graph: Digraph<'a>,
    tree: &'a Tree,
    by_lower: Buckets<[u32; 2]>,
    weight: &'a (dyn Fn(u32, u32) -> Weight + Sync),
}

impl Input<'_> {
    /// The side, the depth of the upper end and the weight of each open arc of `rank`.
    fn arcs(&self, rank: u32) -> impl Iterator<Item = (usize, u32, Weight)> {
        self.by_lower[rank].iter().filter_map(move |&[tail, arc]| {
            let (side, upper) = match self.tree.ranks[tail as usize] {
                lower if lower == rank => {
                    (FORWARD, self.tree.ranks[self.graph.heads[arc as usize] as usize])
                }
                upper => (BACKWARD, upper),
            };
            let weight = (self.weight)(tail, arc);
            weight.is_finite().then(|| (side, self.tree.depths[upper as usize], weight))
        })
    }
}

impl Hierarchy {
    /// Builds the hierarchy for `weight(tail, arc)`, whose keys are at least 1.
    ///
    /// Any permutation of the nodes gives exact results, but time, memory and stack grow with the
    /// height of its elimination tree, which [`order`](crate::order()) keeps low.
    ///
    /// # Panics
    /// If `order` is no permutation of the nodes.
    pub fn customise(
        graph: Digraph,
        order: &[u32],
        weight: impl Fn(u32, u32) -> Weight + Sync,
    ) -> Self {
        let tree = Tree::new(graph, order);
        let by_lower = graph.ranked_arcs(&tree.ranks).map(|(arc, lower, _)| (lower, arc));
        let by_lower = Buckets::new(order.len(), by_lower);
        let input = Input { graph, tree: &tree, by_lower, weight: &weight };
        let (mut top, _) = contract::contract(&input, 0..order.len() as u32, 0);
        prune::prune(&tree, &mut top, Matrix::new(0, 0));
        let (nodes, arcs) = gather(&tree, top);
        let mut hierarchy = Self {
            ranks: tree.ranks.clone(),
            order: tree::inverse(&tree.ranks).into(),
            nodes: nodes.into(),
            arcs: arcs.into(),
            sums: Array::default(),
        };
        hierarchy.sums = add_up(&hierarchy, &input).into();
        hierarchy
    }
}

/// Moves the pieces' arcs into one array in order of rank.
fn gather(tree: &Tree, top: Piece) -> (Vec<Node>, Vec<Arc>) {
    let mut nodes = Vec::with_capacity(tree.ranks.len() + 1);
    let mut arcs = Vec::with_capacity(top.arc_count());
    let end = |arcs: &Vec<Arc>| u32::try_from(arcs.len()).expect("fewer than 2^32 shortcuts");
    top.drain(&mut |rank, sides| {
        let first_arc = sides.map(|side| {
            let first = end(&arcs);
            arcs.extend_from_slice(side);
            first
        });
        let (parent, depth) = (tree.parents[rank as usize], tree.depths[rank as usize]);
        nodes.push(Node { first_arc, parent, depth });
    });
    let height = tree.depths.iter().max().map_or(0, |deepest| deepest + 1);
    nodes.push(Node { first_arc: [end(&arcs); 2], parent: NONE, depth: height });
    (nodes, arcs)
}

/// The sums of each arc. They wait until here because most shortcuts are dropped.
fn add_up(hierarchy: &Hierarchy, input: &Input) -> Vec<[u32; 2]> {
    let mut sums = vec![[0; 2]; hierarchy.arcs.len()];
    for (rank, &depth) in (0..).zip(&input.tree.depths) {
        for (side, upper, weight) in input.arcs(rank) {
            let kept = hierarchy.find_arc(rank, side, upper);
            if let Some(index) = kept.filter(|&index| hierarchy.arcs[index].key == weight.key) {
                sums[index] = weight.sums;
            }
        }
        for side in [FORWARD, BACKWARD] {
            for index in hierarchy.arc_range(rank, side) {
                let Arc { upper, middle, .. } = hierarchy.arcs[index];
                if middle != NONE {
                    let ends = if side == FORWARD { [depth, upper] } else { [upper, depth] };
                    let [first, second] = hierarchy.halves(middle, ends);
                    sums[index] = add_sums(sums[first], sums[second]);
                }
            }
        }
    }
    sums
}
