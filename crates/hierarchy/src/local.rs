//! Dijkstra's search within a cell. It reaches nodes of the core, its gates, but does not pass them.
//!
//! A plain queue would be a little quicker, but settles exact ties unlike a search of the whole map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cells::Order;
use crate::digraph::{Digraph, FORWARD, NONE};
use crate::weight::Weight;

const USUAL_SLOTS: usize = 1024;
/// Odd, and longer than most runs of nodes.
const PROBE_STEP: usize = 389;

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
    /// Indexes into `reached`, by the last bits of the node and then in the next free slot. A
    /// cell's nodes are numbered alike, so they need no hashing.
    slots: Vec<u32>,
    /// A key, and under it an index, so that one comparison orders both.
    queue: BinaryHeap<Reverse<u128>>,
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
        (!self.slots.is_empty())
            .then(|| self.slots[self.slot_of(node)])
            .filter(|&index| index != NONE)
    }

    #[inline(always)]
    fn slot_of(&self, node: u32) -> usize {
        let (mask, mut slot) = (self.slots.len() - 1, node as usize);
        while self
            .reached
            .get(self.slots[slot & mask] as usize)
            .is_some_and(|other| other.node != node)
        {
            slot += PROBE_STEP;
        }
        slot & mask
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![NONE; 2 * self.slots.len()];
        for index in 0..self.reached.len() {
            let slot = self.slot_of(self.reached[index].node);
            self.slots[slot] = index as u32;
        }
    }

    /// The way by which a node was reached, from that node back to a start.
    pub fn trail(&self, index: u32) -> impl Iterator<Item = &Reached> + Clone {
        let at = |index: u32| self.reached.get(index as usize);
        std::iter::successors(at(index), move |step| at(step.previous))
    }

    fn clear(&mut self) {
        self.reached.clear();
        self.gates.clear();
        self.slots.clear();
        self.slots.resize(USUAL_SLOTS, NONE);
        self.queue.clear();
    }

    fn spread(&mut self, graph: &impl Digraph, order: &Order, side: usize) {
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (key, previous) = ((entry >> 64) as u64, entry as u32);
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

    #[inline(always)]
    fn offer(&mut self, order: &Order, offer: Reached) {
        if !offer.weight.is_finite() {
            return;
        }
        let (slot, is_gate) = (self.slot_of(offer.node), order.has(offer.node));
        let mut index = self.slots[slot];
        match self.reached.get_mut(index as usize) {
            Some(known) if known.weight.key <= offer.weight.key => return,
            Some(known) => *known = offer,
            None => {
                index = self.reached.len() as u32;
                self.slots[slot] = index;
                self.reached.push(offer);
                if is_gate {
                    self.gates.push(index);
                }
                if 2 * self.reached.len() > self.slots.len() {
                    self.grow();
                }
            }
        }
        if !is_gate {
            self.queue.push(Reverse(u128::from(offer.weight.key) << 64 | u128::from(index)));
        }
    }
}
