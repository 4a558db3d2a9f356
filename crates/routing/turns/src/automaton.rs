//! An Aho-Corasick automaton of all the sequences of roads that turn restrictions forbid (Aho and
//! Corasick, "Efficient String Matching", 1975).
//!
//! With `a b c` and `b d` forbidden, the nodes are the prefixes `a`, `ab`, `abc`, `b` and `bd`.
//! `ab` links to its longest suffix that is a prefix too, `b`, so from `ab` the road `d` leads to
//! `bd` and is refused. A driver on `b` is in one of two states: `b`, or `ab`.

use std::iter::repeat;

use route_graph::DirectedRoad;
use rustc_hash::FxHashMap;

const ROOT: u32 = 0;

struct Prefix {
    last: DirectedRoad,
    length: usize,
    suffix: u32,
    /// The restriction that a sequence ending in this prefix breaks.
    breaks: Option<u32>,
    /// The sequences ending in this prefix that are forbidden only sometimes.
    notes: Vec<u32>,
    has_longer: bool,
}

/// Follows a route road by road, and knows when it breaks a restriction.
pub struct Automaton {
    prefixes: Vec<Prefix>,
    longer: FxHashMap<(u32, DirectedRoad), u32>,
}

impl Automaton {
    /// Compiles forbidden sequences, each with the index of its restriction.
    pub fn new(sequences: &[(Vec<DirectedRoad>, u32)]) -> Self {
        Self::with_notes(sequences, &[])
    }

    /// Also follows the `noted` sequences, which only conditional restrictions forbid, so that a
    /// step can report those that it completes.
    pub(crate) fn with_notes(
        sequences: &[(Vec<DirectedRoad>, u32)],
        noted: &[(Vec<DirectedRoad>, u32)],
    ) -> Self {
        let (last, notes) = (DirectedRoad(0), Vec::new());
        let root = Prefix { last, length: 0, suffix: ROOT, breaks: None, notes, has_longer: true };
        let mut automaton = Self { prefixes: vec![root], longer: FxHashMap::default() };
        // Shorter prefixes first, so that a suffix is complete before anything links to it.
        let all = sequences.iter().zip(repeat(true)).chain(noted.iter().zip(repeat(false)));
        let mut growing: Vec<_> =
            all.map(|((roads, id), forbids)| (ROOT, roads, *id, forbids)).collect();
        let mut length = 0;
        while !growing.is_empty() {
            growing.retain_mut(|(prefix, roads, id, forbids)| {
                *prefix = automaton.extend(*prefix, roads[length]);
                let complete = roads.len() == length + 1;
                let end = &mut automaton.prefixes[*prefix as usize];
                match (complete, *forbids) {
                    (true, true) => end.breaks = Some(*id),
                    (true, false) => end.notes.push(*id),
                    (false, _) => end.has_longer = true,
                }
                !complete
            });
            length += 1;
        }
        automaton
    }

    fn extend(&mut self, prefix: u32, road: DirectedRoad) -> u32 {
        if let Some(&known) = self.longer.get(&(prefix, road)) {
            return known;
        }
        let Prefix { length, suffix, .. } = self.prefixes[prefix as usize];
        let suffix = if prefix == ROOT { ROOT } else { self.follow(suffix, road) };
        let Prefix { breaks, ref notes, .. } = self.prefixes[suffix as usize];
        let notes = notes.clone();
        let new = self.prefixes.len() as u32;
        self.prefixes.push(Prefix {
            last: road,
            length: length + 1,
            suffix,
            breaks,
            notes,
            has_longer: false,
        });
        self.longer.insert((prefix, road), new);
        new
    }

    fn follow(&self, mut prefix: u32, road: DirectedRoad) -> u32 {
        loop {
            match self.longer.get(&(prefix, road)) {
                Some(&longer) => return longer,
                None if prefix == ROOT => return ROOT,
                None => prefix = self.prefixes[prefix as usize].suffix,
            }
        }
    }

    /// The node of a route that starts on `road`.
    pub fn start(&self, road: DirectedRoad) -> u32 {
        self.follow(ROOT, road)
    }

    /// The node after going on to `road`, or the index of the restriction that forbids it.
    pub fn step(&self, node: u32, road: DirectedRoad) -> Result<u32, u32> {
        self.noted_step(node, road).map(|(next, _)| next)
    }

    /// As [`Automaton::step`], with the noted sequences that end there.
    #[inline]
    pub(crate) fn noted_step(&self, node: u32, road: DirectedRoad) -> Result<(u32, &[u32]), u32> {
        let mut next = self.follow(node, road);
        let Prefix { breaks, notes, .. } = &self.prefixes[next as usize];
        // A prefix that no sequence extends needs no state, so fall back to its suffix.
        while !self.prefixes[next as usize].has_longer {
            next = self.prefixes[next as usize].suffix;
        }
        breaks.map_or(Ok((next, notes)), Err)
    }

    /// The nodes that remember more than the road that they are on, each with that road.
    pub(crate) fn histories(&self) -> impl Iterator<Item = (DirectedRoad, u32)> {
        let all = self.prefixes.iter().zip(0..);
        all.filter(|(prefix, _)| prefix.length > 1 && prefix.has_longer && prefix.breaks.is_none())
            .map(|(prefix, node)| (prefix.last, node))
    }
}
