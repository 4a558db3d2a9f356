//! Ranks everything that fits a text.

use route_graph::{Network, Point};

use crate::align::{Alignment, alignments};
use crate::costs::{self, Cost};
use crate::describe::{describe, ignored, with_district};
use crate::explain::{Candidate, Explainer};
use crate::found::Found;
use crate::gazetteer::Gazetteer;
use crate::junctions::{meetings, sides};
use crate::kinds::{Kind, STREET_IMPORTANCE};
use crate::lexicon::Lexicon;
use crate::query::{Query, members};
use crate::rank::Rank;

/// The entries of this many more of the best-matching names are examined than results are wanted.
const SPARE_NAMES: usize = 60;
/// How many of the streets that fit each side of `A & B` are tried.
const MOST_STREETS: usize = 100;
/// Matches of one label and kind that are this close are one place, such as a pair of bus stops.
const SAME_PLACE_M: f64 = 250.0;

pub struct Search<'a> {
    pub gazetteer: &'a Gazetteer,
    pub lexicon: &'a Lexicon,
    pub network: &'a Network,
    pub near: &'a [Point],
}

impl Search<'_> {
    /// Up to `count` distinct matches, best first, among the best and those that `wanted` takes
    /// when it is shown the best's rank and theirs.
    pub fn best(
        &self,
        text: &str,
        count: usize,
        wanted: impl Fn(&Rank, &Rank) -> bool,
    ) -> Vec<Found> {
        let mut query = Query::new(text, self.lexicon);
        let mut named = self.candidates(&query, count);
        let junctions = sides(text).map_or_else(Vec::new, |(a, b)| self.junctions(a, b));
        if named.is_empty() && junctions.is_empty() && query.loosen(self.lexicon) {
            named = self.candidates(&query, count);
        }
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
                Some((_, candidate)) => describe(self.gazetteer, self.network, &query, candidate),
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
        matches
    }

    /// Each entry or house that fits, once, best first.
    fn candidates(&self, query: &Query<'_>, count: usize) -> Vec<(Rank, Candidate)> {
        let mut spelt: Vec<Alignment> = Vec::new();
        for name in query.candidates(self.lexicon) {
            alignments(query, self.lexicon, name, query.all()).for_each(|at| spelt.push(at));
        }
        let explainer = Explainer::new(self.gazetteer, self.lexicon, query, &spelt);
        spelt.sort_by_cached_key(|at| {
            let left = members(query.all() & !at.words).filter(|&at| !query.words[at].is_number);
            at.cost + costs::IGNORED_WORD * left.count() as Cost
        });
        let mut found = Vec::new();
        for &alignment in spelt.iter().take(count.saturating_add(SPARE_NAMES)) {
            for &entry in &self.gazetteer.bearers[alignment.name] {
                explainer.explain(entry, alignment, &mut found);
            }
        }
        let identity = |at: &Candidate| {
            (at.entry, at.house.filter(|_| at.is_mapped).map(|house| house.osm_id))
        };
        found.sort_by_key(|at| (identity(at), at.cost));
        found.dedup_by_key(|at| identity(at));
        let mut ranked: Vec<_> = found.into_iter().map(|at| (self.rank(&at), at)).collect();
        ranked.sort_by(|a, b| a.0.total().total_cmp(&b.0.total()));
        ranked
    }

    fn rank(&self, candidate: &Candidate) -> Rank {
        let entry = self.gazetteer.entry(candidate.entry);
        let point = candidate.house.map_or(entry.point, |house| house.point);
        let importance = if candidate.is_mapped { STREET_IMPORTANCE } else { entry.importance };
        Rank::new(candidate.cost, importance, point, self.near)
    }

    fn junctions(&self, first: &str, second: &str) -> Vec<(Rank, Found)> {
        let queries = [first, second].map(|text| Query::new(text, self.lexicon));
        let sides = queries.each_ref().map(|query| {
            let all = self.candidates(query, 0).into_iter().map(|(_, candidate)| candidate);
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
                label: with_district(self.gazetteer, name, entries[0]),
                kind: Kind::Junction,
                category: String::new(),
                osm_type: "node",
                osm_id: node.osm_id,
                place: node.point.lat_lon(),
                street: None,
                missing_number: None,
                ignored: ignored(&queries[1], streets[1]).or(ignored(&queries[0], streets[0])),
            };
            let cost = streets[0].cost + streets[1].cost;
            (Rank::new(cost, STREET_IMPORTANCE, node.point, self.near), found)
        });
        described.collect()
    }
}
