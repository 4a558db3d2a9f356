//! Many to many: each target leaves its weight in a bucket at every node where it may be met.

use rayon::prelude::*;

use crate::buckets::Buckets;
use crate::climb::Climb;
use crate::hierarchy::{BACKWARD, Hierarchy};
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

/// The columns of a table, prepared once for any number of [`Query::row`](crate::Query::row)s.
pub struct Targets {
    count: usize,
    /// The ranks that have a bucket, ascending.
    hubs: Vec<u32>,
    /// For each of `hubs`, the targets that it leads to.
    buckets: Buckets<(u32, Weight)>,
}

impl Targets {
    /// Each target is a list of nodes, as for [`Query::weight`](crate::Query::weight).
    pub fn new(hierarchy: &Hierarchy, targets: &[Vec<(u32, Weight)>]) -> Self {
        let found: Vec<_> = (targets.par_iter())
            .map_init(<(Climb, Hubs)>::default, |(climb, hubs), target| {
                hubs.find(climb, hierarchy, BACKWARD, target).to_vec()
            })
            .collect();
        let mut hubs: Vec<u32> = found.iter().flatten().map(|&(rank, _)| rank).collect();
        hubs.sort_unstable();
        hubs.dedup();
        let bucket = |rank| hubs.partition_point(|&hub| hub < rank) as u32;
        let entries = (0..).zip(&found).flat_map(|(target, found)| {
            found.iter().map(move |&(rank, weight)| (bucket(rank), (target, weight)))
        });
        Self { count: targets.len(), buckets: Buckets::new(hubs.len(), entries), hubs }
    }

    pub(crate) fn fill(&self, source_hubs: &[(u32, Weight)], row: &mut [Weight]) {
        assert_eq!(row.len(), self.count, "a row has one cell for each target");
        row.fill(Weight::INFINITE);
        for &(rank, to_hub) in source_hubs {
            let Ok(bucket) = self.hubs.binary_search(&rank) else { continue };
            for &(target, onward) in &self.buckets[bucket as u32] {
                let (key, cell) = (to_hub.key + onward.key, &mut row[target as usize]);
                if key < cell.key {
                    *cell = Weight { key, sums: add_sums(to_hub.sums, onward.sums) };
                }
            }
        }
    }
}
