//! Upwards: the shortest path between each node and its ancestors that passes only lower nodes.

use std::hint::select_unpredictable;
use std::ops::Range;

use rayon::prelude::*;

use super::piece::{Arc, Matrix, Member, Piece, Slots};
use super::{Input, Tree};
use crate::hierarchy::{BACKWARD, Depth, FORWARD, NONE};
use crate::weight::UNREACHED;

/// Every node of a piece pays for all its slots, so a piece is never deeper than this.
const PIECE_HEIGHT: Depth = 32;
/// A smaller branch does not repay a matrix of its own.
const LEAST_BRANCH: u32 = 24;

/// The best path so far from one slot to another.
#[derive(Clone, Copy)]
pub(super) struct Path {
    key: u64,
    middle: u32,
}

impl Path {
    const NONE: Self = Self { key: UNREACHED, middle: NONE };

    #[inline]
    fn improve(&mut self, other: Self) {
        let better = other.key < self.key;
        self.key = select_unpredictable(better, other.key, self.key);
        self.middle = select_unpredictable(better, other.middle, self.middle);
    }
}

/// Contracts whole subtrees, and returns with them the paths that they give their boundary.
pub(super) fn contract(
    input: &Input,
    ranks: Range<u32>,
    top_depth: Depth,
) -> (Piece, Matrix<Path>) {
    let depth = |rank: u32| input.tree.depths[rank as usize];
    let (nodes, branches) = split(input.tree, ranks, top_depth);
    let below: Vec<_> = branches
        .into_par_iter()
        .map(|ranks| (ranks.end, contract(input, ranks.clone(), depth(ranks.end - 1))))
        .collect();
    let originals: Vec<_> = (nodes.iter())
        .flat_map(|&rank| input.arcs(rank).map(move |(side, up, arc)| (rank, side, up, arc.key)))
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

    let mut paths = Matrix::new(slots.count, Path::NONE);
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
            let (tail, head) = if side == FORWARD { (slot, upper) } else { (upper, slot) };
            paths[tail][head].improve(Path { key, middle: NONE });
        }
        members.push(Member::Node { rank, arc_counts: bypass(&mut paths, slot, rank, &mut arcs) });
    }
    arcs.shrink_to_fit();
    let given = paths.select(&Vec::from_iter(0..slots.boundary.len()));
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

fn absorb(paths: &mut Matrix<Path>, given: &Matrix<Path>, slots: &[usize]) {
    for (row, &tail) in slots.iter().enumerate() {
        let from_tail = &mut paths[tail];
        for (&head, &path) in slots.iter().zip(&given[row]) {
            from_tail[head].improve(path);
        }
    }
}

/// Moves the paths at `slot` to `arcs`, and joins each that enters it to each that leaves it.
fn bypass(paths: &mut Matrix<Path>, slot: usize, rank: u32, arcs: &mut Vec<Arc>) -> [u16; 2] {
    let [first_leaving, first_entering] = [FORWARD, BACKWARD].map(|side| {
        let first = arcs.len();
        for upper in 0..slot {
            let path =
                if side == FORWARD { &mut paths[slot][upper] } else { &mut paths[upper][slot] };
            if path.key < UNREACHED {
                arcs.push(Arc { key: path.key, upper: upper as Depth, middle: path.middle });
                *path = Path::NONE;
            }
        }
        first
    });
    let (leaving, entering) = (&arcs[first_leaving..first_entering], &arcs[first_entering..]);
    for first in entering {
        let from_tail = &mut paths[first.upper as usize];
        for second in leaving {
            let path = Path { key: first.key + second.key, middle: rank };
            from_tail[second.upper as usize].improve(path);
        }
    }
    [leaving.len() as u16, entering.len() as u16]
}
