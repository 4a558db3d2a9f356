//! The positions in which a route may leave or reach a snap.

use route_graph::DirectedRoad;
use route_hierarchy::Weight;
use route_profile::Level;
use smallvec::SmallVec;

use crate::engine::Engine;
use crate::snapping::{Position, Snap};
use crate::weight::{ENTRY, key_only};

impl Engine {
    /// The open directed roads through a snap, each with how far along it the snap lies.
    pub(crate) fn passages(&self, snap: &Snap) -> SmallVec<[(DirectedRoad, u32); 8]> {
        let length_cm = |road: DirectedRoad| self.network().road(road.road()).length_cm;
        let mut passages = SmallVec::new();
        if let Some(junction) = snap.junction {
            for &exit in &self.network().exits[junction] {
                passages.extend([(exit, 0), (exit.reversed(), length_cm(exit))]);
            }
        } else {
            let [forward, backward] = DirectedRoad::both(snap.road);
            let both =
                [(forward, snap.offset_cm), (backward, length_cm(backward) - snap.offset_cm)];
            passages.extend(both.into_iter().zip(snap.directions).filter(|p| p.1).map(|p| p.0));
        }
        passages.retain(|&mut (road, _)| self.may_stop_on(road));
        passages
    }

    /// The positions in which a route may end at a snap.
    pub fn arrivals(&self, snap: &Snap) -> Vec<Position> {
        let positions = |(road, offset_cm)| {
            self.graph().states_of(road).map(move |state| Position { state, offset_cm })
        };
        let faces_right =
            |(road, _): &(DirectedRoad, u32)| snap.arrives_on.is_none_or(|on| on == *road);
        self.passages(snap).into_iter().filter(faces_right).flat_map(positions).collect()
    }

    /// The positions in which a route may start at a snap, and the weight of choosing each.
    pub fn departures(&self, snap: &Snap) -> Vec<(Position, Weight)> {
        let position = |&(road, offset_cm): &_| {
            Some(Position { state: self.graph().plain_state(road)?, offset_cm })
        };
        let passages = self.passages(snap);
        let positions = passages.iter().filter_map(position);
        let level = |position: Position| {
            self.scenario.level(self.network(), self.graph(), position.state, self.when())
        };
        // Starting at the mouth of a private road is no licence to cut through it.
        let lowest = positions.clone().map(level).min().unwrap_or(Level::Public);
        positions.map(|p| (p, key_only(u64::from(level(p).above(lowest)) * ENTRY))).collect()
    }
}
