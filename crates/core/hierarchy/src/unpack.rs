//! From a path of shortcuts to the nodes that it passes.

use crate::cell_search::CellSearch;
use crate::digraph::{BACKWARD, Digraph, FORWARD, NONE};
use crate::hierarchy::{Depth, Hierarchy, halves};
use crate::label::Via;
use crate::link::Link;
use crate::upward::UpwardSearch;

/// A path as a search finds it, for [`crate::Query::unpack`].
#[derive(Clone)]
pub struct PackedPath {
    /// The nodes at which it starts and ends.
    pub ends: [u32; 2],
    /// The nodes up to its first portal, or all of a path that stays in its cell.
    pub first_cell: Vec<u32>,
    /// The rank and depth of each node in the core, portals included.
    pub(crate) stops: Vec<(u32, Depth)>,
    /// The arcs between them.
    pub(crate) arcs: Vec<u32>,
    /// The nodes from its last portal on, if it has one.
    pub last_cell: Vec<u32>,
}

/// An arc of the hierarchy.
#[derive(Clone, Copy)]
pub struct Shortcut {
    pub(crate) arc: u32,
    /// The rank and depth of its tail and head.
    pub(crate) ends: [(u32, Depth); 2],
}

impl Shortcut {
    /// Its number, below [`Hierarchy::shortcut_count`].
    #[inline]
    pub fn index(self) -> usize {
        self.arc as usize
    }
}

impl Hierarchy {
    /// How many arcs it has.
    pub fn shortcut_count(&self) -> usize {
        self.keys.len()
    }

    /// A shortcut's key.
    pub fn key(&self, shortcut: Shortcut) -> u64 {
        self.keys[shortcut.index()]
    }

    /// The two shortcuts that one stands for. `None` if it stands for a path through a cell.
    #[inline]
    pub fn halves(&self, Shortcut { arc, ends: [tail, head] }: Shortcut) -> Option<[Shortcut; 2]> {
        let Link::Shortcut(below) = self.details.link(arc as usize) else { return None };
        let rank = tail.0.min(head.0).wrapping_sub(below);
        let middle = (rank, self.nodes[rank as usize].depth);
        let [first, second] = halves(&self.nodes, &self.uppers, rank, [tail.1, head.1]);
        let half = |arc, ends| Shortcut { arc: arc as u32, ends };
        Some([half(first, [tail, middle]), half(second, [middle, head])])
    }

    /// The nodes of a shortcut that has no [`Hierarchy::halves`], from its tail to its head.
    pub fn cell_path(&self, graph: &impl Digraph, shortcut: Shortcut) -> Vec<u32> {
        let ends = shortcut.ends.map(|(rank, _)| self.nodes[rank as usize].id);
        let mut nodes = Vec::with_capacity(16);
        nodes.push(ends[0]);
        cross_cell(self, graph, ends, self.details.link(shortcut.index()), &mut nodes);
        nodes
    }
}

impl PackedPath {
    /// The path on which a forward search of a cell reached the node at `index`.
    pub(crate) fn within_cell(cell: &CellSearch, index: u32) -> Self {
        let mut first_cell = nodes_of(cell, index);
        first_cell.reverse();
        let ends = [first_cell[0], first_cell[first_cell.len() - 1]];
        Self { ends, first_cell, stops: Vec::new(), arcs: Vec::new(), last_cell: Vec::new() }
    }

    /// The path on which two searches meet at these visits.
    pub(crate) fn over_core(searches: &[UpwardSearch; 2], visits: [usize; 2]) -> Self {
        let (mut stops, mut arcs) = (Vec::with_capacity(16), Vec::with_capacity(16));
        let [first, last] = [FORWARD, BACKWARD].map(|side| {
            let mut portal = NONE;
            for (step, visit) in searches[side].trail(visits[side]).enumerate() {
                stops.extend((side == FORWARD || step > 0).then_some((visit.rank, visit.depth)));
                match visit.label.via() {
                    Via::Portal(index) => portal = index,
                    Via::Arc { arc, .. } => arcs.push(arc),
                }
            }
            if side == FORWARD {
                stops.reverse();
                arcs.reverse();
            }
            portal
        });
        let start = Self::within_cell(&searches[FORWARD].cell, first);
        let last_cell = nodes_of(&searches[BACKWARD].cell, last);
        let ends = [start.ends[0], last_cell[last_cell.len() - 1]];

        Self { ends, stops, arcs, last_cell, ..start }
    }

    /// The shortcuts between its first and its last portal.
    #[inline]
    pub fn shortcuts(&self) -> impl Iterator<Item = Shortcut> {
        let arcs = self.arcs.iter().zip(self.stops.windows(2));
        arcs.map(|(&arc, ends)| Shortcut { arc, ends: [ends[0], ends[1]] })
    }
}

