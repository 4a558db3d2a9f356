//! The part of a search space that can matter to a table.

use crate::climb::Climb;
use crate::hierarchy::Hierarchy;
use crate::weight::{UNREACHED, Weight, add_sums};

/// Finds the nodes that a climb reaches by a shortest path. No other can be the top of one.
#[derive(Default)]
pub(crate) struct Hubs {
    /// True distances, by depth.
    distances: Vec<u64>,
    /// By visit.
    sums: Vec<[u32; 2]>,
    found: Vec<(u32, Weight)>,
}

impl Hubs {
    /// The rank and weight of each hub, from the top down.
    pub fn find(
        &mut self,
        climb: &mut Climb,
        hierarchy: &Hierarchy,
        side: usize,
        starts: &[(u32, Weight)],
    ) -> &[(u32, Weight)] {
        let mut both: [&[_]; 2] = [&[]; 2];
        both[side] = starts;
        climb.run(hierarchy, both);
        self.sums.clear();
        for visit in &climb.visits {
            let label = visit.labels[side];
            let before = self.sums.get(label.previous as usize).copied().unwrap_or_default();
            let last = (label.key < UNREACHED).then(|| climb.last_sums(hierarchy, label));
            self.sums.push(add_sums(before, last.unwrap_or_default()));
        }
        self.found.clear();
        self.distances.resize(hierarchy.height(), UNREACHED);
        for (visit, &sums) in climb.visits.iter().zip(&self.sums).rev() {
            let key = visit.labels[side].key;
            let from_above = hierarchy.least_over_arcs(visit.rank, 1 - side, &self.distances);
            self.distances[visit.depth as usize] = key.min(from_above);
            if key < UNREACHED && key <= from_above {
                self.found.push((visit.rank, Weight { key, sums }));
            }
        }
        &self.found
    }
}
