//! Reduces restriction relations to sequences of directed roads that may not be driven.
//!
//! A relation names ways, but a way may be several roads, each with two directions:
//!
//! ```text
//!   a ──▶── b ──▶── c     way 1 is a-b, way 2 is b-c
//!           │
//!           m ── x        way 3 is b-m-e, which the side street cuts into two roads
//!           │
//!   f ──◀── e ──◀── d     way 4 is e-f, way 5 is d-e
//! ```
//!
//! `no_u_turn` from way 1 via way 3 to way 4 is resolved in three steps. `chains` tries each
//! junction of way 1 as the start of way 3, and finds `bm me`. `ends` gives the road of way 1 that
//! arrives at b, `ab`, and that of way 4 which leaves e, `ef`. So `ab bm me ef` is forbidden.
//!
//! `only_u_turn` on the same members requires that sequence instead, so `departures_from` forbids
//! each way of starting and then leaving it: `ab bc`, `ab bm mx`, and the U-turns `ab bm mb` and
//! `ab bm me em`.

use bytemuck::{Pod, Zeroable};
use route_graph::{DirectedRoad, MemberRole, NONE, Network, Tags};

use crate::definition::Travel;
use crate::oneway;
use crate::rules::Rules;

/// What became of a network's restrictions, for one profile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct RestrictionCounts {
    /// In force.
    pub applied: u32,
    /// For other vehicles or certain hours, or on roads that the profile cannot use.
    pub not_applicable: u32,
    /// Skipped: a member is missing from the relation or from the map.
    pub incomplete: u32,
    /// Skipped: the members do not join up, or the value is unknown.
    pub invalid: u32,
}

/// The forbidden sequences of a network, for one profile.
#[derive(Default)]
pub struct Restrictions {
    /// Each sequence, with the index of its relation in [`Network::restrictions`].
    pub sequences: Vec<(Vec<DirectedRoad>, u32)>,
    /// What became of the relations.
    pub counts: RestrictionCounts,
}

enum Skipped {
    NotApplicable,
    Incomplete,
    Invalid,
}

type Sequence = Vec<DirectedRoad>;

impl Restrictions {
    /// Resolves every relation against the roads that are `usable`.
    pub fn resolve(
        network: &Network,
        profile: impl Into<Rules>,
        usable: &dyn Fn(DirectedRoad) -> bool,
    ) -> Self {
        let profile = &profile.into();
        let mut all = Self::default();
        for index in 0..network.restrictions.len() as u32 {
            let counts = &mut all.counts;
            *match (Resolver { network, profile, usable }).forbidden(index) {
                Ok(sequences) => {
                    all.sequences.extend(sequences.into_iter().map(|roads| (roads, index)));
                    &mut counts.applied
                }
                Err(Skipped::NotApplicable) => &mut counts.not_applicable,
                Err(Skipped::Incomplete) => &mut counts.incomplete,
                Err(Skipped::Invalid) => &mut counts.invalid,
            } += 1;
        }
        all
    }

    /// The value, such as `no_left_turn`, that a relation with these tags has for `profile`.
    pub fn value(profile: impl Into<Rules>, tags: Tags<'_>) -> Option<&str> {
        let profile = profile.into();
        let modes = profile.definition().modes();
        let is_own = |mode: &str| modes.iter().any(|own| own == mode.trim());
        if let Some((_, value)) = modes.iter().find_map(|mode| tags.subtag("restriction", mode)) {
            return Some(value);
        }
        let binds = match tags.get("type").and_then(|kind| kind.strip_prefix("restriction:")) {
            Some(mode) => is_own(mode),
            None => profile.travel() != Travel::Walking,
        };
        let mut excepted = tags.get("except").unwrap_or_default().split([';', ',']);
        tags.get("restriction").filter(|_| binds && !excepted.any(is_own))
    }
}

struct Resolver<'a> {
    network: &'a Network,
    profile: &'a Rules,
    usable: &'a dyn Fn(DirectedRoad) -> bool,
}

