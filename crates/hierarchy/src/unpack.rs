//! From a path of shortcuts to the nodes that it passes.

use crate::climb::Climb;
use crate::hierarchy::{BACKWARD, Depth, FORWARD, Hierarchy, NONE};

/// A node of the path, in a linked list.
struct Stop {
    rank: u32,
    next: u32,
}

/// A shortcut that is still to be replaced by its halves.
#[derive(Clone, Copy)]
struct Gap {
    /// The index of the stop at its tail.
    after: u32,
    middle: u32,
    /// Of its tail and head.
    depths: [Depth; 2],
}

/// Works breadth first, so that the cache misses of different shortcuts overlap.
#[derive(Default)]
pub(crate) struct Unpacker {
    stops: Vec<Stop>,
    gaps: Vec<Gap>,
}

impl Unpacker {
    /// The nodes of the digraph along the path on which the sides of `climb` meet at `meeting`.
    pub fn unpack(&mut self, hierarchy: &Hierarchy, climb: &Climb, meeting: usize) -> Vec<u32> {
        self.stops.clear();
        self.gaps.clear();
        self.stops.push(Stop { rank: climb.visits[meeting].rank, next: NONE });
        let mut first = 0;
        for (lower, upper) in
            climb.trail(meeting, FORWARD).skip(1).zip(climb.trail(meeting, FORWARD))
        {
            first = self.add(Stop { rank: lower.rank, next: first });
            self.note(
                hierarchy,
                upper.labels[FORWARD].by as usize,
                first,
                [lower.depth, upper.depth],
            );
        }
        let mut last = 0;
        for (lower, upper) in
            climb.trail(meeting, BACKWARD).skip(1).zip(climb.trail(meeting, BACKWARD))
        {
            self.note(
                hierarchy,
                upper.labels[BACKWARD].by as usize,
                last,
                [upper.depth, lower.depth],
            );
            last = self.insert(last, lower.rank);
        }
        self.close_gaps(hierarchy);

        let mut nodes = Vec::with_capacity(self.stops.len());
        while let Some(stop) = self.stops.get(first as usize) {
            nodes.push(hierarchy.order[stop.rank as usize]);
            first = stop.next;
        }
        nodes
    }

    fn close_gaps(&mut self, hierarchy: &Hierarchy) {
        let mut done = 0;
        while let Some(&Gap { after, middle, depths }) = self.gaps.get(done) {
            done += 1;
            assert!(self.stops.len() < hierarchy.ranks.len(), "a shortest path repeats no node");
            let inserted = self.insert(after, middle);
            let depth = hierarchy.nodes[middle as usize].depth;
            let [first, second] = hierarchy.halves(middle, depths);
            self.note(hierarchy, first, after, [depths[0], depth]);
            self.note(hierarchy, second, inserted, [depth, depths[1]]);
        }
    }

    fn add(&mut self, stop: Stop) -> u32 {
        self.stops.push(stop);
        self.stops.len() as u32 - 1
    }

    fn insert(&mut self, after: u32, rank: u32) -> u32 {
        let index = self.add(Stop { rank, next: self.stops[after as usize].next });
        self.stops[after as usize].next = index;
        index
    }

    /// Notes a gap if `arc` is a shortcut.
    #[inline]
    fn note(&mut self, hierarchy: &Hierarchy, arc: usize, after: u32, depths: [Depth; 2]) {
        let middle = hierarchy.middles[arc];
        if middle != NONE {
            self.gaps.push(Gap { after, middle, depths });
        }
    }
}
