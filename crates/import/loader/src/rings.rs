//! Lines and rings, as lists of node ids.

use rustc_hash::FxHashMap;

use crate::objects::{MemberRef, RawWays, Role};

pub(crate) fn is_ring<T: PartialEq>(nodes: &[T]) -> bool {
    nodes.len() > 3 && nodes.first() == nodes.last()
}

/// A few nodes whose mean is about the middle of a ring, or the middle node of a line.
pub(crate) fn samples(nodes: &[i64]) -> impl Iterator<Item = i64> {
    let (count, first) = match nodes.len() {
        0 => (0, 0),
        length if !is_ring(nodes) => (1, length / 2),
        1..=11 => (2, 0),
        _ => (4, 0),
    };
    (0..count).map(move |sample| nodes[first + sample * (nodes.len() - 1) / count])
}

/// Joins lines end to end, as far as they go. A line is reversed to fit only if `may_reverse`.
pub(crate) fn join<'a>(lines: impl Iterator<Item = &'a [i64]>, may_reverse: bool) -> Vec<Vec<i64>> {
    let lines: Vec<_> = lines.filter(|line| line.len() > 1).collect();
    // For each node and whether lines end there rather than start: those lines.
    let mut at_node = FxHashMap::<(i64, bool), Vec<usize>>::default();
    for (index, line) in lines.iter().enumerate().rev().filter(|(_, line)| !is_ring(line)) {
        at_node.entry((line[0], false)).or_default().push(index);
        at_node.entry((line[line.len() - 1], true)).or_default().push(index);
    }
    let (mut is_taken, mut joined) = (vec![false; lines.len()], Vec::new());
    for first in 0..lines.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        // The chain grows at its end, and then, reversed, at its start.
        let mut chain = lines[first].to_vec();
        for is_reversed in [false, true] {
            while let [start, .., end] = chain[..]
                && start != end
            {
                let mut take = |ends_here| {
                    let waiting = at_node.get_mut(&(end, ends_here))?;
                    let mut popped = std::iter::from_fn(|| waiting.pop());
                    Some((popped.find(|&line| !is_taken[line])?, ends_here))
                };
                let next = take(is_reversed).or_else(|| may_reverse.then(|| take(!is_reversed))?);
                match next {
                    Some((line, true)) => chain.extend(lines[line].iter().rev().skip(1)),
                    Some((line, false)) => chain.extend(&lines[line][1..]),
                    None => break,
                }
                next.into_iter().for_each(|(line, _)| is_taken[line] = true);
            }
            chain.reverse();
        }
        joined.push(chain);
    }
    joined
}

/// The outer or the inner rings of a multipolygon. Those that lack a member stay open.
pub(crate) fn of_role(members: &[MemberRef], role: Role, ways: &RawWays) -> Vec<Vec<i64>> {
    let mut ids: Vec<_> = members.iter().filter(|m| m.role == role).map(|m| m.id).collect();
    ids.sort_unstable();
    ids.dedup();
    join(ids.into_iter().filter_map(|id| ways.find(id)).map(|(_, nodes)| nodes), true)
}
