//! A connected part of the elimination tree, and the dense matrix in which it is worked.

use std::ops::{Index, IndexMut};

use crate::hierarchy::Depth;

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Arc {
    pub key: u64,
    /// The rank of the node that a shortcut passes, or else `NONE`.
    pub middle: u32,
    /// The slot of the upper end, and once the arc is pruned its depth.
    pub upper: Depth,
}

/// The ancestors that matter to a piece, numbered from the top without gaps.
///
/// First come those above the piece that any arc from in or below it reaches, then one slot for
/// each depth within it. Nodes of one depth take turns in their slot.
pub(super) struct Slots {
    /// Ascending depths, all less than `top_depth`.
    pub boundary: Vec<Depth>,
    pub top_depth: Depth,
    pub count: usize,
}

impl Slots {
    #[inline]
    pub fn of_depth(&self, depth: Depth) -> usize {
        match depth.checked_sub(self.top_depth) {
            Some(within) => self.boundary.len() + within as usize,
            None => self.boundary.partition_point(|&above| above < depth),
        }
    }

    #[inline]
    pub fn depth(&self, slot: usize) -> Depth {
        let within = || self.top_depth + (slot - self.boundary.len()) as Depth;
        self.boundary.get(slot).copied().unwrap_or_else(within)
    }

    /// Where the boundary of a piece below lies among these slots.
    pub fn of_boundary(&self, below: &Self) -> Vec<usize> {
        below.boundary.iter().map(|&depth| self.of_depth(depth)).collect()
    }
}

pub(super) enum Member {
    Node { rank: u32, arc_counts: [u16; 2] },
    Below(Box<Piece>),
}

pub(super) struct Piece {
    pub slots: Slots,
    /// In order of rank.
    pub members: Vec<Member>,
    /// The nodes' arcs in a row.
    pub arcs: Vec<Arc>,
}

impl Piece {
    /// With the pieces below.
    pub fn arc_count(&self) -> usize {
        let below = self.members.iter().map(|member| match member {
            Member::Node { .. } => 0,
            Member::Below(piece) => piece.arc_count(),
        });
        self.arcs.len() + below.sum::<usize>()
    }

    /// Hands over each node in and below the piece in order: its rank, forward count and arcs.
    pub fn drain(self, take: &mut impl FnMut(u32, u16, &[Arc])) {
        let mut rest = &self.arcs[..];
        for member in self.members {
            match member {
                Member::Below(piece) => piece.drain(take),
                Member::Node { rank, arc_counts: [forward, backward] } => {
                    let own;
                    (own, rest) = rest.split_at(usize::from(forward) + usize::from(backward));
                    take(rank, forward, own);
                }
            }
        }
    }
}

/// A square matrix, indexed by row.
pub(super) struct Matrix<T> {
    cells: Vec<T>,
    size: usize,
}

impl<T: Copy> Matrix<T> {
    pub fn new(size: usize, value: T) -> Self {
        Self { cells: vec![value; size * size], size }
    }

    /// The rows and columns at `slots`.
    pub fn select(&self, slots: &[usize]) -> Self {
        let mut cells = Vec::with_capacity(slots.len() * slots.len());
        for &row in slots {
            let row = &self[row];
            cells.extend(slots.iter().map(|&column| row[column]));
        }
        Self { cells, size: slots.len() }
    }
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.cells[row * self.size..][..self.size]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.size..][..self.size]
    }
}
