//! Exact distances to some targets, computed only for the nodes that an A* search asks about:
//! CH-Potentials (Strasser and Zeitz 2021).

use crate::digraph::{BACKWARD, Digraph, FORWARD};
use crate::hierarchy::Hierarchy;
use crate::upward::UpwardSearch;
use crate::weight::{UNREACHED, Weight};

/// A consistent lower bound for a search whose weights are no less than the hierarchy's.
///
/// Its graph may have any weights between those two. With the hierarchy's, the bound is exact.
#[derive(Default)]
pub struct Potential {
    core: CoreDistances,
    /// For each node outside the core, one more than its place in `nodes`, or 0.
    places: Vec<u32>,
    /// Those that have been asked about or lie beyond one, and their distances.
    nodes: Vec<u32>,
    distances: Vec<u64>,
    /// The arcs of the cell being solved, between places.
    arcs: Vec<(u32, u32, u64)>,
}

impl Potential {
    /// Sets the targets, each a node with a weight that is added to a path that ends there.
    pub fn aim(&mut self, hierarchy: &Hierarchy, graph: &impl Digraph, targets: &[(u32, Weight)]) {
        self.nodes.drain(..).for_each(|node| self.places[node as usize] = 0);
        if self.places.len() < hierarchy.order.most_nodes() {
            self.places = vec![0; hierarchy.order.most_nodes()];
        }
        self.distances.clear();
        self.core.aim(hierarchy, graph, targets);
    }

    /// The least key from `node` to a target, if there is a path. Call [`Potential::aim`] first.
    #[inline]
    pub fn key_from(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        node: u32,
    ) -> Option<u64> {
        let key = if hierarchy.order.has(node) {
            self.core.key_from(hierarchy, node)
        } else if let Some(place) = self.places[node as usize].checked_sub(1) {
            self.distances[place as usize]
        } else {
            self.solve_cell(hierarchy, graph, node)
        };
        Some(key).filter(|&key| key < UNREACHED)
    }

    /// Finds the distances of `start` and of all that it leads to within its cell.
    fn solve_cell(&mut self, hierarchy: &Hierarchy, graph: &impl Digraph, start: u32) -> u64 {
        let Self { core, places, distances, nodes, arcs } = self;
        let first = distances.len();
        arcs.clear();
        nodes.push(start);
        places[start as usize] = nodes.len() as u32;
        while let Some(&node) = nodes.get(distances.len()) {
            let near = &core.search.cell;
            let known = near.index_of(node).map(|index| near.reached[index as usize].key);
            let mut least = known.unwrap_or(UNREACHED);
            graph.for_each_leaving(node, |_, head, arc| {
                let key = arc.key.min(UNREACHED);
                if hierarchy.order.has(head) {
                    least = least.min(key + core.key_from(hierarchy, head));
                    return;
                }
                let place = &mut places[head as usize];
                if *place == 0 {
                    nodes.push(head);
                    *place = nodes.len() as u32;
                }
                arcs.push((distances.len() as u32, *place - 1, key));
            });
            distances.push(least);
        }
        // Bellman and Ford's rounds: a cell is so small that a queue would cost more.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &(tail, head, key) in arcs.iter().rev() {
                let (known, offer) = (distances[tail as usize], key + distances[head as usize]);
                has_changed |= offer < known;
                distances[tail as usize] = known.min(offer);
            }
        }
        distances[first]
    }
}

#[derive(Default)]
struct CoreDistances {
    search: UpwardSearch,
    /// By rank: one more than the distance, so that fresh zeroed pages mean "not known".
    known: Vec<u64>,
    touched: Vec<u32>,
    /// The ranks from a root down to the node computed last. Arcs name them by depth.
    lineage: Vec<u32>,
    /// The distances of `lineage`.
    distances: Vec<u64>,
    pending: Vec<u32>,
}

impl CoreDistances {
    fn aim(&mut self, hierarchy: &Hierarchy, graph: &impl Digraph, targets: &[(u32, Weight)]) {
        self.touched.drain(..).for_each(|rank| self.known[rank as usize] = 0);
        if self.known.len() < hierarchy.ranks.len() {
            self.known = vec![0; hierarchy.ranks.len()];
        }
        self.lineage.clear();
        self.distances.clear();
        self.search.run(hierarchy, graph, BACKWARD, targets);
        // With these known, no other node has a target below it.
        for index in (0..self.search.swept.len()).rev() {
            let visit = self.search.swept[index];
            self.descend(hierarchy, visit.rank, self.search.key(visit.label));
        }
    }

    fn key_from(&mut self, hierarchy: &Hierarchy, node: u32) -> u64 {
        let rank = hierarchy.rank(node);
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
        self.known[rank as usize].checked_sub(1).expect("every node of the lineage is known")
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
