//! The contraction order: nested dissection of the junctions by small cuts of links.
//!
//! A turn state is a directed link, so the states of a cut separate the turn graph. Contracting a
//! link's states amounts to merging its junctions, which is how the steps here see it.

mod blobs;
mod cell;
mod coarse;
mod cut;
mod flow;
mod greedy;
mod reduce;

use rayon::prelude::*;

use crate::cells::Order;
use crate::digraph::Checkpoint;
use blobs::Blobs;
use cell::Cell;

/// A cell of at most this many junctions is ordered greedily.
const SMALL_CELL: usize = 32;
/// A cell of this many is cut as clusters first. A city has fewer, and gets the best cuts.
const HUGE_CELL: usize = 50_000;

/// Orders turn states for [`Hierarchy::customise`](crate::Hierarchy::customise), whatever the weights.
///
/// State `i` leads from junction `ends(i)[0]` to junction `ends(i)[1]`, and an arc joins it only to
/// states that start where it ends. `positions` places the junctions on a plane. The states that
/// are left out of the core form cells of about `cell_size` at most. `checkpoint` may unwind.
pub fn order(
    state_count: usize,
    ends: impl Fn(u32) -> [u32; 2],
    positions: Vec<[f32; 2]>,
    cell_size: u32,
    checkpoint: Checkpoint,
) -> Order {
    let mut blobs = Blobs::new(positions.len(), cell_size);
    let mut core = Vec::new();
    let mut contract = |state| core.extend(blobs.join(ends(state)).then_some(state));
    let all = (0..state_count as u32).map(&ends);
    let states = reduce::reduce(all, positions.len(), &mut contract, checkpoint);
    let whole = Cell::new(&states, positions);
    let ids = Vec::from_iter(states.iter().map(|state| state.id));
    drop(states);
    let sides = vec![false; whole.junctions.len()];
    for (start, end) in dissect_parts(whole, &sides, checkpoint) {
        ids[start as usize..end as usize].iter().copied().for_each(&mut contract);
    }
    Order::new(state_count, core)
}

/// Ranges of the states that reducing left, in the order to contract them.
fn dissect(cell: Cell, checkpoint: Checkpoint) -> Vec<(u32, u32)> {
    if cell.junctions.len() <= SMALL_CELL {
        return greedy::order(cell);
    }
    let sides = coarse::bisect(&cell, HUGE_CELL, checkpoint);
    dissect_parts(cell, &sides, checkpoint)
}

fn dissect_parts(cell: Cell, sides: &[bool], checkpoint: Checkpoint) -> Vec<(u32, u32)> {
    // No path through either part joins two states that cross the same way. So with all of one
    // way contracted first, there are no shortcuts between those.
    let crossing = cell.links.iter().filter(|link| link.is_cut(sides));
    let cut: Vec<_> = [false, true]
        .into_iter()
        .flat_map(|from| {
            crossing.clone().map(move |link| link.states(sides[link.ends[0] as usize] != from))
        })
        .collect();
    let mut orders: Vec<_> =
        cell.split(sides).into_par_iter().map(|part| dissect(part, checkpoint)).collect();
    orders.push(cut);
    orders.concat()
}
