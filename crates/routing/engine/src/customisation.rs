//! When a metric gets a hierarchy of its own. That changes no answer, only how soon it comes.
//!
//! A job that knows its size decides beforehand. Otherwise searches add up what they have spent for
//! want of the hierarchy, and it is built once that has reached its price: the ski rental rule.
//! Work is counted in the time that customising takes for one state.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::time::Duration;
use std::{panic, process, thread};

use route_graph::{Cancel, Threads, limits};
use route_hierarchy::Hierarchy;

use crate::cache::Slot;
use crate::engine::Engine;
use crate::request::Algorithm;
use crate::scenario::When;
use crate::traffic::LEVELS;

/// Dijkstra's algorithm settles this many states for one unit of work.
pub(crate) const SETTLED_PER_UNIT: usize = 5;
/// Even the least customisation has to start its threads.
pub(crate) const LEAST_PRICE: usize = 2000;
/// The contraction order takes as long as this many customisations.
const ORDER_PRICE: usize = 3;
/// One route is charged a few times, and a metric recurs if it is charged more often than this.
const RECURRENT: usize = 6;
/// For a graph of more states, customising takes seconds, so no search waits for it.
pub(crate) const LARGE_GRAPH: usize = 2_000_000;

impl Engine {
    /// `None` if the roads are too tangled for a hierarchy.
    pub fn customise(&self) -> Option<Hierarchy> {
        let order = self.layer.order_with(self.network(), &|| self.checkpoint());
        Hierarchy::customise(self, order, limits::MAX_HIERARCHY_HEIGHT)
    }

    /// Builds the hierarchy that this many routes would use, if they repay it.
    pub fn prepare(&self, routes: usize) {
        let fixed = if self.clock.is_some() { self.at_best() } else { self.clone() };
        fixed.prepare_for(fixed.work_of_a_route().saturating_mul(routes));
    }

    /// Builds the hierarchies that routes at any time of the week use, unless the graph is large.
    pub fn prepare_all_times(&self) {
        let levels = (0..LEVELS as u8).map(Some).filter(|_| self.meets_traffic());
        for level in levels.chain([None]).filter(|_| self.state_count() <= LARGE_GRAPH) {
            self.held(When::AtBest, level).require_hierarchy();
        }
    }

    /// Builds the hierarchy of the fixed weights, if that takes less than the `work` that it saves.
    pub(crate) fn prepare_for(&self, work: usize) {
        if work >= self.price() {
            self.require_hierarchy();
        }
    }

    /// The hierarchy of the fixed weights, which is built if need be. `None` if the options allow
    /// none, or the roads are too tangled.
    pub fn require_hierarchy(&self) -> Option<&Hierarchy> {
        while self.slot.built.get().is_none() && self.options.algorithm == Algorithm::Auto {
            match self.claim() {
                true => self.build(),
                false => thread::sleep(Duration::from_millis(1)),
            }
            self.checkpoint();
        }
        self.hierarchy()
    }

    /// Books work that a hierarchy would have saved, and builds it once that is due.
    pub(crate) fn charge(&self, work: usize) {
        // There are few kinds of road to avoid, so a choice that keeps coming back will come again.
        let is_recurrent =
            || self.scenario.only_avoids() && self.slot.charges.fetch_add(1, Relaxed) >= RECURRENT;
        let work = || if is_recurrent() { work * 8 } else { work };
        let is_due = |work| self.slot.spent.fetch_add(work, Relaxed) + work >= self.price();
        let is_wanted =
            self.slot.built.get().is_none() && self.options.algorithm == Algorithm::Auto;
        if !(is_wanted && is_due(work()) && self.claim()) {
            return;
        }
        if self.state_count() <= LARGE_GRAPH {
            return self.build();
        }
        let mut lasting = self.clone();
        lasting.cancel = None;
        // If the file is damaged, a search will meet the damage too, and report it.
        thread::spawn(move || Cancel::catch(|| lasting.build()));
    }

    /// About what a route takes without a hierarchy of its own. A bound is of less help the more
    /// of the map differs from it.
    pub(crate) fn work_of_a_route(&self) -> usize {
        let states = self.state_count();
        let looseness = match &self.options.what_if {
            what_if if !what_if.avoid.is_empty() => 20,
            _ if self.scenario.class.is_some() => 2,
            _ if self.scenario.has_other_vehicle() => 4,
            _ => 1,
        };
        match self.bounding() {
            Some(_) => states.isqrt() * looseness / 2,
            None => states / SETTLED_PER_UNIT / 2,
        }
        .max(1)
    }

    #[inline]
    pub(crate) fn state_count(&self) -> usize {
        self.graph().states.len()
    }

    fn price(&self) -> usize {
        let ordering = if self.layer.order.get().is_none() { ORDER_PRICE } else { 0 };
        (self.state_count() * (1 + ordering)).max(LEAST_PRICE)
    }

    fn claim(&self) -> bool {
        let (builder, us) = (self.slot.builder.load(Acquire), process::id());
        builder != us && self.slot.builder.compare_exchange(builder, us, AcqRel, Acquire).is_ok()
    }

    /// Runs on threads of its own, since the pool's may all be waiting for the result.
    fn build(&self) {
        /// Frees the claim even if the work is cancelled, so that a later question may do it.
        struct Claim<'a>(&'a Slot);

        impl Drop for Claim<'_> {
            fn drop(&mut self) {
                self.0.builder.store(0, Release);
            }
        }

        let _claim = Claim(&self.slot);
        let count =
            self.options.threads.as_ref().map_or_else(rayon::current_num_threads, Threads::count);
        let customise = || match Threads::new(count) {
            Ok(threads) => threads.run(|| self.customise()),
            Err(_) => self.customise(),
        };
        self.slot.built.get_or_init(|| {
            let outcome = thread::scope(|scope| scope.spawn(customise).join());
            outcome.unwrap_or_else(|cause| panic::resume_unwind(cause))
        });
        self.cache().0.keep(&self.slot);
    }
}
