//! The elimination tree, ranked in postorder so that every subtree is a range of ranks.

use crate::csr::Csr;
use crate::digraph::NONE;
use crate::hierarchy::Depth;

pub(super) struct Tree {
    /// By place in the order. The other arrays are by rank.
    pub ranks: Vec<u32>,
    pub parents: Vec<u32>,
    pub depths: Vec<Depth>,
    /// How many nodes a subtree has, its root included.
    pub sizes: Vec<u32>,
}

impl Tree {
    /// The tree of `count` places and the arcs between them, unless it has over `max_height` levels.
    pub fn new(
        count: usize,
        arcs: impl Iterator<Item = [u32; 2]> + Clone,
        max_height: Depth,
    ) -> Option<Self> {
        let parents = parents(count, arcs);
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
        Some(Self { ranks, parents: new_parents, depths, sizes: new_sizes })
    }
}

/// Liu's algorithm, which finds the tree without finding any shortcut.
fn parents(count: usize, arcs: impl Iterator<Item = [u32; 2]> + Clone) -> Vec<u32> {
    let lower_ends = arcs.map(|[a, b]| (a.max(b), a.min(b)));
    let lower_ends = Csr::new(count, lower_ends);
    let mut parents = vec![NONE; count];
    let mut ancestors = parents.clone();
    for upper in 0..count as u32 {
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
