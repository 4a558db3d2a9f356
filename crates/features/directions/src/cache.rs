//! A cache of what directions have worked out about a map's roads and junctions. Routes share their
//! main roads, so most of a route's junctions have been seen before.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use bytemuck::Zeroable;
use route_graph::Network;
use route_turns::TurnGraph;

use crate::road_name::CachedName;

pub(crate) struct Cache {
    /// For each set of tags, forward and backward.
    pub set_looks: Memo<AtomicU16>,
    pub open_to_cars: Memo<AtomicU8>,
    /// For each directed road: its look, and whether the ring that it is on runs clockwise.
    pub road_looks: Memo<AtomicU16>,
    pub clockwise: Memo<AtomicU8>,
    /// For each road, the labels of the street that it runs beside, or else its own.
    pub labels: Memo<AtomicU32>,
    /// For each set of labels.
    pub names: Pages<CachedName>,
    /// For each turn: the manoeuvre there, and the arms of its junction.
    pub decisions: Memo<AtomicU8>,
    pub arms: Memo<AtomicU64>,
    /// For each turn on a ring that runs anticlockwise, or clockwise: the exits that it passes.
    pub exits: [Memo<AtomicU8>; 2],
}

impl Cache {
    pub fn new(network: &Network, graph: &TurnGraph) -> Self {
        Self {
            set_looks: Memo::new(network.tags.sets.count() * 2),
            open_to_cars: Memo::new(network.tags.sets.count() * 2),
            road_looks: Memo::new(network.roads.len() * 2),
            clockwise: Memo::new(network.roads.len() * 2),
            labels: Memo::new(network.roads.len()),
            names: Pages::new(network.tags.sets.count()),
            decisions: Memo::new(graph.turns.len()),
            arms: Memo::new(graph.turns.len()),
            exits: [(); 2].map(|()| Memo::new(graph.turns.len())),
        }
    }
}

/// Answers of any size, in pages that are made as they are first used.
pub(crate) struct Pages<T>(Box<[OnceLock<Page<T>>]>);

type Page<T> = Box<[OnceLock<T>]>;

impl<T> Pages<T> {
    const LENGTH: usize = 256;

    fn new(count: usize) -> Self {
        Self((0..count.div_ceil(Self::LENGTH)).map(|_| OnceLock::new()).collect())
    }

    #[inline]
    pub fn get_or_compute(&self, index: u32, work: impl FnOnce() -> T) -> &T {
        let blank = || (0..Self::LENGTH).map(|_| OnceLock::new()).collect();
        let page = self.0[index as usize / Self::LENGTH].get_or_init(blank);
        page[index as usize % Self::LENGTH].get_or_init(work)
    }
}

/// A number for each index, stored plus one so that zero means unknown. Zeroed memory costs nothing
/// until it is written.
pub(crate) struct Memo<C>(Box<[C]>);

impl<C: AtomicCell> Memo<C> {
    fn new(count: usize) -> Self {
        Self(bytemuck::zeroed_slice_box(count))
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<u64> {
        self.0[index as usize].read().checked_sub(1)
    }

    /// `work` must always give the same answer for an index, as threads may race to store it, and
    /// one below the cell's greatest number.
    #[inline]
    pub fn get_or_compute(&self, index: u32, work: impl FnOnce() -> u64) -> u64 {
        self.get(index).unwrap_or_else(|| {
            let answer = work();
            self.0[index as usize].write(answer + 1);
            answer
        })
    }
}

/// An atomic number of any width.
pub(crate) trait AtomicCell: Zeroable {
    fn read(&self) -> u64;
    fn write(&self, number: u64);
}

macro_rules! cells {
    ($($atomic:ty),*) => {$(
        impl AtomicCell for $atomic {
            #[inline]
            fn read(&self) -> u64 {
                self.load(Relaxed).into()
            }

            fn write(&self, number: u64) {
                self.store(number as _, Relaxed);
            }
        }
    )*};
}
cells!(AtomicU8, AtomicU16, AtomicU32, AtomicU64);
