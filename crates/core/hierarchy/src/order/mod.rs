//! The contraction order: nested dissection of the junctions by small cuts of links.
//!
//! A turn state is a directed link, so the states of a cut separate the turn graph. Contracting a
//! link's states amounts to merging its junctions, which is how the steps here see it.

mod cell;
mod coarse;
mod core;
mod cut;
mod flow;
mod greedy;
mod reduce;

use rayon::prelude::*;

use crate::cells::Order;
use crate::digraph::Checkpoint;
use cell::Cell;
use core::CoreChooser;

/// A cell of at most this many junctions is ordered greedily.
const SMALL_CELL: usize = 32;
/// A cell of this many is cut as clusters first. A city has fewer, and gets the best cuts.
const HUGE_CELL: usize = 50_000;

/// Orders turn states for [`Hierarchy::customise`](crate::Hierarchy::customise), whatever the weights.
///
/// State `i` leads from junction `ends(i)[0]` to junction `ends(i)[1]`, and an arc joins it only to
/// states that start where it ends. `importance` guesses which states many paths will take.
/// `positions` places the junctions on a plane. The states that are left out of the core form cells
/// of about `cell_size` at most. `checkpoint` may unwind.
pub fn order(
    state_count: usize,
    ends: impl Fn(u32) -> [u32; 2],
    importance: impl Fn(u32) -> u32 + Sync,
    positions: Vec<[f32; 2]>,
    cell_size: u32,
    checkpoint: Checkpoint,
) -> Order {
    let mut blobs = CoreChooser::new(positions.len(), cell_size);
    let mut core = Vec::new();
    let mut contract = |state| core.extend(blobs.join(ends(state)).then_some(state));
    let all = (0..state_count as u32).map(&ends);
    let states = reduce::reduce(all, positions.len(), &mut contract, checkpoint);
    let whole = Cell::new(&states, positions);
    let ids = Vec::from_iter(states.iter().map(|state| state.id));
    drop(states);
    let sides = vec![false; whole.junctions.len()];
    let dissection = Dissection { ids, importance: &importance, checkpoint };
    dissection.of_parts(whole, &sides).into_iter().for_each(contract);
    Order::new(state_count, core)
}

struct Dissection<'a> {
    /// Of the states that reducing left, which links name by their ranges.
    ids: Vec<u32>,
    importance: &'a (dyn Fn(u32) -> u32 + Sync),
    checkpoint: Checkpoint<'a>,
}

impl Dissection<'_> {
    /// The states of a cell, in the order to contract them.
    fn of(&self, cell: Cell) -> Vec<u32> {
        if cell.junctions.len() <= SMALL_CELL {
            return self.states(greedy::order(cell));
        }
        let sides = coarse::bisect(&cell, HUGE_CELL, self.checkpoint);
        self.of_parts(cell, &sides)
    }

    fn of_parts(&self, cell: Cell, sides: &[bool]) -> Vec<u32> {
        // No path through either part joins two states that cross the same way. So with all of one
        // way contracted first, there are no shortcuts between those.
        let overlay_arc = cell.links.iter().filter(|link| link.is_cut(sides));
        let mut cut = self.states([false, true].into_iter().flat_map(|from| {
            overlay_arc.clone().map(move |link| link.states(sides[link.ends[0] as usize] != from))
        }));
        // A shortcut is dropped if the best path passes a higher node, so main roads go on top.
        cut.sort_by_cached_key(|&state| (self.importance)(state));
        let mut orders: Vec<_> =
            cell.split(sides).into_par_iter().map(|part| self.of(part)).collect();
        orders.push(cut);
        orders.concat()
    }

    fn states(&self, ranges: impl IntoIterator<Item = (u32, u32)>) -> Vec<u32> {
        let ranges = ranges.into_iter().map(|(start, end)| start as usize..end as usize);
        ranges.flat_map(|range| &self.ids[range]).copied().collect()
    }
}
