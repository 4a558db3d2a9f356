//! Holds a place against the towns and postcodes that a text names. One that the map contradicts
//! vetoes the place.

use route_graph::{NONE, Network, Point};

use crate::align::{Alignment, Flaw, alignments};
use crate::costs::{self, Cost};
use crate::found::Doubt;
use crate::gazetteer::{Entry, Gazetteer};
use crate::houses::House;
use crate::kinds::Kind;
use crate::lexicon::Lexicon;
use crate::outline::Outline;
use crate::query::{Query, WordSet, set_of};
use crate::roles::Roles;
use crate::words::{joined, words};

/// A street may run this far beyond the postcode or district that its middle is in.
const LONG_STREET_M: f64 = 2500.0;
/// A house may lie this far beyond the reach of its town, or of a postcode that it is not tagged with.
const OUTSKIRTS_M: f64 = 800.0;
/// A postcode of a whole district may be known from only a few of its houses.
const WIDE_POSTCODE_M: f64 = 6000.0;
/// Within the reach of a village that is part of a larger postal town, this share is the village's.
const OWN_SHARE: f64 = 0.7;
/// A shorter word that is one letter off a town's name is more likely another town.
const LEAST_MISTYPED_TOWN: u8 = 5;

/// Whether a postcode stands for a few houses, as in Britain, and not for a whole district.
pub fn is_fine(postcode: &str) -> bool {
    postcode.chars().any(char::is_alphabetic)
        || postcode.chars().filter(char::is_ascii_digit).count() >= 7
}

/// What is asked about: an entry, or one of its houses.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub id: u32,
    pub entry: &'a Entry,
    pub house: Option<House>,
}

impl Spot<'_> {
    fn point(&self) -> Point {
        self.house.map_or(self.entry.point, |house| house.point)
    }

    fn city(&self) -> u32 {
        self.house.map(|house| house.city).filter(|&city| city != NONE).unwrap_or(self.entry.city)
    }

    fn postcode(&self) -> u32 {
        self.house.map_or(NONE, |house| house.postcode)
    }

    fn is_whole_street(&self) -> bool {
        self.house.is_none() && self.entry.kind() == Kind::Street
    }
}

/// What the text says of where a place is, as far as the map agrees.
#[derive(Default)]
pub struct Placement {
    /// All the words that are accounted for.
    pub words: WordSet,
    /// Those of its town or district, of its postcode, and of its own street.
    pub town: WordSet,
    pub postcode: WordSet,
    pub street: WordSet,
    /// Whether the house is tagged with the very postcode that was typed.
    pub has_own_postcode: bool,
    pub cost: Cost,
    pub doubt: Option<(Doubt, WordSet)>,
}

impl Placement {
    pub fn located(&self) -> WordSet {
        self.town | self.postcode
    }
}

/// Words that spell the name of some towns, districts, regions or postcodes.
struct Mention {
    alignment: Alignment,
    areas: Vec<u32>,
}

pub struct Localities<'a> {
    gazetteer: &'a Gazetteer,
    lexicon: &'a Lexicon,
    network: &'a Network,
    query: &'a Query<'a>,
    mentions: Vec<Mention>,
}

