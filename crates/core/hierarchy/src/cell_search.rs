//! The search within a cell. It stops at the cell's portals: the nodes of the core around it.
//!
//! A cell is so small that following a node twice now and then costs less than a priority queue.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use crate::cells::Order;
use crate::digraph::{Digraph, FORWARD, NONE};
use crate::weight::{UNREACHED, Weight, add_sums};

const LEAST_SLOTS: usize = 256;
/// Odd, and longer than most runs of nodes.
const PROBE_STEP: usize = 389;

/// The best way to a node.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub key: u64,
    pub node: u32,
    /// The index of the node that it came from, or `NONE` at a start.
    previous: u32,
    /// In a forward search, which of that node's arcs it came by.
    pub choice: u32,
    /// Of that arc alone.
    sums: [u32; 2],
    is_followed: bool,
}

#[derive(Default)]
pub(crate) struct CellSearch {
    pub reached: Vec<Reached>,
    /// The indexes of those in the core.
    pub portals: Vec<u32>,
    /// A node and its index in `reached`, by the last bits of the node and then in the next free
    /// slot. A cell's nodes are numbered alike, so they need no hashing.
    slots: Vec<[u32; 2]>,
    queue: Vec<u32>,
}

impl CellSearch {
    pub fn run(
        &mut self,
        graph: &impl Digraph,
        order: &Order,
        side: usize,
        starts: &[(u32, Weight)],
    ) {
        self.clear();
        starts.iter().for_each(|&(node, weight)| self.offer(NONE, 0, 0, node, weight));
        spread(self, graph, order, side);
    }

    /// Searches on from a node of the core.
    pub fn leave(&mut self, graph: &impl Digraph, order: &Order, portal: u32) {
        self.clear();
        graph.for_each_leaving(portal, |choice, node, arc| self.offer(NONE, 0, choice, node, arc));
        spread(self, graph, order, FORWARD);
    }

    /// Where `node` is in `reached`.
    #[inline]
    pub fn index_of(&self, node: u32) -> Option<u32> {
        (!self.slots.is_empty())
            .then(|| self.slots[self.slot_of(node)][1])
            .filter(|&index| index != NONE)
    }

    /// The way by which a node was reached, from that node back to a start.
    pub fn trail(&self, index: u32) -> impl Iterator<Item = &Reached> + Clone {
        let at = |index: u32| self.reached.get(index as usize);
        std::iter::successors(at(index), move |step| at(step.previous))
    }

    /// The weight of that way.
    #[inline]
    pub fn weight(&self, index: u32) -> Weight {
        let sums = self.trail(index).map(|step| step.sums).fold([0; 2], add_sums);
        Weight { key: self.reached[index as usize].key, sums }
    }

    fn clear(&mut self) {
        self.reached.clear();
        self.portals.clear();
        self.queue.clear();
        self.empty_slots(self.slots.len().max(LEAST_SLOTS));
    }

    fn empty_slots(&mut self, count: usize) {
        self.slots.clear();
        self.slots.resize(count, [NONE; 2]);
    }

    /// Whether a node is new, and whether a way is better, are coin tosses. So each list takes an
    /// item in any case, and then drops it if it is not needed.
    #[inline(always)]
    fn offer(&mut self, previous: u32, so_far: u64, choice: u32, node: u32, arc: Weight) {
        let key = so_far.saturating_add(arc.key);
        if key >= UNREACHED {
            return;
        }
        let offer = Reached { key, node, previous, choice, sums: arc.sums, is_followed: false };
        let (slot, spare) = (self.slot_of(node), self.reached.len());
        let index = self.slots[slot][1].min(spare as u32);
        self.slots[slot] = [node, index];
        self.reached.push(Reached { key: UNREACHED, is_followed: true, ..offer });
        let known = &self.reached[index as usize];
        let (known_key, is_followed) = (known.key, known.is_followed);
        self.reached[select_unpredictable(key < known_key, index as usize, spare)] = offer;
        let queued = self.queue.len() + usize::from((key < known_key) & is_followed);
        self.queue.push(index);
        self.queue.truncate(queued);
        if key == known_key {
            self.break_tie(index as usize);
        }
        self.reached.truncate(spare + usize::from(index as usize == spare));
        if 2 * spare >= self.slots.len() {
            self.grow();
        }
    }

    /// Between a way and the offer at the end of `reached`. The one from the nearer node wins, as
    /// in Dijkstra's search of the whole map.
    #[cold]
    fn break_tie(&mut self, index: usize) {
        let (known, offer) = (self.reached[index], self.reached[self.reached.len() - 1]);
        let before = |way: Reached| self.reached.get(way.previous as usize).map(|from| from.key);
        if before(offer) < before(known) {
            self.reached[index] = Reached { is_followed: known.is_followed, ..offer };
        }
    }

    #[inline(always)]
    fn slot_of(&self, node: u32) -> usize {
        let (mask, mut slot) = (self.slots.len() - 1, node as usize);
        // A product, because a branch on whether the slot is empty would be a coin toss.
        let is_taken =
            |[other, _]: [u32; 2]| u64::from(other ^ node) * u64::from(other ^ NONE) != 0;
        while is_taken(self.slots[slot & mask]) {
            slot += PROBE_STEP;
        }
        slot & mask
    }

    #[cold]
    fn grow(&mut self) {
        self.empty_slots(2 * self.slots.len());
        for index in 0..self.reached.len() {
            let node = self.reached[index].node;
            let slot = self.slot_of(node);
            self.slots[slot] = [node, index as u32];
        }
    }
}

/// Follows the queue to its end.
///
/// Finding a state's neighbours counts many bits, for which newer processors have an instruction.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn spread<G: Digraph>(cell: &mut CellSearch, graph: &G, order: &Order, side: usize) {
    let mut done = 0;
    while let Some(&index) = cell.queue.get(done) {
        done += 1;
        let from = &mut cell.reached[index as usize];
        let Reached { key, node, .. } = *from;
        if order.has(node) {
            cell.portals.push(index);
            continue;
        }
        from.is_followed = true;

        if side == FORWARD {
            graph.for_each_leaving(
                node,
                #[inline(always)]
                |choice, head, arc| {
                    cell.offer(index, key, choice, head, arc);
                },
            );
        } else {
            graph.for_each_entering(
                node,
                #[inline(always)]
                |tail, arc| cell.offer(index, key, 0, tail, arc),
            );
        }
    }
}
