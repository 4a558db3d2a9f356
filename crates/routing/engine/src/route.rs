//! A route that was found.

use std::fmt;
use std::sync::Arc;

use route_graph::DirectedRoad;
use route_hierarchy::Weight;

use crate::request::Optimize;
use jiff::{SignedDuration, Zoned};
use route_graph::LatLon;
use route_profile::Profile;

use crate::anchor::Anchor;
use crate::engine::Engine;
use crate::leg::Leg;
use crate::path::{Path, Stats};
use crate::snapping::Snap;
use crate::weight::{Totals, cost_of};

/// The best legal route through some places.
pub struct Route {
    pub engine: Arc<Engine>,
    pub anchors: Vec<Anchor>,
    pub legs: Vec<Leg>,
    pub stats: Stats,
}

/// A place, as it was snapped to a road.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stop {
    /// The point on the road.
    pub place: LatLon,
    /// How far that is from the place asked for, or from its entrance, in metres.
    pub snap_m: f64,
    /// The road's name or else its number. It may be empty.
    pub road: String,
    /// The OpenStreetMap id of the road's way.
    pub way_id: i64,
    /// The OpenStreetMap ids of the nodes on either side, in the way's order.
    pub node_ids: [i64; 2],
}

impl Route {
    /// `paths` join consecutive `anchors`.
    pub fn new(
        engine: &Arc<Engine>,
        mut anchors: Vec<Anchor>,
        paths: Vec<Path>,
        stats: Stats,
    ) -> Self {
        let taken =
            paths.first().map(|path| path.from).into_iter().chain(paths.iter().map(|path| path.to));
        for (anchor, position) in anchors.iter_mut().zip(taken) {
            anchor.snap = anchor.snap.taken_at(position);
        }
        let leg = |(index, path): (usize, Path)| {
            let (from, to) = (&anchors[index], &anchors[index + 1]);
            let mut leg = Leg::new(engine, path, from.snap, to.snap);
            leg.asked = [from, to].map(|anchor| anchor.snap.door);
            leg.via = (index + 2 < anchors.len()).then_some(index + 1);
            leg
        };
        let legs = paths.into_iter().enumerate().map(leg).collect();
        Self { engine: engine.clone(), anchors, legs, stats }
    }

    /// The figures of the whole route.
    pub fn totals(&self) -> Totals {
        // The legs' own sums have 32 bits. Entries into restricted roads are no part of the figures.
        let sum = |part: fn(Weight) -> u64| {
            self.legs.iter().map(|leg| part(leg.weight())).sum::<u64>() as f64
        };
        let distance_m = sum(|weight| weight.sums[0].into()) / 100.0;
        let cost = match self.engine.options.optimize {
            Optimize::Time => sum(|weight| cost_of(weight.key)) / 1000.0,
            _ => distance_m,
        };
        Totals { distance_m, duration_s: sum(|weight| weight.sums[1].into()) / 1000.0, cost }
    }

    /// The local times of its departure and its arrival, if it has a clock.
    pub fn times(&self) -> Option<[Zoned; 2]> {
        let (clock, goal) = (self.engine.clock.as_ref()?, self.anchors.last()?.snap.point);
        // The departure for a deadline was rounded down, so rounding up gives the deadline again.
        let round = if self.engine.deadline.is_some() { f64::ceil } else { f64::round };
        let arrival = clock.start
            + SignedDuration::from_secs_f64(round(
                self.totals().duration_s + self.stays_ms() as f64 / 1000.0,
            ));
        Some([
            clock.start.to_zoned(clock.zone.clone()),
            arrival.to_zoned(route_profile::world::zone_at(goal)),
        ])
    }

    /// How long it stops at all its via points.
    pub fn stays_ms(&self) -> u64 {
        self.anchors.iter().map(|anchor| u64::from(anchor.stay_ms)).sum()
    }

    /// The profile that it was found for.
    pub fn profile(&self) -> Profile {
        self.engine.options.profile
    }

    /// Whether the start, and the goal, had to leave their nearest roads.
    pub fn moved(&self) -> [bool; 2] {
        [0, self.anchors.len() - 1].map(|index| {
            let Anchor { waypoint, snap, moved_from, .. } = &self.anchors[index];
            moved_from.is_some() || self.engine.displaced_from(*waypoint, snap).is_some()
        })
    }

    /// The parts between consecutive places.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// The places, as snapped, from the start to the goal.
    pub fn stops(&self) -> Vec<Stop> {
        self.anchors.iter().map(|anchor| self.engine.stop(&anchor.snap)).collect()
    }

    /// Every shape point from the start to the goal: two equal ones if those coincide.
    pub fn line(&self) -> Vec<LatLon> {
        let mut line: Vec<LatLon> = self.legs.iter().flat_map(Leg::line).collect();
        line.dedup();
        if let [only] = line[..] {
            line.push(only);
        }
        line
    }

    /// The OpenStreetMap ids of the ways travelled, in order.
    pub fn ways(&self) -> Vec<i64> {
        let network = self.engine.network();
        let mut ways: Vec<_> = self.roads().map(|road| network.road(road.road()).way).collect();
        ways.dedup();
        ways.into_iter().map(|way| network.way_id(way)).collect()
    }

    /// The work that the search did.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// A leg of no length travels no road, unless the whole route has none.
    pub fn roads(&self) -> impl Iterator<Item = DirectedRoad> {
        let moves = |leg: &&Leg| leg.stretches().iter().any(|s| s.from_cm < s.to_cm);
        let standing = self.legs.iter().take(usize::from(!self.legs.iter().any(|leg| moves(&leg))));
        let legs = self.legs.iter().filter(moves).chain(standing);
        legs.flat_map(|leg| leg.stretches()).map(|stretch| stretch.road)
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("totals", &self.totals()).field("ways", &self.ways()).finish()
    }
}

impl Engine {
    pub fn stop(&self, snap: &Snap) -> Stop {
        let network = self.network();
        Stop {
            place: snap.point.lat_lon(),
            snap_m: snap.distance_m,
            road: self.road_name(snap.road).unwrap_or_default().into(),
            way_id: network.way_id_of(snap.road),
            node_ids: [0, 1].map(|end| network.node_on(snap.road, snap.segment + end).osm_id),
        }
    }

    pub fn road_name(&self, road: u32) -> Option<&str> {
        self.network().road_name(road)
    }
}
