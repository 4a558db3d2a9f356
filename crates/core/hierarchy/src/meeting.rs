//! Where the searches from the two ends of a path meet.

use multiversion::multiversion;

use crate::alt::AltQueue;
use crate::digraph::{BACKWARD, FORWARD};
use crate::hierarchy::Hierarchy;
use crate::upward::UpwardSearch;
use crate::weight::UNREACHED;

/// The highest node of a path, where both sides meet. Of tied paths the lowest apex is less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Apex {
    pub key: u64,
    /// The index of its visit, by side.
    pub visits: [usize; 2],
}

impl Apex {
    /// The path over one of the visits of `side`, if the other side has reached that node too.
    #[inline(always)]
    pub fn at(searches: &[UpwardSearch; 2], side: usize, index: usize) -> Option<Self> {
        let (own, other) = (&searches[side], &searches[1 - side]);
        let visit = own.visit(index);
        let mut visits = [other.index_of(visit.rank, visit.depth)?; 2];
        let key = own.key(visit.label) + other.key(other.visit(visits[side]).label);
        visits[side] = index;
        (key < UNREACHED).then_some(Self { key, visits })
    }
}

#[derive(Default)]
pub(crate) struct Bidirectional {
    pub sides: [UpwardSearch; 2],
    queues: [AltQueue; 2],
    /// How many nodes the last search followed.
    pub settled_by_alt: usize,
}

impl Bidirectional {
    /// Goes on from the portals, and returns the best apex if it beats `known`. Then every apex that is
    /// under `limit` of the best key has its final labels.
    pub fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        known: u64,
        limit: impl Fn(u64) -> u64,
    ) -> Option<Apex> {
        // The sides take turns, so that each one's cache misses overlap the other's work.
        for side in [FORWARD, BACKWARD] {
            self.sides[side].list_ancestors(hierarchy);
        }
        for side in [FORWARD, BACKWARD] {
            self.sides[side].reach_root_path(hierarchy, side);
        }
        let swept = 0..self.sides[FORWARD].swept.len();
        let low = swept.filter_map(|index| Apex::at(&self.sides, FORWARD, index)).min();
        let nothing = Apex { key: known, visits: [0; 2] };
        let best = search_top(self, hierarchy, low.map_or(nothing, |low| low.min(nothing)), &limit);
        (best.key < known).then_some(best)
    }
}

/// Bidirectional each root path in turn, until no node that waits can be on a path within the limit.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn search_top(
    searches: &mut Bidirectional,
    hierarchy: &Hierarchy,
    mut best: Apex,
    limit: &dyn Fn(u64) -> u64,
) -> Apex {
    let (Bidirectional { sides, queues, settled_by_alt }, landmarks) =
        (searches, &hierarchy.landmarks);
    let for_backward = queues[FORWARD].fill(landmarks, FORWARD, &sides[FORWARD]);
    let for_forward = queues[BACKWARD].fill(landmarks, BACKWARD, &sides[BACKWARD]);
    for (side, aim) in [for_forward, for_backward].iter().enumerate() {
        queues[side].head_for(aim, landmarks, &sides[side]);
    }
    let bases = sides[FORWARD].base + sides[BACKWARD].base;
    let most_steps = |best: Apex| limit(best.key).saturating_sub(bases) >> landmarks.step_bits;
    let (mut most, mut side, mut idle_sides) = (most_steps(best), BACKWARD, 0);
    *settled_by_alt = 0;
    while idle_sides < 2 {
        side = 1 - side;
        let queue = &mut queues[side];
        if queue.least_steps().is_none_or(|steps| u64::from(steps) > most) {
            idle_sides += 1;
            continue;
        }
        if let Some(top) = Apex::at(sides, side, queue.next_visit(&sides[side]))
            && top < best
        {
            (best, most) = (top, most_steps(top));
        }
        queue.advance(hierarchy, side, &mut sides[side]);
        (idle_sides, *settled_by_alt) = (0, *settled_by_alt + 1);
    }
    best
}
