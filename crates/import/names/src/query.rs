//! A typed text, and the terms that each of its words may stand for.

use std::ops::Range;

use crate::abbreviations::{mistyped_postcodes, mistyped_sharp_s, other_forms};
use crate::align::Flaw;
use crate::costs::{self, Cost};
use crate::lexicon::Lexicon;
use crate::words::{Word, joined, words};

/// A set of the query's words: bit `i` is word `i`.
pub type WordSet = u64;

/// The most words that are run together in search of a name that is spaced otherwise.
const LONGEST_RUN: usize = 12;
/// From this many letters, the beginning of a name is found however the name is spaced.
const LEAST_UNFINISHED_NAME: usize = 8;
/// How many candidate names are taken for the query's rarest word, and for each other word.
const NAMES_PER_WORD: [usize; 2] = [2500, 400];

pub fn set_of(words: Range<usize>) -> WordSet {
    words.fold(0, |set, word| set | 1 << word)
}

pub fn members(mut set: WordSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// One way to take some of the query's words.
#[derive(Clone, Debug)]
pub struct Reading {
    pub terms: Range<u32>,
    pub words: WordSet,
    pub cost: Cost,
    pub flaw: Flaw,
    /// Whether it may stand for one word of a name, and whether for a whole name.
    pub as_word: bool,
    pub as_whole: bool,
}

pub struct Query<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
    /// The words between each two commas.
    pub parts: Vec<Range<usize>>,
    /// Whether words are also read as mistyped or unfinished, which takes most of a search's time.
    is_lenient: bool,
    /// Readings of one term, by term.
    single: Vec<Reading>,
    /// Readings of all the terms that begin alike.
    unfinished: Vec<Reading>,
}

impl<'a> Query<'a> {
    /// `text` has passed [`crate::check_text`], so its words fit a [`WordSet`].
    pub fn new(text: &'a str, lexicon: &Lexicon, is_lenient: bool) -> Self {
        let words = words(text);
        let between = |a: &Word, b: &Word| text.get(a.source.end..b.source.start).unwrap_or("");
        let separators = [',', ';', '\n', '\r', '\t', '|', '(', ')', '[', ']', '，', '、', '،'];
        let is_break = |gap: &str| gap.contains(separators);
        let mut parts: Vec<Range<usize>> = Vec::new();
        for part in words.chunk_by(|a, b| !is_break(between(a, b))) {
            let start = parts.last().map_or(0, |last| last.end);
            parts.push(start..start + part.len());
        }
        let (single, unfinished) = Default::default();
        let mut query = Self { text, words, parts, is_lenient, single, unfinished };
        for part in query.parts.clone() {
            for start in part.clone() {
                let ends = start + 1..=part.end.min(start + LONGEST_RUN);
                ends.for_each(|end| query.read_run(start..end, lexicon));
                query.read_beginning(start, lexicon);
            }
        }
        query.single.sort_by_key(|reading| (reading.terms.start, reading.cost));
        query
    }

    fn add(&mut self, term: u32, run: &Range<usize>, cost: Cost, as_word: bool, as_whole: bool) {
        let words = set_of(run.clone());
        let letters =
            || self.words[run.clone()].iter().map(|word| word.folded.len()).sum::<usize>();
        let flaw = match cost {
            ..costs::TYPING_ERROR => Flaw::None,
            costs::TYPING_ERROR if self.words[run.start].folded.is_ascii() => {
                Flaw::Mistyped(letters().min(99) as u8)
            }
            // Other alphabets take two bytes a letter, and a Han character says more than one.
            costs::TYPING_ERROR => Flaw::Mistyped((letters() / 2).min(99) as u8),
            _ => Flaw::Unfinished,
        };
        self.single.push(Reading { terms: term..term + 1, words, cost, flaw, as_word, as_whole });
    }

