//! A turn graph with the weights that some options give it.
//!
//! An engine without a clock has fixed weights. One with a clock weighs each road at the time at
//! which a journey reaches it, and is *frozen* at its departure for whatever needs fixed ones.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use crate::request::{Algorithm, Options, Traffic};
use crate::traffic::{Clock, Levels};
use route_graph::{Cancel, Error};
use route_graph::{Network, Point};
use route_input::time::Time;
use route_profile::world::zone_at;
use route_profile::{Rules, Travel};
use route_turns::{Components, TurnGraph};

use crate::fast::Fast;
use crate::layer::Layer;
use crate::map::Map;
use crate::scenario::{Scenario, When};
use crate::timetable::{Slot, Timetable};

/// Clones share all that is large.
#[derive(Clone)]
pub struct Engine {
    pub map: Map,
    pub layer: Arc<Layer>,
    pub options: Arc<Options>,
    pub scenario: Arc<Scenario>,
    pub clock: Option<Clock>,
    pub(crate) when: When,
    pub(crate) levels: Levels,
    pub(crate) timetable: Option<Arc<Timetable>>,
    /// Stands in for the layer's hierarchy when the weights are not the layer's.
    pub(crate) slot: Slot,
    shared: Arc<Shared>,
    cancel: Option<Cancel>,
}

/// What is the same at any time.
#[derive(Default)]
struct Shared {
    reach: OnceLock<Components>,
    timetable: OnceLock<Arc<Timetable>>,
    expected_searches: AtomicUsize,
}

impl Engine {
    /// The options must have been checked.
    pub fn on(map: &Map, options: Options) -> Self {
        let rules = Rules::from(options.profile);
        let layer = match map.built_layer(&rules).filter(|_| map.has_index()) {
            Some(layer) => layer,
            None => in_pool(&options, || rayon::join(|| map.index(), || map.layer(&rules)).1),
        };
        Self::new(map.clone(), layer.clone(), options)
    }

    pub fn new(map: Map, layer: Arc<Layer>, options: Options) -> Self {
        let engine = Self {
            scenario: Arc::new(Scenario::new(&map, &layer, &options.what_if)),
            cancel: options.cancel.clone(),
            options: Arc::new(options),
            map,
            layer,
            clock: None,
            when: When::Usually,
            levels: Levels::FREE,
            timetable: None,
            slot: Slot::default(),
            shared: Arc::default(),
        };
        // Until a start is known, local time is that of any road: most maps lie in one zone.
        let junctions = &engine.network().junctions;
        match engine.options.depart {
            Some(time) => {
                let middle = junctions.get(junctions.len() / 2).map(|junction| junction.point);
                engine.at(middle.unwrap_or_default(), time)
            }
            None => engine,
        }
    }

    /// The engine for a journey that leaves `start` at `time`, or else at the options' time.
    pub fn starting(self: &Arc<Self>, start: Point, time: Option<Time>) -> Arc<Self> {
        match (time.or(self.options.depart), &self.clock) {
            (None, _) => self.clone(),
            (_, Some(clock)) if time.is_none() && clock.zone == zone_at(start) => self.clone(),
            (Some(time), _) => Arc::new(self.at(start, time)),
        }
    }

    fn at(&self, start: Point, time: Time) -> Self {
        let timetable = self.shared.timetable.get_or_init(|| {
            let model = self.traffic_with_a_clock().model();
            let shared = Timetable::shared(&self.map, &self.layer, model, self.options.optimize);
            if self.scenario.changes_nothing() { shared } else { shared.apart() }
        });
        let zone = zone_at(start);
        let clock = Clock::new(time.instant(|| zone.clone()), zone, timetable.model.clone());
        let levels = clock.period(0).levels;
        let (when, slot) = match self.timed_states().is_empty() {
            true => (When::Usually, timetable.bound(levels).slot.clone()),
            false => (When::At(clock.start), Slot::default()),
        };
        let (clock, timetable) = (Some(clock), Some(timetable.clone()));
        Self { clock, when, levels, timetable, slot, ..self.clone() }
    }