/// The nodes by which the one at `index` was reached, from that one back to a start.
fn nodes_of(cell: &CellSearch, index: u32) -> Vec<u32> {
    // Room for a usual way, which would otherwise be copied as it grows.
    let mut nodes = Vec::with_capacity(24);
    nodes.extend(cell.trail(index).map(|step| step.node));
    nodes
}

/// A node of the core on the path, in a linked list.
struct Stop {
    rank: u32,
    next: u32,
    /// The way to the next.
    link: Link,
}

/// A shortcut that is still to be replaced by its halves.
#[derive(Clone, Copy)]
struct Gap {
    /// The index of the stop at its tail.
    after: u32,
    middle: u32,
    /// Of its tail and head.
    depths: [Depth; 2],
}

/// Works breadth first, so that the cache misses of different shortcuts overlap.
#[derive(Default)]
pub(crate) struct Unpacker {
    stops: Vec<Stop>,
    gaps: Vec<Gap>,
}

impl Unpacker {
    /// The nodes of the digraph along a path.
    pub fn unpack(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        path: &PackedPath,
    ) -> Vec<u32> {
        let Some(&(first, _)) = path.stops.first() else { return path.first_cell.clone() };
        self.stops.clear();
        self.gaps.clear();
        self.stops.push(Stop { rank: first, next: NONE, link: Link::Winding });
        for ((after, ends), &arc) in (0..).zip(path.stops.windows(2)).zip(&path.arcs) {
            self.insert(after, ends[1].0);
            let lower = ends[0].0.min(ends[1].0);
            self.note(hierarchy, arc as usize, lower, after, [ends[0].1, ends[1].1]);
        }
        self.close_gaps(hierarchy);

        let mut nodes = Vec::with_capacity(16 * self.stops.len() + path.first_cell.len());
        nodes.extend(&path.first_cell);
        let mut stop = &self.stops[0];
        while let Some(next) = self.stops.get(stop.next as usize) {
            let ends = [stop, next].map(|stop| hierarchy.nodes[stop.rank as usize].id);
            cross_cell(hierarchy, graph, ends, stop.link, &mut nodes);
            stop = next;
        }
        nodes.extend(&path.last_cell[1..]);
        nodes
    }

    fn close_gaps(&mut self, hierarchy: &Hierarchy) {
        let mut done = 0;
        while let Some(&Gap { after, middle, depths }) = self.gaps.get(done) {
            done += 1;
            assert!(self.stops.len() < hierarchy.ranks.len(), "a shortest path repeats no node");
            let inserted = self.insert(after, middle);
            let depth = hierarchy.nodes[middle as usize].depth;
            let [first, second] = halves(&hierarchy.nodes, &hierarchy.uppers, middle, depths);
            self.note(hierarchy, first, middle, after, [depths[0], depth]);
            self.note(hierarchy, second, middle, inserted, [depth, depths[1]]);
        }
    }

    fn insert(&mut self, after: u32, rank: u32) -> u32 {
        let index = self.stops.len() as u32;
        let next = std::mem::replace(&mut self.stops[after as usize].next, index);
        self.stops.push(Stop { rank, next, link: Link::Winding });
        index
    }

    /// Notes that `arc`, whose lower end has the rank `lower`, leaves the stop `after`.
    #[inline]
    fn note(
        &mut self,
        hierarchy: &Hierarchy,
        arc: usize,
        lower: u32,
        after: u32,
        depths: [Depth; 2],
    ) {
        match hierarchy.details.link(arc) {
            Link::Shortcut(below) => {
                let middle = lower.wrapping_sub(below);

                self.gaps.push(Gap { after, middle, depths });
            }
            link => self.stops[after as usize].link = link,
        }
    }
}

/// Appends the nodes after one portal up to the next.
#[inline]
fn cross_cell(
    hierarchy: &Hierarchy,
    graph: &impl Digraph,
    [mut node, last]: [u32; 2],
    link: Link,
    nodes: &mut Vec<u32>,
) {
    let Link::Choices(mut choices) = link else {
        let mut cell = CellSearch::default();
        cell.leave(graph, &hierarchy.order, node);
        let found = cell.index_of(last).expect("an arc stands for a path");
        return nodes.extend(PackedPath::within_cell(&cell, found).first_cell);
    };
    for _ in 0..hierarchy.order.most_nodes() {
        let heads = graph.heads(node);
        node = heads[(choices % heads.len() as u32) as usize];
        choices /= heads.len() as u32;
        nodes.push(node);
        if node == last {
            return;
        }
    }
    panic!("a shortest path repeats no node");
}
