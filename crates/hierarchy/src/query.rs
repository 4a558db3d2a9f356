//! The shortest path from any of some sources to any of some targets.

use crate::climb::Climb;
use crate::hierarchy::{BACKWARD, FORWARD, Hierarchy};
use crate::hubs::Hubs;
use crate::table::Targets;
use crate::unpack::{Shortcuts, Unpacker};
use crate::weight::Weight;

/// Reusable scratch for queries on any hierarchy. Its size follows the tree's height.
///
/// Each source and target is a node, with a weight that is added to a path that ends there.
#[derive(Default)]
pub struct Query {
    climb: Climb,
    unpacker: Unpacker,
    hubs: Hubs,
    cells: Vec<Weight>,
}

impl Query {
    /// The weight of the shortest path, if there is a path.
    pub fn weight(
        &mut self,
        hierarchy: &Hierarchy,
        sources: &[(u32, Weight)],
        targets: &[(u32, Weight)],
    ) -> Option<Weight> {
        let meeting = self.climb.run(hierarchy, [sources, targets])?;
        Some(self.weight_through(hierarchy, meeting))
    }

    /// The shortest path and its weight.
    pub fn path(
        &mut self,
        hierarchy: &Hierarchy,
        sources: &[(u32, Weight)],
        targets: &[(u32, Weight)],
    ) -> Option<(Weight, Shortcuts)> {
        let meeting = self.climb.run(hierarchy, [sources, targets])?;
        Some((
            self.weight_through(hierarchy, meeting),
            Shortcuts::new(hierarchy, &self.climb, meeting),
        ))
    }

    /// The nodes of a path that was found on `hierarchy`, from a source to a target inclusive.
    pub fn unpack(&mut self, hierarchy: &Hierarchy, path: &Shortcuts) -> Vec<u32> {
        self.unpacker.unpack(hierarchy, path)
    }

    /// How many nodes the last query settled. One that both searches reached counts twice.
    pub fn settled(&self) -> usize {
        let labels = self.climb.visits.iter().flat_map(|visit| visit.labels);
        labels.filter(|label| label.key < Weight::INFINITE.key).count()
    }

    /// Fills `row` with the weight to each of `targets`, or [`Weight::INFINITE`].
    ///
    /// # Panics
    /// If `row` has not one cell for each target.
    pub fn row(
        &mut self,
        hierarchy: &Hierarchy,
        sources: &[(u32, Weight)],
        targets: &Targets,
        row: &mut [Weight],
    ) {
        targets.fill(
            self.hubs.find(&mut self.climb, hierarchy, FORWARD, sources),
            &mut self.cells,
            row,
        );
    }

    fn weight_through(&self, hierarchy: &Hierarchy, meeting: usize) -> Weight {
        self.climb.weight(hierarchy, meeting, FORWARD)
            + self.climb.weight(hierarchy, meeting, BACKWARD)
    }
}
