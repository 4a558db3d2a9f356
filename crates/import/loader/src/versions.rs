//! Decides which of several records with one id wins, within a file and between files.
//!
//! An object's *parts* are a way's nodes or a relation's members.

use std::ops::Range;

use rustc_hash::FxHashSet;

/// How much a record says about its object. Within one file the fullest record counts: Overpass
/// repeats ways and nodes without their tags when a query ends in `out skel`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// A node's position, given by a way.
    #[default]
    Position,
    Untagged,
    /// The object with its tags, or its deletion.
    Full,
}

/// Of two records of an object the higher rank counts, and of equals the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u32);

impl Rank {
    pub fn new(source: u32, detail: Detail) -> Self {
        Self(2 * source + u32::from(detail == Detail::Full))
    }
}

/// An object that the import needs.
#[derive(Clone)]
pub(crate) struct Kept<T> {
    pub id: i64,
    pub tags: T,
    /// Where its nodes or members lie in the shared list of parts.
    pub parts: Range<u32>,
    rank: Rank,
}

/// A record that the import does not need. It may still replace one that it does, as when a later
/// file deletes a road.
struct Discard {
    id: i64,
    rank: Rank,
    /// How many objects had been kept before it.
    after: u32,
}

/// Every record of one type of object.
pub(crate) struct Versions<T, Part> {
    kept: Latest<T, Part>,
    discards: Vec<Discard>,
    highest_kept: Option<i64>,
    /// The ids of the first `.1` kept objects. A sorted file never needs them.
    kept_ids: (FxHashSet<i64>, usize),
}

/// The winning records, by ascending id.
pub(crate) struct Latest<T, Part> {
    pub objects: Vec<Kept<T>>,
    pub parts: Vec<Part>,
}

impl<T, Part> Default for Versions<T, Part> {
    fn default() -> Self {
        let kept = Latest { objects: Vec::new(), parts: Vec::new() };
        Self { kept, discards: Vec::new(), highest_kept: None, kept_ids: Default::default() }
    }
}

impl<T: Copy, Part: Copy> Versions<T, Part> {
    pub fn keep(&mut self, id: i64, rank: Rank, tags: T, parts: impl Iterator<Item = Part>) {
        let parts = self.kept.add_parts(parts);
        self.kept.objects.push(Kept { id, tags, parts, rank });
    }

    pub fn discard(&mut self, id: i64, rank: Rank) {
        self.discards.push(Discard { id, rank, after: self.kept.objects.len() as u32 });
    }

    /// Forgets the discards that replace nothing, so that buildings take no memory.
    pub fn append(&mut self, later: Self) {
        let parts_before = self.kept.add_parts(later.kept.parts.into_iter()).start;
        let mut discards = later.discards.into_iter().peekable();
        for (mut kept, index) in later.kept.objects.into_iter().zip(0..) {
            while let Some(discard) = discards.next_if(|discard| discard.after == index) {
                self.discard_if_kept(discard);
            }
            let Range { start, end } = kept.parts;
            kept.parts = start.saturating_add(parts_before)..end.saturating_add(parts_before);
            self.highest_kept = self.highest_kept.max(Some(kept.id));
            self.kept.objects.push(kept);
        }
        discards.for_each(|discard| self.discard_if_kept(discard));
    }

    fn discard_if_kept(&mut self, Discard { id, rank, .. }: Discard) {
        if self.highest_kept >= Some(id) {
            let (ids, listed) = &mut self.kept_ids;
            ids.extend(self.kept.objects[*listed..].iter().map(|kept| kept.id));
            *listed = self.kept.objects.len();
            if ids.contains(&id) {
                self.discard(id, rank);
            }
        }
    }

    pub fn into_latest(self) -> Latest<T, Part> {
        let Self { kept, discards, .. } = self;
        if discards.is_empty() && kept.objects.is_sorted_by(|a, b| a.id < b.id) {
            return kept;
        }
        // A discard goes before the object that was kept next.
        let keeps = kept.objects.iter().zip(0..).map(|(kept, at)| (kept.id, kept.rank, at, true));
        let discards = discards.iter().map(|gone| (gone.id, gone.rank, gone.after, false));
        let mut versions: Vec<_> = keeps.chain(discards).collect();
        versions.sort();
        let winners = versions.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last);
        let winners = winners.filter(|version| version.3);
        let objects = winners.map(|version| kept.objects[version.2 as usize].clone()).collect();
        Latest { objects, parts: kept.parts }
    }
}

impl<T, Part> Latest<T, Part> {
    pub fn parts_of(&self, object: &Kept<T>) -> &[Part] {
        &self.parts[object.parts.start as usize..object.parts.end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Kept<T>, &[Part])> + Clone {
        self.objects.iter().map(|object| (object, self.parts_of(object)))
    }

    pub fn position(&self, id: i64) -> Option<usize> {
        self.objects.binary_search_by_key(&id, |object| object.id).ok()
    }

    pub fn find(&self, id: i64) -> Option<(&Kept<T>, &[Part])> {
        self.position(id).map(|at| (&self.objects[at], self.parts_of(&self.objects[at])))
    }

    /// Drops the other objects, and every part that is no longer an object's.
    pub fn retain(&mut self, is_kept: impl Fn(&T) -> bool)
    where
        Part: Copy,
    {
        self.objects.retain(|object| is_kept(&object.tags));
        self.objects.shrink_to_fit();
        let count = self.objects.iter().map(|object| object.parts.len()).sum();
        if count < self.parts.len() {
            let old = std::mem::replace(&mut self.parts, Vec::with_capacity(count));
            for Kept { parts, .. } in &mut self.objects {
                let start = self.parts.len() as u32;
                self.parts.extend_from_slice(&old[parts.start as usize..parts.end as usize]);
                *parts = start..self.parts.len() as u32;
            }
        }
    }

    /// Makes an object that is in no file. The caller inserts it among `objects`.
    pub fn add_synthetic(
        &mut self,
        id: i64,
        tags: T,
        parts: impl Iterator<Item = Part>,
    ) -> Kept<T> {
        Kept { id, tags, parts: self.add_parts(parts), rank: Rank(0) }
    }

    /// Saturates; a map with so many parts is refused before they are used.
    fn add_parts(&mut self, parts: impl Iterator<Item = Part>) -> Range<u32> {
        let length = |parts: &[Part]| u32::try_from(parts.len()).unwrap_or(u32::MAX);
        let start = length(&self.parts);
        self.parts.extend(parts);
        start..length(&self.parts)
    }
}
