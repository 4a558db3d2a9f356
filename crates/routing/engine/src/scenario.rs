//! A what-if, resolved to roads. Resolving takes time in proportion to the change, not the map.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use route_graph::{DirectedRoad, Network};
pub use route_profile::When;
use route_profile::{Access, Ban, BanKind, Rules, Tag, Vehicle};
use route_turns::{Caution, Evaluator, Graphs, State, Subject, Traits, Turn, TurnGraph};
use rustc_hash::FxHashMap;

use crate::request::{Avoid, Direction, WhatIf};

use crate::layer::Layer;
use crate::map::Map;

/// Why a road or turn is closed.
#[derive(Clone, Copy)]
pub enum Closure<'a> {
    Closed,
    InArea,
    Avoided(Avoid),
    TooLarge(Ban<'a>),
    Banned(Ban<'a>),
    /// By the relation with this index in [`Network::restrictions`].
    Restricted {
        relation: u32,
        tag: Tag<'a>,
    },
}

impl<'a> From<Ban<'a>> for Closure<'a> {
    fn from(ban: Ban<'a>) -> Self {
        if ban.kind == BanKind::Size { Self::TooLarge(ban) } else { Self::Banned(ban) }
    }
}

#[derive(Clone, Copy)]
enum Change {
    Closed,
    Retimed(State),
}

pub struct Scenario {
    changes: FxHashMap<DirectedRoad, Change>,
    /// The offsets of each road, in its way's direction, between which it is in an avoided area.
    blocked: FxHashMap<u32, RangeInclusive<u32>>,
    avoid: Vec<Avoid>,
    pub evaluator: Arc<Evaluator>,
    /// That of the profile's own vehicle, if this one is another and no smaller.
    bounding: Option<Arc<Evaluator>>,
    /// That of the profile's own vehicle, if this is a class, which may go wherever that one may.
    widening: Option<Arc<Evaluator>>,
    /// The least vehicle of a smaller lorry's class, whose weights are a tighter bound than those of any vehicle.
    pub(crate) class: Option<Arc<Self>>,
    /// The traits that make a road or node worth a closer look.
    watched: Traits,
    changes_nothing: bool,
    /// Within one process, the same for what-ifs that make the same changes.
    pub(crate) digest: u64,
    /// The lowest cost for a centimetre of any road whose speed it sets.
    pub(crate) least_ms_per_cm: f64,
    /// Whether the vehicle is smaller than the profile's, so that the usual weights are no bound.
    pub(crate) opens_roads: bool,
    pub unknown_ways: Vec<i64>,
    /// The indexes of the areas that no road enters.
    pub idle_areas: Vec<usize>,
}

pub fn trait_of(avoid: Avoid) -> Traits {
    match avoid {
        Avoid::Toll => Traits::TOLL,
        Avoid::Motorway => Traits::MOTORWAY,
        Avoid::Ferry => Traits::FERRY,
        Avoid::Tunnel => Traits::TUNNEL,
        Avoid::Unpaved => Traits::UNPAVED,
    }
}

impl Scenario {
    /// The digests of the two scenarios that a prepared file has hierarchies for.
    pub(crate) const UNCHANGED: u64 = 0;
    pub(crate) const ANY_VEHICLE: u64 = 1;

    pub(crate) fn unchanged(rules: &Rules) -> Self {
        Self::with_evaluator(Arc::new(Evaluator::new(rules, rules.vehicle())))
    }

    /// A vehicle of no size, which fits everywhere. Its weights are a bound for every other's.
    pub(crate) fn any_vehicle(rules: &Rules) -> Self {
        let evaluator = Arc::new(Evaluator::new(rules, Vehicle::default()));
        let (watched, digest) = (Traits::SIZE_LIMIT, Self::ANY_VEHICLE);
        Self {
            watched,
            digest,
            changes_nothing: false,
            opens_roads: true,
            ..Self::with_evaluator(evaluator)
        }
    }

    /// The bound for a class of vehicles, of which `least` is the smallest.
    pub(crate) fn class_of(layer: &Layer, least: Vehicle) -> Self {
        let mut class = Self {
            evaluator: Arc::new(Evaluator::new(&layer.rules, least)),
            widening: Some(layer.unchanged().evaluator.clone()),
            ..Self::any_vehicle(&layer.rules)
        };
        class.digest = !class.digest_with(least);
        class
    }

    fn with_evaluator(evaluator: Arc<Evaluator>) -> Self {
        Self {
            changes: FxHashMap::default(),
            blocked: FxHashMap::default(),
            avoid: Vec::new(),
            evaluator,
            bounding: None,
            widening: None,
            class: None,
            watched: Traits::default(),
            changes_nothing: true,
            digest: Self::UNCHANGED,
            least_ms_per_cm: f64::MAX,
            opens_roads: false,
            unknown_ways: Vec::new(),
            idle_areas: Vec::new(),
        }
    }

