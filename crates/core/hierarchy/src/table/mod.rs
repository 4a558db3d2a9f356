//! Many to many: the targets are prepared once, and each row is one search and a pass over them.

mod buckets;
mod endings;
mod rphast;

use rayon::prelude::*;

use crate::cell_search::CellSearch;
use crate::digraph::{Digraph, FORWARD};
use crate::hierarchy::Hierarchy;
use crate::hubs::Hubs;
use crate::upward::UpwardSearch;
use crate::weight::Weight;
use buckets::{Best, Buckets};
use endings::Endings;
use rphast::Rphast;

/// [`Buckets`] take a few kilobytes for each target, so more than this are swept.
const MOST_IN_BUCKETS: usize = 12_000;

/// The columns of a table, prepared once for any number of [`Query::row`](crate::Query::row)s.
pub struct Targets {
    count: usize,
    endings: Endings,
    method: Method,
}

enum Method {
    Buckets(Buckets),
    Rphast(Rphast),
}

#[derive(Default)]
pub(crate) struct RowScratch {
    hubs: Hubs,
    best: Vec<Best>,
}

impl Targets {
    /// Each of `count` targets is a list of nodes, as for [`Query::weight`](crate::Query::weight).
    pub fn new(
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        count: usize,
        target: impl Fn(usize) -> Vec<(u32, Weight)> + Sync,
    ) -> Self {
        if count > MOST_IN_BUCKETS {
            return Self::swept(hierarchy, graph, count, target);
        }
        let targets: Vec<_> = (0..count).into_par_iter().with_min_len(64).map(&target).collect();
        let endings = Endings::new(count, |column| targets[column].clone());
        Self { count, endings, method: Method::Buckets(Buckets::new(hierarchy, graph, &targets)) }
    }

    /// Targets that take little memory however many they are, but whose rows are slower.
    pub fn swept(
        hierarchy: &Hierarchy,
        graph: &impl Digraph,
        count: usize,
        target: impl Fn(usize) -> Vec<(u32, Weight)> + Sync,
    ) -> Self {
        let endings = Endings::new(count, target);
        Self { count, method: Method::Rphast(Rphast::new(hierarchy, graph, &endings)), endings }
    }

    /// Visits the column and weight of each path that a cell's search found.
    pub(crate) fn for_each_in(&self, cell: &CellSearch, mut visit: impl FnMut(usize, Weight)) {
        for (index, near) in (0..).zip(&cell.reached) {
            let endings = self.endings.at(near.node);
            let to_node = if endings.is_empty() { continue } else { cell.weight(index) };
            for ending in endings {
                let weight = to_node + ending.weight;
                if weight.is_finite() {
                    visit(ending.column as usize, weight);
                }
            }
        }
    }

    pub(crate) fn fill(
        &self,
        hierarchy: &Hierarchy,
        search: &UpwardSearch,
        scratch: &mut RowScratch,
        row: &mut [Weight],
    ) {
        assert_eq!(row.len(), self.count, "a row has one cell for each target");
        // A path that stays in its cell comes first and wins a tie, as in a single query.
        row.fill(Weight::INFINITE);
        self.for_each_in(&search.cell, |column, weight| row[column].improve(weight));
        let hubs = scratch.hubs.find(search, hierarchy, FORWARD);
        match &self.method {
            Method::Buckets(buckets) => buckets.improve(hubs, &mut scratch.best, row),
            Method::Rphast(rphast) => rphast.improve(hierarchy, hubs, &self.endings, row),
        }
    }
}
