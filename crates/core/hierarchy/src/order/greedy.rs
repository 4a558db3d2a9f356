//! The order within a small cell, where a cut would ignore how much hangs on its border.

use super::cell::Cell;

/// Again and again merges the two neighbours that together have the fewest states around them.
pub(super) fn order(cell: Cell) -> Vec<(u32, u32)> {
    let Cell { mut junctions, mut links } = cell;
    let count = junctions.len();
    let mut order = Vec::with_capacity(2 * links.len());
    let mut widths = vec![0; count * count];
    let pair = |[a, b]: [u32; 2]| a.min(b) as usize * count + a.max(b) as usize;
    loop {
        links.iter().for_each(|link| widths[pair(link.ends)] = 0);
        links.iter().for_each(|link| widths[pair(link.ends)] += link.width());
        let merges = links.iter().map(|link| {
            let [a, b] = link.ends.map(|end| junctions[end as usize].degree);
            (a + b - 2 * widths[pair(link.ends)], link.ends)
        });
        let Some((degree, [from, into])) = merges.min() else { return order };
        junctions[into as usize].degree = degree;
        for tail in [from, into] {
            let between = links.iter().filter(|link| pair(link.ends) == pair([from, into]));
            order.extend(between.map(|link| link.states(link.ends[0] != tail)));
        }
        links.retain_mut(|link| {
            link.ends = link.ends.map(|end| if end == from { into } else { end });
            link.ends[0] != link.ends[1]
        });
    }
}
