//! Which nodes a hierarchy holds, and in which order it contracts them.
//!
//! Those nodes are the core. Without them the graph falls into small cells, which a query searches
//! directly. Here `C` and `F` are the core, and `A B`, `D E` and `G` the cells:
//!
//! ```text
//! A - B - C - D - E - F - G
//! ```

use std::io;

use route_store::{Array, RankedSet, SectionFile, SectionWriter, StoreError};

/// The nodes of the core, in the order to contract them. It serves any weights.
#[derive(Clone)]
pub struct Order {
    core: RankedSet,
    /// The core, first to be contracted first.
    pub(crate) nodes: Array<u32>,
}

impl Order {
    /// An order for `node_count` nodes. Any `core` gives exact results, but see [`crate::order()`].
    ///
    /// # Panics
    /// If the core has a node twice.
    pub fn new(node_count: usize, core: Vec<u32>) -> Self {
        let set = RankedSet::new(node_count, core.iter().copied());
        assert_eq!(set.count(), core.len(), "the order has no node twice");
        Self { core: set, nodes: core.into() }
    }

    /// No fewer than the graph has.
    pub(crate) fn most_nodes(&self) -> usize {
        self.core.bound()
    }

    #[inline]
    pub(crate) fn has(&self, node: u32) -> bool {
        self.core.has(node)
    }

    /// How many nodes of the core are less than `node`.
    #[inline]
    pub(crate) fn index(&self, node: u32) -> usize {
        self.core.before(node) as usize
    }

    pub(crate) fn write(&self, writer: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        writer.put(&format!("{prefix}.marks"), &self.core.0)?;
        writer.put(&format!("{prefix}.core"), &self.nodes)
    }

    pub(crate) fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Ok(Self {
            core: RankedSet(file.array(&format!("{prefix}.marks"))?),
            nodes: file.array(&format!("{prefix}.core"))?,
        })
    }

    /// Whether the set and the list of the core are of one size.
    pub(crate) fn is_whole(&self) -> bool {
        self.core.count() == self.nodes.len()
    }
}
