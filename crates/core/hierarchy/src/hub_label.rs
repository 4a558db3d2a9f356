//! Hub labels that keep their paths (Abraham, Delling, Goldberg and Werneck 2011), for a table
//! whose cells need more than a weight. Two labels give the path between their places with no search.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::digraph::{Digraph, FORWARD};
use crate::hierarchy::{Depth, Hierarchy};
use crate::hubs::Hubs;
use crate::label::Via;
use crate::unpack::Shortcut;
use crate::upward::UpwardSearch;
use crate::weight::Weight;

/// The shortest paths between one place and its hubs, as a tree.
pub struct HubLabel {
    /// The rank and key of each hub, by ascending rank.
    keys: Vec<(u32, u64)>,
    steps: Vec<(Depth, Step)>,
    /// The paths from each portal back to the place.
    cell_paths: Vec<u32>,
    /// For a source, each hub's index by its rank.
    indexes: FxHashMap<u32, u32>,
    is_source: bool,
}

/// The next stretch from a hub towards its label's place.
pub enum Link<'a> {
    /// The hub is a portal. These nodes lead from it to the place: for a source, against the arcs.
    Cell(&'a [u32]),
    /// A shortcut, and the hub at its other end.
    Shortcut(Shortcut, usize),
}

/// How a hub is joined to the place.
enum Step {
    /// It is a portal, by these of `cell_paths`.
    Cell(Range<u32>),
    /// By an arc to the hub with the index `hub`.
    Arc { arc: u32, hub: u32 },
}

impl HubLabel {
    pub(crate) fn new(
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        search: &mut UpwardSearch,
        side: usize,
        starts: &[(u32, Weight)],
    ) -> Self {
        search.run(hierarchy, graph, side, starts);
        let mut hubs = Hubs::default();
        let found = hubs.find(search, hierarchy, side).iter();
        let keys = Vec::from_iter(found.map(|&(rank, weight)| (rank, weight.key)));
        let (visits, mut cell_paths) = (Vec::from_iter(hubs.visits()), Vec::new());
        let step = |&visit: &u32| {
            let visit = search.swept[visit as usize];
            let step = match visit.label.via() {
                Via::Portal(index) => {
                    let first = cell_paths.len() as u32;
                    cell_paths.extend(search.cell.trail(index).map(|reached| reached.node));
                    Step::Cell(first..cell_paths.len() as u32)
                }
                Via::Arc { arc, from } => {
                    let hub = visits.binary_search(&from).expect("only hubs lead to a hub");
                    Step::Arc { arc, hub: hub as u32 }
                }
            };
            (visit.depth, step)
        };
        let steps = visits.iter().map(step).collect();
        let ranks = keys.iter().map(|hub| hub.0).filter(|_| side == FORWARD);
        Self {
            indexes: ranks.zip(0..).collect(),
            keys,
            steps,
            cell_paths,
            is_source: side == FORWARD,
        }
    }

    /// How many hubs it has. They are numbered from 0.
    pub fn hub_count(&self) -> usize {
        self.keys.len()
    }

    /// Where a hub leads.
    #[inline]
    pub fn link(&self, index: usize) -> Link<'_> {
        let stop = |index: usize| (self.keys[index].0, self.steps[index].0);
        match self.steps[index].1 {
            Step::Cell(Range { start, end }) => {
                Link::Cell(&self.cell_paths[start as usize..end as usize])
            }
            Step::Arc { arc, hub } => {
                let (own, next) = (stop(index), stop(hub as usize));
                let ends = if self.is_source { [next, own] } else { [own, next] };
                Link::Shortcut(Shortcut { arc, ends }, hub as usize)
            }
        }
    }

    /// The hub of the path from this source to `target` that has the least `key` there is, as each
    /// numbers it. `None` if that path stays in the source's cell.
    #[inline]
    pub fn meeting(&self, target: &Self, key: u64) -> Option<(usize, usize)> {
        // Most paths meet near the root.
        target.keys.iter().enumerate().rev().find_map(|(last, (rank, onward))| {
            let first = *self.indexes.get(rank)? as usize;
            (self.keys[first].1 + onward == key).then_some((first, last))
        })
    }
}
