//! The finished hierarchy, and its sections in a prepared file.
//!
//! Nodes are ranked in postorder of the elimination tree, and each arc is stored at its lower end.
//! Its upper end is always an ancestor, so the arc names it by its depth in the tree:
//!
//! ```text
//! depth 0       4        rank 0 has an arc to depth 0: that is rank 4
//! depth 1     2   3      rank 0 has an arc to depth 1: that is rank 2, never rank 3
//! depth 2   0   1
//! ```
//!
//! A search therefore needs one label a depth, not one a node.

use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::weight::UNREACHED;

/// The parent of a root, and the middle of an arc that is no shortcut.
pub(crate) const NONE: u32 = u32::MAX;
/// The side of arcs that leave their lower end, and of a search from the sources.
pub(crate) const FORWARD: usize = 0;
/// The side of arcs that enter their lower end, and of a search from the targets.
pub(crate) const BACKWARD: usize = 1;

/// A distance from the root of the elimination tree.
pub(crate) type Depth = u16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    /// The forward arcs come first. The backward ones end where the next node's arcs start.
    pub first_arc: u32,
    pub parent: u32,
    pub forward_count: u16,
    pub depth: Depth,
}

/// The arcs and shortcuts that shortest paths need under one weighting. Clones share the memory.
#[derive(Clone)]
pub struct Hierarchy {
    /// By node of the digraph.
    pub(crate) ranks: Array<u32>,
    /// The inverse of `ranks`.
    pub(crate) order: Array<u32>,
    /// By rank, with one more to end the last node's arcs. That one's depth is the tree's height.
    pub(crate) nodes: Array<Node>,
    /// By arc, like all below: the depth of its upper end.
    pub(crate) uppers: Array<Depth>,
    pub(crate) keys: Array<u64>,
    /// The rank of the node that a shortcut passes.
    pub(crate) middles: Array<u32>,
    pub(crate) sums: Array<[u32; 2]>,
}

impl Hierarchy {
    /// A contraction order that is equivalent to the one that this was customised with.
    pub fn order(&self) -> &Array<u32> {
        &self.order
    }

    /// Appends the sections, whose names start with `prefix` (at most 16 bytes).
    pub fn write(&self, writer: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        writer.put(&format!("{prefix}.ranks"), &self.ranks)?;
        writer.put(&format!("{prefix}.by_rank"), &self.order)?;
        writer.put(&format!("{prefix}.tree"), &self.nodes)?;
        writer.put(&format!("{prefix}.uppers"), &self.uppers)?;
        writer.put(&format!("{prefix}.keys"), &self.keys)?;
        writer.put(&format!("{prefix}.middles"), &self.middles)?;
        writer.put(&format!("{prefix}.sums"), &self.sums)
    }

    /// Maps what [`Hierarchy::write`] wrote, and checks only that the sections' sizes agree.
    ///
    /// Damage within a section may make a query wrong or panic, but never makes it hang.
    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        let read = Self {
            ranks: file.array(&format!("{prefix}.ranks"))?,
            order: file.array(&format!("{prefix}.by_rank"))?,
            nodes: file.array(&format!("{prefix}.tree"))?,
            uppers: file.array(&format!("{prefix}.uppers"))?,
            keys: file.array(&format!("{prefix}.keys"))?,
            middles: file.array(&format!("{prefix}.middles"))?,
            sums: file.array(&format!("{prefix}.sums"))?,
        };
        let count = read.ranks.len();
        let agree = read.order.len() == count
            && read.nodes.len() == count + 1
            && [read.uppers.len(), read.keys.len(), read.middles.len(), read.sums.len()]
                == [read.nodes[count].first_arc as usize; 4];
        agree.then_some(read).ok_or_else(|| StoreError::Damaged(format!("hierarchy `{prefix}`")))
    }

    /// One more than the greatest depth.
    pub(crate) fn height(&self) -> usize {
        self.nodes[self.ranks.len()].depth as usize
    }

    #[inline]
    pub(crate) fn arc_range(&self, rank: u32, side: usize) -> Range<usize> {
        let node = &self.nodes[rank as usize];
        let turn = node.first_arc as usize + usize::from(node.forward_count);
        match side {
            FORWARD => node.first_arc as usize..turn,
            _ => turn..self.nodes[rank as usize + 1].first_arc as usize,
        }
    }

    /// The upper end and the key of each arc in `range`.
    #[inline]
    pub(crate) fn arcs(&self, range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
        let uppers = self.uppers[range.clone()].iter();
        uppers.zip(&self.keys[range]).map(|(&upper, &key)| (usize::from(upper), key))
    }

    /// The least sum of an arc of `rank` and the key, by depth, of its upper end.
    #[inline]
    pub(crate) fn least_over_arcs(&self, rank: u32, side: usize, keys: &[u64]) -> u64 {
        let arcs = self.arcs(self.arc_range(rank, side));
        arcs.map(|(upper, key)| key.wrapping_add(keys[upper])).fold(UNREACHED, u64::min)
    }

    /// The index of the arc between `rank` and its ancestor at depth `upper`, if there is one.
    #[inline]
    pub(crate) fn find_arc(&self, rank: u32, side: usize, upper: Depth) -> Option<usize> {
        let range = self.arc_range(rank, side);
        let found = self.uppers[range.clone()].iter().position(|&other| other == upper)?;
        Some(range.start + found)
    }

    /// The two arcs that a shortcut over `middle` stands for, given the depths of its tail and head.
    #[inline]
    pub(crate) fn halves(&self, middle: u32, [tail, head]: [Depth; 2]) -> [usize; 2] {
        [self.find_arc(middle, BACKWARD, tail), self.find_arc(middle, FORWARD, head)]
            .map(|half| half.expect("both halves of a shortest path are shortest paths"))
    }
}
