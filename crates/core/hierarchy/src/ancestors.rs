//! The nodes of the tree that a search from some portals may reach.

use std::iter::Peekable;
use std::ops::Range;

use crate::digraph::NONE;
use crate::hierarchy::Hierarchy;

#[derive(Default)]
pub(crate) struct Ancestors {
    /// Ascending, with the portals themselves.
    pub ranks: Vec<u32>,
    /// Those of them that are in the top, by their positions there.
    pub runs: Vec<Range<usize>>,
    /// The index in `ranks` after which each is the parent of the one before.
    last_leaf: usize,
}

impl Ancestors {
    /// `portals` ascend.
    pub fn list(&mut self, hierarchy: &Hierarchy, portals: impl Iterator<Item = u32>) {
        self.ranks.clear();
        self.runs.clear();
        self.last_leaf = 0;
        let mut portals = portals.peekable();
        let mut rank = portals.next().unwrap_or(NONE);
        while rank != NONE {
            if let Some(position) = hierarchy.landmarks.top.position(rank) {
                self.add_run(hierarchy, position as usize, &mut portals);
            } else {
                self.ranks.push(rank);
            }
            let last = self.ranks[self.ranks.len() - 1];
            let parent = hierarchy.nodes[last as usize].parent;
            assert!(parent > last && last >= rank, "a parent outranks its children");
            // A portal that ranks below the parent lies in its subtree, so the search comes back to it.
            rank = portals.next_if(|&portal| portal <= parent).unwrap_or(parent);
            if rank < parent {
                self.last_leaf = self.ranks.len();
            }
        }
    }

    /// Goes up the top from a position, to the end of its run or to a portal in a side branch.
    fn add_run(
        &mut self,
        Hierarchy { landmarks, .. }: &Hierarchy,
        first: usize,
        portals: &mut Peekable<impl Iterator<Item = u32>>,
    ) {
        let mut run = first..landmarks.run_ends[first] as usize;
        let top = landmarks.ranks[run.end - 1];
        let is_on_run = |&portal: &u32| portal <= top && landmarks.top.has(portal);
        while portals.next_if(is_on_run).is_some() {}
        if let Some(&portal) = portals.peek().filter(|&&portal| portal < top) {
            run.end = landmarks.top.before(portal) as usize;
        }
        self.ranks.extend_from_slice(&landmarks.ranks[run.clone()]);
        self.runs.push(run);
    }

    /// How many come before the root path: the last ones, which are one path within the top.
    pub fn below_root_path(&self, hierarchy: &Hierarchy) -> usize {
        let is_low = |&&rank: &&u32| !hierarchy.landmarks.top.has(rank);
        self.last_leaf + self.ranks[self.last_leaf..].iter().take_while(is_low).count()
    }
}
