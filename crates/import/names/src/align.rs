//! Which of a query's words spell a name, and how well.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::costs::{self, Cost};
use crate::lexicon::Lexicon;
use crate::query::{Query, Reading, WordSet};

/// A shorter word that is mistyped is no reason to offer a name that has other words too.
const LEAST_TELLING_LETTERS: usize = 7;

/// Some of the query's words, taken for a name.
#[derive(Clone, Copy, Debug)]
pub struct Alignment {
    pub name: u32,
    pub words: WordSet,
    pub cost: Cost,
    /// Whether none but generic words of the name are missing.
    pub is_complete: bool,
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
            name,
            words: reading.words,
            cost: reading.cost,
            is_complete: true,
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
    (is_complete || is_firm).then_some(Alignment { name, words, cost, is_complete })
}
