//! What the shortcuts of a hierarchy weigh by some other measure, such as their time at another hour.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::cast;
use route_hierarchy::{Hierarchy, Shortcut, Weight};

use crate::engine::Engine;

/// Each is worked out when first asked for. Its memory is zeroed, so only what is used is paid for.
pub(crate) struct ShortcutSums(Box<[[AtomicU64; 2]]>);

impl ShortcutSums {
    pub fn new(hierarchy: &Hierarchy) -> Self {
        Self(bytemuck::zeroed_slice_box(hierarchy.shortcut_count()))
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
        let [key, sums] = &self.0[shortcut.index()];
        match key.load(Acquire).checked_sub(1) {
            Some(key) => Weight { key, sums: cast(sums.load(Relaxed)) },
            None => self.work_out(engine, shortcut, measure),
        }
    }

    #[inline(never)]
    fn work_out(
        &self,
        engine: &Engine,
        shortcut: Shortcut,
        measure: &impl Fn(u32, u32) -> Option<Weight>,
    ) -> Weight {
        let hierarchy = engine.hierarchy().expect("a shortcut is part of a hierarchy");
        let weight = match hierarchy.halves(shortcut) {
            Some([first, second]) => {
                self.of(engine, first, measure) + self.of(engine, second, measure)
            }
            None => (hierarchy.cell_path(engine, shortcut).windows(2))
                .map(|step| measure(step[0], step[1]).unwrap_or(Weight::INFINITE))
                .fold(Weight::ZERO, |sum, step| sum + step),
        };
        let [key, sums] = &self.0[shortcut.index()];
        sums.store(cast(weight.sums), Relaxed);
        key.store(weight.key + 1, Release);
        weight
    }
}
