//! What the shortcuts of a hierarchy weigh by some other measure, such as their time at another hour.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::cast;
use route_hierarchy::{Hierarchy, Shortcut, Weight};

use crate::engine::Engine;

/// Numbered weights, each worked out when first asked for, on any thread. Its memory is zeroed, so
/// only what is used is paid for.
pub(crate) struct Memo(Box<[[AtomicU64; 2]]>);

impl Memo {
    pub fn new(count: usize) -> Self {
        Self(bytemuck::zeroed_slice_box(count))
    }

    #[inline(always)]
    pub fn get_or(&self, index: usize, work_out: impl FnOnce() -> Weight) -> Weight {
        let [key, sums] = &self.0[index];
        if let Some(key) = key.load(Acquire).checked_sub(1) {
            return Weight { key, sums: cast(sums.load(Relaxed)) };
        }
        let weight = work_out();
        sums.store(cast(weight.sums), Relaxed);
        key.store(weight.key + 1, Release);
        weight
    }
}

pub(crate) struct ShortcutSums(Memo);

impl ShortcutSums {
    pub fn new(hierarchy: &Hierarchy) -> Self {
        Self(Memo::new(hierarchy.shortcut_count()))
    }

    /// The sum of `measure`, which is always the same, over each state of a shortcut of `engine`
    /// and the next. It is infinite if one has no weight.
    #[inline]
    pub fn of(
        &self,
        engine: &Engine,
        shortcut: Shortcut,
        measure: &impl Fn(u32, u32) -> Option<Weight>,
    ) -> Weight {
        self.0.get_or(shortcut.index(), || self.work_out(engine, shortcut, measure))
    }

    #[inline(never)]
    fn work_out(
        &self,
        engine: &Engine,
        shortcut: Shortcut,
        measure: &impl Fn(u32, u32) -> Option<Weight>,
    ) -> Weight {
        let hierarchy = engine.hierarchy().expect("a shortcut is part of a hierarchy");
        match hierarchy.halves(shortcut) {
            Some([first, second]) => {
                self.of(engine, first, measure) + self.of(engine, second, measure)
            }
            None => (hierarchy.cell_path(engine, shortcut).windows(2))
                .map(|step| measure(step[0], step[1]).unwrap_or(Weight::INFINITE))
                .fold(Weight::ZERO, |sum, step| sum + step),
        }
    }
}
