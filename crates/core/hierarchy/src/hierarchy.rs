//! The finished hierarchy, and its sections in a prepared file.
//!
//! The core is ranked in postorder of the elimination tree, and each arc is stored at its lower
//! end. Its upper end is always an ancestor, so the arc names it by its depth in the tree:
//!
//! ```text
//! depth 0       4        rank 0 has an arc to depth 0: that is rank 4
//! depth 1     2   3      rank 0 has an arc to depth 1: that is rank 2, never rank 3
//! depth 2   0   1
//! ```
//!
//! A search therefore needs one label a depth, not one a node.

use std::io;
use std::ops::{Index, Range};

use bytemuck::{Pod, Zeroable};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::cells::Order;
use crate::details::{Block, Details};
use crate::digraph::{BACKWARD, FORWARD};
use crate::landmarks::Landmarks;
use crate::weight::{UNREACHED, Weight};

/// A distance from the root of the elimination tree.
pub(crate) type Depth = u16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    /// The forward arcs come first. The backward ones end where the next node's arcs start.
    pub first_arc: u32,
    /// `NONE` for a root.
    pub parent: u32,
    /// Its number in the digraph.
    pub id: u32,
    pub forward_count: u16,
    pub depth: Depth,
}

/// The arcs and shortcuts that shortest paths need under one weighting. Clones share the memory.
#[derive(Clone)]
pub struct Hierarchy {
    pub(crate) order: Order,
    /// By index in the core.
    pub(crate) ranks: Array<u32>,
    /// By rank, with one more to end the last node's arcs. That one's depth is the tree's height.
    pub(crate) nodes: Array<Node>,
    /// By arc, like all below: the depth of its upper end. They ascend for each node and side.
    pub(crate) uppers: Array<Depth>,
    pub(crate) keys: Array<u64>,
    pub(crate) details: Details<Array<Block>, Array<u32>>,
    pub(crate) landmarks: Landmarks,
}

impl Hierarchy {
    /// The order that this was customised with.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// How many nodes the core has.
    pub fn portal_count(&self) -> usize {
        self.ranks.len()
    }

    /// Appends the sections, whose names are `prefix` and up to 8 more bytes.
    pub fn write(&self, writer: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        self.order.write(writer, prefix)?;
        self.landmarks.write(writer, prefix)?;
        writer.put(&format!("{prefix}.ranks"), &self.ranks)?;
        writer.put(&format!("{prefix}.tree"), &self.nodes)?;
        writer.put(&format!("{prefix}.uppers"), &self.uppers)?;
        writer.put(&format!("{prefix}.keys"), &self.keys)?;
        writer.put(&format!("{prefix}.blocks"), &self.details.blocks)?;
        writer.put(&format!("{prefix}.details"), &self.details.words)
    }

    /// Maps what [`Hierarchy::write`] wrote, and checks only that the sections' sizes agree.
    ///
    /// Damage within a section may make a query wrong or panic, but never makes it hang.
    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        let read = Self {
            order: Order::read(file, prefix)?,
            ranks: file.array(&format!("{prefix}.ranks"))?,
            nodes: file.array(&format!("{prefix}.tree"))?,
            uppers: file.array(&format!("{prefix}.uppers"))?,
            keys: file.array(&format!("{prefix}.keys"))?,
            details: Details {
                blocks: file.array(&format!("{prefix}.blocks"))?,
                words: file.array(&format!("{prefix}.details"))?,
            },
            landmarks: Landmarks::read(file, prefix)?,
        };
        let (count, arc_count) = (read.ranks.len(), read.keys.len());
        let agree = read.order.is_whole()
            && [read.order.nodes.len() + 1, read.nodes.len()] == [count + 1; 2]
            && [read.uppers.len(), read.nodes[count].first_arc as usize] == [arc_count; 2]
            && read.details.is_for(arc_count)
            && read.landmarks.is_for(count);
        agree.then_some(read).ok_or_else(|| StoreError::Damaged(format!("hierarchy `{prefix}`")))
    }

    /// One more than the greatest depth.
    pub(crate) fn height(&self) -> usize {
        self.nodes[self.ranks.len()].depth as usize
    }

    /// The rank of a node of the core.
    #[inline]
    pub(crate) fn rank(&self, node: u32) -> u32 {
        self.ranks[self.order.index(node)]
    }

    #[inline]
    pub(crate) fn weight(&self, arc: usize) -> Weight {
        let key = self.keys[arc];
        Weight { key, sums: self.details.sums(arc, key) }
    }

    #[inline]
    pub(crate) fn arc_range(&self, rank: u32, side: usize) -> Range<usize> {
        arc_range(&self.nodes, rank, side)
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
}

#[inline]
fn arc_range(nodes: &impl Index<usize, Output = Node>, rank: u32, side: usize) -> Range<usize> {
    let node = &nodes[rank as usize];
    let turn = node.first_arc as usize + usize::from(node.forward_count);
    match side {
        FORWARD => node.first_arc as usize..turn,
        _ => turn..nodes[rank as usize + 1].first_arc as usize,
    }
}

/// The two arcs that a shortcut over `middle` stands for, given the depths of its tail and head.
#[inline]
pub(crate) fn halves(
    nodes: &impl Index<usize, Output = Node>,
    uppers: &impl Index<Range<usize>, Output = [Depth]>,
    middle: u32,
    [tail, head]: [Depth; 2],
) -> [usize; 2] {
    [(BACKWARD, tail), (FORWARD, head)].map(|(side, upper)| {
        let range = arc_range(nodes, middle, side);
        let found = uppers[range.clone()].binary_search(&upper);
        range.start + found.expect("both halves of a shortest path are shortest paths")
    })
}
