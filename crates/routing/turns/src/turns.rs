//! Which turns are possible at a junction, restrictions aside, and how long they take.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use route_graph::{DirectedRoad, Network, turn_angle};
use route_profile::definition::{Definition, Travel};
use route_profile::node;
use route_profile::survey::{Survey, Surveyor};
use route_profile::tag_list::TagList;
use route_profile::verdict::{Access, Gate};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::countries::Countries;
use crate::roads::{Class, Roads, Role};
use crate::traits::Traits;

/// Bearings look this far along a road, past the kink at which a mapper joined it.
const BEARING_REACH_M: f64 = 10.0;
/// A long vehicle needs the whole road for a turn of more degrees than this.
const SHARP: f64 = 115.0;
/// A turn of more degrees than this is a U-turn, even if it is onto another way.
const HAIRPIN: f64 = 150.0;

/// The step from the end of one road to the start of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Turn(u16);

impl Turn {
    const TENTHS: u16 = (1 << 12) - 1;
    /// The unit of a count of two bits.
    const RISE: u16 = 1 << 12;
    /// The one count that no rise can be.
    const CLOSED: u16 = 3;
    const TOLL_BOOTH: u16 = 1 << 14;
    const VARIES: u16 = 1 << 15;

    /// The time lost to the angle, a signal or a gate.
    #[inline]
    pub fn duration_ms(self) -> u32 {
        u32::from(self.0 & Self::TENTHS) * 100
    }

    /// By how many steps of [`Access`] it rises, onto a road or through a gate.
    #[inline]
    pub fn rise(self) -> u16 {
        self.0 / Self::RISE % 4
    }

    /// Whether only another vehicle, or another time, opens it.
    #[inline]
    pub fn is_usually_closed(self) -> bool {
        self.rise() == Self::CLOSED
    }

    /// [`Traits::TOLL`] at a toll booth, and [`Traits::SIZE_LIMIT`] if the turn may differ for
    /// another vehicle or at another time.
    #[inline]
    pub fn traits(self) -> Traits {
        let fact = |bit, fact| if self.0 & bit == 0 { Traits::default() } else { fact };
        fact(Self::TOLL_BOOTH, Traits::TOLL).with(fact(Self::VARIES, Traits::SIZE_LIMIT))
    }

    pub(crate) fn with_rise(self, rise: u16) -> Self {
        Self(self.0 & !(3 * Self::RISE) | (rise * Self::RISE))
    }

    pub(crate) fn varying(self, is_usually_closed: bool) -> Self {
        let turn = Self(self.0 | Self::VARIES);
        if is_usually_closed { turn.with_rise(Self::CLOSED) } else { turn }
    }

    fn lasting(seconds: f64) -> Self {
        Self(((seconds * 10.0).round() as u16).min(Self::TENTHS))
    }
}

/// What all junctions with the same tags share.
struct Passing {
    /// Reached with the way, and against it.
    gates: [Survey<Gate>; 2],
    has_toll: bool,
    has_room_to_turn: bool,
    /// The road runs on, outside the map.
    is_cut: bool,
}

pub(crate) struct TurnRules<'a, L> {
    pub network: &'a Network,
    pub profile: &'a Definition,
    pub countries: &'a Countries,
    pub roads: &'a Roads,
    pub quays: &'a FxHashSet<u32>,
    /// The access of each directed road that is usually open.
    pub access: L,
}

pub(crate) struct Turns<'a, L> {
    rules: TurnRules<'a, L>,
    passings: FxHashMap<u32, Passing>,
    /// For each directed road that leaves a crossing, its bearing, and otherwise NaN.
    bearings: Vec<f32>,
}

impl<'a, L: Fn(DirectedRoad) -> Option<Access> + Sync> Turns<'a, L> {
    pub fn new(rules: TurnRules<'a, L>) -> Self {
        let TurnRules { network, profile, roads, .. } = rules;
        let is_road =
            |&road: &DirectedRoad| roads.class(road).or(roads.class(road.reversed())).is_some();
        // Where only two roads meet it is a bend.
        let is_crossing =
            |junction| network.exits[junction].iter().copied().filter(is_road).nth(2).is_some();
        let bearing = |road| match is_road(&road) && is_crossing(network.tail(road)) {
            true => network.departure_bearing(road, BEARING_REACH_M) as f32,
            false => f32::NAN,
        };
        let has_angles = profile.right_angle_s.or(profile.sharp_turn_s).is_some();
        let count = if has_angles { network.roads.len() as u32 * 2 } else { 0 };
        let bearings = (0..count).into_par_iter().map(DirectedRoad).map(bearing).collect();
        let sets: FxHashSet<u32> = network.junctions.iter().map(|junction| junction.tags).collect();
        let passings =
            sets.into_par_iter().map(|set| (set, passing(network, profile, set))).collect();
        Self { rules, passings, bearings }
    }

