//! The search that every query makes from each end: out of its cell, then up the elimination tree,
//! where it needs no priority queue (the elimination tree query of a CCH).

use crate::ancestors::Ancestors;
use crate::cell_search::CellSearch;
use crate::digraph::Digraph;
use crate::hierarchy::{Depth, Hierarchy};
use crate::label::{Label, Via, Visit};
use crate::weight::{UNREACHED, Weight, add_sums};

#[derive(Default)]
pub(crate) struct UpwardSearch {
    pub cell: CellSearch,
    /// A visit's index is its place among these.
    pub ancestors: Ancestors,
    /// The first ancestors, with their final labels. The rest are a path to the root: the root path.
    pub swept: Vec<Visit>,
    /// By depth. In postorder a node's label is final before another takes its depth, so what a
    /// sweep leaves here is for the root path.
    pub labels: Vec<Label>,
    /// The key of the nearest portal, which the labels' keys are without.
    pub base: u64,
    /// By ascending rank.
    portals: Vec<(u32, Label)>,
}

impl UpwardSearch {
    /// Searches all the way up.
    pub fn run(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        side: usize,
        starts: &[(u32, Weight)],
    ) {
        self.leave_cell(hierarchy, graph, side, starts);
        self.list_ancestors(hierarchy);
        self.sweep(hierarchy, side, self.ancestors.ranks.len());
    }

    /// Searches the cell of the starts, up to its portals.
    pub fn leave_cell(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        side: usize,
        starts: &[(u32, Weight)],
    ) {
        self.cell.run(graph, &hierarchy.order, side, starts);
        let portal = |&index: &u32| (index, &self.cell.reached[index as usize]);
        let portals = self.cell.portals.iter().map(portal);
        self.base = portals.clone().map(|(_, portal)| portal.key).fold(UNREACHED, u64::min);
        self.portals.clear();
        self.portals.extend(portals.map(|(index, portal)| {
            (hierarchy.rank(portal.node), Label::of_portal(portal.key - self.base, index))
        }));
        self.portals.sort_unstable_by_key(|portal| portal.0);
    }

    /// Goes on from the portals, and follows no arc yet.
    pub fn list_ancestors(&mut self, hierarchy: &Hierarchy) {
        self.ancestors.list(hierarchy, self.portals.iter().map(|portal| portal.0));
    }

    /// Sweeps the ancestors up to the root path.
    pub fn reach_root_path(&mut self, hierarchy: &Hierarchy, side: usize) {
        self.sweep(hierarchy, side, self.ancestors.below_root_path(hierarchy));
    }

    /// Follows the arcs of the first `count` ancestors.
    fn sweep(&mut self, hierarchy: &Hierarchy, side: usize, count: usize) {
        self.swept.clear();
        self.labels.clear();
        let depth = |rank: u32| hierarchy.nodes[rank as usize].depth;
        let deepest = self.portals.iter().map(|portal| usize::from(depth(portal.0))).max();
        self.labels.resize(deepest.map_or(0, |deepest| deepest + 1), Label::NONE);
        let mut portals = self.portals.iter().peekable();
        for (index, &rank) in self.ancestors.ranks[..count].iter().enumerate() {
            let depth = depth(rank);
            let mut label = std::mem::replace(&mut self.labels[usize::from(depth)], Label::NONE);
            if let Some(&(_, portal)) = portals.next_if(|portal| portal.0 == rank) {
                label.replace_if(portal.beats(label), portal);
            }
            self.swept.push(Visit { rank, depth, label });
            if label.key < UNREACHED {
                let (range, above) = (hierarchy.arc_range(rank, side), &mut self.labels[..]);
                for (upper, offer) in label.onward(index, range.start, hierarchy.arcs(range)) {
                    let known = &mut above[upper];
                    known.replace_if(offer.key < known.key, offer);
                }
            }
        }
        for &(rank, portal) in portals {
            let known = &mut self.labels[usize::from(depth(rank))];
            known.replace_if(portal.beats(*known), portal);
        }
    }

    /// How many ancestors have not been swept.
    #[inline]
    pub fn root_path_len(&self) -> usize {
        self.ancestors.ranks.len() - self.swept.len()
    }

    /// On the root path, its label is the best so far.
    #[inline]
    pub fn visit(&self, index: usize) -> Visit {
        self.swept.get(index).copied().unwrap_or_else(|| {
            let depth = self.ancestors.ranks.len() - 1 - index;
            Visit {
                rank: self.ancestors.ranks[index],
                depth: depth as Depth,
                label: self.labels[depth],
            }
        })
    }

    /// The index of a node's visit, if it is an ancestor.
    #[inline]
    pub fn index_of(&self, rank: u32, depth: Depth) -> Option<usize> {
        match self.swept.first().zip(self.swept.last()) {
            Some((first, _)) if rank < first.rank => None,
            Some((_, last)) if rank <= last.rank => {
                self.ancestors.ranks[..self.swept.len()].binary_search(&rank).ok()
            }
            _ => (self.ancestors.ranks.len().checked_sub(1 + usize::from(depth)))
                .filter(|&index| self.ancestors.ranks[index] == rank),
        }
    }

    /// The visits by which the one at `index` was reached, from that one back to a portal.
    pub fn trail(&self, index: usize) -> impl Iterator<Item = Visit> {
        std::iter::successors(Some(self.visit(index)), |visit| match visit.label.via() {
            Via::Portal(_) => None,
            Via::Arc { from, .. } => Some(self.visit(from as usize)),
        })
    }

    /// The sums of the arc, or of the way to the portal, that gave a label.
    #[inline]
    pub fn last_sums(&self, hierarchy: &Hierarchy, label: Label) -> [u32; 2] {
        match label.via() {
            Via::Portal(index) => self.cell.weight(index).sums,
            Via::Arc { arc, .. } => hierarchy.weight(arc as usize).sums,
        }
    }

    /// The key from the starts that a label stands for.
    #[inline]
    pub fn key(&self, label: Label) -> u64 {
        (label.key + self.base).min(UNREACHED)
    }

    /// The weight with which the visit at `index` was reached.
    pub fn weight(&self, hierarchy: &Hierarchy, index: usize) -> Weight {
        let steps = self.trail(index).map(|step| self.last_sums(hierarchy, step.label));
        Weight { key: self.key(self.visit(index).label), sums: steps.fold([0; 2], add_sums) }
    }
}
