//! Where the climbs from the two ends of a path meet.

use multiversion::multiversion;

use crate::climb::Climb;
use crate::digraph::{BACKWARD, FORWARD};
use crate::hierarchy::Hierarchy;
use crate::ladder::Ladder;
use crate::weight::UNREACHED;

/// A node that both sides have reached. Of tied paths the one with the lowest top is less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Top {
    pub key: u64,
    /// The index of its visit, by side.
    pub visits: [usize; 2],
}

impl Top {
    /// The path over one of the visits of `side`, if the other side has reached that node too.
    #[inline(always)]
    pub fn at(climbs: &[Climb; 2], side: usize, index: usize) -> Option<Self> {
        let (own, other) = (&climbs[side], &climbs[1 - side]);
        let visit = own.visit(index);
        let mut visits = [other.index_of(visit.rank, visit.depth)?; 2];
        let key = own.key(visit.label) + other.key(other.visit(visits[side]).label);
        visits[side] = index;
        (key < UNREACHED).then_some(Self { key, visits })
    }
}

#[derive(Default)]
pub(crate) struct Climbs {
    pub sides: [Climb; 2],
    ladders: [Ladder; 2],
    /// How many rungs the last search followed.
    pub rungs_followed: usize,
}

impl Climbs {
    /// Goes on from the gates, and returns the best top if it beats `known`. Then every top that is
    /// under `limit` of the best key has its final labels.
    pub fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        known: u64,
        limit: impl Fn(u64) -> u64,
    ) -> Option<Top> {
        // The sides take turns, so that each one's cache misses overlap the other's work.
        for side in [FORWARD, BACKWARD] {
            self.sides[side].list_ancestors(hierarchy, side);
        }
        for side in [FORWARD, BACKWARD] {
            self.sides[side].reach_ladder(hierarchy, side);
        }
        let swept = 0..self.sides[FORWARD].swept.len();
        let low = swept.filter_map(|index| Top::at(&self.sides, FORWARD, index)).min();
        let nothing = Top { key: known, visits: [0; 2] };
        let best =
            search_crown(self, hierarchy, low.map_or(nothing, |low| low.min(nothing)), &limit);
        (best.key < known).then_some(best)
    }
}

/// Climbs each ladder in turn, until no rung that waits can be on a path within the limit.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn search_crown(
    climbs: &mut Climbs,
    hierarchy: &Hierarchy,
    mut best: Top,
    limit: &dyn Fn(u64) -> u64,
) -> Top {
    let (Climbs { sides, ladders, rungs_followed }, landmarks) = (climbs, &hierarchy.landmarks);
    let for_backward = ladders[FORWARD].fill(landmarks, FORWARD, &sides[FORWARD]);
    let for_forward = ladders[BACKWARD].fill(landmarks, BACKWARD, &sides[BACKWARD]);
    for (side, aim) in [for_forward, for_backward].iter().enumerate() {
        ladders[side].head_for(aim, landmarks, &sides[side]);
    }
    let bases = sides[FORWARD].base + sides[BACKWARD].base;
    let most_steps = |best: Top| limit(best.key).saturating_sub(bases) >> landmarks.step_bits;
    let (mut most, mut side, mut idle_sides) = (most_steps(best), BACKWARD, 0);
    *rungs_followed = 0;
    while idle_sides < 2 {
        side = 1 - side;
        let ladder = &mut ladders[side];
        if ladder.least_steps().is_none_or(|steps| u64::from(steps) > most) {
            idle_sides += 1;
            continue;
        }
        if let Some(top) = Top::at(sides, side, ladder.next_visit(&sides[side]))
            && top < best
        {
            (best, most) = (top, most_steps(top));
        }
        ladder.advance(hierarchy, side, &mut sides[side]);
        if ladder.least_steps().is_some() {
            // The other side's turn hides the wait.
            hierarchy
                .prefetch_arcs(sides[side].ancestors.ranks[ladder.next_visit(&sides[side])], side);
        }
        (idle_sides, *rungs_followed) = (0, *rungs_followed + 1);
    }
    best
}
