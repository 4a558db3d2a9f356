//! Stores each distinct set of tags once.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use route_graph::limits::{MAX_KEPT_TAG_BYTES, MAX_MAP_ITEMS};
use route_graph::{Groups, NONE, TagSets};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::error::ReadError;
use crate::keys::{Keys, Tag, Uses};
use crate::lists::ListArena;

/// The number of the empty set, both in the pool and in the network.
pub(crate) const NO_TAGS: u32 = 0;

#[derive(Default)]
struct Stored {
    /// In UTF-8.
    strings: ListArena<u8>,
    /// The numbers of each tag's key and value, by ascending key.
    sets: ListArena<[u32; 2]>,
}

/// A set that can be changed, for the few objects whose tags the import adds to.
pub(crate) type TagMap = BTreeMap<String, String>;

/// Sets of tags, shared by all threads. Their numbers depend on which thread came first, so the
/// network takes its own from a [`Renumbering`].
pub(crate) struct TagPool {
    pub keys: Keys,
    stored: Mutex<Stored>,
}

/// Access to the pool for one PBF block, or for tags that are in none.
pub(crate) struct Interner<'a> {
    pool: &'a TagPool,
    chosen: Vec<usize>,
    set: Vec<[u32; 2]>,
    /// For each of the block's strings, its number in the pool, or `NONE`.
    strings: Vec<u32>,
    /// A cache from tags, as indexes into the block's strings, to their set. Most roads hit it.
    known: FxHashMap<SmallVec<[u64; 4]>, u32>,
    numbers: SmallVec<[u64; 4]>,
}

impl TagPool {
    pub fn new(keys: Keys) -> Self {
        let mut stored = Stored::default();
        stored.sets.intern(&[]);
        Self { keys, stored: Mutex::new(stored) }
    }

    pub fn interner(&self) -> Interner<'_> {
        let (chosen, set, strings, known, numbers) = Default::default();
        Interner { pool: self, chosen, set, strings, known, numbers }
    }

    pub fn read(&self, set: u32) -> TagMap {
        let Stored { strings, sets } = &*self.stored();
        let text = |string: u32| String::from_utf8_lossy(&strings[string]).into_owned();
        sets[set].iter().map(|&[key, value]| (text(key), text(value))).collect()
    }

    /// The set of those `tags` that have one of `uses`.
    pub fn write(&self, tags: &TagMap, uses: Uses) -> Result<u32, ReadError> {
        let tags = tags.iter().map(|(key, value)| self.keys.tag(key.as_bytes(), value.as_bytes()));
        self.interner().intern(&tags.collect::<Vec<_>>(), uses)
    }

    /// For the sets that the pool has now.
    pub fn renumbering(&self) -> Renumbering<'_> {
        let mut sets = FirstUse::among(self.stored().sets.count());
        sets.number(NO_TAGS);
        Renumbering { pool: self, sets }
    }

    fn stored(&self) -> MutexGuard<'_, Stored> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Interner<'_> {
    /// The set of those `tags` that have one of `uses`. Of two values for one key, the later counts.
    pub fn intern(&mut self, tags: &[Tag], uses: Uses) -> Result<u32, ReadError> {
        self.numbers.clear();
        for tag in tags.iter().filter(|tag| tag.uses & uses != 0) {
            let Some([key, value]) = tag.indexes else {
                return self.store(tags, uses, ListArena::intern);
            };
            self.numbers.push(u64::from(key) << 32 | u64::from(value));
        }
        if self.numbers.is_empty() {
            return Ok(NO_TAGS);
        }
        if let Some(&set) = self.known.get(&self.numbers) {
            return Ok(set);
        }
        let set = self.store(tags, uses, ListArena::intern)?;
        self.known.insert(self.numbers.clone(), set);
        Ok(set)
    }

    /// Stores a set without looking for an equal one, for sets that rarely repeat.
    pub fn add(&mut self, tags: &[Tag], uses: Uses) -> Result<u32, ReadError> {
        self.store(tags, uses, ListArena::add)
    }

    fn store(
        &mut self,
        tags: &[Tag],
        uses: Uses,
        number: impl Fn(&mut ListArena<[u32; 2]>, &[[u32; 2]]) -> u32,
    ) -> Result<u32, ReadError> {
        self.chosen.clear();
        let mut bytes = 0;
        for (index, tag) in tags.iter().enumerate().filter(|(_, tag)| tag.uses & uses != 0) {
            bytes += tag.key.len() + tag.value.len();
            if bytes > MAX_KEPT_TAG_BYTES {
                return Err(ReadError::over_limit("bytes of routing tags", MAX_KEPT_TAG_BYTES));
            }
            self.chosen.push(index);
        }
        // Most files sort the keys. They differ in their first bytes, so a loop beats `memcmp`.
        if !self.chosen.is_sorted_by(|&a, &b| tags[a].key.iter().lt(tags[b].key)) {
            self.chosen.sort_by_key(|&index| (tags[index].key, Reverse(index)));
            self.chosen.dedup_by_key(|index| tags[*index].key);
        }

        self.set.clear();
        let mut stored = None;
        for tag in self.chosen.iter().map(|&index| &tags[index]) {
            let known = |index: u32| self.strings.get(index as usize).copied().unwrap_or(NONE);
            let mut numbers = tag.indexes.map_or([NONE; 2], |indexes| indexes.map(known));
            for (part, bytes) in [tag.key, tag.value].into_iter().enumerate() {
                if numbers[part] == NONE {
                    let strings = &mut stored.get_or_insert_with(|| self.pool.stored()).strings;
                    numbers[part] = strings.intern(String::from_utf8_lossy(bytes).as_bytes());
                    if let Some(index) = tag.indexes.map(|indexes| indexes[part] as usize) {
                        self.strings.resize(self.strings.len().max(index + 1), NONE);
                        self.strings[index] = numbers[part];
                    }
                }
            }
            self.set.push(numbers);
        }
        Ok(number(&mut stored.unwrap_or_else(|| self.pool.stored()).sets, &self.set))
    }
}

