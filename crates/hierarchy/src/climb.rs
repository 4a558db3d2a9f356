//! The search that every query makes: out of its cell, then up the elimination tree, where it
//! needs no priority queue.

use std::hint::select_unpredictable;

use crate::digraph::{Digraph, NONE};
use crate::hierarchy::{Depth, Hierarchy};
use crate::local::Local;
use crate::weight::{UNREACHED, Weight, add_sums};

/// The best way so far to an ancestor.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub key: u64,
    /// [`Label::previous`] and [`Label::by`], in one word so that one move sets both.
    via: u64,
}

impl Label {
    const NONE: Self = Self::new(UNREACHED, NONE, NONE);

    #[inline]
    const fn new(key: u64, previous: u32, by: u32) -> Self {
        Self { key, via: (previous as u64) << 32 | by as u64 }
    }

    /// The index of the visit that it came from, or `NONE` at a gate.
    #[inline]
    pub fn previous(self) -> u32 {
        (self.via >> 32) as u32
    }

    /// The index of the arc that it came by, or else of the gate in the cell's search.
    #[inline]
    pub fn by(self) -> u32 {
        self.via as u32
    }
}

/// An ancestor of a gate, with its final label from each side.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub rank: u32,
    pub depth: Depth,
    pub labels: [Label; 2],
}

impl Visit {
    /// The key of the best path whose top this is.
    #[inline]
    pub fn through(&self) -> u64 {
        self.labels[0].key + self.labels[1].key
    }
}

#[derive(Clone, Copy)]
struct Start {
    rank: u32,
    side: usize,
    label: Label,
}

#[derive(Default)]
pub(crate) struct Climb {
    /// By side.
    pub cells: [Local; 2],
    /// In order of rank.
    pub visits: Vec<Visit>,
    gates: Vec<Start>,
    /// By side and depth. In postorder a node's label is final before another takes its depth.
    labels: [Vec<Label>; 2],
}

impl Climb {
    /// Searches the cells of each side's starts.
    pub fn start(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        starts: [&[(u32, Weight)]; 2],
    ) {
        self.gates.clear();
        starts
            .iter()
            .filter_map(|side| side.first())
            .for_each(|start| graph.prefetch_around(start.0));
        for (side, cell) in self.cells.iter_mut().enumerate() {
            cell.run(graph, &hierarchy.order, side, starts[side]);
            self.gates.extend(cell.gates.iter().map(|&index| {
                let gate = &cell.reached[index as usize];
                let label = Label::new(gate.weight.key, NONE, index);
                Start { rank: hierarchy.rank(gate.node), side, label }
            }));
        }
        self.gates.iter().for_each(|gate| hierarchy.nodes.prefetch(gate.rank as usize));
        self.gates.sort_unstable_by_key(|gate| gate.rank);
    }

    /// Searches from one side alone, all the way up.
    pub fn run_one_side(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        side: usize,
        starts: &[(u32, Weight)],
    ) {
        let mut both: [&[_]; 2] = [&[]; 2];
        both[side] = starts;
        self.start(hierarchy, graph, both);
        self.rise(hierarchy, UNREACHED, |best| best);
    }

    /// Goes on from the gates, and returns the visit where the sides meet best, if it beats `best`.
    /// A label is followed only while it is under `limit` of the best key so far.
    pub fn rise(
        &mut self,
        hierarchy: &Hierarchy,
        mut best: u64,
        limit: impl Fn(u64) -> u64,
    ) -> Option<usize> {
        self.visits.clear();
        for labels in &mut self.labels {
            labels.clear();
            labels.resize(hierarchy.height(), Label::NONE);
        }
        let (mut meeting, mut within) = (None, limit(best).min(UNREACHED));
        let mut gates = self.gates.iter().peekable();
        let mut rank = gates.peek()?.rank;
        while rank != NONE {
            let node = hierarchy.nodes[rank as usize];
            let depth = node.depth as usize;
            hierarchy.prefetch_arcs(node.parent);
            while let Some(gate) = gates.next_if(|gate| gate.rank == rank) {
                let label = &mut self.labels[gate.side][depth];
                if gate.label.key < label.key {
                    *label = gate.label;
                }
            }
            let take = |labels: &mut Vec<_>| std::mem::replace(&mut labels[depth], Label::NONE);
            let visit = Visit { rank, depth: node.depth, labels: self.labels.each_mut().map(take) };
            if visit.through() < best {
                (best, meeting) = (visit.through(), Some(self.visits.len()));
                within = limit(best).min(UNREACHED);
            }
            for (side, above) in self.labels.iter_mut().enumerate() {
                let key = visit.labels[side].key;
                if key < within {
                    relax(hierarchy, rank, side, key, self.visits.len() as u32, above);
                }
            }
            self.visits.push(visit);
            assert!(node.parent > rank, "a parent outranks its children");
            // A gate that ranks below the parent lies in its subtree, so the climb comes back to it.
            rank = gates.peek().map_or(node.parent, |gate| gate.rank.min(node.parent));
        }
        meeting
    }

    /// The visits by which `side` reached `visit`, from that one back to a gate.
    pub fn trail(&self, visit: usize, side: usize) -> impl Iterator<Item = &Visit> {
        std::iter::successors(self.visits.get(visit), move |visit| {
            self.visits.get(visit.labels[side].previous() as usize)
        })
    }

    /// The sums of the arc, or of the way to the gate, that gave a label.
    #[inline]
    pub fn last_sums(&self, hierarchy: &Hierarchy, side: usize, label: Label) -> [u32; 2] {
        match label.previous() {
            NONE => self.cells[side].reached[label.by() as usize].weight.sums,
            _ => hierarchy.weight(label.by() as usize).sums,
        }
    }

    /// The weight with which `side` reached `visit`.
    pub fn weight(&self, hierarchy: &Hierarchy, visit: usize, side: usize) -> Weight {
        let steps =
            self.trail(visit, side).map(|step| self.last_sums(hierarchy, side, step.labels[side]));
        Weight { key: self.visits[visit].labels[side].key, sums: steps.fold([0; 2], add_sums) }
    }
}

/// Most of a query's time goes here, and a branch would often be mispredicted.
#[inline]
fn relax(hierarchy: &Hierarchy, rank: u32, side: usize, key: u64, visit: u32, above: &mut [Label]) {
    let range = hierarchy.arc_range(rank, side);
    let first = Label::new(key, visit, range.start as u32);
    for (via, (upper, arc)) in (first.via..).zip(hierarchy.arcs(range)) {
        let (label, key) = (&mut above[upper], key.wrapping_add(arc));
        let is_better = key < label.key;
        label.key = select_unpredictable(is_better, key, label.key);
        label.via = select_unpredictable(is_better, via, label.via);
    }
}
