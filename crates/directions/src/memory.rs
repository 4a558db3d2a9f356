//! What directions have worked out about a map. Routes share their main roads, and to read a
//! junction anew takes a dozen cache misses.

use std::sync::atomic::{AtomicU8, Ordering};

use route_graph::Network;
use route_profile::TurnGraph;

pub(crate) struct Memory {
    /// For each set of tags, forward and backward.
    pub(crate) set_looks: Memo,
    /// For each directed road: its look, and whether the ring that it is on runs clockwise.
    pub(crate) road_looks: Memo,
    pub(crate) clockwise: Memo,
    /// For each turn, whether it is passed in silence.
    pub(crate) silent: Memo,
}

impl Memory {
    pub fn new(network: &Network, graph: &TurnGraph) -> Self {
        Self {
            set_looks: Memo::new(network.tags.sets.count() * 2),
            road_looks: Memo::new(network.roads.len() * 2),
            clockwise: Memo::new(network.roads.len() * 2),
            silent: Memo::new(graph.turns.len()),
        }
    }
}

/// A byte for each answer, or zero. The system provides the pages only as they are written.
pub(crate) struct Memo(Box<[AtomicU8]>);

impl Memo {
    fn new(count: usize) -> Self {
        Self(bytemuck::zeroed_slice_box(count))
    }

    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch_index::prefetch_index(&self.0, index);
    }

    #[inline]
    pub fn get<T: Answer>(&self, index: usize) -> Option<T> {
        self.0[index].load(Ordering::Relaxed).checked_sub(1).map(T::unpack)
    }

    /// `work` must always give the same answer for an index: threads may race to store it.
    #[inline]
    pub fn recall<T: Answer>(&self, index: usize, work: impl FnOnce() -> T) -> T {
        self.get(index).unwrap_or_else(|| {
            let answer = work();
            self.0[index].store(answer.pack() + 1, Ordering::Relaxed);
            answer
        })
    }
}

/// A value that fits in a number below 255.
pub(crate) trait Answer: Copy {
    fn pack(self) -> u8;
    fn unpack(byte: u8) -> Self;
}

impl Answer for bool {
    fn pack(self) -> u8 {
        self.into()
    }

    fn unpack(byte: u8) -> Self {
        byte != 0
    }
}
