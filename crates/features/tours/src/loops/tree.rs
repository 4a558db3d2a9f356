//! Trees of best paths that sum up each path as they grow, so that a loop is measured without
//! being walked.

use std::ops::Add;

use route_astar::{Next, Search, Space};
use route_graph::{Groups, NONE};

use super::region::{Link, Node};

/// What adds up along a path.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    /// Its share of the length or time that was asked for.
    pub share: f32,
    pub metres: f32,
    pub cost: f32,
    /// Twice the signed area that it sweeps, seen from the start.
    pub sweep: f32,
    /// What it was charged for being on or near the earlier part of the loop.
    pub surcharge: f32,
}

impl Add for Sums {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            share: self.share + other.share,
            metres: self.metres + other.metres,
            cost: self.cost + other.cost,
            sweep: self.sweep + other.sweep,
            surcharge: self.surcharge + other.surcharge,
        }
    }
}

/// A node, with the sums of the path up to the start of its road, or on from there.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub node: u32,
    /// The index of the label before it, or [`NONE`] for a root.
    pub parent: u32,
    pub key: u64,
    pub sums: Sums,
}

impl Label {
    pub fn root(node: u32, key: u64, sums: Sums) -> Self {
        Self { node, parent: NONE, key, sums }
    }
}

/// Nodes and their links, followed forwards or backwards, with a surcharge for entering each.
pub(super) struct Terrain<'a, F> {
    pub nodes: &'a [Node],
    pub links: &'a Groups<Link>,
    pub is_backward: bool,
    pub surcharge: F,
}

impl<F: Fn(u32) -> u64> Space for Terrain<'_, F> {
    type Cost = u64;

    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, u64)) {
        self.links[node].iter().for_each(|it| visit(it.node, it.key + (self.surcharge)(it.node)));
    }
}

#[derive(Default)]
pub(super) struct Tree {
    /// By rising key.
    pub labels: Vec<Label>,
    /// For each node, one more than the index of its label, or 0.
    index: Vec<u32>,
}

impl Tree {
    /// Replaces it with the tree from `roots`, as far as the first labels that are not within
    /// bounds. It keeps those, since in the country one road may be much of a loop.
    pub fn grow(
        &mut self,
        search: &mut Search<u64>,
        terrain: &Terrain<'_, impl Fn(u32) -> u64>,
        roots: &[Label],
        mut is_within: impl FnMut(&Label) -> bool,
    ) {
        self.labels.drain(..).for_each(|label| self.index[label.node as usize] = 0);
        self.index.resize(terrain.nodes.len(), 0);
        let starts = Vec::from_iter(roots.iter().map(|root| (root.node, root.key)));
        search.explore(terrain, &starts, |node, before, key| {
            let label = match before {
                None => {
                    let root = roots.iter().find(|root| (root.node, root.key) == (node, key));
                    Label { parent: NONE, ..*root.expect("a search starts from a root") }
                }
                Some(before) => {
                    let parent = self.index[before as usize] - 1;
                    let link = terrain.links[before].iter().find(|link| link.node == node);
                    let road =
                        &terrain.nodes[if terrain.is_backward { node } else { before } as usize];
                    let step = link.expect("a search follows links").sums(road);
                    let step = Sums { surcharge: (terrain.surcharge)(node) as f32, ..step };
                    Label { node, parent, key, sums: self.labels[parent as usize].sums + step }
                }
            };
            self.labels.push(label);
            self.index[node as usize] = self.labels.len() as u32;
            if is_within(&label) { Next::Expand } else { Next::Skip }
        });
    }

    #[inline]
    pub fn get(&self, node: u32) -> Option<&Label> {
        self.labels.get(self.index[node as usize].wrapping_sub(1) as usize)
    }

    #[inline]
    pub fn parent(&self, label: &Label) -> Option<&Label> {
        self.labels.get(label.parent as usize)
    }

    /// The labels from this one to its root.
    pub fn path<'a>(&'a self, label: &'a Label) -> impl Iterator<Item = &'a Label> {
        std::iter::successors(Some(label), |label| self.parent(label))
    }
}
