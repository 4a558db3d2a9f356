//! A hierarchy over a turn graph, asked in terms of states.

use std::io;

use route_graph::limits;
pub use route_hierarchy::Targets;
use route_hierarchy::{Digraph, Hierarchy, Potential, Query, Shortcuts, Weight};
use route_profile::TurnGraph;
use route_store::{Array, SectionFile, SectionWriter, StoreError};

/// States, each with the weight of a path up to its road, or on from the start of it.
pub type Ends = [(u32, Weight)];

pub struct Fast(Hierarchy);

/// A path that has not been unpacked.
pub struct Packed(Shortcuts);

impl Packed {
    /// Its first and last state.
    pub fn ends(&self) -> [u32; 2] {
        self.0.ends
    }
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
    /// `weight` is that of a state's road and an arc out of it. `None` if the roads are too
    /// tangled for a hierarchy.
    pub fn customise(
        graph: &TurnGraph,
        order: &Array<u32>,
        weight: impl Fn(u32, usize) -> Option<Weight> + Sync,
    ) -> Option<Self> {
        let digraph = Digraph { first_arc: &graph.next.starts, heads: &graph.next.items };
        let weight = |state, arc: u32| weight(state, arc as usize).unwrap_or(Weight::INFINITE);
        Hierarchy::customise(digraph, order, limits::MAX_HIERARCHY_HEIGHT, weight).map(Self)
    }

    pub fn weight(&self, scratch: &mut Scratch, seeds: &Ends, goals: &Ends) -> Option<Weight> {
        scratch.query.weight(&self.0, seeds, goals)
    }

    pub fn path(
        &self,
        scratch: &mut Scratch,
        seeds: &Ends,
        goals: &Ends,
    ) -> Option<(Weight, Packed)> {
        scratch.query.path(&self.0, seeds, goals).map(|(weight, path)| (weight, Packed(path)))
    }

    pub fn unpack(&self, scratch: &mut Scratch, path: &Packed) -> Vec<u32> {
        scratch.query.unpack(&self.0, &path.0)
    }

    /// The key of the best path from any state to the goals, worked out when first asked for.
    pub fn bound<'a>(
        &'a self,
        scratch: &'a mut Scratch,
        goals: &Ends,
    ) -> impl FnMut(u32) -> Option<u64> + use<'a> {
        scratch.potential.aim(&self.0, goals);
        |state| scratch.potential.key_from(&self.0, state)
    }

    pub fn targets(&self, goals: &[Vec<(u32, Weight)>]) -> Targets {
        Targets::new(&self.0, goals)
    }

    pub fn row(&self, scratch: &mut Scratch, seeds: &Ends, targets: &Targets, row: &mut [Weight]) {
        scratch.query.row(&self.0, seeds, targets, row);
    }

    pub fn order(&self) -> &Array<u32> {
        self.0.order()
    }

    pub fn write(&self, file: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        self.0.write(file, prefix)
    }

    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Hierarchy::read(file, prefix).map(Self)
    }
}
