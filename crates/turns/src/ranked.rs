//! A set of small numbers that also knows each one's position, in a quarter of a byte for each.

use route_store::Array;

/// For every 32 numbers, a bit for each and the count of all members before them.
pub(crate) struct RankedSet(pub Array<[u32; 2]>);

impl RankedSet {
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

    /// How many members are less than `number`, if it is one.
    #[inline]
    pub fn position(&self, number: u32) -> Option<u32> {
        let ([bits, before], bit) = (self.0[number as usize / 32], 1 << (number % 32));
        (bits & bit != 0).then(|| before + (bits & (bit - 1)).count_ones())
    }
}
