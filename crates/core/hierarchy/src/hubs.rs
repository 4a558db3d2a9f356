//! The part of a search space that can matter to a table.

use crate::hierarchy::Hierarchy;
use crate::label::Via;
use crate::upward::UpwardSearch;
use crate::weight::{UNREACHED, Weight, add_sums};

/// Finds the nodes that a search reached by a shortest path. No other can be the apex of one.
#[derive(Default)]
pub(crate) struct Hubs {
    /// True distances, by depth.
    distances: Vec<u64>,
    /// The hubs' visits, from the top down.
    visits: Vec<u32>,
    /// By visit, for hubs only. A shortest path to a hub passes only hubs.
    sums: Vec<[u32; 2]>,
    found: Vec<(u32, Weight)>,
}

impl Hubs {
    /// The visit of each hub that was last found, by ascending rank.
    pub fn visits(&self) -> impl Iterator<Item = u32> {
        self.visits.iter().rev().copied()
    }

    /// The rank and weight of each hub, by ascending rank.
    pub fn find(
        &mut self,
        search: &UpwardSearch,
        hierarchy: &Hierarchy,
        side: usize,
    ) -> &[(u32, Weight)] {
        self.visits.clear();
        self.distances.resize(hierarchy.height(), UNREACHED);
        for (index, visit) in search.swept.iter().enumerate().rev() {
            let key = visit.label.key;
            let from_above = hierarchy.least_over_arcs(visit.rank, 1 - side, &self.distances);
            self.distances[visit.depth as usize] = key.min(from_above);
            if key < UNREACHED && key <= from_above {
                self.visits.push(index as u32);
            }
        }
        self.found.clear();
        self.sums.resize(search.swept.len(), [0; 2]);
        for &index in self.visits.iter().rev() {
            let visit = &search.swept[index as usize];
            let label = visit.label;
            let before = match label.via() {
                Via::Portal(_) => [0; 2],
                Via::Arc { from, .. } => self.sums[from as usize],
            };
            let sums = add_sums(before, search.last_sums(hierarchy, label));
            self.sums[index as usize] = sums;
            self.found.push((visit.rank, Weight { key: search.key(label), sums }));
        }
        &self.found
    }
}