impl Resolver<'_> {
    fn forbidden(&self, index: u32) -> Result<Vec<Sequence>, Skipped> {
        let tags = self.network.tags.get(self.network.restrictions[index as usize].tags);
        let Some(value) = Restrictions::value(self.profile, tags) else {
            let has_value = tags.iter().any(|(key, _)| key.starts_with("restriction"));
            return Err(if has_value { Skipped::NotApplicable } else { Skipped::Invalid });
        };
        let (kind, turn) = value.split_once('_').ok_or(Skipped::Invalid)?;
        match (kind, turn) {
            // It forbids a turn at a red light, not the turn.
            (_, turn) if turn.ends_with("_on_red") => Err(Skipped::NotApplicable),
            ("no", "left_turn" | "right_turn" | "straight_on" | "u_turn" | "entry" | "exit") => {
                self.manoeuvres(index, turn)
            }
            ("only", "left_turn" | "right_turn" | "straight_on" | "u_turn") => {
                Ok(self.departures_from(&self.manoeuvres(index, turn)?))
            }
            _ => Err(Skipped::Invalid),
        }
    }

    /// Every usable sequence from a `from` way, through the `via`, onto a `to` way.
    fn manoeuvres(&self, index: u32, turn: &str) -> Result<Vec<Sequence>, Skipped> {
        let members = |role| -> Vec<u32> {
            let members = self.network.members[index].iter();
            members.filter(|member| member.role == role).map(|member| member.index).collect()
        };
        let [mut from, mut to, via_nodes, via_ways] =
            [MemberRole::FROM, MemberRole::TO, MemberRole::VIA_NODE, MemberRole::VIA_WAY]
                .map(members);
        if (from.len() > 1 && turn != "entry") || (to.len() > 1 && turn != "exit") {
            return Err(Skipped::Invalid);
        }
        from.retain(|&way| way != NONE);
        to.retain(|&way| way != NONE);
        let via = [&via_nodes[..], &via_ways].concat();
        if from.is_empty() || to.is_empty() || via.is_empty() || via.contains(&NONE) {
            return Err(Skipped::Incomplete);
        }
        let middles: Vec<(u32, Sequence, u32)> = match (&via_nodes[..], &via_ways[..]) {
            (&[junction], []) => vec![(junction, Vec::new(), junction)],
            ([], _) => self.chains(&from, &via_ways),
            _ => return Err(Skipped::Invalid),
        };
        let mut found = Vec::new();
        for (first, middle, last) in &middles {
            for (&from, &to) in from.iter().flat_map(|from| to.iter().map(move |to| (from, to))) {
                if from == to && middle.is_empty() && turn == "u_turn" {
                    let exits = self.exits_along(from, *first);
                    found.extend(exits.map(|exit| vec![exit.reversed(), exit]));
                    continue;
                }
                for arrival in self.ends(from, *first, true) {
                    let departures = self.ends(to, *last, false).into_iter();
                    found
                        .extend(departures.map(|exit| [&[arrival], &middle[..], &[exit]].concat()));
                }
            }
        }
        if found.is_empty() {
            return Err(Skipped::Invalid);
        }
        found.retain(|roads| roads.iter().all(|&road| (self.usable)(road)));
        if found.is_empty() { Err(Skipped::NotApplicable) } else { Ok(found) }
    }

    fn exits_along(&self, way: u32, junction: u32) -> impl Iterator<Item = DirectedRoad> {
        let exits = self.network.exits[junction].iter().copied();
        exits.filter(move |exit| self.network.road(exit.road()).way == way)
    }

    /// The roads of `way` that arrive at, or leave, `junction`. A way should end there; one that
    /// runs through is taken only if it is one-way.
    fn ends(&self, way: u32, junction: u32, arriving: bool) -> Sequence {
        let roads = &self.network.way_roads[way];
        let is_end = |exit: &DirectedRoad| {
            Some(&exit.road()) == if exit.is_backward() { roads.last() } else { roads.first() }
        };
        let travelled = |exit: DirectedRoad| if arriving { exit.reversed() } else { exit };
        let exits: Sequence = self.exits_along(way, junction).collect();
        if exits.len() == 1 || exits.iter().any(is_end) {
            let ends = exits.iter().filter(|exit| exits.len() == 1 || is_end(exit));
            return ends.copied().map(travelled).collect();
        }
        let with_traffic = |road: &DirectedRoad| {
            let tags = self.network.road_tags(road.road()).into();
            oneway::check(self.profile.definition(), &tags, road.is_backward()).is_ok()
        };
        let open: Sequence = exits.into_iter().map(travelled).filter(with_traffic).collect();
        if open.len() == 1 { open } else { Vec::new() }
    }

    /// The via ways, end to end, from each junction of a `from` way at which they can start.
    fn chains(&self, from: &[u32], via: &[u32]) -> Vec<(u32, Sequence, u32)> {
        let roads = from.iter().flat_map(|&way| &self.network.way_roads[way]);
        let roads = roads.flat_map(|&road| DirectedRoad::both(road));
        let mut starts: Vec<u32> = roads.map(|road| self.network.tail(road)).collect();
        starts.sort_unstable();
        starts.dedup();
        let chain = |start: u32| {
            let (mut roads, mut at, mut left) = (Vec::new(), start, via.to_vec());
            while !left.is_empty() {
                // The listed order comes first, but editors do not always keep it.
                let (next, stretch) = left
                    .iter()
                    .enumerate()
                    .find_map(|(i, &way)| Some((i, self.whole(way, at)?)))?;
                left.remove(next);
                at = self.network.head(*stretch.last()?);
                roads.extend(stretch);
            }
            Some((start, roads, at))
        };
        starts.into_iter().filter_map(chain).collect()
    }

    /// All of `way`, from its end at `junction`.
    fn whole(&self, way: u32, junction: u32) -> Option<Sequence> {
        let roads = self.network.way_roads[way].iter();
        let forward: Sequence = roads.map(|&road| DirectedRoad::new(road, false)).collect();
        let backward = forward.iter().rev().map(|road| road.reversed()).collect();
        let runs_from_junction = |roads: &Sequence| {
            let follow =
                |at, &road| (self.network.tail(road) == at).then(|| self.network.head(road));
            roads.iter().try_fold(junction, follow).is_some()
        };
        let directions = [forward, backward].into_iter().filter(runs_from_junction);
        directions.min_by_key(|roads| !roads.iter().all(|&road| (self.usable)(road)))
    }

    /// Every way of starting one of the `required` sequences and then leaving it.
    fn departures_from(&self, required: &[Sequence]) -> Vec<Sequence> {
        let mut forbidden = Vec::new();
        for begun in required.iter().flat_map(|roads| (1..roads.len()).map(|end| &roads[..end])) {
            for &exit in &self.network.exits[self.network.head(begun[begun.len() - 1])] {
                let sequence = [begun, &[exit]].concat();
                if (self.usable)(exit) && !required.iter().any(|roads| roads.starts_with(&sequence))
                {
                    forbidden.push(sequence);
                }
            }
        }
        forbidden
    }
}
