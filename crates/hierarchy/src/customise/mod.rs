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
use crate::hierarchy::{BACKWARD, Depth, FORWARD, Hierarchy, NONE, Node};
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
    fn arcs(&self, rank: u32) -> impl Iterator<Item = (usize, Depth, Weight)> {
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
    /// A graph with no small cuts has no low tree: past `max_height` the answer is `None`, at once.
    ///
    /// # Panics
    /// If `order` is no permutation of the nodes.
    pub fn customise(
        graph: Digraph,
        order: &[u32],
        max_height: u16,
        weight: impl Fn(u32, u32) -> Weight + Sync,
    ) -> Option<Self> {
        let tree = Tree::new(graph, order, max_height)?;
        let by_lower = graph.ranked_arcs(&tree.ranks).map(|(arc, lower, _)| (lower, arc));
        let by_lower = Buckets::new(order.len(), by_lower);
        let input = Input { graph, tree: &tree, by_lower, weight: &weight };
        let (mut top, _) = contract::contract(&input, 0..order.len() as u32, 0);
        prune::prune(&tree, &mut top, Matrix::new(0, 0));
        let mut hierarchy = gather(&tree, top);
        hierarchy.sums = add_up(&hierarchy, &input).into();
        Some(hierarchy)
    }
}

/// Moves the pieces' arcs into flat arrays in order of rank. The sums are left empty.
fn gather(tree: &Tree, top: Piece) -> Hierarchy {
    let arc_count = u32::try_from(top.arc_count()).expect("fewer than 2^32 shortcuts");
    let mut nodes = Vec::with_capacity(tree.ranks.len() + 1);
    let mut uppers = Vec::with_capacity(arc_count as usize);
    let mut keys = Vec::with_capacity(arc_count as usize);
    let mut middles = Vec::with_capacity(arc_count as usize);
    top.drain(&mut |rank, forward_count, arcs| {
        let (parent, depth) = (tree.parents[rank as usize], tree.depths[rank as usize]);
        nodes.push(Node { first_arc: keys.len() as u32, parent, forward_count, depth });
        uppers.extend(arcs.iter().map(|arc| arc.upper));
        keys.extend(arcs.iter().map(|arc| arc.key));
        middles.extend(arcs.iter().map(|arc| arc.middle));
    });
    let height = tree.depths.iter().max().map_or(0, |deepest| deepest + 1);
    nodes.push(Node { first_arc: arc_count, parent: NONE, forward_count: 0, depth: height });
    Hierarchy {
        ranks: tree.ranks.clone(),
        order: tree::inverse(&tree.ranks).into(),
        nodes: nodes.into(),
        uppers: uppers.into(),
        keys: keys.into(),
        middles: middles.into(),
        sums: Array::default(),
    }
}

/// The sums of each arc. They wait until here because most shortcuts are dropped.
fn add_up(hierarchy: &Hierarchy, input: &Input) -> Vec<[u32; 2]> {
    let mut sums = vec![[0; 2]; hierarchy.keys.len()];
    for (rank, &depth) in (0..).zip(&input.tree.depths) {
        for (side, upper, weight) in input.arcs(rank) {
            let kept = hierarchy.find_arc(rank, side, upper);
            if let Some(index) = kept.filter(|&index| hierarchy.keys[index] == weight.key) {
                sums[index] = weight.sums;
            }
        }
        for side in [FORWARD, BACKWARD] {
            for index in hierarchy.arc_range(rank, side) {
                let (upper, middle) = (hierarchy.uppers[index], hierarchy.middles[index]);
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
