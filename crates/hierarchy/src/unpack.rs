//! From a path of shortcuts to the nodes that it passes.

use crate::climb::Climb;
use crate::hierarchy::{BACKWARD, Depth, FORWARD, Hierarchy, NONE};

/// A path as a search finds it, for [`crate::Query::unpack`].
pub struct Shortcuts {
    /// The original nodes at which it starts and ends.
    pub ends: [u32; 2],
    /// The rank and depth of each node.
    stops: Vec<(u32, Depth)>,
    /// The arcs between them.
    arcs: Vec<u32>,
}

impl Shortcuts {
    /// The path on which the sides of `climb` meet at `meeting`.
    pub(crate) fn new(hierarchy: &Hierarchy, climb: &Climb, meeting: usize) -> Self {
        let mut up: Vec<_> = climb.trail(meeting, FORWARD).collect();
        up.reverse();
        let down: Vec<_> = climb.trail(meeting, BACKWARD).collect();
        let stops: Vec<_> =
            up.iter().chain(&down[1..]).map(|visit| (visit.rank, visit.depth)).collect();
        let rising = up[1..].iter().map(|visit| visit.labels[FORWARD].by);
        let falling = down[..down.len() - 1].iter().map(|visit| visit.labels[BACKWARD].by);
        let ends =
            [stops[0], stops[stops.len() - 1]].map(|(rank, _)| hierarchy.order[rank as usize]);
        Self { ends, stops, arcs: rising.chain(falling).collect() }
    }
}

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
    /// The nodes of the digraph along a path.
    pub fn unpack(&mut self, hierarchy: &Hierarchy, path: &Shortcuts) -> Vec<u32> {
        self.stops.clear();
        self.gaps.clear();
        let mut last = self.add(Stop { rank: path.stops[0].0, next: NONE });
        for (ends, &arc) in path.stops.windows(2).zip(&path.arcs) {
            self.note(hierarchy, arc as usize, last, [ends[0].1, ends[1].1]);
            last = self.insert(last, ends[1].0);
        }
        self.close_gaps(hierarchy);

        let (mut nodes, mut first) = (Vec::with_capacity(self.stops.len()), 0);
        while let Some(stop) = self.stops.get(first as usize) {
            nodes.push(hierarchy.order[stop.rank as usize]);
            first = stop.next;
        }
        nodes
    }

    fn close_gaps(&mut self, hierarchy: &Hierarchy) {
        let (mut done, mut prefetched) = (0, 0);
        while let Some(&Gap { after, middle, depths }) = self.gaps.get(done) {
            if done == prefetched {
                self.gaps[done..].iter().for_each(|gap| prefetch_halves(hierarchy, gap.middle));
                prefetched = self.gaps.len();
            }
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
            hierarchy.nodes.prefetch(middle as usize);
            self.gaps.push(Gap { after, middle, depths });
        }
    }
}

/// A shortcut's halves lie on either side of where its middle's forward arcs end.
#[inline]
fn prefetch_halves(hierarchy: &Hierarchy, middle: u32) {
    let between = hierarchy.arc_range(middle, FORWARD).end;
    hierarchy.uppers.prefetch(between);
    hierarchy.middles.prefetch(between);
    hierarchy.order.prefetch(middle as usize);
}
