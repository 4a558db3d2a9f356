//! An engine's fixed weights: what identifies them, and which others are a lower bound for them.

use std::sync::Arc;

use route_hierarchy::{Digraph, Hierarchy, Weight};
use route_profile::{Profile, Rules, Travel};
use route_turns::Verdicts;

use crate::cache::Cache;
use crate::engine::Engine;
use crate::live::{Live, View};
use crate::request::{Algorithm, Optimize, Options};
use crate::scenario::{Scenario, When};
use crate::traffic::{DAY_LEVEL, Delays, Model};

/// What the weights of a turn graph depend on. Engines with equal metrics share a hierarchy.
#[derive(Clone, PartialEq)]
pub struct Metric {
    pub optimize: Optimize,
    /// [`Scenario::digest`]
    scenario: u64,
    when: When,
    /// The digest of the verdicts, which then stands for `when`: many times have the same.
    verdicts: Option<u64>,
    level: Option<u8>,
    learnt: Option<Model>,
    /// Each live file has a cache of its own, in which this tells its metrics apart.
    live: View,
}

impl Metric {
    /// The metrics that a prepared file stores: that of a plain question, and then lower bounds for
    /// all the others. Some may be equal.
    pub fn stored(rules: &Rules, has_timed_states: bool, optimize: Optimize) -> Vec<Self> {
        let metric = |scenario, when, level| {
            let when = if has_timed_states { when } else { When::Usually };
            Self {
                optimize,
                scenario,
                when,
                verdicts: None,
                level,
                learnt: None,
                live: View::default(),
            }
        };
        let day = (rules.travel() == Travel::Driving).then_some(DAY_LEVEL);
        // Traffic changes no distance.
        let day_bound = day.filter(|_| optimize == Optimize::Time);
        let mut all = vec![
            metric(Scenario::UNCHANGED, When::Daytime(None), day),
            metric(Scenario::UNCHANGED, When::AtBest, None),
            metric(Scenario::UNCHANGED, When::AtBest, day_bound),
        ];
        if rules.base() == Profile::Truck {
            all.push(metric(Scenario::ANY_VEHICLE, When::AtBest, day_bound));
        }
        all
    }
}

impl Engine {
    /// This engine with other fixed weights.
    pub(crate) fn held(&self, when: When, level: Option<u8>) -> Self {
        self.clone().fixed_at(when, level)
    }

    pub(crate) fn fixed_at(mut self, when: When, level: Option<u8>) -> Self {
        self.live.iter_mut().for_each(|live| live.fix_at(when));
        let (when, verdicts) = match when {
            When::Daytime(now) if !self.scenario.has_other_vehicle() => {
                match now.and_then(|now| self.layer.dated_verdicts(self.network(), now)) {
                    Some(today) => (when, Some(today)),
                    None => (When::Daytime(None), Some(self.layer.daytime.clone())),
                }
            }
            _ => (when, None),
        };
        Self { clock: None, when, level, verdicts, ..self }.with_its_slot()
    }

    /// As [`Engine::frozen_after`], for a table. It reads every condition on the map, and so finds
    /// the hierarchy of any other time at which they were the same.
    pub(crate) fn frozen_for_table(&self, elapsed_ms: u32) -> Self {
        let frozen = self.frozen_after(elapsed_ms);
        if self.scenario.has_other_vehicle() {
            return frozen;
        }
        let graphs = (self.network(), self.graph());
        let verdicts = Verdicts::at(&self.scenario.evaluator, graphs, frozen.when);
        Self { verdicts: Some(Arc::new(verdicts)), ..frozen }.with_its_slot()
    }

    /// The engine with which learning tries out some delays, at noon and with no what-if. What it
    /// builds for them is shared with no other engine, and is freed with it.
    pub fn trying(&self, delays: Arc<Delays>) -> Self {
        let mut trial =
            self.without_live().with_scenario(self.layer.unchanged()).fixed_at(When::AtBest, None);
        trial.options =
            Arc::new(Options { optimize: Optimize::Time, ..Options::clone(&self.options) });
        trial.level = Some(delays.model().level_at_noon());
        Self { learnt: Some(delays), slot: Arc::default(), ..trial }
    }

    /// The engine of one of [`Metric::stored`].
    pub fn with_stored(&self, metric: &Metric) -> Self {
        let scenario = match metric.scenario {
            Scenario::ANY_VEHICLE => self.layer.any_vehicle(),
            _ => self.layer.unchanged(),
        };
        self.with_scenario(scenario).fixed_at(metric.when, metric.level)
    }

    pub(crate) fn with_scenario(&self, scenario: &Arc<Scenario>) -> Self {
        let mut engine = self.clone();
        engine.scenario = scenario.clone();
        engine
    }

    /// Where the hierarchy of its fixed weights is kept, and how live traffic stands in them.
    pub(crate) fn cache(&self) -> (&Cache, View) {
        let live =
            self.live.as_ref().and_then(|live| Some((live.hierarchies(), live.view(self.when)?)));
        live.unwrap_or((&self.layer.hierarchies, View::default()))
    }

