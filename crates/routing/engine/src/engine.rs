//! A turn graph with the weights that some options give it.
//!
//! An engine without a clock has fixed weights, its *metric*. One with a clock weighs each road at
//! the time at which a journey reaches it, and is *frozen* for whatever needs fixed weights.

use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use route_graph::{Cancel, DirectedRoad, Network, Point};
use route_profile::world::zone_at;
use route_profile::{Rules, Travel};
use route_turns::{Components, TurnGraph, Verdicts};

use crate::cache::Slot;
use crate::layer::Layer;
use crate::live::Live;
use crate::map::Map;
use crate::request::{Options, Schedule, Time, Traffic};
use crate::scenario::{Scenario, When};
use crate::traffic::{Clock, DAY_LEVEL, Delays, Model};

/// Clones share all that is large.
#[derive(Clone)]
pub struct Engine {
    pub map: Map,
    pub layer: Arc<Layer>,
    pub options: Arc<Options>,
    pub scenario: Arc<Scenario>,
    /// It runs backwards if journeys are to arrive by its time.
    pub clock: Option<Clock>,
    /// The arrival for which the departure of `clock` was chosen.
    pub(crate) deadline: Option<Arc<Engine>>,
    pub(crate) when: When,
    /// The level of traffic, or `None` for empty roads.
    pub level: Option<u8>,
    /// Without these, traffic is typical.
    pub(crate) learnt: Option<Arc<Delays>>,
    pub(crate) live: Option<Live>,
    /// What the conditions say at `when`, if that has been worked out for the whole map.
    pub(crate) verdicts: Option<Arc<Verdicts>>,
    /// Where the hierarchy of its fixed weights goes.
    pub(crate) slot: Arc<Slot>,
    pub(crate) changed_components: Arc<OnceLock<Components>>,
    pub cancel: Option<Cancel>,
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
        let (schedule, is_driven) = (options.schedule(), layer.rules.travel() == Travel::Driving);
        let learnt = match &options.traffic {
            Some(traffic @ Traffic::Learnt(_)) if is_driven => traffic.model(),
            _ => None,
        };
        let scenario = Scenario::of(&map, &layer, &options.what_if);
        let live = options.live.as_ref().and_then(|file| Live::new(file, &map, &layer));
        let shared = live.as_ref().filter(|_| scenario.changes_nothing()).map(Live::components);
        let engine = Self {
            scenario,
            live,
            learnt: learnt.map(|model| layer.delays_of(map.network(), &model)),
            cancel: options.cancel.clone(),
            options: Arc::new(options),
            slot: layer.hierarchies.any_slot(),
            map,
            layer,
            clock: None,
            deadline: None,
            when: When::Usually,
            level: None,
            verdicts: None,
            changed_components: shared.unwrap_or_default(),
        };
        // Until a place is known, local time is that of any road: most maps lie in one zone.
        let map = engine.map.clone();
        let junctions = &map.network().junctions;
        let middle = || junctions.get(junctions.len() / 2).map(|junction| junction.point);
        engine.following(schedule, || zone_at(middle().unwrap_or_default()))
    }

    /// The engine for a journey between these `ends`, on its own schedule or else the options'.
    pub fn scheduled(self: &Arc<Self>, ends: [Point; 2], own: Option<Schedule>) -> Arc<Self> {
        let schedule = own.unwrap_or_else(|| self.options.schedule());
        let zone = || zone_at(ends[usize::from(matches!(schedule, Schedule::Arrive(_)))]);
        match own.is_none() && self.clock.as_ref().is_none_or(|clock| clock.zone == zone()) {
            true => self.clone(),
            false => Arc::new(Self::clone(self).following(schedule, zone)),
        }
    }

    /// The engine for journeys at one place, in whose zone the options' time is read.
    pub fn local_to(self: &Arc<Self>, place: Point) -> Arc<Self> {
        self.scheduled([place; 2], None)
    }

    /// The schedule of a journey that leaves at an instant, unless the options ask for no time at all.
    pub fn leaving_at(&self, instant: Timestamp) -> Option<Schedule> {
        let time = Time::from_unix_seconds(instant.as_second() as f64).ok();
        time.map(Schedule::Depart).filter(|_| self.options.schedule() != Schedule::Any)
    }

    /// This engine with its weights held as they are at an instant, for a table.
    pub fn fixed_for(&self, instant: Timestamp, zone: &TimeZone) -> Self {
        let at = |schedule| self.clone().following(schedule, || zone.clone()).frozen_for_table(0);
        self.leaving_at(instant).map_or_else(|| self.frozen(), at)
    }

    /// Whether every conditional tag says the same as for another engine of [`Engine::fixed_for`],
    /// which is for a later time.
    pub fn has_rules_of(&self, later: &Self) -> bool {
        match ((self.when, &self.verdicts), (later.when, &later.verdicts)) {
            ((_, Some(own)), (_, Some(other))) => own.digest() == other.digest(),
            ((When::At(own), _), (When::At(other), _)) => {
                self.next_change(own).is_none_or(|next| next > other)
            }
            _ => true,
        }
    }

    fn following(self, schedule: Schedule, zone: impl FnOnce() -> TimeZone) -> Self {
        let model = self.model(schedule);
        let noon = model.as_ref().map(Model::level_at_noon);
        match schedule {
            Schedule::WorkingDay => {
                let when = When::Daytime(self.layer.today());
                self.fixed_at(when, noon)
            }
            Schedule::Any => self.fixed_at(When::Usually, noon),
            Schedule::Depart(time) | Schedule::Arrive(time) => {
                let (zone, is_backward) = (zone(), matches!(schedule, Schedule::Arrive(_)));
                self.with_clock(Clock::new(time.instant(|| zone.clone()), zone, model, is_backward))
            }
        }
    }

    /// Walkers and cyclists do not sit in traffic.
    fn model(&self, schedule: Schedule) -> Option<Model> {
        let usual = if schedule == Schedule::Any { &Traffic::Free } else { &Traffic::Typical };
        self.options.traffic.as_ref().unwrap_or(usual).model().filter(|_| self.meets_traffic())
    }

    pub(crate) fn with_clock(self, clock: Clock) -> Self {
        let frozen = self.fixed_at(When::At(clock.within(0)), clock.period(0).level);
        Self { clock: Some(clock), ..frozen }
    }

    /// This engine with its weights held as they are at the time that was given.
    pub fn frozen(&self) -> Self {
        Self { clock: None, ..self.clone() }
    }

    /// This engine with its weights held as they are at one moment of the journey.
    pub fn frozen_after(&self, elapsed_ms: u32) -> Self {
        let Some(clock) = &self.clock else { return self.clone() };
        self.held(When::At(clock.within(elapsed_ms)), clock.period(elapsed_ms).level)
    }

    /// As [`Engine::frozen`], but with no time the unconditional tags hold and the roads are empty.
    /// It serves what was not planned for a working day, such as a recorded trace.
    pub fn frozen_or_unconditional(&self) -> Self {
        match self.when {
            When::Daytime(_) if self.options.traffic.is_some() => {
                self.held(When::Usually, self.level)
            }
            When::Daytime(_) => self.held(When::Usually, None),
            _ => self.frozen(),
        }
    }

    /// The engine for a trace that was recorded at `start`, from `place`: as
    /// [`Engine::frozen_or_unconditional`], but with the rules of that moment and any traffic that
    /// the options ask for. `None` if the options have a time of their own.
    pub fn recorded_at(&self, start: Timestamp, place: Point) -> Option<Self> {
        let model = self.options.traffic.as_ref().and(self.model(Schedule::WorkingDay));
        let level = || model.map(|model| model.level_at(zone_at(place).to_datetime(start)));
        matches!(self.when, When::Daytime(_)).then(|| self.held(When::At(start), level()))
    }

    /// This engine with the rules of another moment, and the same traffic.
    pub fn with_rules_at(&self, instant: Timestamp) -> Self {
        self.held(When::At(instant), self.level)
    }

    /// This engine with each road and turn as open as it ever is.
    pub fn at_best(&self) -> Self {
        self.held(When::AtBest, self.level)
    }

    /// The engine of a plain question about the same profile and metric, whatever the date.
    pub fn plain(&self) -> Self {
        let unchanged = Self {
            scenario: self.layer.unchanged().clone(),
            learnt: None,
            live: None,
            ..self.clone()
        };
        unchanged.fixed_at(When::Daytime(None), self.meets_traffic().then_some(DAY_LEVEL))
    }

    /// This engine, stopped by another flag.
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self.clone() }
    }

    /// The travel times that it holds.
    pub fn traffic(&self) -> Traffic {
        match self.level {
            Some(_) => self.options.traffic.clone().unwrap_or(Traffic::Typical),
            None => Traffic::Free,
        }
    }

    pub fn meets_traffic(&self) -> bool {
        self.rules().travel() == Travel::Driving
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

    /// Where a state's road starts.
    pub fn start_of(&self, state: u32) -> Point {
        self.network().point(self.network().tail(self.graph().road(state)))
    }

    /// The time for which its fixed weights read conditional tags.
    #[inline]
    pub fn when(&self) -> When {
        self.when
    }

    /// The speed limit for this vehicle, if the map gives one. It is infinite if there is none.
    pub fn speed_limit_kmh(&self, road: DirectedRoad, when: When) -> Option<f64> {
        self.scenario.evaluator.speed_limit_kmh((self.network(), self.graph()), road, when)
    }

    /// Whether a state's road, or a turn out of it, depends on the time.
    #[inline]
    pub fn is_timed(&self, state: u32) -> bool {
        self.graph().is_timed(state)
    }

    /// Whether any does.
    #[inline]
    pub fn has_timed_states(&self) -> bool {
        self.graph().has_timed_states()
    }

    /// Whether a state is timed, or has live traffic, which fades or ends.
    #[inline]
    pub(crate) fn varies(&self, state: u32) -> bool {
        self.is_timed(state)
            || self.live.as_ref().is_some_and(|live| live.covers(self.graph().road(state)))
    }

    /// Whether any state does.
    pub(crate) fn has_varying_states(&self) -> bool {
        self.has_timed_states() || self.live.is_some()
    }

    /// Whether the clock is that of an arrival.
    pub fn runs_backward(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.is_backward)
    }

    fn has_what_if_or_closures(&self) -> bool {
        !self.scenario.changes_nothing() || self.live.as_ref().is_some_and(Live::has_closures)
    }

    /// Whether no what-if, live traffic or time may have closed a place's usual road.
    #[inline]
    pub fn changes_nothing(&self) -> bool {
        let has_no_time = matches!(self.when, When::Usually | When::Daytime(_));
        !self.has_what_if_or_closures() && (has_no_time || !self.has_timed_states())
    }

    /// The first time after `now` at which any condition, or live traffic, may start or cease to hold.
    pub(crate) fn next_change(&self, now: Timestamp) -> Option<Timestamp> {
        let rules =
            self.layer.unchanged().evaluator.next_change((self.network(), self.graph()), now);
        rules.into_iter().chain(self.live.as_ref().and_then(|live| live.next_change(now))).min()
    }

    /// The components that the what-if and live traffic leave, under the unconditional tags.
    pub fn changed_components(&self) -> &Components {
        if !self.has_what_if_or_closures() {
            return self.layer.components(self.network());
        }
        self.changed_components.get_or_init(|| {
            let usual = self.held(When::Usually, None);
            let is_open = |state, arc| usual.arc(state, arc).is_some();
            Components::find(self.network(), self.graph(), is_open)
        })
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
}

fn in_pool<T: Send>(options: &Options, work: impl FnOnce() -> T + Send) -> T {
    match &options.threads {
        Some(threads) => threads.run(work),
        None => work(),
    }
}
