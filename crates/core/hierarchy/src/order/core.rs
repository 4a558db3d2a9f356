//! Where the cells end and the core starts.

use super::cell::leader;

/// The sets of junctions that the states contracted so far have merged.
pub(super) struct CoreChooser {
    leaders: Vec<u32>,
    /// By leader: how many states lie within, or the most that a `u32` holds once one is in the core.
    sizes: Vec<u32>,
    cell_size: u32,
}

impl CoreChooser {
    pub fn new(junctions: usize, cell_size: u32) -> Self {
        Self { leaders: (0..junctions as u32).collect(), sizes: vec![0; junctions], cell_size }
    }

    /// Contracts the state between two junctions, and says whether it belongs to the core.
    pub fn join(&mut self, ends: [u32; 2]) -> bool {
        let [a, b] = ends.map(|end| leader(&mut self.leaders, end) as usize);
        let (size, limit) = match a == b {
            // The rest of a cut follows its first state, since half a cut separates nothing.
            true => (self.sizes[a], self.cell_size.saturating_mul(2)),
            false => (self.sizes[a].saturating_add(self.sizes[b]), self.cell_size),
        };
        let is_core = size >= limit;
        self.leaders[a.max(b)] = a.min(b) as u32;
        self.sizes[a.min(b)] = if is_core { u32::MAX } else { size + 1 };
        is_core
    }
}
