//! What a search of the core knows of a node.

use std::hint::select_unpredictable;

use crate::digraph::NONE;
use crate::hierarchy::Depth;
use crate::weight::UNREACHED;

/// The best way so far to an ancestor.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub key: u64,
    /// A [`Via`], in one word so that one move sets it.
    via: u64,
}

/// The last step of a way.
pub(crate) enum Via {
    /// It is a portal, with this index in the cell's search.
    Portal(u32),
    /// An arc, from the visit with the index `from`.
    Arc { arc: u32, from: u32 },
}

impl Label {
    pub const NONE: Self = Self::of_portal(UNREACHED, NONE);

    pub const fn of_portal(key: u64, index: u32) -> Self {
        Self { key, via: (NONE as u64) << 32 | index as u64 }
    }

    /// The ways on from the visit `from` over `arcs`, which are numbered from `first`.
    #[inline(always)]
    pub fn onward(
        self,
        from: usize,
        first: usize,
        arcs: impl Iterator<Item = (usize, u64)>,
    ) -> impl Iterator<Item = (usize, Self)> {
        let mut via = ((first as u64) << 32 | from as u64).wrapping_sub(1 << 32);
        arcs.map(move |(upper, arc)| {
            via = via.wrapping_add(1 << 32);
            (upper, Self { key: self.key.wrapping_add(arc), via })
        })
    }

    #[inline]
    pub fn via(self) -> Via {
        match ((self.via >> 32) as u32, self.via as u32) {
            (NONE, index) => Via::Portal(index),
            (arc, from) => Via::Arc { arc, from },
        }
    }

    /// Whether it wins over `other`. Of tied ways the one from the lowest node does, so that the
    /// order in which they are found does not matter.
    #[inline(always)]
    pub fn beats(self, other: Self) -> bool {
        let both = |label: Self| u128::from(label.key) << 64 | u128::from(label.via);
        both(self) < both(other)
    }

    /// A branch would often be mispredicted.
    #[inline(always)]
    pub fn replace_if(&mut self, is_better: bool, other: Self) {
        self.key = select_unpredictable(is_better, other.key, self.key);
        self.via = select_unpredictable(is_better, other.via, self.via);
    }
}

/// An ancestor of a portal.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub rank: u32,
    pub depth: Depth,
    pub label: Label,
}