    pub(crate) fn with_its_slot(mut self) -> Self {
        let (when, verdicts) = match (self.when, &self.verdicts) {
            _ if !self.has_timed_states() => (When::Usually, None),
            (When::Daytime(None), _) | (_, None) => (self.when, None),
            (_, Some(verdicts)) => (When::Usually, Some(verdicts.digest())),
        };
        let learnt = self.learnt.as_ref().zip(self.level).map(|(delays, _)| delays.model().clone());
        let (optimize, scenario, level) = (self.options.optimize, self.scenario.digest, self.level);
        let (cache, live) = self.cache();
        let metric = Metric { optimize, scenario, when, verdicts, level, learnt, live };
        self.slot = match when {
            // No other question is likely to be about the very same instant.
            When::At(_) => Arc::default(),
            _ => cache.slot(metric),
        };
        self
    }

    /// The hierarchy of its fixed weights, if it has been made and the options allow one.
    #[inline]
    pub fn hierarchy(&self) -> Option<&Hierarchy> {
        self.slot.hierarchy().filter(|_| self.options.algorithm == Algorithm::Auto)
    }

    /// The next more general engine. No key of it is higher, but for speeds that a what-if or a few
    /// live rows raise.
    pub(crate) fn relaxed(&self) -> Option<Self> {
        let general = match self.scenario.opens_roads {
            true => self.scenario.class.as_ref().unwrap_or_else(|| self.layer.any_vehicle()),
            false => self.layer.unchanged(),
        };
        let (mut when, mut level) = (self.when, self.level);
        let is_general = Arc::ptr_eq(&self.scenario, general);
        if is_general && self.live.is_some() && self.roads_with_live_speeds().is_some() {
            return Some(self.without_live().frozen());
        }
        let may_open = self.has_timed_states() || self.live.as_ref().is_some_and(Live::has_ends);
        let is_at_best = when == When::AtBest || !may_open;
        if is_general && is_at_best {
            level.take().filter(|_| self.options.optimize == Optimize::Distance)?;
        } else if is_general || self.scenario.has_other_vehicle() || matches!(when, When::At(_)) {
            // Another vehicle may have another working day, with lower deterrents.
            when = When::AtBest;
        }
        Some(self.with_scenario(general).fixed_at(when, level))
    }

    /// The nearest of the more general engines that has a hierarchy.
    pub(crate) fn bounding(&self) -> Option<Self> {
        std::iter::successors(self.relaxed(), Self::relaxed).find(|it| it.hierarchy().is_some())
    }

    /// Engines with hierarchies whose keys, in these shares, add up to a lower bound on its own.
    ///
    /// A path's typical time is linear in the load of traffic, so the least time is concave in it:
    /// it lies above the line from its value on empty roads to its value by day.
    pub(crate) fn bounding_mix(&self) -> Option<Vec<(Self, f64)>> {
        let mut general = self.frozen();
        while general.hierarchy().is_none() {
            match general.relaxed() {
                Some(relaxed) => general = relaxed,
                None => break,
            }
        }
        if general.hierarchy().is_some() {
            return Some(vec![(general, 1.0)]);
        }
        if general.has_live_speeds() {
            let learnt = self.learnt.as_ref().map_or(1.0, |learnt| learnt.least_ratio());
            let empty = general.without_live().held(When::AtBest, None);
            empty.hierarchy()?;
            return Some(vec![(empty, learnt.min(general.least_live_ratio()))]);
        }
        let at =
            |level| Some(general.held(When::AtBest, level)).filter(|it| it.hierarchy().is_some());
        let load = match (self.level?, &self.learnt) {
            (_, Some(learnt)) => return Some(vec![(at(None)?, learnt.least_ratio())]),
            (level, None) => crate::traffic::typical_load(level),
        };
        match (at(None), at(Some(DAY_LEVEL))) {
            (_, Some(day)) if load >= 1.0 => Some(vec![(day, 1.0)]),
            (Some(free), Some(day)) => Some(vec![(free, 1.0 - load), (day, load)]),
            (None, Some(day)) => Some(vec![(day, load)]),
            (free, None) => Some(vec![(free?, 1.0)]),
        }
    }
}

/// The fixed weights, as the hierarchy needs them.
impl Digraph for Engine {
    #[inline]
    fn heads(&self, state: u32) -> &[u32] {
        &self.graph().next[state]
    }

    #[inline(always)]
    fn for_each_leaving(&self, state: u32, mut visit: impl FnMut(u32, u32, Weight)) {
        let Some(road) = self.across(state) else { return };
        let next = &self.graph().next;
        let arcs = next.range(state);
        for (choice, (&head, arc)) in (0..).zip(next.items[arcs.clone()].iter().zip(arcs)) {
            if let Some(turn) = self.turn(state, arc) {
                visit(choice, head, road + turn);
            }
        }
    }

    #[inline(always)]
    fn for_each_entering(&self, state: u32, mut visit: impl FnMut(u32, Weight)) {
        self.graph().for_each_arc_into(
            self.network(),
            state,
            #[inline(always)]
            |tail, arc| {
                if let Some(weight) = self.arc(tail, arc) {
                    visit(tail, weight);
                }
            },
        );
    }

    fn checkpoint(&self) {
        self.checkpoint();
    }
}
