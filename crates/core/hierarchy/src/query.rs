//! The shortest path from any of some sources to any of some targets.

use crate::digraph::{BACKWARD, Digraph, FORWARD};
use crate::hierarchy::Hierarchy;
use crate::hub_label::HubLabel;
use crate::meeting::{Apex, Bidirectional};
use crate::table::{RowScratch, Targets};
use crate::unpack::{PackedPath, Unpacker};
use crate::weight::{UNREACHED, Weight};

/// Reusable scratch for queries on any hierarchy, each with the graph that it was made from.
///
/// Each source and target is a node, with a weight that is added to a path that ends there.
#[derive(Default)]
pub struct Query {
    searches: Bidirectional,
    unpacker: Unpacker,
    row: RowScratch,
}

/// A node of the core, as the search of a cell reaches it.
pub struct Portal {
    /// Its number in the digraph.
    pub node: u32,
    /// Its own number below [`Hierarchy::portal_count`].
    pub index: usize,
    /// Of the best path to it that passes no other.
    pub weight: Weight,
}

/// Where the searches from the two sides meet.
#[derive(Clone, Copy)]
enum Meeting {
    /// At a target that the sources' cell holds, by its index in that cell's search.
    Cell(u32, Weight),
    /// At a node of the core.
    Core(Apex),
}

impl Query {
    /// The weight of the shortest path, if there is a path.
    pub fn weight(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        sources: &[(u32, Weight)],
        targets: &[(u32, Weight)],
    ) -> Option<Weight> {
        let meeting = self.meet(hierarchy, graph, [sources, targets], |best| best)?;
        Some(self.weight_through(hierarchy, meeting))
    }

    /// The shortest path and its weight.
    pub fn path(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        sources: &[(u32, Weight)],
        targets: &[(u32, Weight)],
    ) -> Option<(Weight, PackedPath)> {
        let meeting = self.meet(hierarchy, graph, [sources, targets], |best| best)?;
        Some(self.path_through(hierarchy, meeting))
    }

    /// The shortest path, then by rising key up to `count` more whose key is under `limit` of its.
    ///
    /// Each is the best that rises to one node and falls from it, which is given. It need not be
    /// the shortest through that node, and may pass another twice.
    pub fn paths(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        ends: [&[(u32, Weight)]; 2],
        limit: impl Fn(u64) -> u64,
        count: usize,
    ) -> Vec<(u32, Weight, PackedPath)> {
        let Some(best) = self.meet(hierarchy, graph, ends, &limit) else { return Vec::new() };
        let within = limit(self.weight_through(hierarchy, best).key).min(UNREACHED);
        let sides = &self.searches.sides;
        let tops =
            (0..sides[FORWARD].ancestors.ranks.len()).filter_map(|at| Apex::at(sides, FORWARD, at));
        let is_other = |other: &Apex| !matches!(best, Meeting::Core(top) if top == *other);
        let mut others = Vec::from_iter(tops.filter(|top| top.key < within).filter(is_other));
        others.sort_unstable();
        let meetings = [best].into_iter().chain(others.into_iter().take(count).map(Meeting::Core));
        let path = |meeting| {
            let (weight, path) = self.path_through(hierarchy, meeting);
            let top = match meeting {
                Meeting::Cell(..) => path.ends[1],
                Meeting::Core(top) => {
                    hierarchy.nodes[sides[FORWARD].ancestors.ranks[top.visits[FORWARD]] as usize].id
                }
            };
            (top, weight, path)
        };
        meetings.map(path).collect()
    }

    /// The nodes of a path that was found on `hierarchy`, from a source to a target inclusive.
    pub fn unpack(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        path: &PackedPath,
    ) -> Vec<u32> {
        self.unpacker.unpack(hierarchy, graph, path)
    }

    /// How many nodes the last query settled. One that both searches reached counts twice.
    pub fn settled(&self) -> usize {
        let below_top = self.searches.sides.iter().map(|search| {
            let swept = search.swept.iter().filter(|visit| visit.label.key < UNREACHED);
            search.cell.reached.len() - search.cell.portals.len() + swept.count()
        });
        below_top.sum::<usize>() + self.searches.settled_by_alt
    }

    /// Fills `row` with the weight to each of `targets`, or [`Weight::INFINITE`].
    ///
    /// # Panics
    /// If `row` has not one cell for each target.
    pub fn row(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        sources: &[(u32, Weight)],
        targets: &Targets,
        row: &mut [Weight],
    ) {
        let search = &mut self.searches.sides[FORWARD];
        search.run(hierarchy, graph, FORWARD, sources);
        targets.fill(hierarchy, search, &mut self.row, row);
    }

    /// The paths from `sources` to their hubs.
    pub fn label_from(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        sources: &[(u32, Weight)],
    ) -> HubLabel {
        HubLabel::new(hierarchy, graph, &mut self.searches.sides[FORWARD], FORWARD, sources)
    }

    /// The paths to `targets` from their hubs.
    pub fn label_to(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        targets: &[(u32, Weight)],
    ) -> HubLabel {
        HubLabel::new(hierarchy, graph, &mut self.searches.sides[BACKWARD], BACKWARD, targets)
    }

    /// The portals by which every path leaves the sources' cells. `near` is given the column and
    /// weight of the paths to `targets` that pass none.
    pub fn portals(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        sources: &[(u32, Weight)],
        targets: &Targets,
        near: impl FnMut(usize, Weight),
    ) -> Vec<Portal> {
        let cell = &mut self.searches.sides[FORWARD].cell;
        cell.run(graph, &hierarchy.order, FORWARD, sources);
        targets.for_each_in(cell, near);
        let portal = |&at: &u32| {
            let node = cell.reached[at as usize].node;
            Portal { node, index: hierarchy.order.index(node), weight: cell.weight(at) }
        };
        cell.portals.iter().map(portal).collect()
    }

    fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        ends: [&[(u32, Weight)]; 2],
        limit: impl Fn(u64) -> u64,
    ) -> Option<Meeting> {
        for (side, search) in self.searches.sides.iter_mut().enumerate() {
            search.leave_cell(hierarchy, graph, side, ends[side]);
        }
        let cell = &self.searches.sides[FORWARD].cell;
        let arrivals = ends[BACKWARD].iter().filter_map(|&(node, last)| {
            let index = cell.index_of(node)?;
            Some((index, cell.weight(index) + last))
        });
        let near = arrivals.filter(|near| near.1.is_finite()).min_by_key(|near| near.1.key);
        let top = self.searches.meet(hierarchy, near.map_or(UNREACHED, |near| near.1.key), limit);
        top.map(Meeting::Core).or(near.map(|(index, weight)| Meeting::Cell(index, weight)))
    }

    fn weight_through(&self, hierarchy: &Hierarchy, meeting: Meeting) -> Weight {
        match meeting {
            Meeting::Cell(_, weight) => weight,
            Meeting::Core(Apex { visits, .. }) => {
                let half = |side: usize| self.searches.sides[side].weight(hierarchy, visits[side]);
                half(FORWARD) + half(BACKWARD)
            }
        }
    }

    fn path_through(&self, hierarchy: &Hierarchy, meeting: Meeting) -> (Weight, PackedPath) {
        let path = match meeting {
            Meeting::Cell(index, _) => {
                PackedPath::within_cell(&self.searches.sides[FORWARD].cell, index)
            }
            Meeting::Core(top) => PackedPath::over_core(&self.searches.sides, top.visits),
        };
        (self.weight_through(hierarchy, meeting), path)
    }
}
