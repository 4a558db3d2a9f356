//! Settles which of several objects with one id counts.

use std::ops::Range;

use route_graph::NONE;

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

/// One appearance of an object in a file.
struct Version {
    id: i64,
    /// Twice the source's index, plus one if the record is [`Detail::Full`].
    rank: u32,
    /// Its index among the kept objects, or `NONE`.
    kept: u32,
}

/// An object that is of use to routing.
pub(crate) struct Kept<T> {
    pub id: i64,
    pub tags: T,
    /// Where its nodes or members lie in the shared list of parts.
    pub parts: Range<usize>,
}

/// Every appearance of one type of object. Those of no use are listed too: they replace others.
pub(crate) struct Versions<T, Part> {
    versions: Vec<Version>,
    kept: Vec<Kept<T>>,
    parts: Vec<Part>,
}

/// The objects that count, by ascending id.
pub(crate) struct Latest<T, Part> {
    pub objects: Vec<Kept<T>>,
    pub parts: Vec<Part>,
}

impl<T, Part> Default for Versions<T, Part> {
    fn default() -> Self {
        Self { versions: Vec::new(), kept: Vec::new(), parts: Vec::new() }
    }
}

impl<T: Copy, Part: Copy> Versions<T, Part> {
    pub fn keep(&mut self, id: i64, source: u32, tags: T, parts: impl Iterator<Item = Part>) {
        self.versions.push(Version { id, rank: 2 * source + 1, kept: self.kept.len() as u32 });
        let start = self.parts.len();
        self.parts.extend(parts);
        self.kept.push(Kept { id, tags, parts: start..self.parts.len() });
    }

    pub fn discard(&mut self, id: i64, source: u32, detail: Detail) {
        let rank = 2 * source + u32::from(detail == Detail::Full);
        self.versions.push(Version { id, rank, kept: NONE });
    }

    pub fn append(&mut self, later: Self) {
        let (kept_before, parts_before) = (self.kept.len() as u32, self.parts.len());
        self.versions.extend(
            later.versions.into_iter().map(|version| Version {
                kept: version.kept.saturating_add(kept_before),
                ..version
            }),
        );
        self.kept.extend(later.kept.into_iter().map(|kept| Kept {
            parts: kept.parts.start + parts_before..kept.parts.end + parts_before,
            ..kept
        }));
        self.parts.extend(later.parts);
    }

    pub fn into_latest(mut self) -> Latest<T, Part> {
        self.versions.sort_by_key(|version| (version.id, version.rank));
        let winners = self.versions.chunk_by(|a, b| a.id == b.id).filter_map(<[_]>::last);
        let mut objects = Vec::with_capacity(self.kept.len());
        let mut parts = Vec::with_capacity(self.parts.len());
        for kept in winners.filter_map(|version| self.kept.get(version.kept as usize)) {
            let start = parts.len();
            parts.extend_from_slice(&self.parts[kept.parts.clone()]);
            objects.push(Kept { parts: start..parts.len(), ..*kept });
        }
        Latest { objects, parts }
    }
}
