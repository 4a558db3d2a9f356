//! The search that every query makes: up the elimination tree, with no priority queue.

use crate::hierarchy::{Depth, Hierarchy, NONE};
use crate::weight::{UNREACHED, Weight, add_sums};

/// The best way so far to an ancestor.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub key: u64,
    /// The index of the visit that it came from, or `NONE` at a start.
    pub previous: u32,
    /// The index of the arc that it came by, or else of the start.
    pub by: u32,
}

impl Label {
    const NONE: Self = Self { key: UNREACHED, previous: NONE, by: NONE };
}

/// An ancestor of a start, with its final label from each side.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub rank: u32,
    pub depth: Depth,
    pub labels: [Label; 2],
}

#[derive(Clone, Copy)]
struct Start {
    rank: u32,
    side: usize,
    weight: Weight,
}

#[derive(Default)]
pub(crate) struct Climb {
    starts: Vec<Start>,
    /// By side and depth. In postorder a node's label is final before another takes its depth.
    labels: [Vec<Label>; 2],
    /// In order of rank.
    pub visits: Vec<Visit>,
}

impl Climb {
    /// Searches from the starts of each side, and returns the visit where they meet best.
    pub fn run(&mut self, hierarchy: &Hierarchy, starts: [&[(u32, Weight)]; 2]) -> Option<usize> {
        self.reset(hierarchy, starts);
        let (mut best, mut meeting) = (UNREACHED, None);
        let mut starts = (0..).zip(&self.starts).peekable();
        let mut rank = starts.peek()?.1.rank;
        while rank != NONE {
            let node = hierarchy.nodes[rank as usize];
            let depth = node.depth as usize;
            hierarchy.nodes.prefetch(node.parent as usize);
            while let Some((by, start)) = starts.next_if(|(_, start)| start.rank == rank) {
                let label = &mut self.labels[start.side][depth];
                if start.weight.key < label.key {
                    *label = Label { key: start.weight.key, previous: NONE, by };
                }
            }
            let labels = self.labels.each_ref().map(|labels| labels[depth]);
            let through = labels[0].key + labels[1].key;
            if through < best {
                (best, meeting) = (through, Some(self.visits.len()));
            }
            let previous = self.visits.len() as u32;
            for (side, above) in self.labels.iter_mut().enumerate() {
                above[depth] = Label::NONE;
                if labels[side].key < best {
                    let range = hierarchy.arc_range(rank, side);
                    for (by, (upper, key)) in (range.start as u32..).zip(hierarchy.arcs(range)) {
                        let key = labels[side].key.wrapping_add(key);
                        let label = &mut above[upper];
                        if key < label.key {
                            *label = Label { key, previous, by };
                        }
                    }
                }
            }
            self.visits.push(Visit { rank, depth: node.depth, labels });
            assert!(node.parent > rank, "a parent outranks its children");
            // A start that ranks below the parent lies in its subtree, so the climb comes back to it.
            rank = starts.peek().map_or(node.parent, |(_, start)| start.rank.min(node.parent));
        }
        meeting
    }

    fn reset(&mut self, hierarchy: &Hierarchy, starts: [&[(u32, Weight)]; 2]) {
        self.visits.clear();
        self.starts.clear();
        for (side, labels) in self.labels.iter_mut().enumerate() {
            labels.clear();
            labels.resize(hierarchy.height(), Label::NONE);
            self.starts.extend(starts[side].iter().map(|&(node, weight)| Start {
                rank: hierarchy.ranks[node as usize],
                side,
                weight,
            }));
        }
        self.starts.sort_by_key(|start| start.rank);
    }

    /// The visits by which `side` reached `visit`, from that one back to a start.
    pub fn trail(&self, visit: usize, side: usize) -> impl Iterator<Item = &Visit> {
        std::iter::successors(self.visits.get(visit), move |visit| {
            self.visits.get(visit.labels[side].previous as usize)
        })
    }

    /// The sums of the arc or the start that gave a label.
    pub fn last_sums(&self, hierarchy: &Hierarchy, label: Label) -> [u32; 2] {
        match label.previous {
            NONE => self.starts[label.by as usize].weight.sums,
            _ => hierarchy.sums[label.by as usize],
        }
    }

    /// The weight with which `side` reached `visit`.
    pub fn weight(&self, hierarchy: &Hierarchy, visit: usize, side: usize) -> Weight {
        let steps =
            self.trail(visit, side).map(|step| self.last_sums(hierarchy, step.labels[side]));
        Weight { key: self.visits[visit].labels[side].key, sums: steps.fold([0; 2], add_sums) }
    }
}
