//! The shortest path from any of some sources to any of some targets.

use crate::climb::Climb;
use crate::digraph::{BACKWARD, Digraph, FORWARD};
use crate::hierarchy::Hierarchy;
use crate::table::{RowScratch, Targets};
use crate::unpack::{Shortcuts, Unpacker};
use crate::weight::{UNREACHED, Weight};

/// Reusable scratch for queries on any hierarchy, each with the graph that it was made from.
///
/// Each source and target is a node, with a weight that is added to a path that ends there.
#[derive(Default)]
pub struct Query {
    climb: Climb,
    unpacker: Unpacker,
    row: RowScratch,
}

/// A node of the core, as the search of a cell reaches it.
pub struct Gate {
    /// Its number in the digraph.
    pub node: u32,
    /// Its own number below [`Hierarchy::gate_count`].
    pub index: usize,
    /// Of the best path to it that passes no other.
    pub weight: Weight,
}

/// Where the searches from the two sides meet.
#[derive(Clone, Copy)]
enum Meeting {
    /// At a target that the sources' cell holds, by its index in that cell's search.
    Cell(u32, Weight),
    /// At a visit.
    Core(usize),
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
    ) -> Option<(Weight, Shortcuts)> {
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
    ) -> Vec<(u32, Weight, Shortcuts)> {
        let Some(best) = self.meet(hierarchy, graph, ends, &limit) else { return Vec::new() };
        let within = limit(self.weight_through(hierarchy, best).key).min(UNREACHED);
        let visits = &self.climb.visits;
        let is_other = |&visit: &usize| !matches!(best, Meeting::Core(top) if top == visit);
        let mut others = Vec::from_iter((0..visits.len()).filter(is_other));
        others.retain(|&visit| visits[visit].through() < within);
        others.sort_by_key(|&visit| visits[visit].through());
        let meetings = [best].into_iter().chain(others.into_iter().take(count).map(Meeting::Core));
        let path = |meeting| {
            let (weight, path) = self.path_through(hierarchy, meeting);
            let top = match meeting {
                Meeting::Cell(..) => path.ends[1],
                Meeting::Core(visit) => hierarchy.nodes[visits[visit].rank as usize].id,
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
        path: &Shortcuts,
    ) -> Vec<u32> {
        self.unpacker.unpack(hierarchy, graph, path)
    }

    /// How many nodes the last query settled. One that both searches reached counts twice.
    pub fn settled(&self) -> usize {
        let in_cells = self.climb.cells.iter().map(|cell| cell.reached.len() - cell.gates.len());
        let labels = self.climb.visits.iter().flat_map(|visit| visit.labels);
        in_cells.sum::<usize>() + labels.filter(|label| label.key < UNREACHED).count()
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
        self.climb.run_one_side(hierarchy, graph, FORWARD, sources);
        targets.fill(hierarchy, &self.climb, &mut self.row, row);
    }

    /// The gates by which every path leaves the sources' cells. `near` is given the column and
    /// weight of the paths to `targets` that pass none.
    pub fn gates(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        sources: &[(u32, Weight)],
        targets: &Targets,
        near: impl FnMut(usize, Weight),
    ) -> Vec<Gate> {
        let cell = &mut self.climb.cells[FORWARD];
        cell.run(graph, &hierarchy.order, FORWARD, sources);
        targets.for_each_in(cell, near);
        let gates = cell.gates.iter().map(|&index| &cell.reached[index as usize]);
        let index = |node| hierarchy.order.index(node);
        gates
            .map(|gate| Gate { node: gate.node, index: index(gate.node), weight: gate.weight })
            .collect()
    }

    fn meet(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        ends: [&[(u32, Weight)]; 2],
        limit: impl Fn(u64) -> u64,
    ) -> Option<Meeting> {
        self.climb.start(hierarchy, graph, ends);
        let cell = &self.climb.cells[FORWARD];
        let arrivals = ends[BACKWARD].iter().filter_map(|&(node, last)| {
            let index = cell.index_of(node)?;
            Some((index, cell.reached[index as usize].weight + last))
        });
        let near = arrivals.filter(|near| near.1.is_finite()).min_by_key(|near| near.1.key);
        let top = self.climb.rise(hierarchy, near.map_or(UNREACHED, |near| near.1.key), limit);
        top.map(Meeting::Core).or(near.map(|(index, weight)| Meeting::Cell(index, weight)))
    }

    fn weight_through(&self, hierarchy: &Hierarchy, meeting: Meeting) -> Weight {
        match meeting {
            Meeting::Cell(_, weight) => weight,
            Meeting::Core(visit) => {
                self.climb.weight(hierarchy, visit, FORWARD)
                    + self.climb.weight(hierarchy, visit, BACKWARD)
            }
        }
    }

    fn path_through(&self, hierarchy: &Hierarchy, meeting: Meeting) -> (Weight, Shortcuts) {
        let path = match meeting {
            Meeting::Cell(index, _) => Shortcuts::within_cell(&self.climb.cells[FORWARD], index),
            Meeting::Core(visit) => Shortcuts::over_core(&self.climb, visit),
        };
        (self.weight_through(hierarchy, meeting), path)
    }
}
