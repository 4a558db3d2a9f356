//! A what-if, resolved to roads. Resolving takes time in proportion to the change, not the map.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use route_graph::{DirectedRoad, Network};
use route_profile::{Ban, State, Traits, Turn, TurnGraph, Vehicle};
use rustc_hash::FxHashMap;

use route_request::{Avoid, Direction, WhatIf};

use crate::map::Map;

/// The time for which conditional tags are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// None is read: the unconditional tags hold.
    Usually,
    /// Each road and turn is as open and as quick as it ever is.
    AtBest,
    At(Timestamp),
}

/// Why a what-if closes a road.
#[derive(Clone, Copy)]
pub enum Closure<'a> {
    Closed,
    InArea,
    Avoided(Avoid),
    TooLarge(Ban<'a>),
}

#[derive(Clone, Copy)]
enum Change {
    Closed,
    Retimed(State),
}

#[derive(Default)]
pub struct Scenario {
    changes: FxHashMap<DirectedRoad, Change>,
    /// The offsets of each road, in its way's direction, between which it is in an avoided area.
    blocked: FxHashMap<u32, RangeInclusive<u32>>,
    avoid: Vec<Avoid>,
    vehicle: Vehicle,
    /// The traits that make a road or node worth a closer look.
    watched: Traits,
    /// The lowest cost for a centimetre of any road that became cheaper.
    pub lowered_ms_per_cm: Option<f64>,
    pub unknown_ways: Vec<i64>,
    /// The indexes of the areas that no road enters.
    pub idle_areas: Vec<usize>,
}

fn trait_of(avoid: Avoid) -> Traits {
    match avoid {
        Avoid::Toll => Traits::TOLL,
        Avoid::Motorway => Traits::MOTORWAY,
        Avoid::Ferry => Traits::FERRY,
        Avoid::Tunnel => Traits::TUNNEL,
        Avoid::Unpaved => Traits::UNPAVED,
        other => unreachable!("{other:?} has no trait"),
    }
}

impl Scenario {
    pub fn new(map: &Map, graph: &TurnGraph, what_if: &WhatIf) -> Self {
        let network = map.network();
        let vehicle = Vehicle {
            height_m: what_if.height_m.unwrap_or_default(),
            width_m: what_if.width_m.unwrap_or_default(),
            weight_t: what_if.weight_t.unwrap_or_default(),
        };
        let sized = (vehicle != Vehicle::default()).then_some(Traits::SIZE_LIMIT);
        let watched = what_if.avoid.iter().copied().map(trait_of).chain(sized);
        let watched = watched.fold(Traits::default(), Traits::with);
        let mut scenario =
            Self { avoid: what_if.avoid.clone(), vehicle, watched, ..Self::default() };
        let closures = what_if.close.iter().map(|&way_id| (way_id, 0.0, Direction::Both));
        let speeds = what_if.speeds.iter().map(|speed| (speed.way_id, speed.kmh, speed.direction));
        for (way_id, kmh, direction) in speeds.chain(closures) {
            let Some(way) = network.find_way(way_id) else {
                scenario.unknown_ways.push(way_id);
                continue;
            };
            for road in network.way_roads[way].iter().flat_map(|&road| DirectedRoad::both(road)) {
                let other =
                    if road.is_backward() { Direction::Forward } else { Direction::Backward };
                if let Some(state) = graph.plain_state(road).filter(|_| direction != other) {
                    scenario.set_speed(network, graph.states[state as usize], kmh);
                }
            }
        }
        for (index, area) in what_if.areas.iter().enumerate() {
            let roads = area.roads(network, map.index());
            scenario.idle_areas.extend(roads.is_empty().then_some(index));
            for (road, span) in roads {
                let known = scenario.blocked.entry(road).or_insert(span.clone());
                *known = *known.start().min(span.start())..=*known.end().max(span.end());
            }
        }
        scenario.unknown_ways.sort_unstable();
        scenario.unknown_ways.dedup();
        scenario
    }

