//! Dijkstra's search within a cell. It reaches nodes of the core, its gates, but does not pass them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::cells::Order;
use crate::digraph::{Digraph, FORWARD, NONE};
use crate::weight::Weight;

/// The best way to a node.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub node: u32,
    pub weight: Weight,
    /// The index of the node that it came from, or `NONE` at a start.
    previous: u32,
    /// In a forward search, which of that node's arcs it came by.
    pub choice: u32,
}

#[derive(Default)]
pub(crate) struct Local {
    pub reached: Vec<Reached>,
    /// The indexes of those in the core.
    pub gates: Vec<u32>,
    indexes: FxHashMap<u32, u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Local {
    pub fn run(
        &mut self,
        graph: &impl Digraph,
        order: &Order,
        side: usize,
        starts: &[(u32, Weight)],
    ) {
        self.clear();
        for &(node, weight) in starts {
            self.offer(order, Reached { node, weight, previous: NONE, choice: 0 });
        }
        self.spread(graph, order, side);
    }

    /// Searches on from a node of the core.
    pub fn leave(&mut self, graph: &impl Digraph, order: &Order, gate: u32) {
        self.clear();
        graph.for_each_leaving(gate, |choice, node, weight| {
            self.offer(order, Reached { node, weight, previous: NONE, choice });
        });
        self.spread(graph, order, FORWARD);
    }

    /// Where `node` is in `reached`.
    #[inline]
    pub fn index_of(&self, node: u32) -> Option<u32> {
        self.indexes.get(&node).copied()
    }

    /// The way by which a node was reached, from that node back to a start.
    pub fn trail(&self, index: u32) -> impl Iterator<Item = &Reached> + Clone {
        let at = |index: u32| self.reached.get(index as usize);
        std::iter::successors(at(index), move |step| at(step.previous))
    }

    fn clear(&mut self) {
        self.reached.clear();
        self.gates.clear();
        self.indexes.clear();
        self.queue.clear();
    }

    fn spread(&mut self, graph: &impl Digraph, order: &Order, side: usize) {
        while let Some(Reverse((key, previous))) = self.queue.pop() {
            let from = self.reached[previous as usize];
            if from.weight.key < key {
                continue;
            }
            let mut step = |choice, node, arc| {
                self.offer(order, Reached { node, weight: from.weight + arc, previous, choice });
            };
            if side == FORWARD {
                graph.for_each_leaving(from.node, step);
            } else {
                graph.for_each_entering(from.node, |node, arc| step(0, node, arc));
            }
        }
    }

    #[inline]
    fn offer(&mut self, order: &Order, offer: Reached) {
        if !offer.weight.is_finite() {
            return;
        }
        let is_gate = order.has(offer.node);
        let index = match self.indexes.entry(offer.node) {
            Entry::Occupied(entry) => {
                let known = &mut self.reached[*entry.get() as usize];
                if known.weight.key <= offer.weight.key {
                    return;
                }
                *known = offer;
                *entry.get()
            }
            Entry::Vacant(entry) => {
                let index = *entry.insert(self.reached.len() as u32);
                self.reached.push(offer);
                self.gates.extend(is_gate.then_some(index));
                index
            }
        };
        if !is_gate {
            self.queue.push(Reverse((offer.weight.key, index)));
        }
    }
}
