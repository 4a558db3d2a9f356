//! Which of a query's words spell a name, and how well.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::costs::{self, Cost};
use crate::lexicon::Lexicon;
use crate::query::{Query, Reading, WordSet, set_of};

/// A shorter word that is mistyped is no reason to offer a name that has other words too.
const LEAST_TELLING_LETTERS: usize = 7;

/// The worst that was assumed of any word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    None,
    /// One typing error among this many letters.
    Mistyped(u8),
    Unfinished,
}

/// Some of the query's words, taken for a name.
#[derive(Clone, Copy, Debug)]
pub struct Alignment {
    pub name: u32,
    pub words: WordSet,
    pub cost: Cost,
    /// Whether none but generic words of the name are missing.
    pub is_complete: bool,
    /// Whether any are.
    pub lacks_words: bool,
    /// Whether a word that is not generic was typed, and not just as its initial.
    pub is_specific: bool,
    /// Whether the name is like `Via Roma`, and not like `Mill Street`.
    pub starts_generic: bool,
    pub flaw: Flaw,
}

impl Alignment {
    /// Words that spell the whole of a name.
    pub fn whole(name: u32, words: WordSet) -> Self {
        Self {
            name,
            words,
            cost: 0,
            is_complete: true,
            lacks_words: false,
            is_specific: true,
            starts_generic: false,
            flaw: Flaw::None,
        }
    }
}

/// [`alignments`] among all words. A name does not reach across a comma or a house number, unless
/// it `has_break` itself.
pub fn add_alignments(
    (query, lexicon): (&Query<'_>, &Lexicon),
    name: u32,
    has_break: impl Fn() -> bool,
    found: &mut Vec<Alignment>,
) {
    for alignment in alignments(query, lexicon, name, query.all()) {
        let (words, mut start) = (alignment.words, alignment.words.trailing_zeros() as usize);
        let end = words.ilog2() as usize + 1;
        let is_cut =
            |&at: &usize| query.starts_part(at) || words >> at & 1 == 0 && query.is_cardinal(at);
        let cuts = SmallVec::<[usize; 4]>::from_iter((start + 1..end).filter(is_cut));
        if cuts.is_empty() || has_break() {
            found.push(alignment);
            continue;
        }
        let part = |at: usize| query.parts.iter().find(|part| part.contains(&at)).cloned();
        start = part(start).map_or(start, |part| part.start);
        let terms = lexicon.terms_in(name).map_or(&[][..], |(terms, _)| terms);
        for cut in cuts.into_iter().chain([part(end - 1).map_or(end, |part| part.end)]) {
            found.extend(word_by_word(query, lexicon, name, terms, set_of(start..cut)));
            start = cut;
        }
    }
}

/// The ways in which words among `free` spell `name`: word by word, or run together.
pub fn alignments<'a>(
    query: &'a Query<'_>,
    lexicon: &'a Lexicon,
    name: u32,
    free: WordSet,
) -> impl Iterator<Item = Alignment> + 'a {
    lexicon.terms_in(name).into_iter().flat_map(move |(words, whole)| {
        let is_whole = move |at: &&Reading| at.as_whole && at.words & !free == 0;
        let wholes = query.readings_of(whole).filter(is_whole).map(move |reading| Alignment {
            cost: reading.cost,
            flaw: reading.flaw,
            starts_generic: lexicon.is_generic(words[0]),
            ..Alignment::whole(name, reading.words)
        });
        word_by_word(query, lexicon, name, words, free).into_iter().chain(wholes)
    })
}

/// Pairs the cheapest reading with its word of the name, then the next, and so on.
fn word_by_word(
    query: &Query<'_>,
    lexicon: &Lexicon,
    name: u32,
    terms: &[u32],
    free: WordSet,
) -> Option<Alignment> {
    const LONGEST: usize = 32;
    let terms = &terms[..terms.len().min(LONGEST)];
    let mut taken: [WordSet; LONGEST] = [0; LONGEST];
    let (mut words, mut cost, mut is_anchored, mut is_firm) = (0, 0, false, false);
    let (mut flaw, mut is_specific, mut has_initial) = (Flaw::None, false, false);
    let mut pairs = SmallVec::<[(usize, &Reading); 16]>::new();
    for (at, &term) in terms.iter().enumerate() {
        let usable = query.readings_of(term).filter(|read| read.as_word && read.words & !free == 0);
        usable.for_each(|read| pairs.push((at, read)));
    }
    loop {
        let usable =
            pairs.iter().copied().filter(|&(at, read)| taken[at] == 0 && read.words & words == 0);
        // Of a word typed twice, as in `5 SW 5th Ave`, the one among the others is meant.
        let neighbours =
            |read: &Reading| (words & (read.words << 1 | read.words >> 1)).count_ones();
        let is_number =
            |read: &Reading| query.words[read.words.trailing_zeros() as usize].is_number;
        let rank = |&(_, read): &(usize, &Reading)| {
            // `P.za` is one word, though `P` alone would do.
            let bonus = 2 * costs::OTHER_FORM * read.words.count_ones() as Cost;
            (is_number(read), read.cost - bonus, Reverse(neighbours(read)))
        };
        let Some((at, reading)) = usable.min_by_key(rank) else { break };
        taken[at] = reading.words;
        words |= reading.words;
        cost += reading.cost;
        flaw = flaw.max(reading.flaw);
        has_initial |= reading.cost == costs::INITIAL;
        is_specific |= reading.cost != costs::INITIAL && !lexicon.is_generic(terms[at]);
        let first = reading.words.trailing_zeros() as usize;
        let is_mistyped = reading.cost >= costs::TYPING_ERROR;
        is_anchored |=
            !query.is_cardinal(first) && (reading.as_whole || reading.cost != costs::TYPING_ERROR);
        is_firm |=
            !is_mistyped || query.words[first].folded.chars().count() >= LEAST_TELLING_LETTERS;
    }
    if !is_anchored {
        return None;
    }
    let mut is_complete = true;
    for (&term, _) in terms.iter().zip(taken).filter(|&(_, words)| words == 0) {
        let is_generic = lexicon.is_generic(term);
        cost += if is_generic { costs::MISSING_GENERIC_WORD } else { costs::MISSING_WORD };
        is_complete &= is_generic;
    }
    if !taken.iter().filter(|&&words| words != 0).is_sorted() {
        cost += costs::OTHER_ORDER;
    }
    (is_complete || is_firm).then(|| Alignment {
        name,
        words,
        cost,
        is_complete,
        lacks_words: taken[..terms.len()].contains(&0),
        is_specific,
        starts_generic: lexicon.is_generic(terms[0]),
        flaw: if has_initial && !is_specific { Flaw::Unfinished } else { flaw },
    })
}