/// New numbers, in the order in which the old ones are first used.
struct FirstUse {
    numbers: Vec<u32>,
    used: Vec<u32>,
}

impl FirstUse {
    fn among(count: usize) -> Self {
        Self { numbers: vec![NONE; count], used: Vec::new() }
    }

    fn number(&mut self, old: u32) -> u32 {
        let number = &mut self.numbers[old as usize];
        if *number == NONE {
            *number = self.used.len() as u32;
            self.used.push(old);
        }
        *number
    }
}

/// Numbers the pool's sets in the order in which the network uses them, and drops the rest.
pub(crate) struct Renumbering<'a> {
    pool: &'a TagPool,
    sets: FirstUse,
}

impl Renumbering<'_> {
    pub fn number(&mut self, pooled: u32) -> u32 {
        self.sets.number(pooled)
    }

    pub fn finish(self) -> Result<TagSets, ReadError> {
        let Stored { strings, sets } = &*self.pool.stored();
        let mut texts = FirstUse::among(strings.count());
        let count = self.sets.used.iter().map(|&set| sets[set].len()).sum();
        let (mut starts, mut tags) = (vec![0], Vec::with_capacity(count));
        for &set in &self.sets.used {
            tags.extend(sets[set].iter().map(|tag| tag.map(|text| texts.number(text))));
            starts.push(tags.len() as u32);
        }
        let used = texts.used.iter().map(|&text| &strings[text]);
        if used.clone().map(<[u8]>::len).sum::<usize>() + 2 * tags.len() > MAX_MAP_ITEMS {
            return Err(ReadError::map_too_large("bytes of distinct tags", MAX_MAP_ITEMS));
        }
        let strings = used.map(|text| text.iter().copied()).collect();
        Ok(TagSets { strings, sets: Groups { starts: starts.into(), items: tags.into() } })
    }
}