    /// Calls `visit` with each road that may ever follow `from`, the turn, and whether that turn
    /// depends on the time.
    pub fn for_each(&self, from: DirectedRoad, mut visit: impl FnMut(DirectedRoad, Turn, bool)) {
        let TurnRules { network, profile, roads, quays, access, .. } = &self.rules;
        let Some(class) = roads.class(from) else { return };
        let junction = network.head(from);
        let passing = &self.passings[&{ network.junctions[junction as usize].tags }];
        let gate = &passing.gates[usize::from(from.is_backward())];
        let from_access = access(from);
        let mut add =
            |exit, next: &Class, turn: Turn, gate_access: Option<Access>, gate: [bool; 2]| {
                let to = access(exit).zip(gate_access).map(|(road, gate)| road.max(gate));
                let rise = to.zip(from_access).map(|(to, from)| to.above(from));
                let varies =
                    gate[0] || gate[1] || class.survey.access_varies || next.survey.access_varies;
                let turn = turn.with_rise(rise.unwrap_or(0));
                let turn =
                    if varies || rise.is_none() { turn.varying(rise.is_none()) } else { turn };
                let may_shut = next.survey.access_varies || next.survey.is_ever_closed;
                visit(exit, turn, gate[1] || (next.survey.by_time && may_shut));
                rise == Some(0) || (from_access.is_none() && to == Some(Access::Public))
            };
        let mut has_way_on = false;
        if let Some(Gate { delay_s, .. }) = gate.any() {
            let is_for_all = |gate: &Gate| gate.is_for_customers && quays.contains(&junction);
            let gate_access =
                gate.usual.map(|g| if is_for_all(&g) { Access::Public } else { g.access });
            let toll = u16::from(passing.has_toll) * Turn::TOLL_BOOTH;
            for &exit in network.exits[junction].iter().filter(|&&exit| exit != from.reversed()) {
                let Some(next) = roads.class(exit) else { continue };
                let angle = self.angle(from, exit);
                if !self.is_unthinkable((from, class.role), (exit, next.role), angle) {
                    let turn = Turn(Turn::lasting(delay_s + self.turning_s(from, angle)).0 | toll);
                    has_way_on |=
                        add(exit, next, turn, gate_access, [gate.by_vehicle, gate.by_time]);
                }
            }
        }
        // A fast road that seems to end runs on outside the map.
        let runs_on = profile.travel() != Travel::Walking
            && network.exits[junction].len() == 1
            && (passing.is_cut || class.role == Role::Fast);
        let may_turn = passing.has_room_to_turn || !(has_way_on || runs_on);
        if let Some(back) = roads.class(from.reversed()).filter(|_| may_turn) {
            let turn = Turn::lasting(profile.u_turn_s.map_or(0.0, |seconds| seconds.0));
            add(from.reversed(), back, turn, Some(Access::Public), [false; 2]);
        }
    }

    /// In degrees to the right, or 0 at a bend.
    fn angle(&self, from: DirectedRoad, exit: DirectedRoad) -> f64 {
        let bearing = |road: DirectedRoad| {
            self.bearings.get(road.0 as usize).filter(|b| !b.is_nan()).map(|&b| f64::from(b))
        };
        let bearings = bearing(from.reversed()).zip(bearing(exit));
        bearings.map_or(0.0, |(back, onward)| turn_angle(back + 180.0, onward))
    }

    /// Whether nobody would do it, though no restriction is mapped.
    #[inline]
    fn is_unthinkable(
        &self,
        from: (DirectedRoad, Role),
        to: (DirectedRoad, Role),
        angle: f64,
    ) -> bool {
        match (from.1, to.1) {
            (Role::Fast, Role::Fast | Role::Link) | (Role::Link, Role::Fast) => {
                angle.abs() > HAIRPIN
            }
            (Role::Ferry, Role::Ferry) => self.is_change_at_sea(from.0, to.0),
            _ => false,
        }
    }

    /// Whether two lines merely cross, away from any road.
    fn is_change_at_sea(&self, from: DirectedRoad, to: DirectedRoad) -> bool {
        let network = self.rules.network;
        let (exits, way) =
            (&network.exits[network.head(from)], |r: DirectedRoad| network.road(r.road()).way);
        let runs_through = |road| exits.iter().filter(|&&exit| way(exit) == way(road)).count() > 1;
        let is_ferry = |exit: &DirectedRoad| network.road_tags(exit.road()).is("route", &["ferry"]);
        way(from) != way(to) && runs_through(from) && runs_through(to) && exits.iter().all(is_ferry)
    }

    fn turning_s(&self, from: DirectedRoad, angle: f64) -> f64 {
        let TurnRules { profile, countries, .. } = self.rules;
        if angle == 0.0 {
            return 0.0;
        }
        let crosses_traffic = (angle > 0.0) == countries.drives_on_left(from.road());
        let side = if crosses_traffic { 1.6 } else { 0.8 };
        let sharp_s = profile.sharp_turn_s.filter(|_| angle.abs() > SHARP).map_or(0.0, |s| s.0);
        profile.right_angle_s.map_or(0.0, |s| s.0) * (angle / 90.0).powi(2) * side + sharp_s
    }
}

fn passing(network: &Network, profile: &Definition, set: u32) -> Passing {
    let tags = TagList::from(network.tags.get(set));
    let surveyor = Surveyor::new(profile, &tags);
    let gate = |backward| {
        surveyor.survey(backward, |tags, vehicle| node::gate(profile, vehicle, tags, backward))
    };
    let toll =
        profile.modes().iter().find_map(|mode| tags.subtag("toll", mode)).or(tags.tag("toll"));
    let is_booth = profile.travel() == Travel::Driving && tags.is("barrier", &["toll_booth"]);
    Passing {
        gates: [false, true].map(gate),
        has_toll: is_booth && toll.is_none_or(|tag| tag.1 != "no"),
        has_room_to_turn: tags
            .is("highway", &["turning_circle", "turning_loop", "mini_roundabout"]),
        is_cut: tags.is("route:cut", &["yes"]),
    }
}