    fn set_speed(&mut self, network: &Network, usual: State, kmh: f64) {
        if kmh == 0.0 {
            self.changes.insert(usual.road, Change::Closed);
            return;
        }
        let length_cm = f64::from(network.road(usual.road.road()).length_cm);
        let duration_ms = (length_cm * 36.0 / kmh).ceil();
        let reluctance = (f64::from(usual.cost_ms) / f64::from(usual.duration_ms)).max(1.0);
        let cost_ms = (duration_ms * reluctance).ceil() as u32;
        if cost_ms < usual.cost_ms {
            let pace = f64::from(cost_ms) / length_cm;
            self.lowered_ms_per_cm = Some(self.lowered_ms_per_cm.map_or(pace, |p| p.min(pace)));
        }
        let state = State { road: usual.road, duration_ms: duration_ms as u32, cost_ms };
        self.changes.insert(usual.road, Change::Retimed(state));
    }

    #[inline]
    pub fn changes_nothing(&self) -> bool {
        self.changes.is_empty() && self.blocked.is_empty() && self.watched == Traits::default()
    }

    /// The offsets along a road between which it is in an avoided area. A route may still start or
    /// end on the rest of it.
    pub fn blocked(&self, network: &Network, road: DirectedRoad) -> Option<RangeInclusive<u32>> {
        let span = self.blocked.get(&road.road())?;
        let length_cm = network.road(road.road()).length_cm;
        let reversed = length_cm - span.end()..=length_cm - span.start();
        Some(if road.is_backward() { reversed } else { span.clone() })
    }

    #[inline]
    pub fn state<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
        _when: When,
    ) -> Result<State, Closure<'a>> {
        self.apply(network, graph, state)
    }

    #[inline]
    pub fn state_outside_areas<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
        _when: When,
    ) -> Result<State, Closure<'a>> {
        self.apply_outside_areas(network, graph, state)
    }

    #[inline]
    pub fn turn<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
        arc: usize,
        _when: When,
    ) -> Result<Turn, Closure<'a>> {
        let turn = graph.turns[arc];
        self.pass_node(network, graph.road(state), turn.traits()).map(|()| turn)
    }

    /// Whether the what-if sets a road's speed.
    #[inline]
    pub fn is_retimed(&self, road: DirectedRoad) -> bool {
        self.changes.contains_key(&road)
    }

    /// Whether a state's road, or a turn out of it, depends on the time.
    #[inline]
    pub fn is_timed(&self, _graph: &TurnGraph, _state: u32) -> bool {
        false
    }

    pub fn timed_states<'a>(&self, _graph: &'a TurnGraph) -> &'a [u32] {
        &[]
    }

    /// The first time after `now` at which any condition may start or cease to hold.
    pub fn next_change(
        &self,
        _network: &Network,
        _graph: &TurnGraph,
        _now: Timestamp,
    ) -> Option<Timestamp> {
        None
    }

    /// A state as the what-if has it, for travel from end to end.
    #[inline]
    pub fn apply<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
    ) -> Result<State, Closure<'a>> {
        if self.blocked.contains_key(&graph.road(state).road()) {
            return Err(Closure::InArea);
        }
        self.apply_outside_areas(network, graph, state)
    }

    #[inline]
    pub fn apply_outside_areas<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
    ) -> Result<State, Closure<'a>> {
        let usual = graph.states[state as usize];
        if self.changes_nothing() {
            return Ok(usual);
        }
        self.admit(graph.traits[state as usize], || {
            self.vehicle.check(network.road_tags(usual.road.road()), usual.road.is_backward())
        })?;
        match self.changes.get(&usual.road) {
            None => Ok(usual),
            Some(Change::Retimed(state)) => Ok(*state),
            Some(Change::Closed) => Err(Closure::Closed),
        }
    }

    /// Passes unless the what-if closes the node at the end of `from`, which has `traits`.
    #[inline]
    pub fn pass_node<'a>(
        &self,
        network: &'a Network,
        from: DirectedRoad,
        traits: Traits,
    ) -> Result<(), Closure<'a>> {
        self.admit(traits, || {
            self.vehicle.check(network.junction_tags(network.head(from)), from.is_backward())
        })
    }

    #[inline]
    fn admit<'a>(
        &self,
        traits: Traits,
        fits: impl FnOnce() -> Result<(), Ban<'a>>,
    ) -> Result<(), Closure<'a>> {
        if !traits.has(self.watched) {
            return Ok(());
        }
        match self.avoid.iter().find(|&&avoid| traits.has(trait_of(avoid))) {
            Some(&avoid) => Err(Closure::Avoided(avoid)),
            None => fits().map_err(Closure::TooLarge),
        }
    }
}
