//! Many to many: each target leaves its weight at every hub where a source may meet it.
//!
//! With the targets sorted by rank, those below one hub lie side by side. So a hub holds a few
//! dense runs of weights, and a row is a series of plain sweeps.

use std::ops::Range;

use rayon::prelude::*;

use crate::climb::Climb;
use crate::hierarchy::{BACKWARD, Hierarchy};
use crate::hubs::Hubs;
use crate::weight::{UNREACHED, Weight, add_sums};

/// A run bridges up to this many targets that its hub does not lead to.
const LONGEST_GAP: usize = 6;

/// The weights from one hub to consecutive targets.
struct Run {
    hub: u32,
    first_target: u32,
    entries: Range<usize>,
}

/// The columns of a table, prepared once for any number of [`Query::row`](crate::Query::row)s.
pub struct Targets {
    /// The column of each target, in order of rank.
    columns: Vec<u32>,
    /// By ascending hub.
    runs: Vec<Run>,
    keys: Vec<u64>,
    sums: Vec<[u32; 2]>,
}

impl Targets {
    /// Each target is a list of nodes, as for [`Query::weight`](crate::Query::weight).
    pub fn new(hierarchy: &Hierarchy, targets: &[Vec<(u32, Weight)>]) -> Self {
        let mut columns = Vec::from_iter(0..targets.len() as u32);
        columns.sort_by_cached_key(|&column| {
            targets[column as usize].iter().map(|&(node, _)| hierarchy.ranks[node as usize]).min()
        });
        let mut entries: Vec<_> = (columns.par_iter().enumerate())
            .map_init(<(Climb, Hubs)>::default, |(climb, hubs), (target, &column)| {
                let found = hubs.find(climb, hierarchy, BACKWARD, &targets[column as usize]);
                Vec::from_iter(found.iter().map(|&(hub, weight)| (hub, target as u32, weight)))
            })
            .flatten_iter()
            .collect();
        entries.par_sort_unstable_by_key(|&(hub, target, _)| (hub, target));

        let mut table = Self { columns, runs: Vec::new(), keys: Vec::new(), sums: Vec::new() };
        for run in entries.chunk_by(|a, b| a.0 == b.0 && (b.1 - a.1) as usize <= LONGEST_GAP + 1) {
            let ((hub, first_target, _), start) = (run[0], table.keys.len());
            for &(_, target, weight) in run {
                let index = start + (target - first_target) as usize;
                table.keys.resize(index, UNREACHED);
                table.sums.resize(index, [0; 2]);
                table.keys.push(weight.key);
                table.sums.push(weight.sums);
            }
            table.runs.push(Run { hub, first_target, entries: start..table.keys.len() });
        }
        table
    }

    /// `best` is scratch.
    pub(crate) fn fill(
        &self,
        source_hubs: &[(u32, Weight)],
        best: &mut Vec<Weight>,
        row: &mut [Weight],
    ) {
        assert_eq!(row.len(), self.columns.len(), "a row has one cell for each target");
        best.clear();
        best.resize(row.len(), Weight::INFINITE);
        // Of tied hubs the lowest wins, as in a single query, so that the sums agree too.
        for &(hub, to_hub) in source_hubs.iter().rev() {
            let runs = &self.runs[self.runs.partition_point(|run| run.hub < hub)..];
            for run in runs.iter().take_while(|run| run.hub == hub) {
                let onward =
                    self.keys[run.entries.clone()].iter().zip(&self.sums[run.entries.clone()]);
                for (cell, (key, sums)) in best[run.first_target as usize..].iter_mut().zip(onward)
                {
                    let key = to_hub.key + key;
                    if key < cell.key {
                        *cell = Weight { key, sums: add_sums(to_hub.sums, *sums) };
                    }
                }
            }
        }
        for (&column, &weight) in self.columns.iter().zip(&*best) {
            row[column as usize] = weight;
        }
    }
}
