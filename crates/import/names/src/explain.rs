//! Reads the words that a name leaves over as the other parts of an address, and grades the match.
//!
//! In `Flat 2, 10 High St, Caerleon, UK`, the name takes `High St`. `10` is a house there,
//! `Caerleon` is its town, and the flat and the country are passed over. A word that is none of
//! these may be another town or a part of another street's name, so it needs the rest to be sure.

use std::ops::Range;

use crate::align::{Alignment, Flaw};
use crate::costs::{self, Cost};
use crate::found::Doubt;
use crate::gazetteer::Gazetteer;
use crate::houses::{self, Fit, House};
use crate::kinds::Kind;
use crate::locality::{Localities, Placement, Spot, is_fine};
use crate::numbers::{Numbers, TypedNumber};
use crate::query::{Query, WordSet, members, set_of};
use crate::roles::Roles;
use crate::vocabulary::{Sense, has_sense};

/// With fewer letters, a mistyped word is as likely another word: with a house or a town to confirm
/// it, and without.
const LEAST_MISTYPED: [u8; 2] = [5, 7];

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
    /// Whether no other reading of those words could put it elsewhere.
    pub is_settled: bool,
    /// Why it may not be what was meant, and the words that this is about.
    pub doubt: Option<(Doubt, WordSet)>,
}

impl Candidate {
    pub fn new(entry: u32, alignment: Alignment) -> Self {
        let (number, house, is_mapped, ignored, is_settled, doubt) = Default::default();
        let cost = alignment.cost;
        Self { entry, alignment, cost, number, house, is_mapped, ignored, is_settled, doubt }
    }

    /// Whether it is a house that the text spells without a flaw.
    pub fn is_exact_address(&self) -> bool {
        self.is_mapped && self.doubt.is_none() && self.alignment.cost < costs::INITIAL
    }
}

pub struct Explainer<'a> {
    pub gazetteer: &'a Gazetteer,
    pub query: &'a Query<'a>,
    pub roles: &'a Roles,
    pub localities: Localities<'a>,
}

/// The words of a name, with one that stands in for a word that it lacks: `Street` for `Road`.
#[derive(Clone, Copy)]
struct Name {
    words: WordSet,
    stand_in: WordSet,
}

impl Name {
    fn span(self) -> Range<usize> {
        self.words.trailing_zeros() as usize..self.words.ilog2() as usize + 1
    }
}

