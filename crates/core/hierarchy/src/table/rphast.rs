//! A row for very many targets: down the tree to their cells' portals, and from there to each.
//! This is RPHAST (Delling, Goldberg and Werneck 2011).
//!
//! What it keeps is for each node at which some target ends, so the graph's size bounds it.

use rayon::prelude::*;

use super::endings::Endings;
use crate::cell_search::CellSearch;
use crate::digraph::{BACKWARD, Digraph, NONE};
use crate::hierarchy::Hierarchy;
use crate::weight::{UNREACHED, Weight};

pub(super) struct Rphast {
    /// The portals and their ancestors, by descending rank, so that each follows its parent.
    ranks: Vec<u32>,
    /// For each node of the endings, the portals that lead to it, by index in `ranks`.
    approaches: Vec<Box<[(u32, Weight)]>>,
}

impl Rphast {
    pub fn new(hierarchy: &Hierarchy, graph: &impl Digraph, endings: &Endings) -> Self {
        let approach = |cell: &mut CellSearch, node| {
            graph.checkpoint();
            cell.run(graph, &hierarchy.order, BACKWARD, &[(node, Weight::ZERO)]);
            let rank = |index: u32| hierarchy.rank(cell.reached[index as usize].node);
            Box::from_iter(cell.portals.iter().map(|&index| (rank(index), cell.weight(index))))
        };
        let nodes = Vec::from_iter(endings.by_node().map(|endings| endings[0].node));
        let mut approaches: Vec<_> =
            nodes.into_par_iter().map_init(CellSearch::default, approach).collect();

        let mut indexes = vec![NONE; hierarchy.ranks.len()];
        let mut ranks = Vec::new();
        for &(mut rank, _) in approaches.iter().flatten() {
            while let Some(index @ &mut NONE) = indexes.get_mut(rank as usize) {
                *index = 0;
                ranks.push(rank);
                rank = hierarchy.nodes[rank as usize].parent;
            }
        }
        ranks.sort_unstable_by(|a, b| b.cmp(a));
        (0..).zip(&ranks).for_each(|(index, &rank)| indexes[rank as usize] = index);
        approaches.iter_mut().flatten().for_each(|(portal, _)| *portal = indexes[*portal as usize]);
        Self { ranks, approaches }
    }

    /// Improves `row` by the paths over a source's hubs.
    pub fn improve(
        &self,
        hierarchy: &Hierarchy,
        hubs: &[(u32, Weight)],
        endings: &Endings,
        row: &mut [Weight],
    ) {
        let weights = self.descend(hierarchy, hubs);
        for (portals, endings) in self.approaches.iter().zip(endings.by_node()) {
            let mut best = Weight::INFINITE;
            portals
                .iter()
                .for_each(|&(portal, onward)| best.improve(weights[portal as usize] + onward));
            endings.iter().for_each(|end| row[end.column as usize].improve(best + end.weight));
        }
    }

    /// The weight to each of `ranks`.
    fn descend(&self, hierarchy: &Hierarchy, hubs: &[(u32, Weight)]) -> Vec<Weight> {
        let mut lineage = vec![Weight::INFINITE; hierarchy.height()];
        let mut hubs = hubs.iter().rev().peekable();
        let weight_to = |&rank: &u32| {
            while hubs.next_if(|hub| hub.0 > rank).is_some() {}
            let weight = hubs.next_if(|hub| hub.0 == rank).map(|hub| hub.1).unwrap_or_else(|| {
                let range = hierarchy.arc_range(rank, BACKWARD);
                let arcs = range.clone().zip(hierarchy.arcs(range));
                let offers =
                    arcs.map(|(arc, (up, key))| (key.wrapping_add(lineage[up].key), arc, up));
                let best = offers.min_by_key(|offer| offer.0).filter(|offer| offer.0 < UNREACHED);
                best.map_or(Weight::INFINITE, |(_, arc, up)| lineage[up] + hierarchy.weight(arc))
            });
            lineage[hierarchy.nodes[rank as usize].depth as usize] = weight;
            weight
        };
        self.ranks.iter().map(weight_to).collect()
    }
}
