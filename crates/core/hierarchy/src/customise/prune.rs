//! Downwards: true distances between each node and its ancestors, to drop the arcs that are longer.
//!
//! An arc that ties with another path stays. So both halves of every kept shortcut are kept.

use multiversion::multiversion;
use rayon::prelude::*;

use super::piece::{Arc, Matrix, Member, Piece};
use super::tree::Tree;
use crate::digraph::{BACKWARD, Checkpoint, FORWARD};
use crate::weight::{UNREACHED, lower};

/// Prunes `piece` and all below it, given the true distances within its boundary.
pub(super) fn prune(tree: &Tree, piece: &mut Piece, given: Matrix<u64>, checkpoint: Checkpoint) {
    checkpoint();
    let Piece { slots, members, arcs } = piece;
    // The backward matrix is the transpose, so that both sides read whole rows.
    let mut distances = [FORWARD, BACKWARD].map(|_| Matrix::new(slots.count, 0));
    for tail in 0..slots.boundary.len() {
        for (head, &key) in given[tail].iter().enumerate().filter(|(head, _)| *head != tail) {
            distances[FORWARD][tail][head] = key;
            distances[BACKWARD][head][tail] = key;
        }
    }
    drop(given);

    let mut below = Vec::new();
    let mut nearest_first = Vec::new();
    let mut row = vec![0; slots.count];
    let (mut unread, mut first_kept) = (arcs.len(), arcs.len());
    for member in members.iter_mut().rev() {
        match member {
            Member::Below(piece) => {
                below.push((distances[FORWARD].select(&slots.of_boundary(&piece.slots)), piece));
            }
            Member::Node { rank, arc_counts } => {
                let slot = slots.of_depth(tree.depths[*rank as usize]);
                let row = &mut row[..slot];
                for side in [BACKWARD, FORWARD] {
                    let own = unread - arc_counts[side] as usize..unread;
                    unread = own.start;
                    nearest_first.clear();
                    nearest_first.extend_from_slice(&arcs[own.clone()]);
                    nearest_first.sort_unstable_by_key(|arc| arc.key);
                    measure(&distances[side], &nearest_first, row);
                    distances[side][slot][..slot].copy_from_slice(row);
                    for (upper, &key) in row.iter().enumerate() {
                        distances[1 - side][upper][slot] = key;
                    }

                    let kept_end = first_kept;
                    for index in own.rev() {
                        let arc = arcs[index];
                        arcs[first_kept - 1] =
                            Arc { upper: slots.depth(arc.upper as usize), ..arc };
                        first_kept -= usize::from(arc.key == row[arc.upper as usize]);
                    }
                    arc_counts[side] = (kept_end - first_kept) as u16;
                }
            }
        }
    }
    *arcs = arcs[first_kept..].to_vec();
    drop(distances);
    let branch = |(given, piece): (_, &mut Box<Piece>)| prune(tree, piece, given, checkpoint);
    // As in `contract`, this spares the stack.
    match <[_; 1]>::try_from(below) {
        Ok([only]) => branch(only),
        Err(below) => below.into_par_iter().for_each(branch),
    }
}

/// Fills `row` with the distances to the slots above. Only an arc that nothing beats can matter.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn measure(distances: &Matrix<u64>, nearest_first: &[Arc], row: &mut [u64]) {
    row.fill(UNREACHED);
    for arc in nearest_first {
        if arc.key < row[arc.upper as usize] {
            for (best, onward) in row.iter_mut().zip(&distances[arc.upper as usize]) {
                lower(best, arc.key + onward);
            }
        }
    }
}
