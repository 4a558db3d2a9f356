//! Contracts dead ends, chains and loops, which no small cut needs.

use rayon::prelude::*;

use crate::csr::Csr;
use crate::digraph::Checkpoint;

/// Each round halves every chain. What is left after these is dissected like the rest.
const ROUNDS: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// Ascending.
    pub ends: [u32; 2],
    /// Whether the state runs from the second end to the first.
    pub reversed: bool,
    pub id: u32,
}

/// The states that join the same two junctions.
pub(super) fn links(states: &[State]) -> impl Iterator<Item = &[State]> {
    states.chunk_by(|a, b| a.ends == b.ends)
}

/// Contracts the easy states, and returns the rest, sorted, between merged junctions.
pub(super) fn reduce(
    ends: impl Iterator<Item = [u32; 2]>,
    junctions: usize,
    contract: &mut impl FnMut(u32),
    checkpoint: Checkpoint,
) -> Vec<State> {
    let mut states: Vec<_> =
        ends.zip(0..u32::MAX).map(|(ends, id)| State { ends, reversed: false, id }).collect();
    let mut merged_into = Vec::from_iter(0..junctions as u32);
    rename(&mut states, &merged_into, contract);
    for _ in 0..ROUNDS {
        checkpoint();
        choose_merges(&states, &mut merged_into);
        rename(&mut states, &merged_into, contract);
    }
    states
}

/// Applies the merges, and contracts the states that became loops.
fn rename(states: &mut Vec<State>, merged_into: &[u32], contract: &mut impl FnMut(u32)) {
    states.retain_mut(|state| {
        let [a, b] = state.ends.map(|end| merged_into[end as usize]);
        state.ends = [a.min(b), a.max(b)];
        state.reversed ^= a > b;
        if a == b {
            contract(state.id);
        }
        a != b
    });
    let by_first_end = states.iter().map(|&state| (state.ends[0], state));
    *states = Csr::new(merged_into.len(), by_first_end).into_items();
    states.par_chunk_by_mut(|a, b| a.ends[0] == b.ends[0]).for_each(|alike| {
        alike.sort_unstable_by_key(|s| joined([0, s.ends[1], s.reversed.into(), s.id]));
    });
}

/// One number that sorts as these do in turn, with no branches.
#[inline]
fn joined(parts: [u32; 4]) -> u128 {
    parts.into_iter().fold(0, |all, part| all << 32 | u128::from(part))
}

/// Merges a junction into a neighbour that has half of its states or more: a cut between the two
/// is no smaller than one around both. A junction takes part in one merge a round, cheapest first.
fn choose_merges(states: &[State], merged_into: &mut [u32]) {
    let mut degrees = vec![0u32; merged_into.len()];
    states.iter().flat_map(|state| state.ends).for_each(|end| degrees[end as usize] += 1);
    let mut merges: Vec<_> = links(states)
        .filter_map(|link| {
            let mut ends = link[0].ends;
            ends.sort_by_key(|&end| degrees[end as usize]);
            let [less, more] = ends.map(|end| degrees[end as usize]);
            let inner = 2 * link.len() as u32;
            (inner >= less).then(|| (less + more - inner, ends))
        })
        .collect();
    merges.par_sort_unstable_by_key(|&(cost, [from, into])| joined([0, cost, from, into]));
    let mut busy = vec![false; merged_into.len()];
    for (_, [from, into]) in merges {
        if !busy[from as usize] && !busy[into as usize] {
            merged_into[from as usize] = into;
            (busy[from as usize], busy[into as usize]) = (true, true);
        }
    }
}
