//! The targets of a table by the nodes at which they end.

use rayon::prelude::*;

use crate::runs::Runs;
use crate::weight::Weight;

/// One of the nodes of a target, with the weight that is added to a path that ends there.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub node: u32,
    pub column: u32,
    pub weight: Weight,
}

pub(super) struct Endings {
    /// By ascending node.
    all: Vec<Ending>,
    runs: Runs,
}

impl Endings {
    pub fn new(count: usize, target: impl Fn(usize) -> Vec<(u32, Weight)>) -> Self {
        let mut all = Vec::new();
        for column in 0..count as u32 {
            let ends = target(column as usize).into_iter();
            all.extend(ends.map(|(node, weight)| Ending { node, column, weight }));
        }
        all.par_sort_unstable_by_key(|end| (end.node, end.column, end.weight.key, end.weight.sums));
        Self { runs: all.iter().map(|ending| ending.node).collect(), all }
    }

    #[inline]
    pub fn at(&self, node: u32) -> &[Ending] {
        &self.all[self.runs.of(node)]
    }

    /// The endings of each node in turn.
    pub fn by_node(&self) -> impl Iterator<Item = &[Ending]> {
        self.all.chunk_by(|a, b| a.node == b.node)
    }
}
