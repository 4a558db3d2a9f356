//! The elimination tree, ranked in postorder so that every subtree is a range of ranks.

use route_store::Array;

use super::Digraph;
use crate::buckets::Buckets;
use crate::hierarchy::{Depth, NONE};

pub(super) struct Tree {
    /// By node of the digraph. The other arrays are by rank.
    pub ranks: Array<u32>,
    pub parents: Vec<u32>,
    pub depths: Vec<Depth>,
    /// How many nodes a subtree has, its root included.
    pub sizes: Vec<u32>,
}

impl Tree {
    /// `None` if the tree has more than `max_height` levels.
    pub fn new(graph: Digraph, order: &[u32], max_height: Depth) -> Option<Self> {
        let count = order.len();
        assert_eq!(count, graph.first_arc.len().saturating_sub(1), "the order has every node");
        let places = inverse(order);
        let parents = parents(graph, &places);
        let mut sizes = vec![1; count];
        for (place, &parent) in parents.iter().enumerate().filter(|(_, parent)| **parent != NONE) {
            sizes[parent as usize] += sizes[place];
        }

        // From the top, each subtree takes the highest ranks that its parent has left.
        let mut ranks = vec![0; count];
        let mut left_below = vec![0; count];
        let mut left_for_roots = count as u32;
        let (mut new_parents, mut new_sizes) = (vec![NONE; count], vec![0; count]);
        let mut depths: Vec<Depth> = vec![0; count];
        for (place, &parent) in parents.iter().enumerate().rev() {
            let left = left_below.get_mut(parent as usize).unwrap_or(&mut left_for_roots);
            let rank = *left - 1;
            *left -= sizes[place];
            (ranks[place], left_below[place]) = (rank, rank);
            new_sizes[rank as usize] = sizes[place];
            if let Some(&parent) = ranks.get(parent as usize) {
                new_parents[rank as usize] = parent;
                depths[rank as usize] = depths[parent as usize] + 1;
                if depths[rank as usize] >= max_height {
                    return None;
                }
            }
        }
        let ranks = places.iter().map(|&place| ranks[place as usize]).collect();
        Some(Self { ranks, parents: new_parents, depths, sizes: new_sizes })
    }
}

pub(super) fn inverse(permutation: &[u32]) -> Vec<u32> {
    let mut inverse = vec![NONE; permutation.len()];
    for (index, &value) in (0..).zip(permutation) {
        assert_eq!(inverse[value as usize], NONE, "the order has no node twice");
        inverse[value as usize] = index;
    }
    inverse
}

/// Liu's algorithm, which finds the tree without finding any shortcut.
fn parents(graph: Digraph, places: &[u32]) -> Vec<u32> {
    let lower_ends = graph.ranked_arcs(places).map(|(_, lower, upper)| (upper, lower));
    let lower_ends = Buckets::new(places.len(), lower_ends);
    let mut parents = vec![NONE; places.len()];
    let mut ancestors = parents.clone();
    for upper in 0..places.len() as u32 {
        for &lower in &lower_ends[upper] {
            let mut node = lower;
            while node < upper {
                let next = std::mem::replace(&mut ancestors[node as usize], upper);
                if next == NONE {
                    parents[node as usize] = upper;
                }
                node = next;
            }
        }
    }
    parents
}
