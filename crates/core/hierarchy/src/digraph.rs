//! The graph under a hierarchy.

use crate::weight::Weight;

/// The side of arcs that leave a node, and of a search from the sources.
pub(crate) const FORWARD: usize = 0;
/// The side of arcs that enter a node, and of a search from the targets.
pub(crate) const BACKWARD: usize = 1;
/// No node, rank or index.
pub(crate) const NONE: u32 = u32::MAX;

/// Called now and then in long work, which it may end by unwinding.
pub type Checkpoint<'a> = &'a (dyn Fn() + Sync);

/// A weighted, directed graph. It may have loops and parallel arcs, and its keys are at least 1.
///
/// A hierarchy stores nothing for most nodes, so a query needs the graph that it was made from.
pub trait Digraph: Sync {
    /// The heads of the arcs that leave `node`, open or not.
    fn heads(&self, node: u32) -> &[u32];

    /// Visits each open arc that leaves `node`: its index among the heads, its head and its weight.
    fn for_each_leaving(&self, node: u32, visit: impl FnMut(u32, u32, Weight));

    /// Visits each open arc that enters `node`: its tail and its weight.
    fn for_each_entering(&self, node: u32, visit: impl FnMut(u32, Weight));

    /// The [`Checkpoint`] of work on this graph.
    fn checkpoint(&self) {}
}