    pub(crate) fn of(map: &Map, layer: &Layer, what_if: &WhatIf) -> Arc<Self> {
        let (network, graph, own) = (map.network(), &layer.graph, layer.rules.vehicle());
        let vehicle = layer.rules.vehicle_with(|own| Vehicle {
            height_m: what_if.height_m.unwrap_or(own.height_m),
            width_m: what_if.width_m.unwrap_or(own.width_m),
            length_m: what_if.length_m.unwrap_or(own.length_m),
            weight_t: what_if.weight_t.unwrap_or(own.weight_t),
            axle_load_t: what_if.axle_load_t.unwrap_or(own.axle_load_t),
            hazmat: what_if.hazmat || own.hazmat,
        });
        let WhatIf { avoid, areas, close, speeds, .. } = what_if;
        if vehicle == own && avoid.len() + areas.len() + close.len() + speeds.len() == 0 {
            return layer.unchanged().clone();
        }
        let sized = (vehicle != own).then_some(Traits::SIZE_LIMIT);
        let mut scenario = Self {
            avoid: avoid.clone(),
            watched: avoid
                .iter()
                .copied()
                .map(trait_of)
                .chain(sized)
                .fold(Traits::default(), Traits::with),
            opens_roads: vehicle.is_less_than(&own),
            class: least_of_class(vehicle, own).map(|least| layer.class(least)),
            bounding: (vehicle != own && !vehicle.is_less_than(&own))
                .then(|| layer.unchanged().evaluator.clone()),
            ..Self::with_evaluator(match sized {
                Some(_) => Arc::new(Evaluator::new(&layer.rules, vehicle)),
                None => layer.unchanged().evaluator.clone(),
            })
        };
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
            let roads = crate::request::area::roads_in(area, network, map.index());
            scenario.idle_areas.extend(roads.is_empty().then_some(index));
            for (road, span) in roads {
                let known = scenario.blocked.entry(road).or_insert(span.clone());
                *known = *known.start().min(span.start())..=*known.end().max(span.end());
            }
        }
        scenario.unknown_ways.sort_unstable();
        scenario.unknown_ways.dedup();
        let Self { changes, blocked, watched, .. } = &scenario;
        scenario.changes_nothing =
            changes.is_empty() && blocked.is_empty() && *watched == Traits::default();
        if !scenario.changes_nothing {
            scenario.digest = scenario.digest_with(vehicle);
        }
        Arc::new(scenario)
    }

    /// A sum, so that the order of the changes does not matter.
    fn digest_with(&self, vehicle: Vehicle) -> u64 {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let changes = self.changes.iter().map(|(road, change)| match change {
            Change::Closed => HASHER.hash_one(road),
            Change::Retimed(state) => HASHER.hash_one((road, state.duration_ms, state.cost_ms)),
        });
        let areas = self.blocked.keys().map(|road| HASHER.hash_one((road, "in an area")));
        let rest = HASHER.hash_one(format!("{:?} {vehicle:?}", self.watched));
        changes.chain(areas).fold(rest, u64::wrapping_add)
    }

    fn set_speed(&mut self, network: &Network, usual: State, kmh: f64) {
        if kmh == 0.0 {
            self.changes.insert(usual.road, Change::Closed);
            return;
        }
        let length_cm = network.road(usual.road.road()).length_cm;
        let state = at_speed(usual, length_cm, kmh);
        let ms_per_cm = f64::from(state.cost_ms) / f64::from(length_cm);
        self.least_ms_per_cm = self.least_ms_per_cm.min(ms_per_cm);
        self.changes.insert(usual.road, Change::Retimed(state));
    }

    /// Whether every state and turn is usually as the turn graph has it.
    #[inline]
    pub fn changes_nothing(&self) -> bool {
        self.changes_nothing
    }

    /// Whether the vehicle is not the profile's own.
    pub(crate) fn has_other_vehicle(&self) -> bool {
        self.watched.has(Traits::SIZE_LIMIT)
    }

    /// Whether it keeps off some kinds of road, and changes nothing else.
    pub(crate) fn only_avoids(&self) -> bool {
        !self.avoid.is_empty()
            && self.changes.len() + self.blocked.len() == 0
            && !self.has_other_vehicle()
    }

    /// Whether a state may be other than the turn graph has it.
    #[inline(always)]
    pub(crate) fn may_change(&self, graph: &TurnGraph, state: u32) -> bool {
        !self.changes_nothing
            && (graph.traits[state as usize].has(self.watched)
                || self.changes.contains_key(&graph.road(state))
                || self.blocked.contains_key(&graph.road(state).road()))
    }

    /// The offsets along a road between which it is in an avoided area. A route may still start or
    /// end on the rest of it.
    pub fn blocked(&self, network: &Network, road: DirectedRoad) -> Option<RangeInclusive<u32>> {
        let span = self.blocked.get(&road.road())?;
        let length_cm = network.road(road.road()).length_cm;
        let reversed = length_cm - span.end()..=length_cm - span.start();
        Some(if road.is_backward() { reversed } else { span.clone() })
    }

    /// A state for travel from end to end.
    #[inline]
    pub fn state<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
        when: When,
    ) -> Result<State, Closure<'a>> {
        if self.blocked.contains_key(&graph.road(state).road()) {
            return Err(Closure::InArea);
        }
        self.state_outside_areas(network, graph, state, when)
    }

    #[inline]
    pub fn state_outside_areas<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
        when: When,
    ) -> Result<State, Closure<'a>> {
        let mut record = graph.states[state as usize];
        let mut is_in_doubt = record.is_usually_closed() || is_timed(graph, state, when);
        if !is_in_doubt && self.changes_nothing() {
            return Ok(record);
        }
        is_in_doubt |= self.admit(graph.traits[state as usize])?;
        if is_in_doubt {
            record = self.judge(|evaluator| evaluator.state((network, graph), state, when))?;
        }
        self.changed(record)
    }

    #[inline]
    fn judge<T, E>(&self, verdict: impl Fn(&Evaluator) -> Result<T, E>) -> Result<T, E> {
        verdict(&self.evaluator).or_else(|ban| self.widening.as_deref().map_or(Err(ban), verdict))
    }

    /// A state with the speed that the what-if gives its road, if any.
    #[inline]
    pub(crate) fn changed(&self, record: State) -> Result<State, Closure<'static>> {
        match self.changes.get(&record.road) {
            None => Ok(record),
            Some(Change::Retimed(state)) => Ok(*state),
            Some(Change::Closed) => Err(Closure::Closed),
        }
    }

    /// The turn of an arc that leaves `state`.
    #[inline(always)]
    pub fn turn<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
        arc: usize,
        when: When,
    ) -> Result<Turn, Closure<'a>> {
        let turn = graph.turns[arc];
        if turn.traits() == Traits::default() {
            return Ok(turn);
        }
        self.judged_turn((network, graph), (state, arc), when)
    }

    #[inline(never)]
    fn judged_turn<'a>(
        &self,
        graphs: Graphs<'a, '_>,
        (state, arc): (u32, usize),
        when: When,
    ) -> Result<Turn, Closure<'a>> {
        let (stored, is_timed) = (graphs.1.turns[arc], is_timed(graphs.1, state, when));
        // A search takes a path of untimed states to weigh the same at its best as at any time.
        let when = if is_timed { when } else { When::Usually };
        let is_other_vehicle = self.admit(stored.traits())?;
        let varies = stored.traits().has(Traits::SIZE_LIMIT);
        if !(is_other_vehicle || stored.is_usually_closed() || (varies && is_timed)) {
            return Ok(stored);
        }
        let turn = self.judge(|evaluator| evaluator.turn(graphs, (state, arc), when)).map_err(
            |(subject, ban)| match subject {
                Subject::Restriction(relation) => Closure::Restricted { relation, tag: ban.tag },
                _ => ban.into(),
            },
        )?;
        let is_bound = self.digest == Self::ANY_VEHICLE || self.widening.is_some();
        if is_bound && stored.rise() < turn.rise() {
            return Ok(stored);
        }
        if is_timed || self.opens_roads {
            // As below, but against what the profile's own vehicle finds at that time.
            let own = self.bounding.as_ref().map(|own| own.turn(graphs, (state, arc), when));
            return Ok(own
                .and_then(Result::ok)
                .filter(|own| turn.rise() < own.rise())
                .unwrap_or(turn));
        }
        // The stored weights are a bound, so no turn may be better than they have it.
        if stored.is_usually_closed() {
            self.evaluator.state(graphs, state, when)?;
            self.evaluator.state(graphs, graphs.1.next.items[arc], When::Usually)?;
            return Err(Closure::Closed);
        }
        Ok(if turn.rise() < stored.rise() { stored } else { turn })
    }

    /// Fails if one of `traits` is avoided. Says whether the vehicle may make a difference.
    #[inline]
    pub(crate) fn admit(&self, traits: Traits) -> Result<bool, Closure<'static>> {
        if !traits.has(self.watched) {
            return Ok(false);
        }
        let avoided = self.avoid.iter().find(|&&avoid| traits.has(trait_of(avoid)));
        avoided.map_or(Ok(true), |&avoid| Err(Closure::Avoided(avoid)))
    }

    /// Who may use a state's road.
    pub fn access(&self, network: &Network, graph: &TurnGraph, state: u32, when: When) -> Access {
        let by_vehicle = self.watched.has(Traits::SIZE_LIMIT)
            && graph.traits[state as usize].has(Traits::SIZE_LIMIT);
        match by_vehicle || is_timed(graph, state, when) {
            true => self.evaluator.access((network, graph), state, when),
            false => graph.access(state),
        }
    }

    /// What closes a directed road, which need not have a state.
    pub fn road_closure<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        road: DirectedRoad,
        when: When,
    ) -> Option<Closure<'a>> {
        match graph.plain_state(road) {
            Some(state) => self.state(network, graph, state, when).err(),
            None => self.evaluator.traversal((network, graph), road, when).err().map(Closure::from),
        }
    }

    /// What closes the node at the end of a directed road.
    pub fn node_closure<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        road: DirectedRoad,
        when: When,
    ) -> Option<Closure<'a>> {
        self.evaluator.gate((network, graph), road, when).err().map(Closure::from).or_else(|| {
            let mut arcs = graph.next.range(graph.plain_state(road)?);
            arcs.find_map(|arc| self.admit(graph.turns[arc].traits()).err())
        })
    }

    /// The tag that keeps a usable road from being [`Access::Public`].
    pub fn restricting_tag<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        road: DirectedRoad,
        when: When,
    ) -> Tag<'a> {
        self.evaluator.restricting_tag((network, graph), road, when)
    }

    /// The conditions that may shut a state's road, or the way from it to `next`, and that `when`
    /// does not settle.
    pub fn cautions<'a>(
        &self,
        network: &'a Network,
        graph: &TurnGraph,
        state: u32,
        next: Option<u32>,
        when: When,
    ) -> Vec<Caution<'a>> {
        if !graph.is_timed(state) {
            return Vec::new();
        }
        let mut cautions = self.evaluator.cautions((network, graph), (state, next), when);
        cautions.retain(|caution| !matches!(when, When::At(_)) || !caution.is_readable);
        cautions
    }

    /// Whether the what-if sets a road's speed.
    #[inline]
    pub fn is_retimed(&self, road: DirectedRoad) -> bool {
        !self.changes_nothing && self.changes.contains_key(&road)
    }

    /// The roads that it gives a speed above zero.
    pub(crate) fn retimed_roads(&self) -> impl Iterator<Item = DirectedRoad> {
        let retimed =
            self.changes.iter().filter(|(_, change)| matches!(change, Change::Retimed(_)));
        retimed.map(|(&road, _)| road)
    }
}