    fn read_run(&mut self, run: Range<usize>, lexicon: &Lexicon) {
        let words = &self.words[run.clone()];
        let text = joined(words).into_string();
        let has_number = words.iter().any(|word| word.is_number);
        // `1 2` is not `12`, though a postcode such as `4000-123` is one term.
        let is_short_number = text.len() < 5 && words.iter().all(|word| word.is_number);
        if words.len() > 1 && is_short_number {
            return;
        }
        // Errors within known words are found word by word.
        let is_known =
            |word: &Word| word.folded.chars().count() > 2 && lexicon.term(&word.folded).is_some();
        let is_well_spaced = self.is_lenient && words.len() > 1 && words.iter().all(is_known);
        let mut forms = other_forms(&text);
        if has_number && words.len() > 1 {
            forms.extend(mistyped_postcodes(&text));
        }
        if let [first, .., last] = words {
            let (head, tail) = (text.len() - last.folded.len(), first.folded.len());
            forms
                .extend(other_forms(&first.folded).iter().map(|form| form.clone() + &text[tail..]));
            forms.extend(
                other_forms(&last.folded).iter().map(|form| text[..head].to_owned() + form),
            );
        }
        let exact = lexicon.term(&text);
        let spacing = if run.len() > 1 { costs::OTHER_FORM } else { 0 };
        exact.into_iter().for_each(|term| self.add(term, &run, spacing, true, true));
        for term in forms.iter().filter_map(|form| lexicon.term(form)) {
            self.add(term, &run, spacing + costs::OTHER_FORM, true, true);
        }
        if !self.is_lenient {
            return;
        }
        let letters = text.chars().count();
        if letters >= LEAST_UNFINISHED_NAME && self.last_word() == Some(run.end - 1) {
            let (terms, words) = (lexicon.beginning_with(&text), set_of(run.clone()));
            let cost = costs::UNFINISHED + costs::MISSING_GENERIC_WORD;
            let (flaw, as_word, as_whole) = (Flaw::Unfinished, false, true);
            self.unfinished.push(Reading { terms, words, cost, flaw, as_word, as_whole });
        }
        if let Some(term) = mistyped_sharp_s(&text).and_then(|form| lexicon.term(&form)) {
            self.add(term, &run, costs::TYPING_ERROR, true, true);
        }
        if letters >= 3 && !has_number && !is_well_spaced {
            // Nearly any three letters are one error away from some short name.
            let as_whole = letters > 3 || !text.is_ascii();
            let longer = forms.iter().filter(|form| form.len() > text.len() + 2 && letters > 5);
            for spelling in [&text].into_iter().chain(longer.take(1)) {
                for term in lexicon.resembling(spelling, false) {
                    if Some(term) != exact {
                        self.add(term, &run, costs::TYPING_ERROR, run.len() == 1, as_whole);
                    }
                }
            }
        }
    }

    /// An initial, a word cut short with a full stop, or the word that is still being typed.
    fn read_beginning(&mut self, at: usize, lexicon: &Lexicon) {
        let word = &self.words[at];
        if !self.is_lenient || word.is_number || self.is_house_letter(at) {
            return;
        }
        let is_cut = self.text[word.source.end..].starts_with('.');
        let cost = match self.last_word() == Some(at) {
            true => costs::UNFINISHED,
            false if is_cut || word.folded.len() == 1 => costs::INITIAL,
            false => return,
        };
        let (terms, words) = (lexicon.beginning_with(&word.folded), 1 << at);
        let flaw = if cost == costs::INITIAL { Flaw::None } else { Flaw::Unfinished };
        self.unfinished.push(Reading { terms, words, cost, flaw, as_word: true, as_whole: false });
    }

    /// Lets the last word be both unfinished and mistyped. Says whether that adds a reading.
    pub fn loosen(&mut self, lexicon: &Lexicon) -> bool {
        let last = self.last_word().filter(|&at| self.words[at].folded.chars().count() >= 5);
        let Some(at) = last else { return false };
        let terms = lexicon.resembling(&self.words[at].folded, true);
        let cost = costs::TYPING_ERROR + costs::UNFINISHED;
        terms.iter().for_each(|&term| self.add(term, &(at..at + 1), cost, true, false));
        self.single.sort_by_key(|reading| (reading.terms.start, reading.cost));
        !terms.is_empty()
    }

    pub fn last_word(&self) -> Option<usize> {
        (0..self.words.len()).rfind(|&at| !self.words[at].is_number && !self.is_house_letter(at))
    }

    /// Whether a word is a number that may be a house's, unlike `5th`.
    pub fn is_cardinal(&self, at: usize) -> bool {
        self.words[at].is_number && !self.source(at..at + 1).ends_with(char::is_alphabetic)
    }

