//! Stores each distinct set of tags once.

use std::sync::{Mutex, PoisonError};

use indexmap::IndexSet;
use route_graph::limits::{MAX_KEPT_TAG_BYTES, MAX_MAP_ITEMS};
use route_graph::{NONE, TagSets};
use rustc_hash::FxBuildHasher;

use crate::error::Fault;
use crate::keys::{Keys, Tag, Uses};

/// Follows each key and value of a packed set. UTF-8 never contains it.
const TERMINATOR: u8 = 0xFF;

/// The number of the empty set, both in the pool and in the network.
pub(crate) const NO_TAGS: u32 = 0;

/// Sets of tags, shared by all threads. Their numbers depend on which thread came first, so the
/// network takes its own from a [`Renumbering`].
pub(crate) struct TagPool {
    pub keys: Keys,
    packed_sets: Mutex<IndexSet<Box<[u8]>, FxBuildHasher>>,
}

/// One thread's access to the pool.
pub(crate) struct Interner<'a> {
    pub pool: &'a TagPool,
    chosen: Vec<usize>,
    packed: Vec<u8>,
}

impl TagPool {
    pub fn new(keys: Keys) -> Self {
        Self { keys, packed_sets: Mutex::new([Box::default()].into_iter().collect()) }
    }

    pub fn interner(&self) -> Interner<'_> {
        Interner { pool: self, chosen: Vec::new(), packed: Vec::new() }
    }

    pub fn into_renumbering(self) -> Renumbering {
        let sets = self.packed_sets.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut numbers = vec![NONE; sets.len()];
        numbers[NO_TAGS as usize] = NO_TAGS;
        Renumbering { packed_sets: sets.into_iter().collect(), numbers, used: vec![NO_TAGS] }
    }
}

impl Interner<'_> {
    /// The set of those `tags` that have one of `uses`. Of two values for one key, the later counts.
    pub fn intern(&mut self, tags: &[Tag], uses: Uses) -> Result<u32, Fault> {
        self.chosen.clear();
        let mut bytes = 0;
        for (index, tag) in tags.iter().enumerate().rev().filter(|(_, tag)| tag.uses & uses != 0) {
            bytes += tag.key.len() + tag.value.len();
            if bytes > MAX_KEPT_TAG_BYTES {
                return Err(Fault::over_limit("bytes of routing tags", MAX_KEPT_TAG_BYTES));
            }
            self.chosen.push(index);
        }
        if self.chosen.is_empty() {
            return Ok(NO_TAGS);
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
        let mut sets = self.pool.packed_sets.lock().unwrap_or_else(PoisonError::into_inner);
        let known = sets.get_index_of(self.packed.as_slice());
        Ok(known.unwrap_or_else(|| sets.insert_full(self.packed.as_slice().into()).0) as u32)
    }
}

/// Numbers the pool's sets in the order in which the network uses them, and drops the rest.
pub(crate) struct Renumbering {
    packed_sets: Vec<Box<[u8]>>,
    numbers: Vec<u32>,
    used: Vec<u32>,
}

impl Renumbering {
    pub fn number(&mut self, pooled: u32) -> u32 {
        let number = &mut self.numbers[pooled as usize];
        if *number == NONE {
            *number = self.used.len() as u32;
            self.used.push(pooled);
        }
        *number
    }

    pub fn finish(self) -> Result<TagSets, Fault> {
        let used = self.used.iter().map(|&pooled| &self.packed_sets[pooled as usize]);
        if used.clone().map(|packed| packed.len()).sum::<usize>() > MAX_MAP_ITEMS {
            return Err(Fault::map_too_large("bytes of distinct tags", MAX_MAP_ITEMS));
        }
        let mut strings = IndexSet::<&[u8], FxBuildHasher>::default();
        let sets = used
            .map(|packed| {
                let mut texts = packed.split(|&byte| byte == TERMINATOR);
                let pairs = std::iter::from_fn(|| Some([texts.next()?, texts.next()?]));
                pairs.map(|pair| pair.map(|text| strings.insert_full(text).0 as u32)).collect()
            })
            .collect::<Vec<Vec<_>>>();
        Ok(TagSets {
            strings: strings.iter().map(|text| text.iter().copied()).collect(),
            sets: sets.into_iter().collect(),
        })
    }
}
