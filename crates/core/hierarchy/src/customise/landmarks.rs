//! Chooses the landmarks, and measures the top from them.

use route_store::RankedSet;

use super::tree::Tree;
use crate::digraph::{BACKWARD, Checkpoint, FORWARD, NONE};
use crate::hierarchy::Hierarchy;
use crate::landmarks::{Distances, LANDMARKS, Landmarks, MOST_STEPS};
use crate::weight::UNREACHED;

/// A node is in the top if its subtree has this many. Lower ones have few arcs.
const LEAST_SUBTREE: u32 = 256;
/// A node that is this many times as far as the median one lies behind some great penalty.
const HORIZON: u64 = 8;

/// Where the graph falls apart, no path joins the parts, so each has landmarks of its own.
pub(super) fn choose(hierarchy: &Hierarchy, tree: &Tree, checkpoint: Checkpoint) -> Landmarks {
    let ranks = 0..tree.sizes.len() as u32;
    let top = Vec::from_iter(ranks.filter(|&rank| tree.sizes[rank as usize] >= LEAST_SUBTREE));
    let parts = top.split_inclusive(|&rank| tree.parents[rank as usize] == NONE);
    let parts = Vec::from_iter(parts.map(|top| Part::new(hierarchy, top)));
    let widest = 2 * parts.iter().flat_map(|part| &part.nearest).max().unwrap_or(&0);
    let step_bits = u64::BITS - (widest / MOST_STEPS as u64).leading_zeros();
    let places = parts.into_iter().flat_map(|part| part.places(hierarchy, step_bits, checkpoint));
    Landmarks {
        places: places.collect(),
        top: RankedSet::new(tree.sizes.len(), top.iter().copied()),
        run_ends: run_ends(tree, &top).into(),
        ranks: top.into(),
        step_bits,
    }
}

/// The top under one root.
struct Part<'a> {
    top: &'a [u32],
    /// Each node's key to the nearest landmark, or at first from the busiest node. 0 past the horizon.
    nearest: Vec<u64>,
    horizon: u64,
}

impl<'a> Part<'a> {
    fn new(hierarchy: &Hierarchy, top: &'a [u32]) -> Self {
        let arc_count = |&at: &usize| hierarchy.arc_range(top[at], FORWARD).len();
        let busiest = (0..top.len()).max_by_key(arc_count).unwrap_or(0);
        let mut nearest = keys(hierarchy, top, busiest, FORWARD);
        let horizon = median(&nearest).saturating_mul(HORIZON).min(UNREACHED - 1);
        nearest.iter_mut().filter(|key| **key > horizon).for_each(|key| *key = 0);
        Self { top, nearest, horizon }
    }

    /// Each landmark is the node that is farthest from those before.
    fn places(
        self,
        hierarchy: &Hierarchy,
        step_bits: u32,
        checkpoint: Checkpoint,
    ) -> Vec<Distances> {
        let Self { top, mut nearest, horizon } = self;
        let steps = |key: u64| (key >> step_bits).min(MOST_STEPS as u64) as i16;
        let mut places = vec![[0; 2 * LANDMARKS]; top.len()];
        for slot in 0..LANDMARKS {
            checkpoint();
            let landmark = (0..top.len()).max_by_key(|&at| nearest[at]).unwrap_or(0);
            let measure = |side| keys(hierarchy, top, landmark, side);
            let (from, to) = rayon::join(|| measure(FORWARD), || measure(BACKWARD));
            for (at, (from, to)) in from.into_iter().zip(to).enumerate() {
                (places[at][slot], places[at][LANDMARKS + slot]) = (steps(from), -steps(to));
                // The busiest node was only a place to start from, and is no landmark.
                if slot == 0 && nearest[at] > 0 {
                    nearest[at] = horizon;
                }
                nearest[at] = nearest[at].min(from).min(to);
            }
        }
        places
    }
}

fn run_ends(tree: &Tree, top: &[u32]) -> Vec<u32> {
    let mut ends = Vec::with_capacity(top.len());
    for run in top.chunk_by(|&lower, &upper| tree.parents[lower as usize] == upper) {
        let end = ends.len() + run.len();
        ends.resize(end, end as u32);
    }
    ends
}

/// The keys from one node of the top to all of it, or with `BACKWARD` from all to that one.
fn keys(hierarchy: &Hierarchy, top: &[u32], start: usize, side: usize) -> Vec<u64> {
    let mut keys = vec![UNREACHED; top.len()];
    let mut by_depth = vec![UNREACHED; hierarchy.height()];
    let depth = |rank: u32| usize::from(hierarchy.nodes[rank as usize].depth);
    by_depth[depth(top[start])] = 0;
    let mut ancestor = top[start];
    for (&rank, key) in top.iter().zip(&mut keys) {
        if rank == ancestor {
            (*key, ancestor) = (by_depth[depth(rank)], hierarchy.nodes[rank as usize].parent);
            for (upper, arc) in hierarchy.arcs(hierarchy.arc_range(rank, side)) {
                by_depth[upper] = by_depth[upper].min(*key + arc);
            }
        }
    }
    for (&rank, key) in top.iter().zip(&mut keys).rev() {
        *key = hierarchy.least_over_arcs(rank, 1 - side, &by_depth).min(*key);
        by_depth[depth(rank)] = *key;
    }
    keys
}

fn median(keys: &[u64]) -> u64 {
    let mut reached = Vec::from_iter(keys.iter().copied().filter(|&key| key < UNREACHED));
    let middle = reached.len() / 2;
    if reached.is_empty() { 0 } else { *reached.select_nth_unstable(middle).1 }
}
