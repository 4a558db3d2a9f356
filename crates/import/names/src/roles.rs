//! Labels the words of a text that may be something other than a name: a flat, a note, a country,
//! a postcode. A label holds only if the name that is being tried leaves those words alone, so
//! `Via della Scala 5` is no staircase.

use std::ops::Range;

use crate::abbreviations::is_generic;
use crate::query::{Query, WordSet, members, set_of};
use crate::vocabulary::{Sense, has_sense};
use crate::words::joined;

/// The most words in a country's name.
const LONGEST_COUNTRY: usize = 4;
/// The most letters and digits in a postcode that starts with a letter.
const LONGEST_POSTCODE: usize = 7;

pub struct Roles {
    /// `Flat 2`, `3rd floor`, `#5`.
    pub units: Vec<Range<usize>>,
    /// What is shaped like a postcode, whether or not the map knows it.
    pub postcodes: Vec<Range<usize>>,
    /// Countries, notes, and placeholders for an empty cell.
    remarks: Vec<WordSet>,
    bracketed: WordSet,
    pub particles: WordSet,
    pub number_marks: WordSet,
    pub station_words: WordSet,
    /// `Road`, `Via`, `North`.
    pub generic: WordSet,
    pub cardinals: WordSet,
    /// Numbers, and words too short to name a town: what is left of `3º B`, or a state's code.
    pub scraps: WordSet,
}

impl Roles {
    pub fn of(query: &Query<'_>) -> Self {
        let words = &query.words;
        let those = |test: &dyn Fn(usize) -> bool| {
            members(query.all()).filter(|&at| test(at)).fold(0, |set: WordSet, at| set | 1 << at)
        };
        let meaning = |sense| those(&|at| has_sense(&words[at].folded, sense));
        let is_bracketed = |at: usize| {
            let before = &query.text[..words[at].source.start];
            before.rfind(['(', '[']) > before.rfind([')', ']'])
        };
        let (particles, notes) = (meaning(Sense::Particle), meaning(Sense::Note));
        let mut remarks = Vec::new();
        for part in &query.parts {
            let is_care_of = query.source(part.clone()).to_lowercase().starts_with("c/o");
            if set_of(part.clone()) & notes != 0 || is_care_of || is_placeholder(query, part) {
                remarks.push(set_of(part.clone()));
            }
            // A country ends its part.
            let starts = part.end.saturating_sub(LONGEST_COUNTRY).max(part.start)..part.end;
            let mut runs = starts.map(|start| start..part.end);
            let country = runs.find(|run| has_sense(&joined(&words[run.clone()]), Sense::Country));
            remarks.extend(country.map(set_of));
        }
        let cardinals = those(&|at| query.is_cardinal(at));
        Self {
            units: (0..words.len()).filter_map(|at| unit_at(query, at, cardinals)).collect(),
            postcodes: (0..words.len()).filter_map(|at| postcode_at(query, at)).collect(),
            remarks,
            bracketed: those(&is_bracketed),
            // A last word such as `la` is more likely unfinished, as of `lane`, than a particle.
            particles: particles & !query.last_word().map_or(0, |at| 1 << at),
            number_marks: meaning(Sense::NumberMark),
            station_words: meaning(Sense::Station),
            generic: those(&|at| is_generic(&words[at].folded)) & !particles,
            cardinals,
            scraps: those(&|at| words[at].is_number || words[at].folded.len() <= 2),
        }
    }

    /// The words that say nothing of where a place is, if `name` are those of its name.
    pub fn asides(&self, name: WordSet) -> WordSet {
        let units = self.units.iter().cloned().map(set_of);
        let phrases = units.chain(self.remarks.iter().copied()).chain([self.bracketed]);
        phrases.filter(|phrase| phrase & name == 0).fold(0, |all, phrase| all | phrase)
    }

    /// Whether `name` is only the flat or the bracketed remark of a longer text.
    pub fn is_aside(&self, name: WordSet, all: WordSet) -> bool {
        let mut phrases = self.units.iter().cloned().map(set_of).chain([self.bracketed]);
        phrases.any(|phrase| name & !phrase == 0 && phrase != all)
    }
}

pub fn is_placeholder(query: &Query<'_>, part: &Range<usize>) -> bool {
    has_sense(&joined(&query.words[part.clone()]), Sense::Placeholder)
}

fn unit_at(query: &Query<'_>, at: usize, cardinals: WordSet) -> Option<Range<usize>> {
    let (words, word) = (&query.words, &query.words[at]);
    let is_code = |at: usize| {
        words.get(at).is_some_and(|word| word.is_number || word.folded.chars().count() == 1)
            && !query.starts_part(at)
    };
    // `2b` and `B2` are one code, and `3/140` is two.
    let code_end = |at: usize| at + 1 + usize::from(is_code(at + 1) && query.touches(at + 1));
    if query.text[..word.source.start].trim_end().ends_with('#') {
        return (cardinals & !(1 << at) != 0).then(|| at..code_end(at));
    }
    let is_floor = has_sense(&word.folded, Sense::Floor);
    if is_floor && at > 0 && words[at - 1].is_number && !query.starts_part(at) {
        let is_ordinal = !query.is_cardinal(at - 1) || query.gap(at).contains(['.', 'º', '°']);
        if is_ordinal || !is_code(at + 1) && cardinals.count_ones() > 1 {
            return Some(at - 1..at + 1);
        }
    }
    let is_marked = words.get(at + 1).is_some_and(|w| has_sense(&w.folded, Sense::NumberMark));
    let code = at + 1 + usize::from(is_marked && is_code(at + 2));
    ((is_floor || has_sense(&word.folded, Sense::Unit)) && is_code(code))
        .then(|| at..code_end(code))
}

/// `20121`, `4000-123`, `00-950`, `NP19 9BZ`, `K1A 0B1`, or just `NP19`.
fn postcode_at(query: &Query<'_>, at: usize) -> Option<Range<usize>> {
    let words = &query.words;
    let digits = |at: usize| words.get(at).filter(|w| w.is_number).map_or(0, |w| w.folded.len());
    if at > 0 && query.is_glued(at) && !query.starts_part(at) && digits(at - 1) > 0 {
        return None;
    }
    if words[at].is_number {
        let more = Some(at + 1).filter(|&next| digits(next) > 0 && query.gap(next) == "-");
        return match (digits(at), more.map(digits)) {
            (4..=6, None) => Some(at..at + 1),
            (2, Some(3)) | (3, Some(4)) | (4 | 5, Some(3 | 4)) => Some(at..at + 2),
            _ => None,
        };
    }
    let starts = words[at].folded.len() <= 2 && words[at].folded.is_ascii();
    if !(starts && (1..=3).contains(&digits(at + 1)) && query.touches(at + 1)) {
        return None;
    }
    let goes_on = |&next: &usize| {
        let is_inward = digits(next) == 1 && next + 1 < words.len() && query.touches(next + 1);
        joined(&words[at..=next]).len() <= LONGEST_POSTCODE
            && (query.touches(next) || is_inward && !query.starts_part(next))
    };
    Some(at..at + 2 + (at + 2..words.len()).take_while(goes_on).count())
}
