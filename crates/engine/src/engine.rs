//! A turn graph with the weights that some options give it.
//!
//! An arc weighs its tail's whole road and the turn. So a search's label at a state is the weight
//! of getting to the start of that state's road.

use std::sync::{Arc, OnceLock};

use route_graph::Network;
use route_hierarchy::Weight;
use route_profile::{Reach, Rules, TurnGraph};

use route_request::{Algorithm, Options};

use crate::fast::Fast;
use crate::layer::Layer;
use crate::map::Map;
use crate::scenario::Scenario;
use crate::weight::{Cost, ENTRY, Totals, tie_break, weigh};

/// Preparing takes about as long as this many searches of the whole map, once the order is known.
const SEARCHES_PER_CUSTOMISATION: usize = 30;
const SEARCHES_PER_ORDER: usize = 60;

pub struct Engine {
    pub map: Map,
    pub layer: Arc<Layer>,
    pub options: Options,
    pub scenario: Scenario,
    /// These two stand in for the layer's under a what-if.
    hierarchy: OnceLock<Fast>,
    reach: OnceLock<Reach>,
}

impl Engine {
    /// The options must have been checked.
    pub fn on(map: &Map, options: Options) -> Self {
        let rules = options.rules();
        let layer = match map.built_layer(&rules).filter(|_| map.has_index()) {
            Some(layer) => layer,
            None => in_pool(&options, || rayon::join(|| map.index(), || map.layer(&rules)).1),
        };
        Self::new(map.clone(), layer.clone(), options)
    }

    pub fn new(map: Map, layer: Arc<Layer>, mut options: Options) -> Self {
        options.profile = layer.rules.base();
        let scenario = Scenario::new(&map, &layer.graph, &options.what_if);
        Self { map, layer, options, scenario, hierarchy: OnceLock::new(), reach: OnceLock::new() }
    }

    #[inline]
    pub fn network(&self) -> &Network {
        self.map.network()
    }

    #[inline]
    pub fn graph(&self) -> &TurnGraph {
        &self.layer.graph
    }

    pub fn rules(&self) -> &Rules {
        &self.layer.rules
    }

    /// Unwinds if the work has been cancelled. Long loops call it.
    #[inline]
    pub fn checkpoint(&self) {
        if let Some(cancel) = &self.options.cancel {
            cancel.check();
        }
    }

    /// Runs parallel work on the caller's threads.
    pub fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        in_pool(&self.options, work)
    }

    pub fn totals(&self, weight: Weight) -> Totals {
        Totals::of(weight, self.options.optimize)
    }

    #[inline]
    pub fn length_cm(&self, state: u32) -> u32 {
        self.network().road(self.graph().road(state).road()).length_cm
    }

    #[inline]
    pub fn is_open(&self, state: u32) -> bool {
        self.scenario.apply(self.network(), self.graph(), state).is_ok()
    }

    /// The weight of a state's whole road, unless it is closed.
    #[inline]
    pub fn across(&self, state: u32) -> Option<Weight> {
        let record = self.scenario.apply(self.network(), self.graph(), state).ok()?;
        Some(weigh(
            self.options.optimize,
            self.length_cm(state),
            record.duration_ms,
            record.cost_ms,
        ))
    }

    /// The weight of a part of a state's road. The parts of a road add up exactly to the whole.
    pub fn along(&self, state: u32, from_cm: u32, to_cm: u32) -> Option<Weight> {
        let record = self.scenario.apply_outside_areas(self.network(), self.graph(), state).ok()?;
        let blocked = self.scenario.blocked(self.network(), record.road);
        if blocked.is_some_and(|span| from_cm <= *span.end() && *span.start() <= to_cm) {
            return None;
        }
        let length_cm = u64::from(self.length_cm(state).max(1));
        let up_to = |whole: u32, cm: u32| (u64::from(whole) * u64::from(cm) / length_cm) as u32;
        let part = |whole| up_to(whole, to_cm) - up_to(whole, from_cm);
        Some(weigh(
            self.options.optimize,
            to_cm - from_cm,
            part(record.duration_ms),
            part(record.cost_ms),
        ))
    }

    /// The weight of the turn of an arc that leaves `state`, unless it is closed.
    #[inline]
    pub fn turn(&self, state: u32, arc: usize) -> Option<Weight> {
        let turn = self.graph().turns[arc];
        self.scenario.pass_node(self.network(), self.graph().road(state), turn.traits()).ok()?;
        let mut weight = weigh(self.options.optimize, 0, turn.duration_ms(), turn.duration_ms());
        weight.key += u64::from(turn.rise()) * ENTRY + tie_break(arc);
        Some(weight)
    }

    /// Calls `visit` with each state that may follow `state`, and the weight of the turn.
    #[inline]
    pub fn for_each_turn(&self, state: u32, mut visit: impl FnMut(u32, Weight)) {
        let next = &self.graph().next;
        for arc in next.range(state) {
            if let Some(turn) = self.turn(state, arc) {
                visit(next.items[arc], turn);
            }
        }
    }

    fn arc(&self, state: u32, arc: usize) -> Option<Weight> {
        Some(self.across(state)? + self.turn(state, arc)?)
    }

    /// `None` if the roads are too tangled for a hierarchy.
    pub fn customise(&self) -> Option<Fast> {
        let order = self.layer.order(self.network());
        Fast::customise(self.graph(), order, |state, arc| {
            self.checkpoint();
            self.arc(state, arc)
        })
    }

    /// The hierarchy of the map as it is, if the options allow one.
    pub fn unchanged_hierarchy(&self) -> Option<&Fast> {
        let cell = &self.layer.hierarchies[self.options.optimize as usize];
        cell.get().filter(|_| self.options.algorithm == Algorithm::Auto)
    }

    /// The hierarchy with this engine's very weights.
    pub fn hierarchy(&self) -> Option<&Fast> {
        if self.scenario.changes_nothing() {
            self.unchanged_hierarchy()
        } else {
            self.hierarchy.get()
        }
    }

    /// Builds the hierarchy, if that repays itself over this many searches of the whole map.
    pub fn prepare(&self, searches: usize) {
        let ordering = if self.layer.order.get().is_none() { SEARCHES_PER_ORDER } else { 0 };
        let repays = searches >= SEARCHES_PER_CUSTOMISATION + ordering;
        if repays && self.options.algorithm == Algorithm::Auto {
            let shared = &self.layer.hierarchies[self.options.optimize as usize];
            let cell = if self.scenario.changes_nothing() { shared } else { &self.hierarchy };
            if cell.get().is_none()
                && let Some(hierarchy) = self.in_pool(|| self.customise())
            {
                cell.get_or_init(|| hierarchy);
            }
        }
    }

    /// The components that the what-if leaves.
    pub fn changed_reach(&self) -> &Reach {
        let is_open = |state, arc| self.arc(state, arc).is_some();
        self.reach.get_or_init(|| Reach::find(self.network(), self.graph(), is_open))
    }
}

fn in_pool<T: Send>(options: &Options, work: impl FnOnce() -> T + Send) -> T {
    match &options.threads {
        Some(threads) => threads.run(work),
        None => work(),
    }
}

impl route_astar::Space for Engine {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.graph().states.len()
    }

    #[inline]
    fn for_each_neighbour(&self, state: u32, mut visit: impl FnMut(u32, Cost)) {
        self.checkpoint();
        if let Some(road) = self.across(state) {
            self.for_each_turn(state, |next, turn| visit(next, Cost(road + turn)));
        }
    }
}
