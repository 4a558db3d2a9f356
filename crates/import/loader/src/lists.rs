//! An arena of numbered lists, with interning: equal lists can share one number.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub(crate) struct ListArena<T> {
    items: Vec<T>,
    ends: Vec<usize>,
    /// The number and the hash of each list that [`ListArena::intern`] added.
    known: HashTable<(u32, u32)>,
}

impl<T: Copy + Eq + Hash> ListArena<T> {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// A new number, whether or not an equal list has one.
    pub fn add(&mut self, list: &[T]) -> u32 {
        self.items.extend_from_slice(list);
        self.ends.push(self.items.len());
        self.count() as u32 - 1
    }

    /// The same number for equal lists.
    pub fn intern(&mut self, list: &[T]) -> u32 {
        // hashbrown uses the high bits of a 64-bit hash as well as the low ones.
        let doubled = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let hash = FxBuildHasher.hash_one(list) as u32;
        let is_it = |&(number, other): &(u32, u32)| other == hash && self[number] == *list;
        if let Some(&(number, _)) = self.known.find(doubled(hash), is_it) {
            return number;
        }
        let number = self.add(list);
        self.known.insert_unique(doubled(hash), (number, hash), |&(_, hash)| doubled(hash));
        number
    }
}

impl<T> Index<u32> for ListArena<T> {
    type Output = [T];

    fn index(&self, number: u32) -> &[T] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.items[start..self.ends[number as usize]]
    }
}
