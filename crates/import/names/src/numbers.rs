//! Which words are the house number, and which of a street's houses it means.

use std::ops::Range;

use crate::gazetteer::Gazetteer;
use crate::houses::{self, Fit, House};
use crate::query::{Query, WordSet, set_of};
use crate::roles::Roles;
use crate::vocabulary::{Sense, building_part, has_sense};

/// The most words in a house number, as in `12 корп. 2 стр. 1`.
const LONGEST_NUMBER: usize = 6;
/// An unmapped number is put by a mapped one that differs by at most this.
const NEAR_NUMBER: u32 = 20;
/// The ends of a range of houses differ by at most this. `3-140` is a unit and its house.
const WIDEST_RANGE: u32 = 12;

/// A house number as it was typed.
pub struct TypedNumber {
    /// The words that surely belong to it: `12a`, `3/140`, `12 bis`.
    pub core: Range<usize>,
    /// Those and their neighbours that may: `9, 11`, `37 11`.
    widest: Range<usize>,
    pub is_before: bool,
}

pub struct Numbers<'a> {
    pub query: &'a Query<'a>,
    pub roles: &'a Roles,
}

impl Numbers<'_> {
    /// The numbers just before and after the words `name`, the likelier first. They are among
    /// `free`, and the words `between` may part them from the name.
    pub fn beside(
        &self,
        name: Range<usize>,
        free: WordSet,
        between: [WordSet; 2],
    ) -> impl Iterator<Item = TypedNumber> {
        let (query, words) = (self.query, &self.query.words);
        let has = |set: WordSet, at: usize| at < words.len() && set >> at & 1 == 1;
        // The `1` of `N1 9GU` is no house.
        let lettered = self.roles.postcodes.iter().filter(|run| run.len() > 2).cloned();
        let free = lettered.fold(free, |free, run| free & !set_of(run));
        let is_number = |at: usize| has(free & self.roles.cardinals, at);
        let is_piece = |at: usize| is_number(at) || has(free, at) && self.is_suffix(at);

        let mut ends = (1..=name.start).rev();
        let end = ends.find(|&end| is_piece(end - 1) || !has(between[0], end - 1)).unwrap_or(0);
        let pieces = (0..end).rev().take(LONGEST_NUMBER).take_while(|&at| is_piece(at));
        let before = pieces.filter(|&at| is_number(at)).last().map(|first| {
            let mut starts = (first..end).rev().filter(|&at| is_number(at));
            let start = starts.find(|&at| at == first || !self.continues(at)).unwrap_or(first);
            TypedNumber { core: start..end, widest: first..end, is_before: true }
        });

        let start = (name.end..).find(|&at| is_number(at) || !has(between[1], at));
        let after = start.filter(|&at| is_number(at)).map(|start| {
            let rest = (start + 1..start + LONGEST_NUMBER).take_while(|&at| {
                is_piece(at)
                    && (!query.starts_part(at) || self.is_building_part(at))
                    && !self.starts_postcode(at)
            });
            let core = rest.clone().take_while(|&at| self.continues(at)).count();
            let (core, widest) = (start..start + 1 + core, start..start + 1 + rest.count());
            TypedNumber { core, widest, is_before: false }
        });

        let mut both = [before, after];
        both.sort_by_key(|number| {
            number.as_ref().map(|number| {
                let edge = if number.is_before { number.core.end } else { name.end };
                (self.is_like_postcode(number), query.starts_part(edge))
            })
        });
        both.into_iter().flatten()
    }

    pub fn is_like_postcode(&self, number: &TypedNumber) -> bool {
        self.roles.postcodes.iter().any(|run| run.start == number.core.start)
    }

    /// `20125`, or the `D` of `D-69117`.
    fn starts_postcode(&self, at: usize) -> bool {
        let is_prefix = |run: &Range<usize>| run.start == at + 1 && self.query.gap(at + 1) == "-";
        self.roles.postcodes.iter().any(|run| run.start == at && run.len() == 1 || is_prefix(run))
    }

    fn is_building_part(&self, at: usize) -> bool {
        let word = &self.query.words[at].folded;
        building_part(word).is_some() || word.starts_with("лит") && word.chars().count() == 4
    }

    /// A word that may follow the digits of a house number.
    fn is_suffix(&self, at: usize) -> bool {
        let (words, word) = (&self.query.words, &self.query.words[at]);
        if at == 0 || word.is_number {
            return false;
        }
        let letters = word.folded.chars().count();
        let is_mark = self.roles.number_marks >> at & 1 == 1;
        // A Han character is a word by itself.
        let is_letter = letters == 1 && (word.folded.len() < 3 || is_mark);
        let is_short = is_letter || word.folded.len() <= 4 && self.query.touches(at) && letters > 1;
        self.is_building_part(at)
            || is_letter && self.is_building_part(at - 1)
            || words[at - 1].is_number
                && !self.query.starts_part(at)
                && (is_short || matches!(&*word.folded, "bis" | "ter" | "quater"))
    }

    /// Whether a word belongs to the same house number as the one before.
    fn continues(&self, at: usize) -> bool {
        !self.query.words[at].is_number
            || self.query.is_glued(at)
            || matches!(self.query.gap(at).trim(), "-" | "–" | "/")
            || self.is_building_part(at - 1)
    }

    /// The street's houses that answer to a number, and the words that they take.
    pub fn houses(
        &self,
        gazetteer: &Gazetteer,
        street: u32,
        number: &TypedNumber,
    ) -> (Range<usize>, Vec<(House, Fit)>) {
        let TypedNumber { core, widest, is_before } = number;
        let words = &self.query.words;
        // `3711` may be `37-11`.
        let values = words[widest.clone()].iter().filter_map(houses::value);
        let values = Vec::from_iter(values.flat_map(|value| [value, value / 100]));
        let greatest = values.iter().copied().max().unwrap_or(0);
        let near: Vec<House> = (gazetteer.houses_of(street))
            .take_while(|house| house.low <= greatest)
            .filter(|house| values.iter().any(|value| (house.low..=house.high).contains(value)))
            .collect();
        let fitting = |run: Range<usize>| -> Vec<_> {
            let typed = &words[run];
            let fit = |house: &House| match house.note {
                0 => houses::is_just(typed, house.low).then_some(Fit::Same),
                note => houses::fit(typed, gazetteer.note(note)),
            };
            near.iter().filter_map(|house| Some((*house, fit(house)?))).collect()
        };
        let wholes: Vec<Range<usize>> = match is_before {
            true => (widest.start..=core.start).map(|start| start..core.end).collect(),
            false => (core.end..=widest.end).rev().map(|end| core.start..end).collect(),
        };
        let wholes = wholes.into_iter().map(|run| (run.clone(), fitting(run)));
        let parts = self.main_parts(number).into_iter().map(|run| (core.clone(), fitting(run)));
        let found = wholes.chain(parts).find(|(_, houses)| !houses.is_empty());
        found.unwrap_or((core.clone(), Vec::new()))
    }

    /// The house's own number within one that also has a unit, or is a range.
    fn main_parts(&self, number: &TypedNumber) -> Vec<Range<usize>> {
        let (core, words) = (&number.core, &self.query.words);
        let is_second = |&at: &usize| words[at].is_number && !self.is_building_part(at - 1);
        let Some(second) = (core.start + 1..core.end).find(is_second) else {
            // The `N` of `10 N Main St`.
            let is_compass = core.len() == 2
                && number.is_before
                && has_sense(&words[core.start + 1].folded, Sense::Compass)
                && !self.query.is_glued(core.start + 1);
            return Vec::from_iter(is_compass.then_some(core.start..core.start + 1));
        };
        let (first, last) = (core.start..second, second..core.end);
        let [low, high] = [core.start, second].map(|at| houses::value(&words[at]).unwrap_or(0));
        let is_range = !self.query.gap(second).contains('/')
            && high.checked_sub(low).is_some_and(|width| width <= WIDEST_RANGE);
        // A unit is on the far side from the street: `3/140 Wattle St`, `Hauptstraße 12/3`.
        match (is_range, number.is_before) {
            (true, _) => vec![first, last],
            (false, true) => vec![last],
            // Japan's block and house may be followed by a flat.
            (false, false) => vec![core.start..second + 1, first],
        }
    }

    /// The mapped house whose number is closest, on the same side if there is one.
    pub fn neighbour(
        &self,
        gazetteer: &Gazetteer,
        street: u32,
        number: &TypedNumber,
    ) -> Option<House> {
        let main = self.main_parts(number).first().map_or(number.core.start, |run| run.start);
        let value = houses::value(&self.query.words[main])?;
        (gazetteer.houses_of(street))
            .filter(|house| house.low.abs_diff(value) <= NEAR_NUMBER)
            .min_by_key(|house| (house.low % 2 != value % 2, house.low.abs_diff(value)))
    }
}
