//! Accounts for the words that a name leaves over: a town, a postcode, a house number.
//!
//! In `Flat 2, 10 High St, Caerleon, UK`, the name takes `High St`. `Caerleon` is a town within
//! reach, `10` is a house there, and the first and last parts are passed over at a cost.

use std::ops::Range;

use route_graph::NONE;

use crate::abbreviations::{is_number_mark, is_particle, means_station};
use crate::align::{Alignment, alignments};
use crate::costs::{self, Cost};
use crate::gazetteer::{Entry, Gazetteer};
use crate::houses::{self, Fit, House};
use crate::kinds::Kind;
use crate::lexicon::Lexicon;
use crate::query::{Query, WordSet, members, set_of};
use crate::space::position;

/// The most words in a house number, as in `12a-14b`.
const LONGEST_NUMBER: usize = 6;
/// A street may run this far beyond the postcode or district that its middle is in.
const LONG_STREET_M: f64 = 2500.0;
/// An unmapped number is put by a mapped one that differs by at most this.
const NEAR_NUMBER: u32 = 20;

/// An entry that accounts for the whole query.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub entry: u32,
    pub alignment: Alignment,
    pub cost: Cost,
    /// The words of the house number that was typed.
    pub number: Option<Range<usize>>,
    /// The house with that number or, if it is not `is_mapped`, one close by.
    pub house: Option<House>,
    pub is_mapped: bool,
    pub ignored: WordSet,
}

struct Locality<'a> {
    name: u32,
    entry: &'a Entry,
    position: [f64; 3],
}

pub struct Explainer<'a> {
    gazetteer: &'a Gazetteer,
    lexicon: &'a Lexicon,
    query: &'a Query<'a>,
    /// The towns, districts and postcodes that the query spells, those of one name together.
    areas: Vec<Locality<'a>>,
    particles: WordSet,
    number_marks: WordSet,
    station_words: WordSet,
}

impl<'a> Explainer<'a> {
    pub fn new(
        gazetteer: &'a Gazetteer,
        lexicon: &'a Lexicon,
        query: &'a Query<'a>,
        spelt: &[Alignment],
    ) -> Self {
        let mut names: Vec<u32> = (spelt.iter())
            .filter(|at| at.is_complete && at.words != query.all())
            .map(|at| at.name)
            .collect();
        names.dedup();
        let areas_named = |name: u32| {
            let entries = gazetteer.bearers[name].iter().map(|&at| gazetteer.entry(at));
            let areas = entries.filter(|entry| entry.reach_hm > 0);
            areas.map(move |entry| Locality { name, entry, position: position(entry.point) })
        };
        let areas = names.into_iter().flat_map(areas_named).collect();
        let those = |test: fn(&str) -> bool| {
            let chosen = members(query.all()).filter(|&at| test(&query.words[at].folded));
            chosen.fold(0, |set, at| set | 1 << at)
        };
        let (particles, number_marks) = (those(is_particle), those(is_number_mark));
        // A last word such as `la` is more likely unfinished, as of `lane`, than a particle.
        let particles = particles & !query.last_word().map_or(0, |at| 1 << at);
        let station_words = those(means_station);
        Self { gazetteer, lexicon, query, areas, particles, number_marks, station_words }
    }

    /// Adds to `found` each way in which `entry`, which bears the aligned name, fits the query.
    pub fn explain(&self, entry: u32, alignment: Alignment, found: &mut Vec<Candidate>) {
        let record = self.gazetteer.entry(entry);
        let mut left = self.query.all() & !alignment.words;
        let mut cost = alignment.cost;
        cost += if record.name == alignment.name { 0 } else { costs::OTHER_NAME };
        let mut located = 0;
        while let Some(area) = self.best_area(record, left) {
            (left, located) = (left & !area.words, located | area.words);
            cost += area.cost;
        }
        left &= !self.category_words(record, left);

        let takes_number = record.kind() == Kind::Street || record.street != NONE && located != 0;
        let number = self.number_run(alignment.words, left).filter(|_| takes_number);
        let plain = Candidate {
            entry,
            alignment,
            cost,
            number: None,
            house: None,
            is_mapped: false,
            ignored: 0,
        };
        let mut offer = |candidate: Candidate, left: WordSet| {
            found.extend(self.pass_over(candidate, left, located));
        };
        let Some(run) = number else { return offer(plain, left) };
        left &= !self.number_marks | set_of(run.clone());
        let typed = self.as_house_number(run.clone());
        if record.kind() != Kind::Street {
            return offer(plain, left & !set_of(typed));
        }
        let mapped = self.houses(entry, run);
        for &(ref number, house, fit) in &mapped {
            let cost = cost + if fit == Fit::Same { 0 } else { costs::NUMBER_AMONG };
            let (left, number) = (left & !set_of(number.clone()), Some(number.clone()));
            let house = Some(house);
            offer(Candidate { cost, number, house, is_mapped: true, ..plain.clone() }, left);
        }
        if !mapped.iter().any(|(number, ..)| number.end >= typed.end) {
            let (cost, house) = (cost + costs::MISSING_NUMBER, self.neighbour(entry, &typed));
            let left = left & !set_of(typed.clone());
            offer(Candidate { cost, number: Some(typed), house, ..plain }, left);
        }
    }

