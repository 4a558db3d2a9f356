//! Ranks everything that fits a text.

use std::sync::OnceLock;

use route_graph::{Network, Point};

use crate::align::{Alignment, add_alignments};
use crate::categories::{Categories, CategoryNames, is_filler};
use crate::costs::{self, Cost};
use crate::describe::{describe, doubt, quoted, tell_apart, with_district};
use crate::explain::{Candidate, Explainer};
use crate::found::Found;
use crate::gazetteer::Gazetteer;
use crate::junctions::{meetings, sides};
use crate::kinds::{ADDRESS_IMPORTANCE, Kind, LANDMARK_IMPORTANCE, STREET_IMPORTANCE};
use crate::lexicon::Lexicon;
use crate::locality::Localities;
use crate::query::{Query, members};
use crate::rank::Rank;
use crate::roles::{Roles, is_placeholder};

/// The entries of this many more of the best-matching names are examined than results are wanted.
const SPARE_NAMES: usize = 60;
/// How many of the streets that fit each side of `A & B` are tried.
const MOST_STREETS: usize = 100;
/// Matches of one label and kind that are this close are one place, such as a pair of bus stops.
const SAME_PLACE_M: f64 = 250.0;

/// A stop this near to a landmark with much the same name is named after it.
const NAMED_AFTER_M: f64 = 400.0;
/// The most words in a kind of place.
const LONGEST_CATEGORY: usize = 4;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub gazetteer: &'a Gazetteer,
    pub lexicon: &'a Lexicon,
    pub network: &'a Network,
    pub categories: &'a (OnceLock<CategoryNames>, OnceLock<Categories>),
    pub near: &'a [Point],
}

/// Whether a match is wanted, given the best one's rank and its own.
pub type Wanted<'a> = &'a dyn Fn(&Rank, &Rank) -> bool;