impl<'a> Localities<'a> {
    pub fn new(
        (gazetteer, lexicon, network): (&'a Gazetteer, &'a Lexicon, &'a Network),
        query: &'a Query<'a>,
        spelt: &[Alignment],
    ) -> Self {
        let usable = spelt.iter().filter(|at| may_name_area(at) && at.words != query.all());
        let mentions = usable.filter_map(|&alignment| {
            let bearers = gazetteer.bearers[alignment.name].iter().copied();
            let areas = Vec::from_iter(bearers.filter(|&at| gazetteer.entry(at).reach_hm > 0));
            (!areas.is_empty()).then_some(Mention { alignment, areas })
        });
        Self { gazetteer, lexicon, network, query, mentions: mentions.collect() }
    }

    fn exact(&self) -> impl Iterator<Item = (WordSet, &Mention)> {
        let exact = self.mentions.iter().filter(|at| at.alignment.cost < costs::INITIAL);
        exact.map(|mention| (mention.alignment.words, mention))
    }

    /// The words that spell an area of one of these kinds without a flaw.
    pub fn words_of(&self, kinds: &[Kind]) -> WordSet {
        let those = self.exact().filter(|(_, mention)| self.is_of(mention, kinds));
        those.fold(0, |all, (words, _)| all | words)
    }

    fn is_of(&self, mention: &Mention, kinds: &[Kind]) -> bool {
        mention.areas.iter().any(|&area| kinds.contains(&self.gazetteer.entry(area).kind()))
    }

    /// Accounts for words among `left`, or gives `None` if they put the place elsewhere. The words
    /// `asides` may confirm it, and never contradict it.
    pub fn place(
        &self,
        spot: Spot<'_>,
        name: WordSet,
        [left, asides]: [WordSet; 2],
        roles: &Roles,
    ) -> Option<Placement> {
        let mut found = Placement::default();
        let mut first_town = 0;
        while let Some((area, kind)) = self.best_area(spot, left & !found.words) {
            // A last word is the start of some name on any large map.
            if area.flaw == Flaw::Unfinished && (found.located() != 0 || area.words & asides != 0) {
                break;
            }
            found.words |= area.words;
            found.cost += area.cost;
            match kind {
                Kind::Postcode => found.postcode |= area.words,
                Kind::Street => found.street |= area.words,
                Kind::Town | Kind::District => found.town |= area.words,
                _ => {}
            }
            first_town |= if kind == Kind::Town { area.words } else { 0 };
            found.has_own_postcode |= area.name == spot.postcode();
            if area.flaw == Flaw::Unfinished {
                found.doubt = Some((Doubt::Unfinished, area.words));
            }
        }
        let open = left & !found.words & !asides;
        let follows = |words: WordSet, earlier: WordSet| words.ilog2() > earlier.trailing_zeros();
        for (words, mention) in self.exact().filter(|(words, _)| words & !open == 0) {
            let fills_part = self.query.parts.iter().any(|part| set_of(part.clone()) == words);
            if self.is_of(mention, &[Kind::Postcode]) && found.postcode == 0 {
                return None;
            }
            // A name before the street may be a person's, and one after the town is a county's.
            let is_claim = (fills_part || follows(words, name)) && !follows(words, first_town);
            if is_claim && self.is_of(mention, &[Kind::Town]) {
                let is_pinned =
                    found.has_own_postcode && is_fine(self.gazetteer.name(spot.postcode()));
                found.doubt = Some(is_pinned.then_some((Doubt::OtherTown, words))?);
                found.words |= words;
            }
        }
        let is_other = spot.postcode() != NONE && found.postcode != 0 && !found.has_own_postcode;
        if is_other && is_fine(self.gazetteer.name(spot.postcode())) {
            found.doubt = Some((Doubt::OtherPostcode, found.postcode));
        }
        // Right before the name, it is a house number.
        let unknown = roles.postcodes.iter().find(|run| {
            set_of((*run).clone()) & !open == 0 && run.end != name.trailing_zeros() as usize
        });
        if let Some(run) = unknown.filter(|_| found.postcode == 0) {
            let (typed, code) = (joined(&self.query.words[run.clone()]), set_of(run.clone()));
            match self.local_postcode(spot) {
                Some(local) if local.starts_with(&*typed) && typed.len() > 2 => {
                    found.postcode |= code
                }
                Some(local) if are_far_apart(&local, &typed) => return None,
                _ if found.town == 0 => found.doubt = Some((Doubt::UnknownArea, code)),
                _ => {}
            }
            found.words |= code;
            found.cost += costs::UNKNOWN_POSTCODE;
        }
        Some(found)
    }

    /// The folded postcode of the house, or else of another in its street.
    fn local_postcode(&self, spot: Spot<'_>) -> Option<String> {
        let street = if spot.entry.street == NONE { spot.id } else { spot.entry.street };
        let others = self.gazetteer.houses_of(street).map(|house| house.postcode);
        let code = [spot.postcode()].into_iter().chain(others).find(|&code| code != NONE)?;
        Some(joined(&words(self.gazetteer.name(code))).into())
    }

    /// Whether the map says which town a place is in.
    pub fn knows_town(&self, spot: Spot<'_>) -> bool {
        let is_in_town = |area: &Entry| area.kind() == Kind::Town || area.district != NONE;
        spot.city() != NONE || self.areas_named(spot.entry.district).any(|at| is_in_town(at.1))
    }

    pub fn names_area(&self, name: u32) -> bool {
        self.areas_named(name).next().is_some()
    }

    fn areas_named(&self, name: u32) -> impl Iterator<Item = (u32, &Entry)> {
        let bearers = if name == NONE { &[][..] } else { &self.gazetteer.bearers[name] };
        bearers.iter().map(|&at| (at, self.gazetteer.entry(at))).filter(|at| at.1.reach_hm > 0)
    }

    /// The town, district, postcode or own street that takes the most of the words `left`.
    fn best_area(&self, spot: Spot<'_>, left: WordSet) -> Option<(Alignment, Kind)> {
        if left == 0 {
            return None;
        }
        let entry = spot.entry;
        let street = Some(entry.street).filter(|&street| street != NONE);
        let own = [
            (spot.postcode(), 0, Kind::Postcode),
            (spot.city(), costs::POSTAL_TOWN, Kind::Town),
            (street.map_or(NONE, |street| self.gazetteer.entry(street).name), 0, Kind::Street),
        ];
        let own = own.into_iter().filter(|own| own.0 != NONE).flat_map(|(name, cost, kind)| {
            let spelt = alignments(self.query, self.lexicon, name, left).filter(may_name_area);
            spelt.map(move |at| (Alignment { cost: at.cost + cost, ..at }, kind))
        });
        let named = self.mentions.iter().filter(|at| at.alignment.words & !left == 0);
        let named = named.filter_map(|Mention { alignment, areas }| {
            let holding = areas.iter().filter(|&&area| area != spot.id).filter_map(|&area| {
                Some((self.cost_within(area, spot)?, self.gazetteer.entry(area).kind()))
            });
            let (cost, kind) = holding.min_by_key(|&(cost, kind)| (kind == Kind::Place, cost))?;
            Some((Alignment { cost: alignment.cost + cost, ..*alignment }, kind))
        });
        let worth = |at: &Alignment| at.cost - costs::MISSING_WORD * at.words.count_ones() as Cost;
        own.chain(named).min_by_key(|(at, _)| worth(at))
    }

    /// What it costs to say that a place is in an area, if it may be.
    fn cost_within(&self, id: u32, spot: Spot<'_>) -> Option<Cost> {
        let area = self.gazetteer.entry(id);
        if let Some(outline) = self.gazetteer.outline(id) {
            let cost = if area.name == spot.entry.district { 0 } else { costs::POSTAL_TOWN };
            return self.touches(outline, spot).then_some(cost);
        }
        if area.is_region() {
            return Some(costs::NEARBY_TOWN);
        }
        let slack_m = match area.kind() {
            Kind::Postcode if spot.postcode() != NONE => 0.0,
            Kind::Postcode if !is_fine(self.gazetteer.name(area.name)) => WIDE_POSTCODE_M,
            _ if spot.is_whole_street() || area.name == spot.entry.district => LONG_STREET_M,
            _ => OUTSKIRTS_M,
        };
        if is_surely_beyond(area.point, spot.point(), area.reach_m() + slack_m) {
            return None;
        }
        let away_m = area.point.distance_m(spot.point());
        let depth = Some(away_m / (area.reach_m() + slack_m)).filter(|&depth| depth <= 1.0)?;
        let is_town = area.kind() == Kind::Town;
        if is_town && self.has_other_postal_town(area, away_m, spot) {
            return None;
        }
        if area.name == spot.entry.district {
            return Some(0);
        }
        let cost = (f64::from(costs::NEARBY_TOWN) * (1.0 + depth)) as Cost;
        (!(is_town && self.is_in_neighbour(area, away_m, spot))).then_some(cost)
    }

    fn touches(&self, outline: Outline<'_>, spot: Spot<'_>) -> bool {
        let may_enter = spot.is_whole_street()
            && !is_surely_beyond(outline.nearest_in_box(spot.point()), spot.point(), LONG_STREET_M);
        let ways = if may_enter { &self.gazetteer.ways[spot.id] } else { &[][..] };
        let roads = ways.iter().flat_map(|&way| &self.network.way_roads[way]);
        // A street that only ends on the border is not in the town.
        let mut middles = roads.filter_map(|&road| Point::middle(self.network.points(road)));
        outline.contains(spot.point()) || middles.any(|point| outline.contains(point))
    }

    /// The nearest town that is called `name`, and how far it is, unless that is `area` itself.
    fn other_town(&self, name: u32, area: &Entry, spot: Spot<'_>) -> Option<(&Entry, f64)> {
        let towns = self.areas_named(name).filter(|(_, town)| town.kind() == Kind::Town);
        let towns = towns.map(|(_, town)| (town, town.point.distance_m(spot.point())));
        let is_other = |town: &Entry| {
            town != area && !self.gazetteer.name(name).contains(self.gazetteer.name(area.name))
        };
        towns.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(town, _)| is_other(town))
    }

