//! Exact distances to fixed targets, computed only where they are asked for (CH-Potentials).

use crate::climb::Climb;
use crate::hierarchy::{BACKWARD, FORWARD, Hierarchy};
use crate::weight::{UNREACHED, Weight};

/// A lower bound for A* under any weights that are no less than the hierarchy's.
#[derive(Default)]
pub struct Potential {
    climb: Climb,
    /// By rank: one more than the distance, so that fresh zeroed pages mean "not known".
    known: Vec<u64>,
    touched: Vec<u32>,
    /// The ranks from a root down to the node computed last. Arcs name them by depth.
    lineage: Vec<u32>,
    /// The distances of `lineage`.
    distances: Vec<u64>,
    pending: Vec<u32>,
}

impl Potential {
    /// Sets the targets, each a node with a weight that is added to a path that ends there.
    pub fn aim(&mut self, hierarchy: &Hierarchy, targets: &[(u32, Weight)]) {
        self.touched.drain(..).for_each(|rank| self.known[rank as usize] = 0);
        if self.known.len() < hierarchy.ranks.len() {
            self.known = vec![0; hierarchy.ranks.len()];
        }
        self.lineage.clear();
        self.distances.clear();
        self.climb.run(hierarchy, [&[], targets]);
        // With these known, no other node has a target below it.
        for index in (0..self.climb.visits.len()).rev() {
            let visit = self.climb.visits[index];
            self.descend(hierarchy, visit.rank, visit.labels[BACKWARD].key);
        }
    }

    /// The least key from `node` to a target, if there is a path. Call [`Potential::aim`] first.
    pub fn key_from(&mut self, hierarchy: &Hierarchy, node: u32) -> Option<u64> {
        let rank = hierarchy.ranks[node as usize];
        if self.known[rank as usize] == 0 {
            self.pending.clear();
            let mut next = rank;
            while let Some(node) = hierarchy.nodes.get(next as usize)
                && self.lineage.get(node.depth as usize) != Some(&next)
            {
                assert!(node.parent > next, "a parent outranks its children");
                self.pending.push(next);
                next = node.parent;
            }
            while let Some(next) = self.pending.pop() {
                self.descend(hierarchy, next, UNREACHED);
            }
        }
        Some(self.known[rank as usize] - 1).filter(|&key| key < UNREACHED)
    }

    /// Ends the lineage with `rank`, whose parent is in it, and which reaches a target below at `key`.
    #[inline]
    fn descend(&mut self, hierarchy: &Hierarchy, rank: u32, key: u64) {
        let depth = hierarchy.nodes[rank as usize].depth as usize;
        self.lineage.truncate(depth);
        self.distances.truncate(depth);
        let known = &mut self.known[rank as usize];
        if *known == 0 {
            *known = key.min(hierarchy.least_over_arcs(rank, FORWARD, &self.distances)) + 1;
            self.touched.push(rank);
        }
        self.lineage.push(rank);
        self.distances.push(*known - 1);
    }
}