impl Search<'_> {
    /// What [`Search::best`] gives for a text that spells a house and its town without a flaw, in a
    /// fraction of the time. It is empty for any other text.
    pub fn exact(&self, text: &str, count: usize, wanted: Wanted<'_>) -> Vec<Found> {
        let query = Query::new(text, self.lexicon, false);
        let named = self.candidates(&query, query.whole_names(self.lexicon), count);
        // A word that was passed over may be a mistyped town, unless the postcode has settled it.
        let is_sure =
            named.first().is_some_and(|(_, best)| best.is_exact_address() && best.is_settled);
        if is_sure { self.matches(&query, &named, &[], count, wanted) } else { Vec::new() }
    }

    /// Up to `count` distinct matches, best first, among the best and those that are `wanted`.
    pub fn best(&self, text: &str, count: usize, wanted: Wanted<'_>) -> Vec<Found> {
        let mut query = Query::new(text, self.lexicon, true);
        let has_number = query.words.iter().any(|word| word.is_number);
        if !has_number && query.parts.first().is_some_and(|part| is_placeholder(&query, part)) {
            return Vec::new();
        }
        let mut named = self.candidates(&query, query.candidates(self.lexicon), count);
        let is_named = named.first().is_some_and(|(_, best)| best.cost < costs::INITIAL);
        let mut of_kind = self.of_kind(&query, is_named, count);
        of_kind.retain(|(_, any)| {
            !named.iter().any(|(_, other)| other.entry == any.entry && other.cost <= any.cost)
        });
        named.extend(of_kind);
        let junctions = sides(text).map_or_else(Vec::new, |(a, b)| self.junctions(a, b));
        if named.is_empty() && junctions.is_empty() && query.loosen(self.lexicon) {
            named = self.candidates(&query, query.candidates(self.lexicon), count);
        }
        self.matches(&query, &named, &junctions, count, wanted)
    }

    fn matches(
        &self,
        query: &Query<'_>,
        named: &[(Rank, Candidate)],
        junctions: &[(Rank, Found)],
        count: usize,
        wanted: Wanted<'_>,
    ) -> Vec<Found> {
        let mut ranked: Vec<(usize, Rank)> = named
            .iter()
            .map(|at| at.0)
            .chain(junctions.iter().map(|at| at.0))
            .enumerate()
            .collect();
        ranked.sort_by(|a, b| a.1.total().total_cmp(&b.1.total()));

        let mut matches: Vec<Found> = Vec::new();
        for (order, (at, rank)) in ranked.iter().enumerate() {
            if matches.len() == count {
                break;
            }
            if order > 0 && !wanted(&ranked[0].1, rank) {
                continue;
            }
            let found = match named.get(*at) {
                Some((_, candidate)) => describe(self.gazetteer, self.network, query, candidate),
                None => junctions[at - named.len()].1.clone(),
            };
            let is_same = |other: &Found| {
                let is_alike = other.kind == found.kind && other.label == found.label;
                is_alike && Point::of(other.place).distance_m(Point::of(found.place)) < SAME_PLACE_M
            };
            if !matches.iter().any(is_same) {
                matches.push(found);
            }
        }
        tell_apart(&mut matches, self.network);
        matches
    }

    /// `pharmacy`, `nearest petrol station`, or `toilets in Caerleon`. A text that `is_named` is not
    /// taken apart.
    fn of_kind(&self, query: &Query<'_>, is_named: bool, count: usize) -> Vec<(Rank, Candidate)> {
        let (gazetteer, words) = (self.gazetteer, &query.words);
        let names = self.categories.0.get_or_init(|| CategoryNames::of(gazetteer));
        let start = words.iter().take_while(|word| is_filler(word)).count();
        let mut ends = (start + 1..=words.len().min(start + LONGEST_CATEGORY)).rev();
        let meant = ends.find_map(|end| {
            Some((end, names.meant_by(&words[start..end]))).filter(|(_, notes)| !notes.is_empty())
        });
        let Some((end, notes)) = meant else { return Vec::new() };
        let rest = end + words[end..].iter().take_while(|word| is_filler(word)).count();
        let mut near = self.near.to_vec();
        if rest < words.len() {
            // `School Lane` is no school near a lane.
            if is_named || rest == end && !query.starts_part(end) {
                return Vec::new();
            }
            let around = Query::new(query.source(rest..words.len()), self.lexicon, true);
            let found = self.candidates(&around, around.candidates(self.lexicon), 1);
            let sure = found.first().filter(|(_, best)| best.doubt.is_none());
            let Some((rank, _)) = sure else { return Vec::new() };
            near = vec![rank.point];
        }
        let index = self.categories.1.get_or_init(|| Categories::of(gazetteer));
        let entries = notes.into_iter().flat_map(|note| index.best(gazetteer, note, &near, count));
        let ranked = entries.map(|id| {
            let entry = gazetteer.entry(id);
            // They differ by their distance alone, and a place with that very name comes first.
            let rank = Rank { is_any: !near.is_empty(), ..Rank::new(0, 0, entry.point, &near) };
            (rank, Candidate::new(id, Alignment::whole(entry.name, query.all())))
        });
        ranked.collect()
    }

    /// Each entry or house that fits and bears one of `names`, once, best first.
    fn candidates(
        &self,
        query: &Query<'_>,
        names: Vec<u32>,
        count: usize,
    ) -> Vec<(Rank, Candidate)> {
        let (gazetteer, lexicon) = (self.gazetteer, self.lexicon);
        let mut spelt: Vec<Alignment> = Vec::new();
        for name in names {
            let has_break = || gazetteer.name(name).contains([',', '(', ';', '|', '[']);
            add_alignments((query, lexicon), name, has_break, &mut spelt);
        }
        let roles = &Roles::of(query);
        let localities = Localities::new((gazetteer, lexicon, self.network), query, &spelt);
        // Many names hold a town's, and they must not crowd out the street.
        let towns = localities.words_of(&[Kind::Town, Kind::District, Kind::Postcode, Kind::Place]);
        let explainer = Explainer { gazetteer, query, roles, localities };
        spelt.sort_by_cached_key(|at| {
            let left = members(query.all() & !at.words & !towns);
            let left = left.filter(|&at| !query.words[at].is_number);
            let is_area = at.cost < costs::INITIAL && at.words & !towns == 0;
            // Nor must the many that only share its `Road`.
            let left = left.count() + usize::from(!at.is_specific && !at.is_complete);
            at.cost + if is_area { 0 } else { costs::IGNORED_WORD * left as Cost }
        });
        let mut found = Vec::new();
        for &alignment in spelt.iter().take(count.saturating_add(SPARE_NAMES)) {
            for &entry in &self.gazetteer.bearers[alignment.name] {
                explainer.explain(entry, alignment, &mut found);
            }
        }
        let identity = |at: &Candidate| {
            (at.entry, at.house.filter(|_| at.is_mapped).map(|house| (house.osm_id, house.low)))
        };
        found.sort_by_key(|at| (identity(at), at.cost));
        found.dedup_by_key(|at| identity(at));
        let mut ranked: Vec<_> = found.into_iter().map(|at| (self.rank(&at), at)).collect();
        put_stops_after_landmarks(&mut ranked);
        ranked.sort_by(|a, b| a.0.total().total_cmp(&b.0.total()));
        ranked
    }

    fn rank(&self, candidate: &Candidate) -> Rank {
        let entry = self.gazetteer.entry(candidate.entry);
        let point = candidate.house.map_or(entry.point, |house| house.point);
        let importance = match candidate.is_mapped {
            true if candidate.is_exact_address() => ADDRESS_IMPORTANCE,
            true => STREET_IMPORTANCE,
            false => entry.importance,
        };
        Rank::new(candidate.cost, importance, point, self.near)
    }

    fn junctions(&self, first: &str, second: &str) -> Vec<(Rank, Found)> {
        let queries = [first, second].map(|text| Query::new(text, self.lexicon, true));
        let sides = queries.each_ref().map(|query| {
            let all = self.candidates(query, query.candidates(self.lexicon), 0);
            let all = all.into_iter().map(|(_, candidate)| candidate);
            let streets =
                all.filter(|at| at.number.is_none() && !self.gazetteer.ways[at.entry].is_empty());
            streets.take(MOST_STREETS).collect::<Vec<_>>()
        });
        let [first, second] =
            sides.each_ref().map(|side| side.iter().map(|at| at.entry).collect::<Vec<_>>());
        let meetings = meetings(self.gazetteer, self.network, &first, &second);
        let described = meetings.into_iter().map(|meeting| {
            let streets = [0, 1].map(|side| &sides[side][meeting.streets[side]]);
            let entries = streets.map(|street| self.gazetteer.entry(street.entry));
            let name = entries.map(|entry| self.gazetteer.name(entry.name)).join(" & ");
            let node = self.network.node(meeting.junction);
            let found = Found {
                label: with_district(self.gazetteer, name, entries[0], None),
                kind: Kind::Junction,
                category: String::new(),
                osm_type: "node",
                osm_id: node.osm_id,
                place: node.point.lat_lon(),
                street: None,
                missing_number: None,
                ignored: [1, 0]
                    .into_iter()
                    .find_map(|at| quoted(&queries[at], streets[at].ignored)),
                doubt: [1, 0].into_iter().find_map(|at| doubt(&queries[at], streets[at])),
                distance_m: None,
            };
            let cost = streets[0].cost + streets[1].cost;
            (Rank::new(cost, STREET_IMPORTANCE, node.point, self.near), found)
        });
        described.collect()
    }
}

/// Whoever types the name of the stop `Esplanadi` means the park `Esplanadinpuisto` beside it.
fn put_stops_after_landmarks(ranked: &mut [(Rank, Candidate)]) {
    const NEARLY: Cost = costs::UNFINISHED + costs::OTHER_NAME;
    let is_stop = |rank: &Rank| rank.importance == 0 && rank.text_cost < costs::INITIAL;
    let stops = Vec::from_iter(ranked.iter().map(|at| at.0).filter(is_stop).take(SPARE_NAMES));
    for (rank, candidate) in ranked {
        let is_landmark =
            (LANDMARK_IMPORTANCE..=LANDMARK_IMPORTANCE + 5).contains(&rank.importance);
        let stop =
            stops.iter().filter(|_| is_landmark && candidate.number.is_none()).find(|stop| {
                (stop.text_cost..=stop.text_cost + NEARLY).contains(&rank.text_cost)
                    && stop.point.distance_m(rank.point) < NAMED_AFTER_M
            });
        if let Some(stop) = stop {
            (rank.text_cost, candidate.doubt) = (stop.text_cost, None);
        }
    }
}
