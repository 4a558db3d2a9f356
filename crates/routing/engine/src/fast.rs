//! A hierarchy over a turn graph, asked in terms of states.
//!
//! It stores only the states on cuts, and searches the turn graph for the rest. So each question
//! comes with the [`Metric`] that the hierarchy was customised for.

use std::io;

use route_graph::{Network, limits};
use route_hierarchy::{Digraph, Hierarchy, Potential, Query, Shortcuts, Weight};
pub use route_hierarchy::{Order, Portal, Targets};
use route_store::{SectionFile, SectionWriter, StoreError};
use route_turns::TurnGraph;

use crate::prefetch;

/// States, each with the weight of a path up to its road, or on from the start of it.
pub type Ends = [(u32, Weight)];

/// Weights for a turn graph.
pub trait Metric: Sync {
    fn network(&self) -> &Network;

    fn graph(&self) -> &TurnGraph;

    /// The weight of a state's whole road, unless it is closed.
    fn across(&self, state: u32) -> Option<Weight>;

    /// The weight of the turn of an arc that leaves `state`, unless it is closed.
    fn turn(&self, state: u32, arc: usize) -> Option<Weight>;

    /// Unwinds if the work has been cancelled.
    fn checkpoint(&self);
}

/// A metric as the hierarchy needs it. An arc weighs its tail's whole road and the turn.
struct Arcs<'a, M>(&'a M);

impl<M: Metric> Digraph for Arcs<'_, M> {
    #[inline]
    fn heads(&self, state: u32) -> &[u32] {
        &self.0.graph().next[state]
    }

    #[inline(always)]
    fn for_each_leaving(&self, state: u32, mut visit: impl FnMut(u32, u32, Weight)) {
        let Some(road) = self.0.across(state) else { return };
        let next = &self.0.graph().next;
        let arcs = next.range(state);
        for (choice, (&head, arc)) in (0..).zip(next.items[arcs.clone()].iter().zip(arcs)) {
            if let Some(turn) = self.0.turn(state, arc) {
                visit(choice, head, road + turn);
            }
        }
    }

    #[inline(always)]
    fn for_each_entering(&self, state: u32, mut visit: impl FnMut(u32, Weight)) {
        self.0.graph().for_each_arc_into(
            self.0.network(),
            state,
            #[inline(always)]
            |tail, arc| {
                if let Some(road) = self.0.across(tail)
                    && let Some(turn) = self.0.turn(tail, arc)
                {
                    visit(tail, road + turn);
                }
            },
        );
    }

    fn prefetch_around(&self, state: u32) {
        prefetch::around(self.0.network(), self.0.graph(), state);
    }

    #[inline(always)]
    fn prefetch_node(&self, state: u32) {
        prefetch::state(self.0.graph(), state);
    }

    #[inline(always)]
    fn prefetch_arcs(&self, state: u32) {
        prefetch::arcs(self.0.network(), self.0.graph(), state);
    }

    fn checkpoint(&self) {
        self.0.checkpoint();
    }
}

pub struct Fast {
    hierarchy: Hierarchy,
    /// Each state's length, duration and cost, where working them out would slow every search of a cell.
    /// A closed state has [`Fast::CLOSED`]. Otherwise it is empty.
    pub(crate) roads: Vec<[u32; 3]>,
}

/// A path that has not been unpacked.
pub struct Packed(Shortcuts);

impl Packed {
    /// Its first and last state.
    pub fn ends(&self) -> [u32; 2] {
        self.0.ends
    }
}

/// The best path on which the searches from both ends meet at a given state.
pub struct Meeting {
    pub state: u32,
    pub weight: Weight,
    pub path: Packed,
}

/// The memory of searches.
#[derive(Default)]
pub struct Scratch {
    query: Query,
    potential: Potential,
}

impl Scratch {
    /// How many nodes the last search settled.
    pub fn settled(&self) -> usize {
        self.query.settled()
    }
}

impl Fast {
    pub(crate) const CLOSED: [u32; 3] = [u32::MAX, 0, 0];

    fn of(hierarchy: Hierarchy) -> Self {
        Self { hierarchy, roads: Vec::new() }
    }

