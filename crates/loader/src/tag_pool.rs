//! Stores each distinct set of tags once.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use route_graph::limits::{MAX_KEPT_TAG_BYTES, MAX_MAP_ITEMS};
use route_graph::{NONE, TagSets};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::error::Fault;
use crate::keys::{Keys, Tag, Uses};

/// The number of the empty set, both in the pool and in the network.
pub(crate) const NO_TAGS: u32 = 0;

/// The numbers of each tag's key and value, by ascending key.
type Set = SmallVec<[[u32; 2]; 4]>;

#[derive(Default)]
struct Stored {
    strings: IndexSet<Box<str>, FxBuildHasher>,
    sets: IndexSet<Set, FxBuildHasher>,
}

impl Stored {
    fn string(&mut self, bytes: &[u8]) -> u32 {
        let text = String::from_utf8_lossy(bytes);
        let known = self.strings.get_index_of(&*text);
        known.unwrap_or_else(|| self.strings.insert_full(text.into()).0) as u32
    }
}

/// A set that can be changed, for the few objects whose tags the import adds to.
pub(crate) type TagMap = BTreeMap<String, String>;

/// Sets of tags, shared by all threads. Their numbers depend on which thread came first, so the
/// network takes its own from a [`Renumbering`].
pub(crate) struct TagPool {
    pub keys: Keys,
    stored: Mutex<Stored>,
}

/// Access to the pool for one PBF block, or for tags that have no numbers.
pub(crate) struct Interner<'a> {
    pool: &'a TagPool,
    chosen: Vec<usize>,
    /// The key and value of the tags with these numbers.
    known_tags: FxHashMap<NonZeroU64, [u32; 2]>,
    /// The sets of the tags with these numbers. Most roads have the same tags as an earlier one.
    known: FxHashMap<SmallVec<[u64; 4]>, u32>,
    numbers: SmallVec<[u64; 4]>,
}

impl TagPool {
    pub fn new(keys: Keys) -> Self {
        let stored = Stored { sets: [Set::new()].into_iter().collect(), ..Stored::default() };
        Self { keys, stored: Mutex::new(stored) }
    }

    pub fn interner(&self) -> Interner<'_> {
        let (chosen, known_tags, known, numbers) = Default::default();
        Interner { pool: self, chosen, known_tags, known, numbers }
    }

    pub fn read(&self, set: u32) -> TagMap {
        let Stored { strings, sets } = &*self.stored();
        let text = |string: u32| strings[string as usize].to_string();
        sets[set as usize].iter().map(|&[key, value]| (text(key), text(value))).collect()
    }

    /// The set of those `tags` that have one of `uses`.
    pub fn write(&self, tags: &TagMap, uses: Uses) -> Result<u32, Fault> {
        let tags = tags.iter().map(|(key, value)| self.keys.tag(key.as_bytes(), value.as_bytes()));
        self.interner().intern(&tags.collect::<Vec<_>>(), uses)
    }

    /// For the sets that the pool has now.
    pub fn renumbering(&self) -> Renumbering<'_> {
        let mut sets = FirstUse::among(self.stored().sets.len());
        sets.number(NO_TAGS);
        Renumbering { pool: self, sets }
    }

    fn stored(&self) -> MutexGuard<'_, Stored> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Interner<'_> {
    /// The set of those `tags` that have one of `uses`. Of two values for one key, the later counts.
    pub fn intern(&mut self, tags: &[Tag], uses: Uses) -> Result<u32, Fault> {
        self.numbers.clear();
        for tag in tags.iter().filter(|tag| tag.uses & uses != 0) {
            let Some(number) = tag.number else { return self.look_up(tags, uses) };
            self.numbers.push(number.get());
        }
        if self.numbers.is_empty() {
            return Ok(NO_TAGS);
        }
        if let Some(&set) = self.known.get(&self.numbers) {
            return Ok(set);
        }
        let set = self.look_up(tags, uses)?;
        self.known.insert(self.numbers.clone(), set);
        Ok(set)
    }

    /// [`Interner::intern`] for a set that is unlikely to come again.
    pub fn look_up(&mut self, tags: &[Tag], uses: Uses) -> Result<u32, Fault> {
        self.chosen.clear();
        let mut bytes = 0;
        for (index, tag) in tags.iter().enumerate().rev().filter(|(_, tag)| tag.uses & uses != 0) {
            bytes += tag.key.len() + tag.value.len();
            if bytes > MAX_KEPT_TAG_BYTES {
                return Err(Fault::over_limit("bytes of routing tags", MAX_KEPT_TAG_BYTES));
            }
            self.chosen.push(index);
        }
        self.chosen.sort_by_key(|&index| tags[index].key);
        self.chosen.dedup_by_key(|index| tags[*index].key);

        let (mut stored, mut set) = (None, Set::new());
        for tag in self.chosen.iter().map(|&index| &tags[index]) {
            let mut store = || {
                let stored = stored.get_or_insert_with(|| self.pool.stored());
                [stored.string(tag.key), stored.string(tag.value)]
            };
            set.push(match tag.number {
                Some(number) => *self.known_tags.entry(number).or_insert_with(store),
                None => store(),
            });
        }
        Ok(stored.unwrap_or_else(|| self.pool.stored()).sets.insert_full(set).0 as u32)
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

    pub fn finish(self) -> Result<TagSets, Fault> {
        let Stored { strings, sets } = &*self.pool.stored();
        let sets = self.sets.used.iter().map(|&pooled| &sets[pooled as usize]);
        let texts = sets.clone().flat_map(|set| set.as_flattened());
        if texts.map(|&text| strings[text as usize].len() + 1).sum::<usize>() > MAX_MAP_ITEMS {
            return Err(Fault::map_too_large("bytes of distinct tags", MAX_MAP_ITEMS));
        }
        let mut texts = FirstUse::among(strings.len());
        let sets = sets
            .map(|set| set.iter().map(|tag| tag.map(|text| texts.number(text))).collect::<Set>())
            .collect();
        let strings = texts.used.iter().map(|&text| strings[text as usize].bytes()).collect();
        Ok(TagSets { strings, sets })
    }
}
