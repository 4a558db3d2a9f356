//! From a path of shortcuts to the nodes that it passes.

use crate::hierarchy::{Depth, Hierarchy, NONE};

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
    last_depth: Depth,
}

impl Unpacker {
    pub fn clear(&mut self) {
        self.stops.clear();
        self.gaps.clear();
    }

    /// Appends a node that is reached over `middle`. That is `NONE` for the first.
    pub fn push(&mut self, middle: u32, rank: u32, depth: Depth) {
        let index = self.stops.len() as u32;
        if let Some(last) = self.stops.last_mut() {
            last.next = index;
        }
        if middle != NONE {
            self.gaps.push(Gap { after: index - 1, middle, depths: [self.last_depth, depth] });
        }
        self.stops.push(Stop { rank, next: NONE });
        self.last_depth = depth;
    }

    /// The nodes of the digraph along the path.
    pub fn unpack(&mut self, hierarchy: &Hierarchy) -> Vec<u32> {
        let mut done = 0;
        while let Some(&Gap { after, middle, depths }) = self.gaps.get(done) {
            done += 1;
            assert!(self.stops.len() < hierarchy.ranks.len(), "a shortest path repeats no node");
            let index = self.stops.len() as u32;
            let next = std::mem::replace(&mut self.stops[after as usize].next, index);
            self.stops.push(Stop { rank: middle, next });
            let depth = hierarchy.nodes[middle as usize].depth;
            let [first, second] =
                hierarchy.halves(middle, depths).map(|arc| hierarchy.middles[arc]);
            let halves = [
                Gap { after, middle: first, depths: [depths[0], depth] },
                Gap { after: index, middle: second, depths: [depth, depths[1]] },
            ];
            self.gaps.extend(halves.into_iter().filter(|half| half.middle != NONE));
        }
        let mut nodes = Vec::with_capacity(self.stops.len());
        let stops =
            std::iter::successors(self.stops.first(), |stop| self.stops.get(stop.next as usize));
        nodes.extend(stops.map(|stop| hierarchy.order[stop.rank as usize]));
        nodes
    }
}
