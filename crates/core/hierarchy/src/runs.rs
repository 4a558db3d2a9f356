//! An index of a sorted list.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// Where the items with each key lie, in a list that is sorted by key.
pub struct Runs(FxHashMap<u32, [u32; 2]>);

impl Runs {
    /// The indexes of the items with a key. There may be none.
    #[inline]
    pub fn of(&self, key: u32) -> Range<usize> {
        self.0.get(&key).map_or(0..0, |&[start, end]| start as usize..end as usize)
    }

    /// How many keys have an item.
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl FromIterator<u32> for Runs {
    fn from_iter<Keys: IntoIterator<Item = u32>>(keys: Keys) -> Self {
        let mut runs = FxHashMap::default();
        for (index, key) in (0..).zip(keys) {
            runs.entry(key).or_insert([index; 2])[1] += 1;
        }
        Self(runs)
    }
}
