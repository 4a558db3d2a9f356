//! The labels and the priority queue of the search between two key fixes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use route_graph::NONE;

use crate::moves::Edge;

/// The way to the start of an edge, or to a hypothesis's candidate.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub edge: Edge,
    /// The label before, or `NONE` at a hypothesis's candidate.
    pub parent: u32,
    /// The index of the start that it comes from.
    pub start: u32,
    /// Also set when a better label takes its place.
    pub is_settled: bool,
    pub cost: f64,
    /// How much farther it can get in the time.
    pub reach_m: f64,
}

#[derive(Default)]
pub(crate) struct Labels {
    all: Vec<Label>,
    /// For each edge, the index of its label. It counts only if that label names the edge, so this
    /// is never cleared.
    by_edge: Vec<u32>,
    /// The cost above `floor` in the high half, whose bits sort as it does, and the label.
    queue: BinaryHeap<Reverse<u64>>,
    floor: f64,
}

impl Labels {
    /// Starts a search whose costs lie near `usual`.
    pub fn reset(&mut self, edge_count: usize, usual: f64) {
        if self.by_edge.len() < edge_count {
            self.by_edge = vec![0; edge_count];
        }
        self.all.clear();
        self.queue.clear();
        self.floor = usual - 1000.0;
    }

    #[inline]
    pub fn get(&self, index: u32) -> Label {
        self.all[index as usize]
    }

    /// Queues a label, from which at least `rest` is still to pay.
    #[inline]
    pub fn push(&mut self, label: Label, rest: f64) {
        let rank = ((label.cost + rest - self.floor).max(0.0) as f32).to_bits();
        self.queue.push(Reverse(u64::from(rank) << 32 | self.all.len() as u64));
        self.all.push(label);
    }

    /// The same, unless its edge has been entered at less cost.
    #[inline]
    pub fn relax(&mut self, label: Label, rest: f64) {
        let (slot, count) = (&mut self.by_edge[label.edge.0 as usize], self.all.len() as u32);
        if let Some(known) = self.all.get_mut(*slot as usize)
            && known.edge == label.edge
            && known.parent != NONE
        {
            if known.is_settled || known.cost <= label.cost {
                return;
            }
            known.is_settled = true;
        }
        *slot = count;
        self.push(label, rest);
    }

    /// Settles the most promising label, unless even that must cost more than `bound`.
    #[inline]
    pub fn next(&mut self, bound: f64) -> Option<u32> {
        loop {
            let Reverse(entry) = self.queue.pop()?;
            if f64::from(f32::from_bits((entry >> 32) as u32)) + self.floor > bound {
                return None;
            }
            if !std::mem::replace(&mut self.all[entry as u32 as usize].is_settled, true) {
                return Some(entry as u32);
            }
        }
    }

    /// The edges entered on the way to a label, last first. `NONE` has none.
    pub fn edges_back_from(&self, index: u32) -> impl Iterator<Item = Edge> {
        let before = |label: &&Label| self.all.get(label.parent as usize);
        let way = std::iter::successors(self.all.get(index as usize), before);
        way.filter(|label| label.parent != NONE).map(|label| label.edge)
    }
}
