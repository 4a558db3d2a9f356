//! Stores each distinct set of tags once.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use route_graph::limits::{MAX_KEPT_TAG_BYTES, MAX_MAP_ITEMS};
use route_graph::{NONE, TagSets};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::error::Fault;
use crate::keys::{Keys, Tag, Uses};

/// Follows each key and value of a packed set. UTF-8 never contains it.
const TERMINATOR: u8 = 0xFF;

/// The number of the empty set, both in the pool and in the network.
pub(crate) const NO_TAGS: u32 = 0;

type PackedSets = IndexSet<Box<[u8]>, FxBuildHasher>;

/// A set that can be changed, for the few objects whose tags the import adds to.
pub(crate) type TagMap = BTreeMap<String, String>;

/// Sets of tags, shared by all threads. Their numbers depend on which thread came first, so the
/// network takes its own from a [`Renumbering`].
pub(crate) struct TagPool {
    pub keys: Keys,
    packed_sets: Mutex<PackedSets>,
}

/// Access to the pool for one PBF block, or for tags that have no numbers.
pub(crate) struct Interner<'a> {
    pool: &'a TagPool,
    chosen: Vec<usize>,
    packed: Vec<u8>,
    /// The sets of the tags with these numbers. Most roads have the same tags as an earlier one.
    known: FxHashMap<SmallVec<[u64; 4]>, u32>,
    numbers: SmallVec<[u64; 4]>,
}

impl TagPool {
    pub fn new(keys: Keys) -> Self {
        Self { keys, packed_sets: Mutex::new([Box::default()].into_iter().collect()) }
    }

    pub fn interner(&self) -> Interner<'_> {
        let (chosen, packed, known, numbers) = Default::default();
        Interner { pool: self, chosen, packed, known, numbers }
    }

    pub fn read(&self, set: u32) -> TagMap {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        pairs(&self.sets()[set as usize]).map(|[key, value]| (text(key), text(value))).collect()
    }

    /// The set of those `tags` that have one of `uses`.
    pub fn write(&self, tags: &TagMap, uses: Uses) -> Result<u32, Fault> {
        let tags = tags.iter().map(|(key, value)| self.keys.tag(key.as_bytes(), value.as_bytes()));
        self.interner().intern(&tags.collect::<Vec<_>>(), uses)
    }

    /// For the sets that the pool has now.
    pub fn renumbering(&self) -> Renumbering<'_> {
        let mut numbers = vec![NONE; self.sets().len()];
        numbers[NO_TAGS as usize] = NO_TAGS;
        Renumbering { pool: self, numbers, used: vec![NO_TAGS] }
    }

    fn sets(&self) -> MutexGuard<'_, PackedSets> {
        self.packed_sets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn pairs(packed: &[u8]) -> impl Iterator<Item = [&[u8]; 2]> {
    let mut texts = packed.split(|&byte| byte == TERMINATOR);
    std::iter::from_fn(move || Some([texts.next()?, texts.next()?]))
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

    fn look_up(&mut self, tags: &[Tag], uses: Uses) -> Result<u32, Fault> {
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

        self.packed.clear();
        for text in self.chosen.iter().flat_map(|&index| [tags[index].key, tags[index].value]) {
            if text.is_ascii() {
                self.packed.extend_from_slice(text);
            } else {
                self.packed.extend_from_slice(String::from_utf8_lossy(text).as_bytes());
            }
            self.packed.push(TERMINATOR);
        }
        let mut sets = self.pool.sets();
        let known = sets.get_index_of(self.packed.as_slice());
        Ok(known.unwrap_or_else(|| sets.insert_full(self.packed.as_slice().into()).0) as u32)
    }
}

/// Numbers the pool's sets in the order in which the network uses them, and drops the rest.
pub(crate) struct Renumbering<'a> {
    pool: &'a TagPool,
    numbers: Vec<u32>,
    used: Vec<u32>,
}

impl Renumbering<'_> {
    pub fn number(&mut self, pooled: u32) -> u32 {
        let number = &mut self.numbers[pooled as usize];
        if *number == NONE {
            *number = self.used.len() as u32;
            self.used.push(pooled);
        }
        *number
    }

    pub fn finish(self) -> Result<TagSets, Fault> {
        let packed_sets = self.pool.sets();
        let used = self.used.iter().map(|&pooled| &packed_sets[pooled as usize]);
        if used.clone().map(|packed| packed.len()).sum::<usize>() > MAX_MAP_ITEMS {
            return Err(Fault::map_too_large("bytes of distinct tags", MAX_MAP_ITEMS));
        }
        let mut strings = IndexSet::<&[u8], FxBuildHasher>::default();
        let sets = used.map(|packed| {
            let mut number = |text| strings.insert_full(text).0 as u32;
            pairs(packed).map(|pair| pair.map(&mut number)).collect::<Vec<_>>()
        });
        let sets = sets.collect();
        Ok(TagSets { strings: strings.iter().map(|text| text.iter().copied()).collect(), sets })
    }
}
