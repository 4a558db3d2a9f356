//! Chooses the landmarks, and measures the crown from them.

use route_store::RankedSet;

use super::tree::Tree;
use crate::digraph::{BACKWARD, Checkpoint, FORWARD};
use crate::hierarchy::Hierarchy;
use crate::landmarks::{LANDMARKS, Landmarks, MOST_STEPS};
use crate::weight::UNREACHED;

/// A node is in the crown if its subtree has this many. Lower ones have few arcs.
const LEAST_SUBTREE: u32 = 256;
/// A node that is this many times as far as the median one lies behind some great penalty.
const HORIZON: u64 = 8;

/// Each landmark is the node that is farthest from those before. Where the graph falls apart, they
/// are all in one part, and the others have no bounds.
pub(super) fn survey(hierarchy: &Hierarchy, tree: &Tree, checkpoint: Checkpoint) -> Landmarks {
    let ranks = 0..tree.sizes.len() as u32;
    let crown = Vec::from_iter(ranks.filter(|&rank| tree.sizes[rank as usize] >= LEAST_SUBTREE));
    let arc_count = |&at: &usize| hierarchy.arc_range(crown[at], FORWARD).len();
    let busiest = (0..crown.len()).max_by_key(arc_count);
    let mut nearest = busiest.map_or_else(Vec::new, |at| keys(hierarchy, &crown, at, FORWARD));
    let horizon = median(&nearest).saturating_mul(HORIZON).min(UNREACHED - 1);
    nearest.iter_mut().filter(|key| **key > horizon).for_each(|key| *key = 0);
    let widest = 2 * nearest.iter().max().unwrap_or(&0);
    let step_bits = u64::BITS - (widest / MOST_STEPS as u64).leading_zeros();
    let steps = |key: u64| (key >> step_bits).min(MOST_STEPS as u64) as i16;

    let mut places = vec![[0; 2 * LANDMARKS]; crown.len()];
    for lane in 0..LANDMARKS {
        checkpoint();
        let Some(landmark) = (0..crown.len()).max_by_key(|&at| nearest[at]) else { break };
        let measure = |side| keys(hierarchy, &crown, landmark, side);
        let (from, to) = rayon::join(|| measure(FORWARD), || measure(BACKWARD));
        for (at, (from, to)) in from.into_iter().zip(to).enumerate() {
            (places[at][lane], places[at][LANDMARKS + lane]) = (steps(from), -steps(to));
            // The busiest node was only a place to start from, and is no landmark.
            if lane == 0 && nearest[at] > 0 {
                nearest[at] = horizon;
            }
            nearest[at] = nearest[at].min(from).min(to);
        }
    }
    Landmarks {
        crown: RankedSet::new(tree.sizes.len(), crown.iter().copied()),
        run_ends: run_ends(tree, &crown).into(),
        ranks: crown.into(),
        places: places.into(),
        step_bits,
    }
}

fn run_ends(tree: &Tree, crown: &[u32]) -> Vec<u32> {
    let mut ends = Vec::with_capacity(crown.len());
    for run in crown.chunk_by(|&lower, &upper| tree.parents[lower as usize] == upper) {
        let end = ends.len() + run.len();
        ends.resize(end, end as u32);
    }
    ends
}

/// The keys from one node of the crown to all of it, or with `BACKWARD` from all to that one.
fn keys(hierarchy: &Hierarchy, crown: &[u32], start: usize, side: usize) -> Vec<u64> {
    let mut keys = vec![UNREACHED; crown.len()];
    let mut by_depth = vec![UNREACHED; hierarchy.height()];
    let depth = |rank: u32| usize::from(hierarchy.nodes[rank as usize].depth);
    by_depth[depth(crown[start])] = 0;
    let mut ancestor = crown[start];
    for (&rank, key) in crown.iter().zip(&mut keys) {
        if rank == ancestor {
            (*key, ancestor) = (by_depth[depth(rank)], hierarchy.nodes[rank as usize].parent);
            for (upper, arc) in hierarchy.arcs(hierarchy.arc_range(rank, side)) {
                by_depth[upper] = by_depth[upper].min(*key + arc);
            }
        }
    }
    for (&rank, key) in crown.iter().zip(&mut keys).rev() {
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
