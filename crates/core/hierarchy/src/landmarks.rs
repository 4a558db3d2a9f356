//! Lower bounds on the keys between nodes of the top, the part of the tree near its root.
//!
//! Each of those has its distance from and to a few landmarks at the edge of the map. If a landmark
//! is 30 from one node and 50 from another, the way from the first to the second is 20 at least.

use std::io;

use route_store::{Array, RankedSet, SectionFile, SectionWriter, StoreError};

use crate::digraph::BACKWARD;

pub(crate) const LANDMARKS: usize = 16;
/// Greater distances are stored as this, which leaves the bounds true. Two of them fit an `i16`.
pub(crate) const MOST_STEPS: i16 = i16::MAX / 2;

/// The steps from each landmark, then minus those to each. Along a path none grows by more than
/// the path's length.
pub(crate) type Distances = [i16; 2 * LANDMARKS];

#[derive(Clone, Default)]
pub(crate) struct Landmarks {
    /// By rank. It has the ancestors of all its members.
    pub top: RankedSet,
    /// By position in the top, like those below.
    pub ranks: Array<u32>,
    /// The position that ends the run in which each is the parent of the one before.
    pub run_ends: Array<u32>,
    pub places: Array<Distances>,
    /// A step is a key without this many low bits.
    pub step_bits: u32,
}

impl Landmarks {
    #[inline]
    pub fn place(&self, rank: u32) -> &Distances {
        &self.places[self.top.before(rank) as usize]
    }

    pub fn write(&self, writer: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        writer.put(&format!("{prefix}.top"), &self.top.0)?;
        writer.put(&format!("{prefix}.tops"), &self.ranks)?;
        writer.put(&format!("{prefix}.runs"), &self.run_ends)?;
        writer.put(&format!("{prefix}.alt"), &self.places)?;
        writer.put(&format!("{prefix}.step"), &[self.step_bits])
    }

    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Ok(Self {
            top: RankedSet(file.array(&format!("{prefix}.top"))?),
            ranks: file.array(&format!("{prefix}.tops"))?,
            run_ends: file.array(&format!("{prefix}.runs"))?,
            places: file.array(&format!("{prefix}.alt"))?,
            step_bits: file.value(&format!("{prefix}.step"))?,
        })
    }

    /// Whether the arrays are as long as a core of `node_count` needs.
    pub fn is_for(&self, node_count: usize) -> bool {
        self.top.bound() == node_count.next_multiple_of(32)
            && [self.ranks.len(), self.run_ends.len(), self.places.len()] == [self.top.count(); 3]
            && self.step_bits < u64::BITS
    }
}

/// What the search of one side heads for: the nodes at which the other side entered the top.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    /// All ones for a backward search, which sees every place mirrored.
    mirror: i16,
    nearest: Distances,
}

impl Aim {
    pub fn new(side: usize) -> Self {
        Self { mirror: -i16::from(side == BACKWARD), nearest: [MOST_STEPS; 2 * LANDMARKS] }
    }

    /// Adds a node from which the other end is `steps` away, or a little more.
    #[inline(always)]
    pub fn add(&mut self, place: &Distances, steps: u32) {
        let steps = steps.min(MOST_STEPS as u32) as i16;
        for (nearest, &own) in self.nearest.iter_mut().zip(place) {
            *nearest = (*nearest).min((own ^ self.mirror).wrapping_add(steps));
        }
    }

    /// The most by which the other end lies farther than a node from a landmark, or nearer to one.
    #[inline(always)]
    pub fn gap(&self, place: &Distances) -> i16 {
        let mut gaps = self.nearest;
        for (gap, &own) in gaps.iter_mut().zip(place) {
            *gap = gap.wrapping_sub(own ^ self.mirror);
        }
        gaps.into_iter().fold(i16::MIN, i16::max)
    }

    /// The bound that a gap gives, up to [`MOST_STEPS`]. One step covers the rounding.
    #[inline(always)]
    pub fn least_steps(gap: i16) -> u32 {
        (i32::from(gap) - 1).clamp(0, MOST_STEPS.into()).cast_unsigned()
    }
}