/// The least vehicle of a lorry's class, if it is smaller than the profile's `own` and larger than a van.
/// Most limits on a map are there to keep out all such lorries, or all the heavier ones.
fn least_of_class(vehicle: Vehicle, own: Vehicle) -> Option<Vehicle> {
    const HEIGHTS_M: [f64; 1] = [2.51];
    const WEIGHTS_T: [f64; 2] = [3.51, 7.51];
    let step = |steps: &[f64], size| steps.iter().copied().rfind(|&step| step <= size);
    let own_or_none = |size, own| if size >= own { own } else { 0.0 };
    let least = Vehicle {
        height_m: step(&HEIGHTS_M, vehicle.height_m)?,
        weight_t: step(&WEIGHTS_T, vehicle.weight_t)?,
        width_m: own_or_none(vehicle.width_m, own.width_m),
        length_m: own_or_none(vehicle.length_m, own.length_m),
        axle_load_t: own_or_none(vehicle.axle_load_t, own.axle_load_t),
        hazmat: false,
    };
    (vehicle.is_less_than(&own) && least.is_less_than(&own)).then_some(least)
}

/// A state of the turn graph at another speed, and as little liked.
#[inline]
pub(crate) fn at_speed(usual: State, length_cm: u32, kmh: f64) -> State {
    let duration_ms = (f64::from(length_cm) * 36.0 / kmh).ceil();
    let usual_cost_ms = if usual.is_usually_closed() { 0 } else { usual.cost_ms };
    let reluctance = (f64::from(usual_cost_ms) / f64::from(usual.duration_ms)).max(1.0);
    let cost_ms = (duration_ms * reluctance).ceil() as u32;
    State { road: usual.road, duration_ms: duration_ms as u32, cost_ms }
}

#[inline]
fn is_timed(graph: &TurnGraph, state: u32, when: When) -> bool {
    when != When::Usually && graph.is_timed(state)
}