    /// This engine with its weights held as they are at the departure.
    pub fn frozen(&self) -> Self {
        Self { clock: None, ..self.clone() }
    }

    /// This engine with its weights held as they are at one moment of the journey.
    pub fn frozen_after(&self, elapsed_ms: u32) -> Self {
        let Some(clock) = &self.clock else { return self.clone() };
        let (when, levels) = (When::At(clock.instant(elapsed_ms)), clock.period(elapsed_ms).levels);
        self.held(when, levels, Slot::default())
    }

    pub(crate) fn held(&self, when: When, levels: Levels, slot: Slot) -> Self {
        Self { clock: None, when, levels, slot, ..self.clone() }
    }

    /// This engine, stopped by another flag.
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self.clone() }
    }

    /// The travel times that it holds.
    pub fn traffic(&self) -> Traffic {
        if self.timetable.is_some() { self.traffic_with_a_clock() } else { Traffic::Free }
    }

    /// Walkers and cyclists do not sit in traffic.
    pub fn meets_traffic(&self) -> bool {
        self.rules().travel() == Travel::Driving
    }

    fn traffic_with_a_clock(&self) -> Traffic {
        match self.meets_traffic() {
            true => self.options.traffic.clone().unwrap_or(Traffic::Typical),
            false => Traffic::Free,
        }
    }

    /// Fails if traffic was asked for with no time to go with it.
    pub fn check_departure(&self) -> Result<(), Error> {
        match &self.options.traffic {
            Some(traffic) if self.clock.is_none() && !matches!(traffic, Traffic::Free) => {
                Err(Error::usage(format_args!(
                    "the traffic {} depends on the hour, so it needs a time (the option `depart`)",
                    traffic.name()
                )))
            }
            _ => Ok(()),
        }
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

    /// The time for which its fixed weights read conditional tags.
    #[inline]
    pub fn when(&self) -> When {
        self.when
    }

    /// Whether a state's road, or a turn out of it, depends on the time.
    #[inline]
    pub fn is_timed(&self, state: u32) -> bool {
        self.scenario.is_timed(self.graph(), state)
    }

    pub fn timed_states(&self) -> &[u32] {
        self.scenario.timed_states(self.graph())
    }

    /// Whether the roads that are open are those of the unchanged map.
    #[inline]
    pub fn changes_nothing(&self) -> bool {
        self.scenario.changes_nothing() && matches!(self.when, When::Usually)
    }

    /// Whether its fixed weights are the layer's.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.changes_nothing() && self.levels == Levels::FREE
    }

    /// Unwinds if the work has been cancelled. Long loops call it.
    #[inline]
    pub fn checkpoint(&self) {
        if let Some(cancel) = &self.cancel {
            cancel.check();
        }
    }

    /// Runs parallel work on the caller's threads.
    pub fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        in_pool(&self.options, work)
    }

    /// The hierarchy of the map as it is, if the options allow one.
    pub fn unchanged_hierarchy(&self) -> Option<&Fast> {
        let cell = &self.layer.hierarchies[self.options.optimize as usize];
        cell.get().filter(|_| self.options.algorithm == Algorithm::Auto)
    }

    /// The hierarchy with this engine's fixed weights.
    pub fn hierarchy(&self) -> Option<&Fast> {
        self.hierarchy_cell().get().filter(|_| self.options.algorithm == Algorithm::Auto)
    }

    /// The most that [`Engine::prepare`] has been told of.
    pub(crate) fn expected_searches(&self) -> &AtomicUsize {
        &self.shared.expected_searches
    }

    pub(crate) fn hierarchy_cell(&self) -> &OnceLock<Fast> {
        match self.is_plain() {
            true => &self.layer.hierarchies[self.options.optimize as usize],
            false => &self.slot,
        }
    }

    pub(crate) fn reach_cell(&self) -> &OnceLock<Components> {
        &self.shared.reach
    }
}

fn in_pool<T: Send>(options: &Options, work: impl FnOnce() -> T + Send) -> T {
    match &options.threads {
        Some(threads) => threads.run(work),
        None => work(),
    }
}
