//! The positions in which a route may leave or reach a snap.

use route_graph::DirectedRoad;
use route_hierarchy::Weight;
use route_profile::Access;
use smallvec::SmallVec;

use crate::engine::Engine;
use crate::snapping::{Position, Snap};
use crate::walk::Walk;
use crate::weight::{ENTRY, key_only};

impl Engine {
    /// The open directed roads through a snap, each with how far along it the snap lies.
    pub(crate) fn passages(&self, snap: &Snap) -> SmallVec<[(DirectedRoad, u32); 8]> {
        let length_cm = |road: DirectedRoad| self.network().road(road.road()).length_cm;
        let mut passages = SmallVec::new();
        let mut offer = |road, offset_cm| {
            if self.may_end_on(road) {
                passages.push((road, offset_cm));
            }
        };
        if let Some(junction) = snap.junction {
            for &exit in &self.network().exits[junction] {
                offer(exit, 0);
                offer(exit.reversed(), length_cm(exit));
            }
        } else {
            let [forward, backward] = DirectedRoad::both(snap.road);
            if snap.directions[0] {
                offer(forward, snap.offset_cm);
            }
            if snap.directions[1] {
                offer(backward, length_cm(backward) - snap.offset_cm);
            }
        }
        passages
    }

    /// Visits a snap and each of its rivals, with the walk to it.
    #[inline]
    fn for_each_choice(&self, snap: &Snap, mut visit: impl FnMut(&Snap, Walk)) {
        if snap.rivals.is_empty() {
            return visit(snap, self.walk_to(snap, 0, snap.distance_m));
        }
        let least_m = snap.all().map(|snap| snap.distance_m).fold(f64::INFINITY, f64::min);
        for (index, snap) in snap.all().enumerate() {
            visit(&snap, self.walk_to(&snap, index, least_m));
        }
    }

    /// The positions in which a route may end at a snap or its rivals.
    pub fn arrivals(&self, snap: &Snap) -> Vec<Position> {
        let mut positions = Vec::with_capacity(2);
        self.for_each_choice(snap, |snap, walk| {
            for &(road, offset_cm) in &self.passages(snap) {
                if snap.arrives_on.is_none_or(|on| on == road) {
                    let states = self.graph().states_of(road);
                    states.for_each(|state| positions.push(Position { state, offset_cm, walk }));
                }
            }
        });
        positions
    }

    /// The positions in which a route may start there, and the weight of choosing each.
    pub fn departures(&self, snap: &Snap) -> Vec<(Position, Weight)> {
        let mut positions = SmallVec::<[Position; 8]>::new();
        self.for_each_choice(snap, |snap, walk| {
            for &(road, offset_cm) in &self.passages(snap) {
                let state = self.graph().plain_state(road);
                positions.extend(state.map(|state| Position { state, offset_cm, walk }));
            }
        });
        let positions = positions.iter().copied();
        let access = |position: Position| {
            self.scenario.access(self.network(), self.graph(), position.state, self.when())
        };
        // Starting at the mouth of a private road is no licence to cut through it.
        let lowest = positions.clone().map(access).min().unwrap_or(Access::Public);
        let least_closed = positions.clone().map(|p| self.downtime(p.state)).min();
        let deterrent = |p: Position| match self.downtime(p.state) {
            downtime if Some(downtime) > least_closed => self.deterrent(downtime),
            _ => 0,
        };
        let key = |p| u64::from(access(p).above(lowest)) * ENTRY + deterrent(p);
        positions.map(|p| (p, key_only(key(p)))).collect()
    }
}
