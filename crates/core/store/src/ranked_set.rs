//! A bit vector with constant-time rank (Jacobson, "Space-efficient static trees and graphs", 1989).
//! It numbers the members of a set of small integers, in two bits for each integer.

use crate::array::Array;

/// For every 32 numbers, a bit for each and the count of all members before them.
#[derive(Clone, Default)]
pub struct RankedSet(pub Array<[u32; 2]>);

impl RankedSet {
    /// A set of numbers that are under `bound`.
    pub fn new(bound: usize, members: impl Iterator<Item = u32>) -> Self {
        let mut words = vec![[0u32; 2]; bound.div_ceil(32)];
        members.for_each(|member| words[member as usize / 32][0] |= 1 << (member % 32));
        let mut count = 0;
        for [bits, before] in &mut words {
            *before = count;
            count += bits.count_ones();
        }
        Self(words.into())
    }

    /// Whether `number` is a member.
    #[inline]
    pub fn has(&self, number: u32) -> bool {
        self.look_up(number).0
    }

    /// How many members are less than `number`.
    #[inline]
    pub fn before(&self, number: u32) -> u32 {
        self.look_up(number).1
    }

    /// How many members are less than `number`, if it is one.
    #[inline]
    pub fn position(&self, number: u32) -> Option<u32> {
        let (is_member, before) = self.look_up(number);
        is_member.then_some(before)
    }

    #[inline(always)]
    fn look_up(&self, number: u32) -> (bool, u32) {
        let ([bits, before], bit) = (self.0[number as usize / 32], 1 << (number % 32));
        (bits & bit != 0, before + (bits & (bit - 1)).count_ones())
    }

    /// How many members there are.
    pub fn count(&self) -> usize {
        let [bits, before] = self.0.last().copied().unwrap_or_default();
        before as usize + bits.count_ones() as usize
    }

    /// The bound that it was made with, rounded up to a multiple of 32.
    pub fn bound(&self) -> usize {
        self.0.len() * 32
    }
}
