//! Which nodes a hierarchy holds, and in which order it contracts them.
//!
//! Those nodes are the core. Without them the graph falls into small cells, which a query searches
//! directly. Here `C` and `F` are the core, and `A B`, `D E` and `G` the cells:
//!
//! ```text
//! A - B - C - D - E - F - G
//! ```

use std::io;

use route_store::{Array, SectionFile, SectionWriter, StoreError};

/// The nodes of the core, in the order to contract them. It serves any weights.
#[derive(Clone)]
pub struct Order {
    /// For every 32 nodes: a bit for each that is in the core, and how many earlier ones are.
    marks: Array<[u32; 2]>,
    /// The core, first to be contracted first.
    pub(crate) nodes: Array<u32>,
}

impl Order {
    /// An order for `node_count` nodes. Any `core` gives exact results, but see [`crate::order()`].
    ///
    /// # Panics
    /// If the core has a node twice.
    pub fn new(node_count: usize, core: Vec<u32>) -> Self {
        let mut marks = vec![[0u32; 2]; node_count.div_ceil(32)];
        core.iter().for_each(|&node| marks[node as usize / 32][0] |= 1 << (node % 32));
        let mut count = 0;
        for [bits, before] in &mut marks {
            *before = count;
            count += bits.count_ones();
        }
        assert_eq!(count as usize, core.len(), "the order has no node twice");
        Self { marks: marks.into(), nodes: core.into() }
    }

    /// No fewer than the graph has.
    pub(crate) fn most_nodes(&self) -> usize {
        self.marks.len() * 32
    }

    #[inline]
    pub(crate) fn has(&self, node: u32) -> bool {
        self.marks[node as usize / 32][0] & (1 << (node % 32)) != 0
    }

    /// How many nodes of the core are less than `node`.
    #[inline]
    pub(crate) fn index(&self, node: u32) -> usize {
        let [bits, before] = self.marks[node as usize / 32];
        before as usize + (bits & ((1 << (node % 32)) - 1)).count_ones() as usize
    }

    pub(crate) fn write(&self, writer: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        writer.put(&format!("{prefix}.marks"), &self.marks)?;
        writer.put(&format!("{prefix}.core"), &self.nodes)
    }

    pub(crate) fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Ok(Self {
            marks: file.array(&format!("{prefix}.marks"))?,
            nodes: file.array(&format!("{prefix}.core"))?,
        })
    }

    /// Whether the marks count as many nodes as the core has.
    pub(crate) fn is_whole(&self) -> bool {
        let [bits, before] = self.marks.last().copied().unwrap_or_default();
        before as usize + bits.count_ones() as usize == self.nodes.len()
    }
}
