//! Where a traveller can go, lawfully or not.

use route_engine::Engine;
use route_graph::{DirectedRoad, Network, Point};

use crate::model::{Model, OFFENCE, OFFENCE_RATE, OFFENCE_TURN, ROOMY_U_TURN, entry_cost};

/// An open state of the turn graph or, counted on after those, a directed road that is closed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lane(pub u32);

#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    pub engine: &'a Engine,
    pub network: &'a Network,
    pub model: &'a Model,
    state_count: u32,
}

impl<'a> Moves<'a> {
    pub fn new(engine: &'a Engine, model: &'a Model) -> Self {
        let state_count = engine.graph().states.len() as u32;
        Self { engine, network: engine.network(), model, state_count }
    }

    pub fn lane_count(&self) -> usize {
        self.state_count as usize + 2 * self.network.roads.len()
    }

    /// The lane of one who comes onto a road with no history.
    #[inline]
    pub fn lane(&self, road: DirectedRoad) -> Lane {
        let open = self.engine.graph().plain_state(road).filter(|&s| self.engine.is_open(s));
        Lane(open.unwrap_or(self.state_count + road.0))
    }

    #[inline]
    pub fn state(&self, lane: Lane) -> Option<u32> {
        (lane.0 < self.state_count).then_some(lane.0)
    }

    #[inline]
    pub fn road(&self, lane: Lane) -> DirectedRoad {
        match self.state(lane) {
            Some(state) => self.engine.graph().road(state),
            None => DirectedRoad(lane.0 - self.state_count),
        }
    }

    /// The metres that each metre of a lane counts as, or `None` if it is a closed state.
    #[inline]
    pub fn rate(&self, lane: Lane) -> Option<f64> {
        let Some(state) = self.state(lane) else { return Some(OFFENCE_RATE) };
        let weight = self.engine.across(state)?;
        Some(self.model.road_effort_m(weight) * 100.0 / f64::from(weight.sums[0].max(1)))
    }

    /// Calls `visit` with each lane that the rules let follow, the turn's metres, and its nats.
    #[inline]
    pub fn for_each_lawful(&self, lane: Lane, u_turn: f64, mut visit: impl FnMut(Lane, f64, f64)) {
        let Some(state) = self.state(lane) else { return };
        let graph = self.engine.graph();
        let back = graph.road(state).reversed();
        self.engine.for_each_turn(state, |next, turn| {
            if graph.road(next) == back {
                visit(Lane(next), 0.0, u_turn * ROOMY_U_TURN);
            } else {
                visit(Lane(next), self.model.turn_effort_m(turn), entry_cost(turn));
            }
        });
    }

    /// Calls `visit` with each lane that can follow if no rule is heeded, and the nats of the
    /// turn, if those are at `most`.
    pub fn for_each_unlawful(&self, lane: Lane, most: f64, mut visit: impl FnMut(Lane, f64)) {
        let road = self.road(lane);
        let state = self.state(lane);
        // One offence lasts until the next open road.
        let cost = if state.is_some() { OFFENCE } else { OFFENCE_TURN };
        if cost > most {
            return;
        }
        for &exit in &self.network.exits[self.network.head(road)] {
            if exit != road.reversed() && !state.is_some_and(|state| self.allows(state, exit)) {
                visit(self.lane(exit), cost);
            }
        }
    }

    /// Whether the rules let `road` follow `state`.
    pub fn allows(&self, state: u32, road: DirectedRoad) -> bool {
        let mut is_found = false;
        self.engine.for_each_turn(state, |next, _| {
            is_found |= self.engine.graph().road(next) == road && self.engine.is_open(next);
        });
        is_found
    }
}

/// The points of a road in the order of travel.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    tail: Point,
    head: Point,
    inner: &'a [Point],
    is_backward: bool,
}

impl<'a> Shape<'a> {
    #[inline]
    pub fn of(network: &'a Network, road: DirectedRoad) -> Self {
        Self {
            tail: network.point(network.tail(road)),
            head: network.point(network.head(road)),
            inner: &network.shapes[road.road()],
            is_backward: road.is_backward(),
        }
    }

    #[inline]
    pub fn segment_count(&self) -> usize {
        self.inner.len() + 1
    }

    /// The start of a segment, or the end of the last.
    #[inline]
    pub fn point(&self, index: usize) -> Point {
        match index {
            0 => self.tail,
            _ if index > self.inner.len() => self.head,
            _ if self.is_backward => self.inner[self.inner.len() - index],
            _ => self.inner[index - 1],
        }
    }
}
