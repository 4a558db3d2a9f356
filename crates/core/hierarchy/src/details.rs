//! What a search does not read of an arc, its link and its sums, in as few bits as they need.
//!
//! Neighbouring arcs are of like size, so each block of them has its own width for each column.

use std::ops::{Index, Range};

use bytemuck::{Pod, Zeroable};
use route_store::Array;

use crate::link::Link;
use crate::weight::Weight;

/// A block is a whole number of words, whatever its widths.
const BLOCK: usize = u32::BITS as usize;
/// A read takes two words, even for a column of no bits at the very end.
const PADDING: usize = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Block {
    first_word: u32,
    /// The bits of the link and of each sum.
    widths: [u8; 3],
    /// A bit for each sum that is stored as its shortfall from the cost, which is often nothing.
    shortfalls: u8,
}

/// Over mapped arrays, or over the vectors of a [`Packer`].
#[derive(Clone, Default)]
pub(crate) struct Details<Blocks, Words> {
    pub blocks: Blocks,
    pub words: Words,
}

impl<Blocks: Index<usize, Output = Block>, Words: Index<Range<usize>, Output = [u32]>>
    Details<Blocks, Words>
{
    #[inline]
    pub fn link(&self, arc: usize) -> Link {
        Link::unpack(self.read(self.blocks[arc / BLOCK], arc, 0))
    }

    #[inline]
    pub fn sums(&self, arc: usize, key: u64) -> [u32; 2] {
        let block = self.blocks[arc / BLOCK];
        [0, 1].map(|sum| match self.read(block, arc, 1 + sum) {
            stored if block.shortfalls >> sum & 1 == 0 => stored,
            stored => shortfall(key, stored),
        })
    }

    #[inline]
    fn read(&self, block: Block, arc: usize, column: usize) -> u32 {
        let (word, shift) = block.locate(arc, column);
        let words = &self.words[word..word + 2];
        let window = (u64::from(words[1]) << 32 | u64::from(words[0])) >> shift;
        (window & !u64::MAX.wrapping_shl(block.widths[column].into())) as u32
    }
}

impl Details<Array<Block>, Array<u32>> {
    /// Whether the arrays are as long as `arc_count` arcs need.
    pub fn is_for(&self, arc_count: usize) -> bool {
        let end = self.blocks.last().map_or(0, |last| last.first_word as usize + last.row_bits());
        self.blocks.len() == arc_count.div_ceil(BLOCK) && self.words.len() == end + PADDING
    }
}

impl Block {
    /// The word and the bit at which a column of an arc starts.
    #[inline]
    fn locate(self, arc: usize, column: usize) -> (usize, usize) {
        let before: usize = self.widths[..column].iter().copied().map(usize::from).sum();
        let bit = arc % BLOCK * self.row_bits() + before;
        (self.first_word as usize + bit / 32, bit % 32)
    }

    #[inline]
    fn row_bits(self) -> usize {
        self.widths.into_iter().map(usize::from).sum()
    }
}

/// It is its own inverse.
#[inline]
fn shortfall(key: u64, sum: u32) -> u32 {
    ((key >> Weight::TIE_BITS) as u32).wrapping_sub(sum)
}

/// Packs arcs as they come, and can read back the sums of any.
pub(crate) struct Packer {
    packed: Details<Vec<Block>, Vec<u32>>,
    pending: Vec<(Link, Weight)>,
}

impl Packer {
    /// It reserves the most that the arcs could need, so that growing never copies them.
    pub fn new(arc_count: usize) -> Self {
        let mut words = Vec::with_capacity(3 * (arc_count + BLOCK) + PADDING);
        words.resize(PADDING, 0);
        let blocks = Vec::with_capacity(arc_count.div_ceil(BLOCK));
        Self { packed: Details { blocks, words }, pending: Vec::new() }
    }

    pub fn push(&mut self, link: Link, weight: Weight) {
        self.pending.push((link, weight));
        if self.pending.len() == BLOCK {
            self.flush();
        }
    }

    #[inline]
    pub fn sums(&self, arc: usize, key: u64) -> [u32; 2] {
        match arc.checked_sub(self.packed.blocks.len() * BLOCK) {
            Some(index) => self.pending[index].1.sums,
            None => self.packed.sums(arc, key),
        }
    }

    pub fn finish(mut self) -> Details<Vec<Block>, Vec<u32>> {
        if !self.pending.is_empty() {
            self.flush();
        }
        self.packed
    }

    fn flush(&mut self) {
        let width =
            |column: &[u32; BLOCK]| 32 - column.iter().fold(0, |a, b| a | b).leading_zeros();
        let mut columns = [[0; BLOCK]; 3];
        let mut others = [[0; BLOCK]; 2];
        for (row, (link, Weight { key, sums })) in self.pending.drain(..).enumerate() {
            columns[0][row] = link.pack();
            for sum in 0..2 {
                (columns[1 + sum][row], others[sum][row]) = (sums[sum], shortfall(key, sums[sum]));
            }
        }
        let mut shortfalls = 0;
        for (sum, other) in others.into_iter().enumerate() {
            if width(&other) < width(&columns[1 + sum]) {
                columns[1 + sum] = other;
                shortfalls |= 1 << sum;
            }
        }
        let Details { blocks, words } = &mut self.packed;
        words.truncate(words.len() - PADDING);
        let first_word = route_store::index_u32(words.len(), "words of shortcuts");
        let widths = columns.each_ref().map(|column| width(column) as u8);
        blocks.push(Block { first_word, widths, shortfalls });
        let (mut window, mut bits) = (0u64, 0);
        for row in 0..BLOCK {
            for (column, width) in columns.iter().zip(widths) {
                window |= u64::from(column[row]) << bits;
                bits += width;
                if bits >= 32 {
                    words.push(window as u32);
                    (window, bits) = (window >> 32, bits - 32);
                }
            }
        }
        words.extend([0; PADDING]);
    }
}
