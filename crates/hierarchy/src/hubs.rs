//! The part of a search space that can matter to a table.

use crate::climb::Climb;
use crate::hierarchy::Hierarchy;
use crate::weight::{UNREACHED, Weight, add_sums};

/// Finds the nodes that a climb reached by a shortest path. No other can be the top of one.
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
    /// The rank and weight of each hub, by ascending rank.
    pub fn find(&mut self, climb: &Climb, hierarchy: &Hierarchy, side: usize) -> &[(u32, Weight)] {
        self.visits.clear();
        self.distances.resize(hierarchy.height(), UNREACHED);
        for (index, visit) in climb.visits.iter().enumerate().rev() {
            let key = visit.labels[side].key;
            let from_above = hierarchy.least_over_arcs(visit.rank, 1 - side, &self.distances);
            self.distances[visit.depth as usize] = key.min(from_above);
            if key < UNREACHED && key <= from_above {
                self.visits.push(index as u32);
            }
        }
        self.found.clear();
        self.sums.resize(climb.visits.len(), [0; 2]);
        for &index in self.visits.iter().rev() {
            let visit = &climb.visits[index as usize];
            let label = visit.labels[side];
            let before = self.sums.get(label.previous() as usize).copied().unwrap_or_default();
            let sums = add_sums(before, climb.last_sums(hierarchy, side, label));
            self.sums[index as usize] = sums;
            self.found.push((visit.rank, Weight { key: label.key, sums }));
        }
        &self.found
    }
}