    /// The `a` of `12a`.
    fn is_house_letter(&self, at: usize) -> bool {
        at > 0
            && self.words[at - 1].is_number
            && self.words[at].folded.len() == 1
            && self.is_glued(at)
    }

    /// Whether no space parts a word from the one before.
    pub fn is_glued(&self, at: usize) -> bool {
        !self.gap(at).contains(|c: char| c.is_whitespace() || c == ',')
    }

    /// Whether nothing at all does.
    pub fn touches(&self, at: usize) -> bool {
        self.gap(at).is_empty()
    }

    /// What stands between a word and the one before.
    pub fn gap(&self, at: usize) -> &str {
        self.text.get(self.words[at - 1].source.end..self.words[at].source.start).unwrap_or("")
    }

    pub fn starts_part(&self, at: usize) -> bool {
        self.parts.iter().any(|part| part.start == at)
    }

    pub fn all(&self) -> WordSet {
        set_of(0..self.words.len())
    }

    /// The words as they were typed.
    pub fn source(&self, run: Range<usize>) -> &'a str {
        &self.text[self.words[run.start].source.start..self.words[run.end - 1].source.end]
    }

    pub fn readings_of(&self, term: u32) -> impl Iterator<Item = &Reading> {
        let first = self.single.partition_point(|reading| reading.terms.start < term);
        let single = self.single[first..].iter().take_while(move |at| at.terms.start == term);
        single.chain(self.unfinished.iter().filter(move |at| at.terms.contains(&term)))
    }

    /// The names that some run of words spells whole.
    pub fn whole_names(&self, lexicon: &Lexicon) -> Vec<u32> {
        let mut names = Vec::new();
        for reading in &self.single {
            let (term, all) = (reading.terms.start, lexicon.names_with(reading.terms.clone()));
            let is_whole = |&&name: &&u32| lexicon.terms_in(name).is_some_and(|at| at.1 == term);
            // Thousands of names hold `Road`, and an address is not just that.
            if !lexicon.is_generic(term) && !self.is_only_number(reading.words) {
                names.extend(all.iter().take(NAMES_PER_WORD[1]).filter(is_whole));
            }
        }
        names.sort_unstable();
        names.dedup();
        names
    }

    fn is_only_number(&self, words: WordSet) -> bool {
        let word = &self.words[words.trailing_zeros() as usize];
        words.is_power_of_two() && word.is_number && word.folded.len() < 4
    }

    /// The names worth comparing with the query. Of those that hold a common word, it takes only
    /// the most important, and any that are just that word.
    pub fn candidates(&self, lexicon: &Lexicon) -> Vec<u32> {
        let mut readings: Vec<&Reading> = self.single.iter().chain(&self.unfinished).collect();
        readings.sort_by_key(|reading| (reading.words, reading.cost));
        let names_of = |reading: &Reading| lexicon.names_with(reading.terms.clone());
        let mut runs: Vec<&[&Reading]> = readings.chunk_by(|a, b| a.words == b.words).collect();
        runs.sort_by_cached_key(|run| {
            let is_word = run[0].words.is_power_of_two()
                && !self.words[run[0].words.trailing_zeros() as usize].is_number;
            (!is_word, run.iter().map(|reading| names_of(reading).len()).sum::<usize>())
        });
        let mut candidates = Vec::new();
        for (rank, run) in runs.into_iter().enumerate() {
            let most = NAMES_PER_WORD[rank.min(1)];
            for reading in run {
                let (start, names) = (candidates.len(), names_of(reading));
                if reading.terms.len() == 1 {
                    let (important, rest) = names.split_at(most.min(names.len()));
                    candidates.extend(important);
                    if reading.words == self.all() && reading.cost == 0 {
                        let is_all = |&&name: &&u32| {
                            lexicon
                                .terms_in(name)
                                .is_some_and(|(_, whole)| whole == reading.terms.start)
                        };
                        candidates.extend(rest.iter().filter(is_all));
                    }
                } else {
                    candidates.extend(names);
                    if names.len() > most {
                        candidates[start..].select_nth_unstable(most);
                        candidates.truncate(start + most);
                    }
                }
            }
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }
}
