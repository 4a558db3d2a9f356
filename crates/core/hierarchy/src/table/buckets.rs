//! Many to many with buckets (Knopp, Sanders, Schultes, Schulz and Wagner 2007): each target leaves
//! its weight at every hub where a source may meet it.
//!
//! Neighbouring targets share most hubs, so they are taken in groups, with a slot of a SIMD vector
//! for each. A row then adds and compares a whole group at a time.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::digraph::{BACKWARD, Digraph};
use crate::hierarchy::Hierarchy;
use crate::hubs::Hubs;
use crate::runs::Runs;
use crate::upward::UpwardSearch;
use crate::weight::{UNREACHED, Weight, add_sums, lower};

const GROUP: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([u64; GROUP]);

/// The weights from one hub to one group.
struct Block {
    hub: u32,
    keys: [u64; GROUP],
    sums: [[u32; 2]; GROUP],
}

/// The best keys so far to a group, and for each the index of its hub and of its block.
#[derive(Clone, Copy)]
pub(super) struct Best {
    keys: Vector,
    winners: Vector,
}

pub(super) struct Buckets {
    /// The column of each slot of each group.
    columns: Vec<u32>,
    /// The blocks of each hub.
    hubs: Runs,
    /// By block, like those below.
    groups: Vec<u32>,
    keys: Vec<Vector>,
    sums: Vec<[[u32; 2]; GROUP]>,
}

impl Buckets {
    pub fn new(
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        targets: &[Vec<(u32, Weight)>],
    ) -> Self {
        // Nodes that are numbered alike are taken to lie together.
        let mut columns = Vec::from_iter(0..targets.len() as u32);
        columns.sort_by_key(|&column| targets[column as usize].first().map(|&(node, _)| node));
        let blocks_of = |(search, hubs): &mut (UpwardSearch, Hubs), group: &[u32]| {
            graph.checkpoint();
            let mut found = Vec::new();
            for (slot, &column) in group.iter().enumerate() {
                search.run(hierarchy, graph, BACKWARD, &targets[column as usize]);
                let hubs = hubs.find(search, hierarchy, BACKWARD).iter();
                found.extend(hubs.map(|&(hub, weight)| (hub, slot, weight)));
            }
            found.sort_by_key(|&(hub, ..)| hub);
            Box::from_iter(found.chunk_by(|a, b| a.0 == b.0).map(Block::of))
        };
        let blocks: Vec<_> =
            columns.par_chunks(GROUP).map_init(Default::default, blocks_of).collect();
        Self::by_hub(columns, &blocks)
    }

    fn by_hub(columns: Vec<u32>, blocks: &[Box<[Block]>]) -> Self {
        let mut sorted = Vec::new();
        for (group, blocks) in (0u32..).zip(blocks) {
            sorted.extend(blocks.iter().map(|block| (block.hub, group, block)));
        }
        sorted.par_sort_unstable_by_key(|&(hub, group, _)| u64::from(hub) << 32 | u64::from(group));
        let (keys, sums) = rayon::join(
            || sorted.iter().map(|(.., block)| Vector(block.keys)).collect(),
            || sorted.iter().map(|(.., block)| block.sums).collect(),
        );
        let hubs = sorted.iter().map(|&(hub, ..)| hub).collect();
        let groups = sorted.iter().map(|&(_, group, _)| group).collect();
        Self { columns, hubs, groups, keys, sums }
    }

    /// Improves `row` by the paths over a source's hubs. `best` is scratch.
    pub fn improve(&self, hubs: &[(u32, Weight)], best: &mut Vec<Best>, row: &mut [Weight]) {
        let nothing = Best { keys: Vector([UNREACHED; GROUP]), winners: Vector([0; GROUP]) };
        best.clear();
        best.resize(row.len().div_ceil(GROUP), nothing);
        meet(self, hubs, best);
        for (columns, best) in self.columns.chunks(GROUP).zip(&*best) {
            for (slot, &column) in columns.iter().enumerate() {
                let (key, winner) = (best.keys.0[slot], best.winners.0[slot]);
                let cell = &mut row[column as usize];
                if key < cell.key {
                    let (_, to_hub) = hubs[(winner >> 32) as usize];
                    let sums = add_sums(to_hub.sums, self.sums[winner as u32 as usize][slot]);
                    *cell = Weight { key, sums };
                }
            }
        }
    }
}

impl Block {
    fn of(found: &[(u32, usize, Weight)]) -> Self {
        let mut block = Self { hub: found[0].0, keys: [UNREACHED; GROUP], sums: [[0; 2]; GROUP] };
        for &(_, slot, weight) in found {
            (block.keys[slot], block.sums[slot]) = (weight.key, weight.sums);
        }
        block
    }
}

/// Of tied hubs the lowest wins, as in a single query, so that the sums agree too.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn meet(buckets: &Buckets, hubs: &[(u32, Weight)], best: &mut [Best]) {
    // All are looked up first, so that the cache misses overlap.
    let all_blocks = Vec::from_iter(hubs.iter().map(|&(hub, _)| buckets.hubs.of(hub)));
    for ((index, &(_, to_hub)), blocks) in (0u64..).zip(hubs).zip(all_blocks) {
        let winners = (index << 32 | blocks.start as u64)..;
        let onward = buckets.groups[blocks.clone()].iter().zip(&buckets.keys[blocks]);
        for (winner, (&group, &onward)) in winners.zip(onward) {
            let mut known = best[group as usize];
            for slot in 0..GROUP {
                let is_better = lower(&mut known.keys.0[slot], to_hub.key + onward.0[slot]);
                known.winners.0[slot] ^= (known.winners.0[slot] ^ winner) & is_better;
            }
            best[group as usize] = known;
        }
    }
}