impl Explainer<'_> {
    /// Adds to `found` each way in which `entry`, which bears the aligned name, fits the query.
    pub fn explain(&self, entry: u32, alignment: Alignment, found: &mut Vec<Candidate>) {
        let (record, roles) = (self.gazetteer.entry(entry), self.roles);
        if record.is_region() || roles.is_aside(alignment.words, self.query.all()) {
            return;
        }
        // Thousands of names share a `Road`, and only a postcode could tell which is meant.
        let is_vague = !alignment.is_complete && !alignment.is_specific;
        let has_number = roles.cardinals & !alignment.words != 0;
        if is_vague && has_number && self.localities.words_of(&[Kind::Postcode]) == 0 {
            return;
        }
        let mut plain = Candidate::new(entry, alignment);
        plain.cost += if record.name == alignment.name { 0 } else { costs::OTHER_NAME };
        let name = self.name(&alignment, record.kind());
        plain.cost += if name.stand_in == 0 { 0 } else { costs::OTHER_KIND };
        let candidates = match record.kind() {
            Kind::Street => self.in_street(plain, name),
            Kind::Postcode => self.in_postcode(plain, name),
            _ => vec![plain],
        };
        found.extend(candidates.into_iter().filter_map(|candidate| self.judge(candidate, name)));
    }

    fn name(&self, alignment: &Alignment, kind: Kind) -> Name {
        let words = alignment.words;
        let is_beside = |&at: &usize| match at > words.ilog2() as usize {
            true => !self.query.starts_part(at),
            false => !self.query.starts_part(at + 1),
        };
        let spare = (words << 1 | words >> 1) & !words & self.roles.generic;
        // A lone letter after a number is the house's.
        let spare = spare & !(self.roles.cardinals << 1 & self.roles.scraps);
        let stand_in = members(spare).find(is_beside).filter(|_| alignment.lacks_words);
        let stand_in = stand_in.filter(|_| kind == Kind::Street).map_or(0, |at| 1 << at);
        Name { words: words | stand_in, stand_in }
    }

    fn numbers(&self) -> Numbers<'_> {
        Numbers { query: self.query, roles: self.roles }
    }

    /// The numbers beside a name. The words `before` may stand between it and an earlier one.
    fn numbers_beside(&self, name: Name, before: WordSet) -> Vec<TypedNumber> {
        let (roles, asides) = (self.roles, self.roles.asides(name.words));
        let between = asides | roles.particles | roles.number_marks;
        let towns = self.localities.words_of(&[Kind::Town, Kind::District]);
        let free = self.query.all() & !name.words & !asides;
        self.numbers().beside(name.span(), free, [between | before, between | towns]).collect()
    }

    fn at_houses(
        plain: &Candidate,
        (run, houses): (Range<usize>, Vec<(House, Fit)>),
    ) -> Vec<Candidate> {
        let at_house = |(house, fit)| Candidate {
            cost: plain.cost + if fit == Fit::Same { 0 } else { costs::NUMBER_AMONG },
            number: Some(run.clone()),
            house: Some(house),
            is_mapped: true,
            ..plain.clone()
        };
        houses.into_iter().map(at_house).collect()
    }

    fn without_house(plain: &Candidate, number: Range<usize>, house: Option<House>) -> Candidate {
        let cost = plain.cost + costs::MISSING_NUMBER;
        Candidate { cost, number: Some(number), house, ..plain.clone() }
    }

    /// The houses that are meant, or else the street.
    fn in_street(&self, plain: Candidate, name: Name) -> Vec<Candidate> {
        let (numbers, postcodes) = (self.numbers(), self.localities.words_of(&[Kind::Postcode]));
        for number in self.numbers_beside(name, 0) {
            let mapped = numbers.houses(self.gazetteer, plain.entry, &number);
            if !mapped.1.is_empty() {
                return Self::at_houses(&plain, mapped);
            }
            let is_known = postcodes >> number.core.start & 1 == 1;
            if !(numbers.is_like_postcode(&number) && (is_known || !number.is_before)) {
                let house = numbers.neighbour(self.gazetteer, plain.entry, &number);
                return vec![Self::without_house(&plain, number.core, house)];
            }
        }
        // On an estate, `Unit 4` is all the number that there is.
        let mut units = self.roles.units.iter();
        let Some(unit) = units.find(|&unit| set_of(unit.clone()) & name.words == 0) else {
            return vec![plain];
        };
        let typed = &self.query.words[unit.clone()];
        let fitting = self.gazetteer.houses_of(plain.entry).filter_map(|house| {
            let note = Some(house.note).filter(|&note| note != 0)?;
            Some((house, houses::fit(typed, self.gazetteer.note(note))?))
        });
        match Vec::from_iter(fitting) {
            houses if houses.is_empty() => vec![Self::without_house(&plain, unit.clone(), None)],
            houses => Self::at_houses(&plain, (unit.clone(), houses)),
        }
    }

    /// Where postcodes are fine, one of them and a number are a whole address.
    fn in_postcode(&self, plain: Candidate, name: Name) -> Vec<Candidate> {
        let towns = self.localities.words_of(&[Kind::Town, Kind::District]);
        let Some(number) = self.numbers_beside(name, towns).into_iter().next() else {
            return vec![plain];
        };
        let code = self.gazetteer.entry(plain.entry).name;
        let streets = self.gazetteer.streets_in(plain.entry);
        let in_street = |street: u32| {
            let (run, mut houses) = self.numbers().houses(self.gazetteer, street, &number);
            houses.retain(|(house, _)| house.postcode == code);
            Self::at_houses(&Candidate { entry: street, ..plain.clone() }, (run, houses))
        };
        let is_fine = is_fine(self.gazetteer.name(code));
        match Vec::from_iter(streets.filter(|_| is_fine).flat_map(in_street)) {
            houses if houses.is_empty() => vec![Self::without_house(&plain, number.core, None)],
            houses => houses,
        }
    }

    /// `station` in `Newport station`, or `hotel` in `Hotel Kämp`.
    fn category_words(&self, spot: Spot<'_>, left: WordSet) -> WordSet {
        if left == 0 || spot.entry.kind() == Kind::Street {
            return 0;
        }
        let category = match self.gazetteer.note(spot.entry.category) {
            "aerodrome" => "airport",
            category => category,
        };
        let is_named = |at: &usize| category.split('_').any(|w| w == self.query.words[*at].folded);
        let station = if spot.entry.kind() == Kind::Station { self.roles.station_words } else { 0 };
        members(left).filter(is_named).fold(station & left, |set, at| set | 1 << at)
    }

    /// Accounts for every other word and grades the candidate, or refuses it.
    fn judge(&self, mut found: Candidate, name: Name) -> Option<Candidate> {
        let (roles, number) = (self.roles, found.number.clone().map_or(0, set_of));
        let (entry, house) =
            (self.gazetteer.entry(found.entry), found.house.filter(|_| found.is_mapped));
        let spot = Spot { id: found.entry, entry, house };
        let asides = roles.asides(name.words) & !number;
        let mut left = self.query.all() & !name.words & !number;
        left &= !if number == 0 { 0 } else { roles.number_marks & (number << 1 | number >> 1) };
        let mut placed = self.localities.place(spot, name.words, [left, asides], roles)?;
        if house.is_some_and(|house| house.postcode == found.alignment.name) {
            (placed.postcode, placed.has_own_postcode) = (name.words, true);
        }
        // `Mill Street 9, Caerleon` is not the station `Caerleon` in that street.
        let is_town = || self.localities.names_area(found.alignment.name);
        if placed.street != 0 && left & roles.station_words == 0 && is_town() {
            return None;
        }
        left &= !placed.words;
        left &= !self.category_words(spot, left);
        let particles = left & roles.particles & !asides;
        found.ignored = left & !particles;

        // What comes before a town is the address itself, and that was not found.
        let is_area = entry.reach_hm > 0;
        if is_area && number == 0 && found.ignored & set_of(0..name.span().start) != 0 {
            return None;
        }
        let after_town =
            placed.located().checked_ilog2().map_or(0, |last| !set_of(0..last as usize));
        let scraps = match number != 0 || placed.street != 0 {
            true if found.is_mapped || placed.street != 0 => roles.scraps & !set_of(name.span()),
            true => roles.scraps & !(roles.cardinals & set_of(0..name.span().end)),
            false => roles.scraps & after_town,
        };
        let unknown = found.ignored & !asides & !scraps;
        if unknown & roles.cardinals != 0 {
            return None;
        }
        let beside_name = set_of(name.span()) | name.words << 1 | name.words >> 1;
        found.is_settled =
            left & !asides & beside_name == 0 && (unknown == 0 || placed.has_own_postcode);
        let count = |words: WordSet| words.count_ones() as Cost;
        found.cost += placed.cost
            + costs::EXTRA_PARTICLE * count(particles)
            + costs::ASIDE * count(found.ignored & !unknown)
            + costs::IGNORED_WORD * count(unknown);
        if name.stand_in != 0
            && found.alignment.flaw == Flaw::None
            && self.is_pinned(&found, &placed)
        {
            found.cost += costs::OTHER_KIND_AT_POSTCODE - costs::OTHER_KIND - found.alignment.cost;
        }
        found.doubt = placed.doubt.or(self.doubt_of_name(&found, name, &placed)?);
        for at in members(unknown) {
            let doubt = self.doubt_of_word(at, &found, name, spot, &placed)?;
            found.doubt = found.doubt.or(doubt.map(|doubt| (doubt, unknown)));
        }
        Some(found)
    }

    /// Whether its number and its postcode alone would find it.
    fn is_pinned(&self, found: &Candidate, placed: &Placement) -> bool {
        let house = found.house.filter(|_| placed.has_own_postcode);
        house.is_some_and(|house| is_fine(self.gazetteer.name(house.postcode)))
    }

    /// Whether the name is spelt well enough. `None` refuses it.
    fn doubt_of_name(
        &self,
        found: &Candidate,
        name: Name,
        placed: &Placement,
    ) -> Option<Option<(Doubt, WordSet)>> {
        let Alignment { is_complete, is_specific, flaw, .. } = found.alignment;
        if self.is_pinned(found, placed) {
            return Some(None);
        }
        let is_address = found.number.is_some() || placed.words != 0;
        if !is_complete && (name.stand_in != 0 || !is_specific && is_address) {
            return None;
        }
        let is_confirmed = found.is_mapped || placed.located() != 0;
        let typed = name.words.count_ones();
        // People leave the given name out of `Via Dante Alighieri`, but `Church Road` is not
        // `Church Farm Road`.
        let may_be_short = match self.gazetteer.entry(found.entry).kind() {
            Kind::Street => found.alignment.starts_generic && (typed > 1 || is_confirmed),
            _ => typed > 1,
        };
        // `Viale` may stand for `Via`, but `South` never for `North`.
        let is_compass = |at: usize| has_sense(&self.query.words[at].folded, Sense::Compass);
        let may_be_other_kind = found.is_mapped
            && placed.located() != 0
            && is_specific
            && !members(name.stand_in).any(is_compass);
        let least = LEAST_MISTYPED[usize::from(!is_confirmed)];
        let doubt = match flaw {
            Flaw::Unfinished => Some(Doubt::Unfinished),
            Flaw::Mistyped(_) | Flaw::None if placed.has_own_postcode => None,
            Flaw::Mistyped(letters) if letters < least || !is_complete => Some(Doubt::OtherName),
            _ if name.stand_in != 0 && !may_be_other_kind => Some(Doubt::OtherName),
            _ if !is_complete && !may_be_short => Some(Doubt::Unfinished),
            _ => None,
        };
        Some(doubt.map(|doubt| (doubt, name.words)))
    }

    /// Whether a word that nothing accounts for may be passed over. `None` refuses the candidate.
    fn doubt_of_word(
        &self,
        at: usize,
        found: &Candidate,
        name: Name,
        spot: Spot<'_>,
        placed: &Placement,
    ) -> Option<Option<Doubt>> {
        let (query, span, word) = (self.query, name.span(), 1 << at);
        let part = set_of(query.parts.iter().find(|part| part.contains(&at))?.clone());
        let number = found.number.clone().map_or(0, set_of);
        let is_located = placed.located() != 0;
        let is_sure = found.alignment.flaw == Flaw::None && found.alignment.is_specific
            || found.alignment.is_complete && found.alignment.flaw != Flaw::Unfinished;
        let doubt_if = |is_allowed: bool| is_allowed.then_some(Some(Doubt::UnknownWords));
        let by_postcode = found.house.is_some_and(|house| house.postcode == found.alignment.name);
        // With no street's name, the word may be that of another street.
        let is_generic = self.roles.generic & word != 0;
        if by_postcode && at < span.start && (part & number != 0 || is_generic || word > number) {
            return None;
        }
        if placed.has_own_postcode && found.alignment.is_complete {
            return Some(None);
        }
        let is_street = spot.entry.kind() == Kind::Street;
        let is_next = |before: bool| match before {
            true => at + 1 == span.start && part & name.words != 0,
            false => at == span.end && part & name.words != 0,
        };
        if !(is_sure || placed.has_own_postcode && found.alignment.is_specific) {
            return None;
        }
        if span.contains(&at) {
            return doubt_if(found.is_mapped && is_located);
        }
        if at < span.start {
            if is_generic && found.alignment.lacks_words {
                return None;
            }
            // An addressee or a building. Right before the name, it may be a part of that.
            return match is_next(true) && !found.alignment.starts_generic {
                true => doubt_if(is_street && found.is_mapped && is_located),
                false if number != 0 => Some(None),
                false => doubt_if(is_street && is_located && part & name.words == 0),
            };
        }
        if is_next(false) && (is_generic || !found.is_mapped && !is_located) {
            return None;
        }
        if !is_located {
            // It may well be another town.
            let is_open = spot.entry.reach_hm > 0 || !self.localities.knows_town(spot);
            return is_open.then_some(Some(Doubt::UnknownArea));
        }
        let is_before_town = placed.located() & set_of(0..at) == 0;
        if is_before_town && !is_street {
            return doubt_if(self.roles.generic & part == 0);
        }
        // `Newport Pagnell` is not Newport.
        let extends_town = query.parts.len() > 1
            && placed.postcode == 0
            && !has_sense(&query.words[at].folded, Sense::State)
            && placed.town & part & (word << 1 | word >> 1) != 0;
        Some((extends_town || is_before_town && number == 0).then_some(Doubt::UnknownWords))
    }
}
