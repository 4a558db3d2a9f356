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

/// What decides between two records of one object.
#[derive(Clone, Copy, Default)]
pub(crate) struct Revision {
    /// OpenStreetMap's count of the object's versions, or 0 if the file does not give it.
    pub version: u16,
    /// Whether an editor changed it and has not uploaded it. It then has its old version's number.
    pub is_edit: bool,
    pub detail: Detail,
}

impl Revision {
    /// Whether it wins over a record that came before it. An edit beats any published version,
    /// and a newer version an older. Otherwise the later record wins, if it says as much.
    #[inline]
    pub fn replaces(self, earlier: Self) -> bool {
        match (self.version, earlier.version) {
            _ if self.is_edit => true,
            (1.., _) if earlier.is_edit => false,
            (own @ 1.., other @ 1..) if own != other => own > other,
            _ => self.detail >= earlier.detail,
        }
    }

    /// As a later file sees it, whose records replace it however little they say.
    pub fn in_earlier_file(self) -> Self {
        Self { detail: Detail::default(), ..self }
    }
}

/// A record's revision, and the index of its source.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rank {
    pub source: u32,
    pub revision: Revision,
}

impl Rank {
    fn replaces(self, earlier: Self) -> bool {
        let Self { source, revision } = earlier;
        self.revision.replaces(if source == self.source {
            revision
        } else {
            revision.in_earlier_file()
        })
    }
}

/// An object that the import needs.
#[derive(Clone)]
pub(crate) struct Kept<T> {
    pub id: i64,
    pub tags: T,
    /// Where its nodes or members lie in the shared list of parts.
    pub parts: Range<u32>,
    pub rank: Rank,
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

    /// The kept records so far, in the files' order.
    pub fn records(&self) -> impl Iterator<Item = (&Kept<T>, &[Part])> + Clone {
        self.kept.iter()
    }

    /// Forgets the discards that replace nothing, so that buildings take no memory. If older
    /// versions `may_follow`, it keeps those that could beat one.
    pub fn append(&mut self, later: Self, may_follow: bool) {
        let parts_before = self.kept.add_parts(later.kept.parts.into_iter()).start;
        let mut discards = later.discards.into_iter().peekable();
        for (mut kept, index) in later.kept.objects.into_iter().zip(0..) {
            while let Some(discard) = discards.next_if(|discard| discard.after == index) {
                self.discard_if_needed(discard, may_follow);
            }
            let Range { start, end } = kept.parts;
            kept.parts = start.saturating_add(parts_before)..end.saturating_add(parts_before);
            self.highest_kept = self.highest_kept.max(Some(kept.id));
            self.kept.objects.push(kept);
        }
        discards.for_each(|discard| self.discard_if_needed(discard, may_follow));
    }

    fn discard_if_needed(&mut self, Discard { id, rank, .. }: Discard, may_follow: bool) {
        if may_follow && (rank.revision.version > 1 || rank.revision.is_edit) {
            self.discard(id, rank);
        } else if self.highest_kept >= Some(id) {
            let (ids, listed) = &mut self.kept_ids;
            ids.extend(self.kept.objects[*listed..].iter().map(|kept| kept.id));
            *listed = self.kept.objects.len();
            if ids.contains(&id) {
                self.discard(id, rank);
            }
        }
    }

    pub fn into_latest(self) -> Latest<T, Part> {
        let Self { kept, mut discards, .. } = self;
        if !discards.is_empty() {
            let ids: FxHashSet<i64> = kept.objects.iter().map(|kept| kept.id).collect();
            discards.retain(|discard| ids.contains(&discard.id));
        }
        if discards.is_empty() && kept.objects.is_sorted_by(|a, b| a.id < b.id) {
            return kept;
        }
        // A discard goes before the object that was kept next.
        let keeps = kept.objects.iter().zip(0..).map(|(kept, at)| (kept.id, at, true, kept.rank));
        let discards = discards.iter().map(|gone| (gone.id, gone.after, false, gone.rank));
        let mut records: Vec<_> = keeps.chain(discards).collect();
        records.sort_by_key(|&(id, at, is_kept, _)| (id, at, is_kept));
        let winners = records.chunk_by(|a, b| a.0 == b.0).filter_map(|records| {
            let &(_, at, is_kept, _) = records
                .iter()
                .reduce(|best, next| if next.3.replaces(best.3) { next } else { best })?;
            is_kept.then(|| kept.objects[at as usize].clone())
        });
        let objects = winners.collect();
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
        Kept { id, tags, parts: self.add_parts(parts), rank: Rank::default() }
    }

    /// Saturates; a map with so many parts is refused before they are used.
    fn add_parts(&mut self, parts: impl Iterator<Item = Part>) -> Range<u32> {
        let length = |parts: &[Part]| u32::try_from(parts.len()).unwrap_or(u32::MAX);
        let start = length(&self.parts);
        self.parts.extend(parts);
        start..length(&self.parts)
    }
}