    /// `None` if the roads are too tangled for a hierarchy.
    pub fn customise(metric: &impl Metric, order: &Order) -> Option<Self> {
        Hierarchy::customise(&Arcs(metric), order, limits::MAX_HIERARCHY_HEIGHT).map(Self::of)
    }

    pub fn weight(
        &self,
        metric: &impl Metric,
        scratch: &mut Scratch,
        seeds: &Ends,
        goals: &Ends,
    ) -> Option<Weight> {
        scratch.query.weight(&self.hierarchy, &Arcs(metric), seeds, goals)
    }

    pub fn path(
        &self,
        metric: &impl Metric,
        scratch: &mut Scratch,
        seeds: &Ends,
        goals: &Ends,
    ) -> Option<(Weight, Packed)> {
        let found = scratch.query.path(&self.hierarchy, &Arcs(metric), seeds, goals);
        found.map(|(weight, path)| (weight, Packed(path)))
    }

    /// The best path, then by rising key up to `count` more whose key is under `limit` of its.
    /// One of those may pass a state twice, and need not be the best through its own.
    pub fn meetings(
        &self,
        metric: &impl Metric,
        scratch: &mut Scratch,
        seeds: &Ends,
        goals: &Ends,
        limit: impl Fn(u64) -> u64,
        count: usize,
    ) -> Vec<Meeting> {
        let paths =
            scratch.query.paths(&self.hierarchy, &Arcs(metric), [seeds, goals], limit, count);
        let meeting = |(state, weight, path)| Meeting { state, weight, path: Packed(path) };
        paths.into_iter().map(meeting).collect()
    }

    /// A number and the weight of each shortcut of a path, which cover all but its ends. Paths
    /// that share a number share that stretch, though others may share it too.
    pub fn shortcuts(&self, path: &Packed) -> impl Iterator<Item = (u32, Weight)> {
        path.0.arcs(&self.hierarchy)
    }

    pub fn unpack(&self, metric: &impl Metric, scratch: &mut Scratch, path: &Packed) -> Vec<u32> {
        scratch.query.unpack(&self.hierarchy, &Arcs(metric), &path.0)
    }

    /// A lower bound on the key from any state to the goals, worked out when first asked for.
    ///
    /// Here `metric` may be any whose weights lie between the hierarchy's and the search's.
    pub fn bound<'a, M: Metric>(
        &'a self,
        metric: &'a M,
        scratch: &'a mut Scratch,
        goals: &Ends,
    ) -> impl FnMut(u32) -> Option<u64> + use<'a, M> {
        scratch.potential.aim(&self.hierarchy, &Arcs(metric), goals);
        move |state| scratch.potential.key_from(&self.hierarchy, &Arcs(metric), state)
    }

    /// The columns of a table, given the goals of each.
    pub fn targets(
        &self,
        metric: &impl Metric,
        count: usize,
        goals: impl Fn(usize) -> Vec<(u32, Weight)> + Sync,
    ) -> Targets {
        Targets::new(&self.hierarchy, &Arcs(metric), count, goals)
    }

    pub fn row(
        &self,
        metric: &impl Metric,
        scratch: &mut Scratch,
        seeds: &Ends,
        targets: &Targets,
        row: &mut [Weight],
    ) {
        scratch.query.row(&self.hierarchy, &Arcs(metric), seeds, targets, row);
    }

    /// The states by which paths leave the seeds' cell. `near` is given the column and weight of
    /// the paths to `targets` that do not.
    pub fn portals(
        &self,
        metric: &impl Metric,
        scratch: &mut Scratch,
        seeds: &Ends,
        targets: &Targets,
        near: impl FnMut(usize, Weight),
    ) -> Vec<Portal> {
        scratch.query.portals(&self.hierarchy, &Arcs(metric), seeds, targets, near)
    }

    pub fn portal_count(&self) -> usize {
        self.hierarchy.portal_count()
    }

    pub fn order(&self) -> &Order {
        self.hierarchy.order()
    }

    pub fn write(&self, file: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        self.hierarchy.write(file, prefix)
    }

    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Hierarchy::read(file, prefix).map(Self::of)
    }
}
