//! The hierarchies of one layer, in bounded memory.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use route_hierarchy::Hierarchy;

use crate::metric::Metric;
use crate::request::Optimize;
use crate::shortcut_sums::ShortcutSums;

/// Besides the stored metrics', a layer keeps this many hierarchies, for this many states in all.
/// A hierarchy takes about 22 bytes a state. The latest is kept however large it is.
const MOST_KEPT: usize = 32;
const MOST_STATES_KEPT: usize = 24_000_000;
/// It remembers what has been spent on this many metrics that have none.
const MOST_UNBUILT: usize = 48;

/// The place of one metric's hierarchy.
#[derive(Default)]
pub struct Slot {
    /// `None` if it is not in the cache.
    metric: Option<Metric>,
    /// `None` inside if the roads are too tangled for one.
    pub(crate) built: OnceLock<Option<Hierarchy>>,
    /// The work that searches have done for want of it, and in how many parts.
    pub(crate) spent: AtomicUsize,
    pub(crate) charges: AtomicUsize,
    /// The process in which a thread is building it, or 0. A forked child inherits no such thread.
    pub(crate) builder: AtomicU32,
    /// How many conditions that sometimes close the way each shortcut passes.
    pub(crate) cautions: OnceLock<ShortcutSums>,
    is_reused: AtomicBool,
}

impl Slot {
    fn of(metric: Metric) -> Arc<Self> {
        Arc::new(Self { metric: Some(metric), ..Self::default() })
    }

    #[inline]
    pub fn hierarchy(&self) -> Option<&Hierarchy> {
        self.built.get()?.as_ref()
    }

    fn is_for(&self, metric: &Metric) -> bool {
        self.metric.as_ref() == Some(metric)
    }
}

pub struct Cache {
    /// For [`Metric::stored`], each once. They are found without a lock, and never dropped.
    stored: Vec<Arc<Slot>>,
    /// The others, with the one that was used last at the end.
    recent: Mutex<Vec<Arc<Slot>>>,
    most_kept: usize,
}

impl Cache {
    pub(crate) fn new(metrics: impl Iterator<Item = Metric>, state_count: usize) -> Self {
        let mut stored: Vec<Arc<Slot>> = Vec::new();
        for metric in metrics {
            if !stored.iter().any(|slot| slot.is_for(&metric)) {
                stored.push(Slot::of(metric));
            }
        }
        let most_kept = (MOST_STATES_KEPT / state_count.max(1)).clamp(1, MOST_KEPT);
        Self { stored, recent: Mutex::default(), most_kept }
    }

    /// The metrics that a prepared file stores, the plain one first.
    pub fn stored(&self, optimize: Optimize) -> impl Iterator<Item = &Metric> {
        let metrics = self.stored.iter().filter_map(|slot| slot.metric.as_ref());
        metrics.filter(move |metric| metric.optimize == optimize)
    }

    /// Takes the hierarchy of one of those from a file.
    pub fn restore(&self, metric: &Metric, hierarchy: Hierarchy) {
        self.slot(metric.clone()).built.get_or_init(|| Some(hierarchy));
    }

    /// Whether a plain question has its hierarchy.
    pub(crate) fn has_plain(&self, optimize: Optimize) -> bool {
        let plain = self.stored(optimize).next();
        plain.is_some_and(|plain| self.slot(plain.clone()).hierarchy().is_some())
    }

    /// One for an engine to hold until it knows its metric.
    pub(crate) fn any_slot(&self) -> Arc<Slot> {
        self.stored[0].clone()
    }

    pub(crate) fn slot(&self, metric: Metric) -> Arc<Slot> {
        if let Some(slot) = self.stored.iter().find(|slot| slot.is_for(&metric)) {
            return slot.clone();
        }
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = match recent.iter().rposition(|slot| slot.is_for(&metric)) {
            Some(index) => recent.remove(index),
            None => {
                let unbuilt = || (0..recent.len()).filter(|&at| recent[at].hierarchy().is_none());
                if let Some(oldest) = unbuilt().next().filter(|_| unbuilt().count() >= MOST_UNBUILT)
                {
                    recent.remove(oldest);
                }
                Slot::of(metric)
            }
        };
        if slot.hierarchy().is_some() {
            slot.is_reused.store(true, Relaxed);
        }
        recent.push(slot.clone());
        slot
    }

    /// Makes room for a hierarchy that has just been built. Those that served one question go first.
    pub(crate) fn keep(&self, slot: &Arc<Slot>) {
        let Some(metric) = &slot.metric else { return };
        if self.stored.iter().any(|stored| stored.is_for(metric)) {
            return;
        }
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.retain(|other| !other.is_for(metric));
        let built = || (0..recent.len()).filter(|&at| recent[at].hierarchy().is_some());
        let least_useful = built().min_by_key(|&at| recent[at].is_reused.load(Relaxed));
        if let Some(at) = least_useful.filter(|_| built().count() >= self.most_kept) {
            recent.remove(at);
        }
        recent.push(slot.clone());
    }

    /// How many hierarchies it holds besides the stored metrics'.
    pub fn kept(&self) -> usize {
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.iter().filter(|slot| slot.hierarchy().is_some()).count()
    }
}
