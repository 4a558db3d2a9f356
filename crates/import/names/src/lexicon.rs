//! The inverted index, from terms to the names that hold them. It can be rebuilt from the gazetteer.
//!
//! A term is a word, or a whole name with its words run together. Terms are numbered in
//! alphabetical order, so those that begin alike form a range.

use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use compact_str::CompactString;
use fst::{IntoStreamer, Map, Streamer};
use rayon::prelude::*;
use route_graph::Groups;
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::abbreviations::generic_words;
use crate::gazetteer::Gazetteer;
use crate::kinds::Kind;
use crate::typos::near_keys;
use crate::words::{joined, words};

/// The version of the terms and their layout. A stored index of another version is rebuilt when it
/// is first used. A test fails if the terms change, until this does too.
const VERSION: u64 = 0xb226_f848_795f_e05a;

struct Bytes(Array<u8>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub struct Lexicon {
    terms: Map<Bytes>,
    /// For each name, its words; then, unless it is one word, the whole.
    name_terms: Groups<u32>,
    /// For each term, the names that hold it, ascending.
    term_names: Groups<u32>,
    /// The terms of generic words, ascending.
    generic: OnceLock<Vec<u32>>,
}

impl Lexicon {
    pub fn build(gazetteer: &Gazetteer) -> Self {
        let names = (0..gazetteer.names.count() as u32).into_par_iter();
        let spelt: Vec<Vec<CompactString>> = names.map(|name| terms_of(gazetteer, name)).collect();
        let uses = spelt.iter().flatten().zip(0..).map(|(term, at)| (prefix(term), &**term, at));
        let mut sorted: Vec<(u64, &str, usize)> = uses.collect();
        sorted.par_sort_unstable_by_key(|&(prefix, term, _)| (prefix, term));
        let mut numbers = vec![0; sorted.len()];
        let distinct = sorted.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).zip(0..);
        let distinct = distinct.map(|(uses, term)| {
            uses.iter().for_each(|&(.., at)| numbers[at] = term as u32);
            (uses[0].1, term)
        });
        let terms = Map::from_iter(distinct).expect("the terms are sorted and distinct");
        let mut rest = &numbers[..];
        let name_terms: Groups<u32> = (spelt.iter())
            .map(|own| rest.split_off(..own.len()).unwrap_or_default().iter().copied())
            .collect();
        let pairs = (0..spelt.len() as u32)
            .flat_map(|name| name_terms[name].iter().map(move |&term| (term, name)));
        let term_names = Groups::from_pairs(terms.len(), pairs);
        let terms = terms.map_data(|bytes| Bytes(bytes.into())).expect("the same bytes");
        Self { terms, name_terms, term_names, generic: OnceLock::new() }
    }

    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        file.put("network.names.fingerprint", &[VERSION])?;
        file.put("network.names.terms", self.terms.as_fst().as_bytes())?;
        self.name_terms.write(file, "network.names.name_terms")?;
        self.term_names.write(file, "network.names.term_names")
    }

    /// `None` if it is of another version.
    pub fn read(file: &SectionFile) -> Result<Option<Self>, StoreError> {
        if file.value::<u64>("network.names.fingerprint")? != VERSION {
            return Ok(None);
        }
        Ok(Some(Self {
            terms: Map::new(Bytes(file.array("network.names.terms")?))
                .map_err(|_| StoreError::in_section("network.names.terms"))?,
            name_terms: Groups::read(file, "network.names.name_terms")?,
            term_names: Groups::read(file, "network.names.term_names")?,
            generic: OnceLock::new(),
        }))
    }

    pub fn term(&self, text: &str) -> Option<u32> {
        self.terms.get(text).map(|term| term as u32)
    }

    pub fn beginning_with(&self, prefix: &str) -> Range<u32> {
        let first_from = |bound: &[u8]| {
            let mut stream = self.terms.range().ge(bound).into_stream();
            stream.next().map_or(self.terms.len() as u32, |(_, term)| term as u32)
        };
        // No byte of UTF-8 is 0xff.
        first_from(prefix.as_bytes())..first_from(&[prefix.as_bytes(), &[0xff]].concat())
    }

    /// The terms within one typing error of `text`, or those whose beginning is.
    pub fn resembling(&self, text: &str, as_prefix: bool) -> Vec<u32> {
        near_keys(self.terms.as_fst(), text, as_prefix)
    }

    /// A name's words, and its whole; `None` for a name of nothing but signs.
    pub fn terms_in(&self, name: u32) -> Option<(&[u32], u32)> {
        let terms = &self.name_terms[name];
        let (&whole, words) = terms.split_last()?;
        Some((if words.is_empty() { terms } else { words }, whole))
    }

    pub fn names_with(&self, terms: Range<u32>) -> &[u32] {
        let starts = &self.term_names.starts;
        let [start, end] = [terms.start, terms.end].map(|term| starts[term as usize] as usize);
        &self.term_names.items[start..end]
    }

    pub fn is_generic(&self, term: u32) -> bool {
        let generic = self.generic.get_or_init(|| {
            let mut terms: Vec<_> = generic_words().filter_map(|word| self.term(word)).collect();
            terms.sort_unstable();
            terms
        });
        generic.binary_search(&term).is_ok()
    }
}

/// A number that sorts as a term's first bytes do, and is quicker to compare.
fn prefix(term: &str) -> u64 {
    (0..8).fold(0, |prefix, at| prefix << 8 | u64::from(*term.as_bytes().get(at).unwrap_or(&0)))
}

fn terms_of(gazetteer: &Gazetteer, name: u32) -> Vec<CompactString> {
    let words = words(gazetteer.name(name));
    let whole = (words.len() > 1).then(|| joined(&words));
    let is_postcode = |&entry: &u32| gazetteer.entry(entry).kind() == Kind::Postcode;
    match whole {
        // The digits of a postcode would answer to every house number.
        Some(whole) if gazetteer.bearers[name].first().is_some_and(is_postcode) => vec![whole],
        _ => words.into_iter().map(|word| word.folded).chain(whole).collect(),
    }
}
