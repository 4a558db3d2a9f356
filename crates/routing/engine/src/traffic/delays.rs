//! A model of traffic on one network.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{PoisonError, RwLock};

use route_graph::{DirectedRoad, Network};

use crate::traffic::model::Model;
use crate::traffic::speeds::Pace;
use crate::traffic::street::{Class, Street, Streets};

/// A slot of [`Delays::slots`] before its road is looked up, and if nothing was learnt of it.
const UNREAD: u32 = 0;
const UNLEARNT: u32 = u32::MAX;

/// The time that each road takes at each level. Keep it: it remembers what it has worked out.
pub struct Delays {
    model: Model,
    streets: Streets,
    /// For each directed road, one more than its index in `paces`. Empty if nothing was learnt.
    slots: Box<[AtomicU32]>,
    paces: RwLock<Vec<(Pace, f32)>>,
    /// For each directed road, the bits of its cost factor. Empty if no choices were learnt.
    cost_factors: Box<[AtomicU32]>,
}

impl Delays {
    pub(crate) fn new(model: Model, network: &Network) -> Self {
        let slots = if model.contents().roads.is_empty() { 0 } else { network.roads.len() * 2 };
        let factors = if model.contents().choices.is_empty() { 0 } else { network.roads.len() * 2 };
        Self {
            cost_factors: bytemuck::zeroed_slice_box(factors),
            model,
            streets: Streets::new(network),
            slots: bytemuck::zeroed_slice_box(slots),
            paces: RwLock::default(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The time for a whole road that takes `free_ms` when empty, with the queue at its end.
    ///
    /// It is never under `free_ms` times [`Delays::least_ratio`]. Ferries keep their timetable.
    #[inline]
    pub fn road_ms(&self, road: DirectedRoad, free_ms: u32, level: u8) -> u32 {
        let Some(street) = self.streets.get(road) else { return free_ms };
        let free_ms = f64::from(free_ms);
        let mut time_ms = self.model.speeds.usual_ms(street, free_ms, level);
        if let Some((pace, share)) = self.learnt(road) {
            let length_cm = f64::from(self.streets.network().road(road.road()).length_cm);
            let learnt_ms = length_cm * f64::from(pace.ms_per_cm[usize::from(level)]);
            // A vehicle that is slower than those of the traces cannot follow them past its own
            // speed. The margin covers rounding.
            let is_slower = free_ms > length_cm * f64::from(pace.free_ms_per_cm) * 1.02 + 1.0;
            let learnt_ms = if is_slower { learnt_ms.max(free_ms) } else { learnt_ms };
            time_ms += (learnt_ms - time_ms) * f64::from(share);
        }
        // `ceil` would be a library call.
        let time_ms = time_ms.max(free_ms * self.least_ratio());
        (time_ms as u32).saturating_add(u32::from(f64::from(time_ms as u32) < time_ms))
    }

    /// What drivers' choices multiply a road's cost by. They change no duration.
    #[inline]
    pub fn cost_factor(&self, road: DirectedRoad) -> f32 {
        let Some(slot) = self.cost_factors.get(road.0 as usize) else { return 1.0 };
        match slot.load(Ordering::Relaxed) {
            UNREAD => {
                let factor = self.model.speeds.cost_factor(self.streets.network(), road);
                slot.store(factor.to_bits(), Ordering::Relaxed);
                factor
            }
            bits => f32::from_bits(bits),
        }
    }

    /// These delays with other cost factors than their model's, as learning tries them out.
    pub fn with_cost_factors(mut self, factors: impl Iterator<Item = (DirectedRoad, f32)>) -> Self {
        let ones = (0..self.streets.network().roads.len() * 2).map(|_| 1f32.to_bits().into());
        self.cost_factors = ones.collect();
        for (road, factor) in factors {
            self.cost_factors[road.0 as usize] = factor.to_bits().into();
        }
        self
    }

    /// The least share of its time when empty that any road takes: 1 for typical traffic.
    pub fn least_ratio(&self) -> f64 {
        self.model.speeds.contents.least_ratio
    }

    /// The facts that a road's typical delay depends on. None for a ferry or a train.
    pub fn street(&self, road: DirectedRoad) -> Option<Street> {
        self.streets.get(road)
    }

    /// The one of those facts that takes no look at the surroundings.
    pub fn class(&self, road: u32) -> Option<Class> {
        self.streets.class(road)
    }

    #[inline]
    fn learnt(&self, road: DirectedRoad) -> Option<(Pace, f32)> {
        let slot = self.slots.get(road.0 as usize)?;
        let mut number = slot.load(Ordering::Acquire);
        if number == UNREAD {
            number =
                self.model.speeds.pace(self.streets.network(), road).map_or(UNLEARNT, |pace| {
                    let mut paces = self.paces.write().unwrap_or_else(PoisonError::into_inner);
                    paces.push(pace);
                    paces.len() as u32
                });
            slot.store(number, Ordering::Release);
        }
        (number != UNLEARNT)
            .then(|| self.paces.read().unwrap_or_else(PoisonError::into_inner)[number as usize - 1])
    }
}
