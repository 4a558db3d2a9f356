//! The graph that the matcher searches: every move, legal or not.

use jiff::Timestamp;
use route_engine::{Engine, Weight};
use route_graph::{DirectedRoad, Network, Point};

use crate::model::{Hmm, OFFENCE, OFFENCE_RATE, OFFENCE_TURN, ROOMY_U_TURN, entry_cost};

/// A directed road as the matcher sees it. Real traces break rules, so beside the states of the
/// turn graph, which keep their numbers, there is a further edge for each directed road, for
/// travel where the profile forbids it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge(pub u32);

/// The time between two key fixes. Nobody saw when a road was entered, so it may be used if it is
/// open at either end.
pub(crate) type Interval = [Timestamp; 2];

#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    pub engine: &'a Engine,
    pub network: &'a Network,
    pub model: &'a Hmm,
    state_count: u32,
    /// Without one, the engine's own rules hold.
    interval: Option<&'a Interval>,
}

impl<'a> Moves<'a> {
    pub fn new(engine: &'a Engine, model: &'a Hmm) -> Self {
        let state_count = engine.graph().states.len() as u32;
        Self { engine, network: engine.network(), model, state_count, interval: None }
    }

    /// The moves that are lawful at some time.
    pub fn during(self, interval: &'a Option<Interval>) -> Self {
        Self { interval: interval.as_ref(), ..self }
    }

    /// The weight of a state's road, unless it is closed.
    #[inline]
    fn across(&self, state: u32) -> Option<Weight> {
        match self.interval.filter(|_| self.engine.is_timed(state)) {
            Some(ends) => ends.iter().find_map(|&end| self.engine.across_at(state, end)),
            None => self.engine.across(state),
        }
    }

    /// Calls `visit` with each state that may follow `state`, and the weight of the turn.
    #[inline]
    pub fn for_each_turn(&self, state: u32, mut visit: impl FnMut(u32, Weight)) {
        let Some(ends) = self.interval.filter(|_| self.engine.is_timed(state)) else {
            return self.engine.for_each_turn(state, visit);
        };
        let next = &self.engine.graph().next;
        for arc in next.range(state) {
            let turn = ends.iter().find_map(|&end| self.engine.turn_at(state, arc, end));
            turn.into_iter().for_each(|turn| visit(next.items[arc], turn));
        }
    }

    pub fn edge_count(&self) -> usize {
        self.state_count as usize + 2 * self.network.roads.len()
    }

    /// The edge on which a path starts along `road`: its plain state if that is open, or else its
    /// forbidden edge.
    #[inline]
    pub fn edge(&self, road: DirectedRoad) -> Edge {
        let open = self.engine.graph().plain_state(road).filter(|&s| self.across(s).is_some());
        Edge(open.unwrap_or(self.state_count + road.0))
    }

    #[inline]
    pub fn state(&self, edge: Edge) -> Option<u32> {
        (edge.0 < self.state_count).then_some(edge.0)
    }

    #[inline]
    pub fn road(&self, edge: Edge) -> DirectedRoad {
        match self.state(edge) {
            Some(state) => self.engine.graph().road(state),
            None => DirectedRoad(edge.0 - self.state_count),
        }
    }

    /// The metres that each metre of an edge counts as, or `None` if it is a closed state.
    #[inline]
    pub fn rate(&self, edge: Edge) -> Option<f64> {
        let Some(state) = self.state(edge) else { return Some(OFFENCE_RATE) };
        let weight = self.across(state)?;
        Some(self.model.road_effort_m(weight) * 100.0 / f64::from(weight.sums[0].max(1)))
    }

    /// Calls `visit` with each edge that may legally follow, the length that the turn counts as,
    /// and any further cost of it.
    #[inline]
    pub fn for_each_lawful(&self, edge: Edge, u_turn: f64, mut visit: impl FnMut(Edge, f64, f64)) {
        let Some(state) = self.state(edge) else { return };
        let graph = self.engine.graph();
        let back = graph.road(state).reversed();
        self.for_each_turn(state, |next, turn| {
            if graph.road(next) == back {
                visit(Edge(next), 0.0, u_turn * ROOMY_U_TURN);
            } else {
                visit(Edge(next), self.model.turn_effort_m(turn), entry_cost(turn));
            }
        });
    }

    /// Calls `visit` with each edge that follows only by breaking a rule, and the cost of that,
    /// unless it is above `most`.
    pub fn for_each_unlawful(&self, edge: Edge, most: f64, mut visit: impl FnMut(Edge, f64)) {
        let road = self.road(edge);
        let state = self.state(edge);
        // One offence lasts until the next open road.
        let cost = if state.is_some() { OFFENCE } else { OFFENCE_TURN };
        if cost > most {
            return;
        }
        for &exit in &self.network.exits[self.network.head(road)] {
            if exit != road.reversed() && !state.is_some_and(|state| self.allows(state, exit)) {
                visit(self.edge(exit), cost);
            }
        }
    }

    /// Whether the rules let `road` follow `state`.
    pub fn allows(&self, state: u32, road: DirectedRoad) -> bool {
        let mut is_found = false;
        self.for_each_turn(state, |next, _| {
            is_found |= self.engine.graph().road(next) == road && self.across(next).is_some();
        });
        is_found
    }
}

/// The points of a road in the order of travel.
#[derive(Clone, Copy)]
pub(crate) struct RoadShape<'a> {
    tail: Point,
    head: Point,
    inner: &'a [Point],
    is_backward: bool,
}

impl<'a> RoadShape<'a> {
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