    /// A village may have the postal address of a larger town, but not that of its equal.
    fn has_other_postal_town(&self, area: &Entry, away_m: f64, spot: Spot<'_>) -> bool {
        let is_district = area.name == spot.entry.district;
        match self.other_town(spot.city(), area, spot) {
            None => false,
            Some((other, _)) if other.is_inferred() => area.is_inferred() || !is_district,
            Some((other, _)) if other.reach_hm > area.reach_hm && !area.is_inferred() => {
                !is_district && away_m > OWN_SHARE * area.reach_m()
            }
            Some(_) => true,
        }
    }

    /// Whether the place is much nearer to another town of the same rank.
    fn is_in_neighbour(&self, area: &Entry, away_m: f64, spot: Spot<'_>) -> bool {
        self.other_town(spot.entry.district, area, spot).is_some_and(|(other, other_m)| {
            other.reach_hm == area.reach_hm && away_m > 2.0 * other_m
        })
    }
}

/// A quick test that spares most namesakes their distance.
fn is_surely_beyond(a: Point, b: Point, limit_m: f64) -> bool {
    const LEAST_M_PER_E7: f64 = 0.0111;
    let east_e7 = a.lon_e7.abs_diff(b.lon_e7);
    // Below 60°, a degree of longitude is at least half one of latitude.
    let counts = a.lat_e7.abs().max(b.lat_e7.abs()) < 590_000_000 && east_e7 < 1_800_000_000;
    let apart_e7 = a.lat_e7.abs_diff(b.lat_e7).max(if counts { east_e7 / 2 } else { 0 });
    f64::from(apart_e7) * LEAST_M_PER_E7 > limit_m
}

fn may_name_area(alignment: &Alignment) -> bool {
    alignment.is_complete
        && (alignment.is_specific || alignment.flaw == Flaw::None)
        && !matches!(alignment.flaw, Flaw::Mistyped(letters) if letters < LEAST_MISTYPED_TOWN)
}

/// Whether two folded postcodes are of different regions: `np19` and `s3`, `69117` and `10115`.
fn are_far_apart(local: &str, typed: &str) -> bool {
    let letters = |code: &str| code.bytes().take_while(u8::is_ascii_alphabetic).count();
    match (letters(local), letters(typed)) {
        (0, 0) => typed.len() + 2 > local.len().min(6) && local.get(..2) != typed.get(..2),
        // It may be a flat, or a telephone number.
        (_, 0) => false,
        (own, other) => typed.len() >= 5 && local[..own] != typed[..other],
    }
}
