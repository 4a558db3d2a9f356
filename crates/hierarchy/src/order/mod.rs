//! The contraction order: nested dissection of the junctions by small cuts of links.
//!
//! A turn state is a directed link, so the states of a cut separate the turn graph. Contracting a
//! link's states amounts to merging its junctions, which is how the steps here see it.

mod cell;
mod cut;
mod flow;
mod greedy;
mod reduce;

use rayon::prelude::*;

use cell::Cell;

/// A cell of at most this many junctions is ordered greedily.
const SMALL_CELL: usize = 32;

/// Orders turn states for [`Hierarchy::customise`](crate::Hierarchy::customise), whatever the weights.
///
/// State `i` leads from junction `ends[i][0]` to junction `ends[i][1]`, and an arc joins it only to
/// states that start where it ends. `positions` places the junctions on a plane.
pub fn order(ends: &[[u32; 2]], positions: &[[f32; 2]]) -> Vec<u32> {
    let mut order = Vec::with_capacity(ends.len());
    let core = reduce::reduce(ends, positions.len(), &mut order);
    let whole = Cell::new(&core, positions);
    let sides = vec![false; whole.junctions.len()];
    for link in dissect_parts(whole, &sides) {
        order.extend(core[link.0 as usize..link.1 as usize].iter().map(|state| state.id));
    }
    order
}

/// Ranges of the core's states, in the order to contract them.
fn dissect(cell: Cell) -> Vec<(u32, u32)> {
    if cell.junctions.len() <= SMALL_CELL {
        return greedy::order(cell);
    }
    let sides = cut::bisect(&cell);
    dissect_parts(cell, &sides)
}

fn dissect_parts(cell: Cell, sides: &[bool]) -> Vec<(u32, u32)> {
    // No path through either part joins two states that cross the same way. So with all of one
    // way contracted first, there are no shortcuts between those.
    let crossing = cell.links.iter().filter(|link| link.is_cut(sides));
    let cut: Vec<_> = [false, true]
        .into_iter()
        .flat_map(|from| {
            crossing.clone().map(move |link| link.states(sides[link.ends[0] as usize] != from))
        })
        .collect();
    let mut orders: Vec<_> = cell.split(sides).into_par_iter().map(dissect).collect();
    orders.push(cut);
    orders.concat()
}
