//! Upwards: the shortest path between each node and its ancestors that passes only lower nodes.

use std::ops::Range;

use multiversion::multiversion;
use rayon::prelude::*;

use super::overlay::Ranked;
use super::piece::{Arc, Matrix, Member, Piece, Slots};
use super::tree::Tree;
use crate::digraph::{BACKWARD, Checkpoint, FORWARD, NONE};
use crate::hierarchy::Depth;
use crate::weight::{UNREACHED, lower};

/// Every node of a piece pays for all its slots, so a piece is never deeper than this.
const PIECE_HEIGHT: Depth = 32;
/// A smaller branch does not repay a matrix of its own.
const LEAST_BRANCH: u32 = 24;

/// The best path so far from each slot to each other.
pub(super) struct Paths {
    keys: Matrix<u64>,
    middles: Matrix<u32>,
}

impl Paths {
    #[inline]
    fn improve(&mut self, [tail, head]: [usize; 2], key: u64, middle: u32) {
        improve(&mut self.keys[tail][head], &mut self.middles[tail][head], key, middle);
    }
}

#[inline(always)]
fn improve(known_key: &mut u64, known_middle: &mut u32, key: u64, middle: u32) {
    *known_middle ^= (*known_middle ^ middle) & lower(known_key, key) as u32;
}

/// Contracts whole subtrees, and returns with them the paths that they give their boundary.
pub(super) fn contract(
    input: &Ranked,
    ranks: Range<u32>,
    top_depth: Depth,
    checkpoint: Checkpoint,
) -> (Piece, Paths) {
    let depth = |rank: u32| input.tree.depths[rank as usize];
    let (nodes, branches) = split(&input.tree, ranks, top_depth);
    let branch = |ranks: Range<u32>| {
        (ranks.end, contract(input, ranks.clone(), depth(ranks.end - 1), checkpoint))
    };
    // A tall tree is mostly one branch after another, and rayon's frames would fill the stack.
    let below = match &branches[..] {
        [only] => vec![branch(only.clone())],
        _ => branches.into_par_iter().map(branch).collect(),
    };
    checkpoint();
    let originals: Vec<_> = (nodes.iter())
        .flat_map(|&rank| {
            input.arcs(rank).map(move |(side, up, arc)| (rank, side, up, arc.weight.key))
        })
        .collect();

    let mut boundary: Vec<Depth> = (below.iter())
        .flat_map(|(_, (piece, _))| piece.slots.boundary.iter().copied())
        .chain(originals.iter().map(|&(_, _, upper, _)| upper))
        .filter(|&upper| upper < top_depth)
        .collect();
    boundary.sort_unstable();
    boundary.dedup();
    let height = nodes.iter().map(|&rank| depth(rank) - top_depth + 1).max().unwrap_or(0);
    let slots = Slots { count: boundary.len() + height as usize, boundary, top_depth };

    let mut paths = Paths {
        keys: Matrix::new(slots.count, UNREACHED),
        middles: Matrix::new(slots.count, NONE),
    };
    let mut members = Vec::with_capacity(nodes.len() + below.len());
    let mut arcs = Vec::new();
    let mut below = below.into_iter().peekable();
    let mut originals = originals.into_iter().peekable();
    for rank in nodes {
        while let Some((_, (piece, given))) = below.next_if(|(end, _)| *end <= rank) {
            absorb(&mut paths, &given, &slots.of_boundary(&piece.slots));
            members.push(Member::Below(Box::new(piece)));
        }
        let slot = slots.of_depth(depth(rank));
        while let Some((_, side, upper, key)) = originals.next_if(|arc| arc.0 == rank) {
            let upper = slots.of_depth(upper);
            paths.improve(if side == FORWARD { [slot, upper] } else { [upper, slot] }, key, NONE);
        }
        members.push(Member::Node { rank, arc_counts: bypass(&mut paths, slot, rank, &mut arcs) });
    }
    arcs.shrink_to_fit();
    let boundary = Vec::from_iter(0..slots.boundary.len());
    let given =
        Paths { keys: paths.keys.select(&boundary), middles: paths.middles.select(&boundary) };
    (Piece { slots, members, arcs }, given)
}

/// The nodes of the topmost piece of `ranks`, and the subtrees below it, both ascending.
fn split(tree: &Tree, ranks: Range<u32>, top_depth: Depth) -> (Vec<u32>, Vec<Range<u32>>) {
    let (mut nodes, mut branches) = (Vec::new(), Vec::new());
    let mut end = ranks.end;
    while end > ranks.start {
        let rank = end as usize - 1;
        let size = tree.sizes[rank];
        let whole = tree.sizes.get(tree.parents[rank] as usize).unwrap_or(&ranks.end);
        let forks = size >= LEAST_BRANCH && size < whole - whole / 4;
        if end < ranks.end && (forks || tree.depths[rank] - top_depth >= PIECE_HEIGHT) {
            branches.push(end - size..end);
            end -= size;
        } else {
            end -= 1;
            nodes.push(end);
        }
    }
    nodes.reverse();
    branches.reverse();
    (nodes, branches)
}

fn absorb(paths: &mut Paths, given: &Paths, slots: &[usize]) {
    for (row, &tail) in slots.iter().enumerate() {
        let (keys, middles) = (&mut paths.keys[tail], &mut paths.middles[tail]);
        for ((&head, &key), &middle) in slots.iter().zip(&given.keys[row]).zip(&given.middles[row])
        {
            improve(&mut keys[head], &mut middles[head], key, middle);
        }
    }
}

/// Moves the paths at `slot` to `arcs`, and joins each that enters it to each that leaves it.
fn bypass(paths: &mut Paths, slot: usize, rank: u32, arcs: &mut Vec<Arc>) -> [u16; 2] {
    let leaving = paths.keys[slot][..slot].to_vec();
    let [first_leaving, first_entering] = [FORWARD, BACKWARD].map(|side| {
        let first = arcs.len();
        for upper in 0..slot {
            let (tail, head) = if side == FORWARD { (slot, upper) } else { (upper, slot) };
            let key = std::mem::replace(&mut paths.keys[tail][head], UNREACHED);
            if key < UNREACHED {
                arcs.push(Arc { key, upper: upper as Depth, middle: paths.middles[tail][head] });
            }
        }
        first
    });
    join(paths, &arcs[first_entering..], &leaving, rank);
    [(first_entering - first_leaving) as u16, (arcs.len() - first_entering) as u16]
}

/// `leaving` is a whole row, since vector instructions repay the work on its gaps.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn join(paths: &mut Paths, entering: &[Arc], leaving: &[u64], middle: u32) {
    for &Arc { key: first, upper, .. } in entering {
        let (keys, middles) = (&mut paths.keys[upper as usize], &mut paths.middles[upper as usize]);
        for ((known_key, known_middle), second) in keys.iter_mut().zip(middles).zip(leaving) {
            improve(known_key, known_middle, first + second, middle);
        }
    }
}
