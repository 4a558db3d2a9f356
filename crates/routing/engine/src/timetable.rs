//! What journeys at different times share: the traffic on each road, and hierarchies for its levels.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::request::Optimize;
use crate::traffic::{Delays, Levels, Model};
use route_hierarchy::Weight;

use crate::fast::Fast;
use crate::layer::Layer;
use crate::map::Map;

/// A timetable keeps hierarchies for this many states in all, and always at least one.
const MOST_STATES_KEPT: usize = 12_000_000;
/// A layer remembers the timetables of this many models and metrics.
const MOST_TIMETABLES: usize = 4;

/// Where a hierarchy goes once it has been customised.
pub type Slot = Arc<OnceLock<Fast>>;

pub struct Timetable {
    pub model: Option<Model>,
    pub delays: Option<Arc<Delays>>,
    /// The arcs that are sometimes cheaper than usual on empty roads.
    pub bargains: OnceLock<Vec<Bargain>>,
    bounds: Box<[OnceLock<Bound>]>,
    states_kept: AtomicUsize,
}

/// A turn and the road before it, at their best.
pub struct Bargain {
    pub from: u32,
    pub to: u32,
    pub weight: Weight,
}

/// The hierarchy of the best weights within some levels, and what has been spent for want of it.
#[derive(Default)]
pub struct Bound {
    pub slot: Slot,
    pub settled: AtomicUsize,
    is_claimed: AtomicBool,
}

#[derive(Default)]
struct Shared(Mutex<Vec<(Optimize, Arc<Timetable>)>>);

impl Timetable {
    fn new(model: Option<Model>, delays: Option<Arc<Delays>>) -> Self {
        let bounds = (0..Levels::COUNT).map(|_| OnceLock::new()).collect();
        Self { model, delays, bargains: OnceLock::new(), bounds, states_kept: 0.into() }
    }

    /// The one that all routers of a layer use, unless they have a what-if.
    pub fn shared(map: &Map, layer: &Layer, model: Option<Model>, optimize: Optimize) -> Arc<Self> {
        let shared = layer.extensions.get_or_add(Shared::default);
        // Building the index takes other threads, so it must not happen under the lock.
        let index = map.index();
        let mut kept = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = kept.iter().find(|k| k.0 == optimize && k.1.model == model) {
            return known.clone();
        }
        let delays = model.as_ref().map(|model| Arc::new(model.on(map.network(), index.clone())));
        let timetable = Arc::new(Self::new(model, delays));
        kept.truncate(MOST_TIMETABLES - 1);
        kept.insert(0, (optimize, timetable.clone()));
        timetable
    }

    /// One with the same traffic, for other weights.
    pub fn apart(&self) -> Arc<Self> {
        Arc::new(Self::new(self.model.clone(), self.delays.clone()))
    }

    pub fn bound(&self, levels: Levels) -> &Bound {
        self.bounds[usize::from(levels.0)].get_or_init(Bound::default)
    }

    /// Runs `customise` unless another thread is at it, or there is no room for its result.
    pub fn fill(&self, bound: &Bound, states: usize, customise: impl FnOnce()) {
        /// Frees the claim if the work is cancelled, so that a later request may do it.
        struct Claim<'a>(&'a Bound);

        impl Drop for Claim<'_> {
            fn drop(&mut self) {
                self.0.is_claimed.store(!std::thread::panicking(), Ordering::Relaxed);
            }
        }

        let kept = self.states_kept.load(Ordering::Relaxed);
        let has_room = kept == 0 || kept + states <= MOST_STATES_KEPT;
        if has_room && !bound.is_claimed.swap(true, Ordering::Relaxed) {
            let _claim = Claim(bound);
            customise();
            self.states_kept.fetch_add(states, Ordering::Relaxed);
        }
    }
}
