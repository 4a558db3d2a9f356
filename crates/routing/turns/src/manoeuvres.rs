//! Reduces the members of a restriction to sequences of directed roads.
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

use std::fmt;

use route_graph::{DirectedRoad, MemberRole, NONE, Network};
use route_profile::definition::Definition;
use route_profile::oneway;

/// What is wrong with a restriction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RestrictionError {
    /// A member is missing from the relation or from the map.
    Incomplete,
    /// It has too many members in one role.
    Ambiguous,
    /// Its members do not join.
    Apart,
    /// Its value is missing or unknown.
    Value,
}

impl fmt::Display for RestrictionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Incomplete => "a member is missing from the relation or from the map",
            Self::Ambiguous => "it has too many members in one role",
            Self::Apart => "its members do not join end to end",
            Self::Value => "its value is missing or unknown",
        })
    }
}

pub(crate) type Sequence = Vec<DirectedRoad>;

#[derive(Clone, Copy)]
pub(crate) struct Resolver<'a> {
    pub network: &'a Network,
    pub profile: &'a Definition,
    pub usable: &'a dyn Fn(DirectedRoad) -> bool,
}

impl Resolver<'_> {
    /// Every usable sequence from a `from` way, through the `via`, onto a `to` way.
    pub fn manoeuvres(&self, index: u32, turn: &str) -> Result<Vec<Sequence>, RestrictionError> {
        let members = |role| -> Vec<u32> {
            let members = self.network.members[index].iter();
            members.filter(|member| member.role == role).map(|member| member.index).collect()
        };
        let [mut from, mut to, via_nodes, via_ways] =
            [MemberRole::FROM, MemberRole::TO, MemberRole::VIA_NODE, MemberRole::VIA_WAY]
                .map(members);
        if (from.len() > 1 && turn != "entry") || (to.len() > 1 && turn != "exit") {
            return Err(RestrictionError::Ambiguous);
        }
        from.retain(|&way| way != NONE);
        to.retain(|&way| way != NONE);
        let via = [&via_nodes[..], &via_ways].concat();
        if from.is_empty() || to.is_empty() || via.is_empty() || via.contains(&NONE) {
            return Err(RestrictionError::Incomplete);
        }
        let middles: Vec<(u32, Sequence, u32)> = match (&via_nodes[..], &via_ways[..]) {
            (&[junction], []) => vec![(junction, Vec::new(), junction)],
            ([], _) => self.chains(&from, &via_ways),
            _ => return Err(RestrictionError::Ambiguous),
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
            return Err(RestrictionError::Apart);
        }
        found.retain(|roads| roads.iter().all(|&road| (self.usable)(road)));
        Ok(found)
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
            oneway::check(self.profile, &tags, road.is_backward()).is_ok()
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
    pub fn departures_from(&self, required: &[Sequence]) -> Vec<Sequence> {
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
