//! Which turns are possible at a junction, restrictions aside, and how long they take.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use route_graph::{DirectedRoad, Network, turn_angle};

use crate::definition::{Definition, Travel};
use crate::node;
use crate::oneway::is_roundabout;
use crate::traits::{Traits, Vehicle};
use crate::verdict::{Gate, Level};

/// Bearings look this far along a road, past the kink at which a mapper joined it.
const BEARING_REACH_M: f64 = 10.0;

/// The step from the end of one road to the start of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Turn(u16);

impl Turn {
    const TENTHS: u16 = (1 << 12) - 1;
    /// The unit of a count of two bits.
    const RISE: u16 = 1 << 12;
    const TOLL_BOOTH: u16 = 1 << 14;
    const SIZE_LIMIT: u16 = 1 << 15;

    /// The time lost to the angle, a signal or a gate.
    #[inline]
    pub fn duration_ms(self) -> u32 {
        u32::from(self.0 & Self::TENTHS) * 100
    }

    /// By how many steps of [`Level`] it rises, onto a road or through a gate.
    #[inline]
    pub fn rise(self) -> u16 {
        self.0 / Self::RISE % 4
    }

    /// What its node has of [`Traits::TOLL`] and [`Traits::SIZE_LIMIT`].
    #[inline]
    pub fn traits(self) -> Traits {
        let fact = |bit, fact| if self.0 & bit == 0 { Traits::default() } else { fact };
        fact(Self::TOLL_BOOTH, Traits::TOLL).with(fact(Self::SIZE_LIMIT, Traits::SIZE_LIMIT))
    }
}

pub(crate) struct TurnRules<'a, L> {
    network: &'a Network,
    profile: &'a Definition,
    drives_on_left: bool,
    /// The level of each usable directed road.
    level: L,
    /// For each directed road that leaves a crossing, its bearing.
    bearings: Vec<Option<f32>>,
}

impl<'a, L: Fn(DirectedRoad) -> Option<Level> + Sync> TurnRules<'a, L> {
    pub fn new(
        network: &'a Network,
        profile: &'a Definition,
        drives_on_left: bool,
        level: L,
    ) -> Self {
        let is_road = |&road: &DirectedRoad| level(road).or(level(road.reversed())).is_some();
        // Where only two roads meet it is a bend.
        let is_crossing =
            |junction| network.exits[junction].iter().copied().filter(is_road).nth(2).is_some();
        let bearing = |road| {
            let matters = profile.right_angle_s.is_some()
                && is_road(&road)
                && is_crossing(network.tail(road));
            matters.then(|| network.departure_bearing(road, BEARING_REACH_M) as f32)
        };
        let roads = (0..network.roads.len() as u32 * 2).into_par_iter().map(DirectedRoad);
        Self { network, profile, drives_on_left, bearings: roads.map(bearing).collect(), level }
    }

    /// Calls `visit` with each road that may follow `from`.
    pub fn for_each_turn(&self, from: DirectedRoad, mut visit: impl FnMut(DirectedRoad, Turn)) {
        let Some(level) = (self.level)(from) else { return };
        let junction = self.network.head(from);
        let tags = &self.network.junction_tags(junction).into();
        let exits = &self.network.exits[junction];
        let mut has_way_on = false;
        if let Ok(Gate { level: node_level, delay_s: waiting_s }) =
            node::gate(self.profile, tags, from.is_backward())
        {
            let toll =
                self.profile.travel() == Travel::Driving && tags.is("barrier", &["toll_booth"]);
            let facts = (u16::from(toll) * Turn::TOLL_BOOTH)
                | (u16::from(Vehicle::is_limited(tags, from.is_backward())) * Turn::SIZE_LIMIT);
            for &exit in exits.iter().filter(|&&exit| exit != from.reversed()) {
                let Some(exit_level) = (self.level)(exit) else { continue };
                let rise = exit_level.max(node_level).above(level);
                has_way_on |= rise == 0;
                let tenths = ((waiting_s + self.turning_s(from, exit)) * 10.0).round() as u16;
                visit(exit, Turn(tenths.min(Turn::TENTHS) | facts | (rise * Turn::RISE)));
            }
        }
        let has_room = tags.is("highway", &["turning_circle", "turning_loop", "mini_roundabout"]);
        if let Some(back_level) = (self.level)(from.reversed()).filter(|_| has_room || !has_way_on)
        {
            let tenths =
                self.profile.u_turn_s.map_or(0, |seconds| (seconds.0 * 10.0).round() as u16);
            visit(from.reversed(), Turn(tenths | (back_level.above(level) * Turn::RISE)));
        }
    }

    /// The time lost to the angle between two roads.
    fn turning_s(&self, from: DirectedRoad, exit: DirectedRoad) -> f64 {
        let bearing = |road: DirectedRoad| self.bearings[road.0 as usize].map(f64::from);
        bearing(from.reversed()).zip(bearing(exit)).map_or(0.0, |(back, onward)| {
            let angle = turn_angle(back + 180.0, onward);
            let crosses_traffic = (angle > 0.0) == self.drives_on_left;
            let side = if crosses_traffic { 1.6 } else { 0.8 };
            self.profile.right_angle_s.map_or(0.0, |s| s.0) * (angle / 90.0).powi(2) * side
        })
    }
}

/// Whether most of a network's roundabouts run clockwise, or its ways say `driving_side=left`.
pub(crate) fn drives_on_left(network: &Network) -> bool {
    let set_count = network.tags.sets.count() as u32;
    let sets: Vec<_> = (0..set_count)
        .into_par_iter()
        .map(|set| network.tags.get(set))
        .map(|tags| (is_roundabout(tags), tags.get("driving_side")))
        .collect();
    let vote = |(way, index): (&route_graph::Way, u32)| match sets[way.tags as usize] {
        (true, _) => {
            let nodes = network.way_roads[index].iter().flat_map(|&road| network.nodes(road));
            let mut points: Vec<_> = nodes.map(|node| node.point).collect();
            points.dedup();
            let bend =
                |p: &[route_graph::Point]| turn_angle(p[0].bearing_to(p[1]), p[1].bearing_to(p[2]));
            (points.windows(3).map(bend).sum::<f64>() / 360.0).clamp(-1.0, 1.0)
        }
        // The tag mostly marks exceptions, so it counts only where nothing else speaks.
        (_, Some("left")) => 0.001,
        (_, Some("right")) => -0.001,
        _ => 0.0,
    };
    network.ways.iter().zip(0..).map(vote).sum::<f64>() > 0.0
}