    /// The town, district, postcode or own street that takes the most of the words `left`.
    fn best_area(&self, record: &Entry, left: WordSet) -> Option<Alignment> {
        if left == 0 {
            return None;
        }
        let street = (record.street != NONE).then(|| self.gazetteer.entry(record.street).name);
        let own = [(record.district, 0), (record.city, costs::POSTAL_TOWN)];
        let own = own.into_iter().chain(street.map(|name| (name, 0))).filter(|own| own.0 != NONE);
        let slack_m = if record.kind() == Kind::Street { LONG_STREET_M } else { 0.0 };
        let here = if self.areas.is_empty() { [0.0; 3] } else { position(record.point) };
        let depth = |area: &Locality<'_>| {
            let square_m: f64 = area.position.iter().zip(here).map(|(a, b)| (a - b).powi(2)).sum();
            let reach_m = area.entry.reach_m() + slack_m;
            (square_m <= reach_m.powi(2) && area.entry != record).then(|| square_m.sqrt() / reach_m)
        };
        let nearby = self.areas.chunk_by(|a, b| a.name == b.name).filter_map(|namesakes| {
            let depth = namesakes.iter().filter_map(depth).min_by(f64::total_cmp)?;
            Some((namesakes[0].name, (f64::from(costs::NEARBY_TOWN) * (1.0 + depth)) as Cost))
        });
        let spelt = own.chain(nearby).flat_map(|(name, cost)| {
            let complete =
                alignments(self.query, self.lexicon, name, left).filter(|at| at.is_complete);
            complete.map(move |at| Alignment { cost: at.cost + cost, ..at })
        });
        spelt.min_by_key(|at| at.cost - costs::MISSING_WORD * at.words.count_ones() as Cost)
    }

    /// `station` in `Newport station`, or `hotel` in `Hotel Kämp`.
    fn category_words(&self, record: &Entry, left: WordSet) -> WordSet {
        if left == 0 || record.kind() == Kind::Street {
            return 0;
        }
        let category = match self.gazetteer.note(record.category) {
            "aerodrome" => "airport",
            category => category,
        };
        let is_named = |at: &usize| category.split('_').any(|w| w == self.query.words[*at].folded);
        let station = if record.kind() == Kind::Station { self.station_words } else { 0 };
        members(left).filter(is_named).fold(station, |set, at| set | 1 << at)
    }

    /// The leftover words, from a number on, that are nearest to the name and may be a house's.
    fn number_run(&self, name: WordSet, left: WordSet) -> Option<Range<usize>> {
        let words = &self.query.words;
        let is_left = |at: usize| at < words.len() && left >> at & 1 == 1;
        let goes_on = |at: usize| {
            let is_short = || words[at].is_number || words[at].folded.chars().count() <= 4;
            is_left(at) && is_short() && !self.starts_part(at)
        };
        let is_list = |at: usize| is_left(at) && words[at].is_number && words[at - 1].is_number;
        let mut runs: Vec<Range<usize>> = Vec::new();
        for at in members(left) {
            match runs.last_mut() {
                Some(run) if run.end == at && run.len() < LONGEST_NUMBER && goes_on(at) => {
                    run.end += 1
                }
                // `9, 11 Mill Lane`, but not `Flat 9, 11 Mill Lane`.
                Some(run) if run.start == 0 && run.end == at && is_list(at) => run.end += 1,
                _ if self.query.is_cardinal(at) && !self.is_in_postcode(at) => {
                    runs.push(at..at + 1)
                }
                _ => {}
            }
        }
        let (first, last) = (name.trailing_zeros() as usize, name.ilog2() as usize);
        runs.into_iter().min_by_key(|run| {
            let is_apart = run.end == first && self.starts_part(first)
                || self.starts_part(run.start) && run.start > last;
            (first.saturating_sub(run.end) + run.start.saturating_sub(last + 1), is_apart)
        })
    }

    fn starts_part(&self, at: usize) -> bool {
        self.query.parts.iter().any(|part| part.start == at)
    }

    /// A number after the name that is spelt like a postcode: `20121 Milano`, `NP19 9BZ`.
    fn is_in_postcode(&self, at: usize) -> bool {
        let words = &self.query.words;
        let is_letters = |at: usize, count: Range<usize>| {
            words.get(at).is_some_and(|w| !w.is_number && count.contains(&w.folded.len()))
        };
        let follows_letters = |at: usize| {
            at > 0 && is_letters(at - 1, 1..3) && words[at - 1].source.end == words[at].source.start
        };
        let is_marked = at > 0 && self.number_marks >> (at - 1) & 1 == 1;
        let is_outward = follows_letters(at) && !is_marked;
        let is_inward = at > 1 && follows_letters(at - 1) && is_letters(at + 1, 2..3);
        at > 1 && (words[at].folded.len() >= 5 && self.starts_part(at) || is_outward || is_inward)
    }

    /// The start of `run` that reads as one number: `12a`, `12 A`, `12-14`, `12 bis`.
    fn as_house_number(&self, run: Range<usize>) -> Range<usize> {
        let goes_on = |&at: &usize| {
            let word = &self.query.words[at];
            let is_suffix =
                word.folded.chars().count() == 1 || matches!(&*word.folded, "bis" | "ter");
            let is_mark = !word.folded.is_ascii() && self.number_marks >> at & 1 == 1;
            !is_mark && (self.query.is_glued(at) || is_suffix && !word.is_number)
        };
        run.start..run.start + 1 + (run.start + 1..run.end).take_while(goes_on).count()
    }

    /// The street's houses that answer to the longest start of `run` that any does.
    fn houses(&self, street: u32, run: Range<usize>) -> Vec<(Range<usize>, House, Fit)> {
        let Some(value) = houses::value(&self.query.words[run.start]) else { return Vec::new() };
        let near: Vec<House> = houses::decode(&self.gazetteer.houses[street])
            .take_while(|house| house.low <= value)
            .filter(|house| value <= house.high)
            .collect();
        let fitting = |end: usize| -> Vec<_> {
            let typed = &self.query.words[run.start..end];
            let fit = |house: &House| match house.note {
                0 => (typed.len() == 1).then_some(Fit::Same),
                note => houses::fit(typed, self.gazetteer.note(note)),
            };
            near.iter().filter_map(|house| Some((run.start..end, *house, fit(house)?))).collect()
        };
        let shortest = self.as_house_number(run.clone()).end;
        (shortest..=run.end).rev().map(fitting).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The mapped house whose number is closest, on the same side if there is one.
    fn neighbour(&self, street: u32, typed: &Range<usize>) -> Option<House> {
        let value = houses::value(&self.query.words[typed.start])?;
        houses::decode(&self.gazetteer.houses[street])
            .filter(|house| house.low.abs_diff(value) <= NEAR_NUMBER)
            .min_by_key(|house| (house.low % 2 != value % 2, house.low.abs_diff(value)))
    }

    /// Charges for the words that are still `left`, or refuses the candidate if they matter.
    fn pass_over(
        &self,
        mut found: Candidate,
        left: WordSet,
        located: WordSet,
    ) -> Option<Candidate> {
        let name = found.alignment.words;
        let particles = left & self.particles;
        found.cost += costs::EXTRA_PARTICLE * particles.count_ones() as Cost;
        found.ignored = left & !particles;
        let is_sure = found.alignment.is_complete && found.alignment.cost < costs::UNFINISHED;
        let used = name | found.number.clone().map_or(0, set_of);
        for at in members(found.ignored) {
            let part = self.query.parts.iter().find(|part| part.contains(&at))?;
            let is_apart = set_of(part.clone()) & name == 0;
            let before = set_of(0..at);
            let follows = used & !before == 0;
            let may_go = match follows {
                // A country or an unmapped postcode, after a comma, a town or a whole address.
                true => is_apart || is_sure && (located & before != 0 || found.is_mapped),
                // A flat or a firm, before a whole address.
                false => is_apart && is_sure && found.number.is_some(),
            };
            if !may_go {
                return None;
            }
            found.cost += costs::IGNORED_WORD;
        }
        Some(found)
    }
}
