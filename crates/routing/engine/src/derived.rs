//! What an engine works out from its weights, when that repays itself.

use std::sync::atomic::Ordering;

use crate::request::Algorithm;
use crate::traffic::Levels;
use rayon::prelude::*;
use route_graph::Network;
use route_hierarchy::Weight;
use route_turns::{Components, TurnGraph};

use crate::engine::Engine;
use crate::fast::{Fast, Metric};
use crate::scenario::When;
use crate::timetable::Slot;

/// Preparing takes about as long as this many searches of the whole map, once the order is known.
const SEARCHES_PER_CUSTOMISATION: usize = 30;
const SEARCHES_PER_ORDER: usize = 60;

impl Engine {
    /// `None` if the roads are too tangled for a hierarchy.
    pub fn customise(&self) -> Option<Fast> {
        let order = self.layer.order_with(self.network(), &|| self.checkpoint());
        let mut fast = Fast::customise(self, order)?;
        if self.levels != Levels::FREE {
            let figures = |state| self.figures(state);
            fast.roads =
                (0..self.graph().states.len() as u32).into_par_iter().map(figures).collect();
        }
        Some(fast)
    }

    /// Whether a hierarchy would repay itself over this many searches of the whole map.
    pub(crate) fn repays(&self, searches: usize) -> bool {
        let ordering = if self.layer.order.get().is_none() { SEARCHES_PER_ORDER } else { 0 };
        searches >= SEARCHES_PER_CUSTOMISATION + ordering
            && self.options.algorithm == Algorithm::Auto
    }

    /// Builds the hierarchy of the fixed weights, if that repays itself.
    pub fn prepare(&self, searches: usize) {
        self.expected_searches().fetch_max(searches, Ordering::Relaxed);
        let cell = self.hierarchy_cell();
        if cell.get().is_none()
            && self.repays(searches)
            && let Some(hierarchy) = self.in_pool(|| self.customise())
        {
            cell.get_or_init(|| hierarchy);
        }
    }

    /// The components that the what-if leaves, under the unconditional tags.
    pub fn changed_reach(&self) -> &Components {
        if self.scenario.changes_nothing() {
            return self.layer.reach(self.network());
        }
        self.reach_cell().get_or_init(|| {
            let usual = self.held(When::Usually, Levels::FREE, Slot::default());
            Components::find(self.network(), self.graph(), |state, arc| {
                usual.arc(state, arc).is_some()
            })
        })
    }
}

/// The fixed weights.
impl Metric for Engine {
    #[inline]
    fn network(&self) -> &Network {
        self.network()
    }

    #[inline]
    fn graph(&self) -> &TurnGraph {
        self.graph()
    }

    #[inline(always)]
    fn across(&self, state: u32) -> Option<Weight> {
        self.across(state)
    }

    #[inline(always)]
    fn turn(&self, state: u32, arc: usize) -> Option<Weight> {
        self.turn(state, arc)
    }

    fn checkpoint(&self) {
        self.checkpoint();
    }
}
