//! What a path weighs.
//!
//! A key orders paths by three figures at once, the most important in the highest bits:
//!
//! | bits | figure |
//! |---|---|
//! | 56 and up | entries into destination-only roads, twice for private ones and thrice for those that are mostly closed, so none is a shortcut |
//! | 22 to 55 | the cost, in milliseconds or centimetres |
//! | below 22 | a pseudo-random sum, so that every algorithm picks the same of two equal paths |

use std::cmp::Ordering;
use std::ops::Add;

use route_hierarchy::Weight;

use crate::request::Optimize;
use route_graph::ErrorKind;

pub const ENTRY: u64 = 1 << 56;
pub const COST_UNIT: u64 = 1 << Weight::TIE_BITS;

/// The figures of a route or leg.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// The length in metres.
    pub distance_m: f64,
    /// The travel time in seconds.
    pub duration_s: f64,
    /// What was minimised: weighted seconds, or metres.
    pub cost: f64,
}

impl Totals {
    /// Fails for no path, and for one whose length or duration has passed what a weight can hold.
    #[inline]
    pub(crate) fn checked(weight: Weight, optimize: Optimize) -> Result<Self, ErrorKind> {
        match weight.is_finite() {
            true if weight.sums.contains(&u32::MAX) => Err(ErrorKind::TooLong),
            true => Ok(Self::of(weight, optimize)),
            false => Err(ErrorKind::NoRoute),
        }
    }

    #[inline]
    pub(crate) fn of(weight: Weight, optimize: Optimize) -> Self {
        let [length_cm, duration_ms] = weight.sums;
        let distance_m = f64::from(length_cm) / 100.0;
        let cost = match optimize {
            Optimize::Time => cost_of(weight.key) as f64 / 1000.0,
            _ => distance_m,
        };
        Self { distance_m, duration_s: f64::from(duration_ms) / 1000.0, cost }
    }
}

#[inline]
pub fn weigh(optimize: Optimize, length_cm: u32, duration_ms: u32, cost_ms: u32) -> Weight {
    let cost = if optimize == Optimize::Time { cost_ms } else { length_cm };
    Weight { key: u64::from(cost) * COST_UNIT, sums: [length_cm, duration_ms] }
}

/// The cost in a key, without its entries and its tie-break.
#[inline]
pub fn cost_of(key: u64) -> u64 {
    key % ENTRY / COST_UNIT
}

#[inline]
pub fn key_only(key: u64) -> Weight {
    Weight { key, sums: [0, 0] }
}

/// From 1 to 1024, well mixed so that sums over different arcs seldom coincide.
///
/// The usual tie is between two ways on one line. Their states are numbered alike, so the last five
/// bits come from the arc's states, and make the sums differ if those are under 16 apart.
#[inline]
pub fn tie_break(arc: usize, tail: u32, head: u32) -> u64 {
    const OF_STATES: u64 = 31;
    let mixed = (arc as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 54;
    // It permutes the last bits of a number, and keeps no sums.
    let shuffled = |state: u32| state.wrapping_mul(state.wrapping_mul(2) + 1);
    let of_states = shuffled(head).wrapping_add(shuffled(tail).wrapping_mul(2));
    (mixed & !OF_STATES | u64::from(of_states) & OF_STATES) + 1
}

/// A weight as the A* crate needs it.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Cost(pub Weight);

impl Default for Cost {
    fn default() -> Self {
        Self(Weight::ZERO)
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.key.partial_cmp(&other.0.key)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl route_astar::Cost for Cost {
    fn rank(self) -> u64 {
        self.0.key
    }
}

#[cfg(test)]
mod tests {
    use super::tie_break;

    #[test]
    fn paths_that_differ_in_one_state_for_a_neighbour_never_tie() {
        for seed in 0..20_000u32 {
            let [before, one, after] = [7, 11, 13].map(|factor| seed * factor);
            let sums = |state: u32| {
                let arc = |factor: u32| (seed + state * factor) as usize;
                let (into, out) =
                    (tie_break(arc(2), before, state), tie_break(arc(3), state, after));
                assert!([into, out].iter().all(|tie| (1..=1024).contains(tie)));
                // As the last state, the first, and in the middle.
                [into, out, into + out]
            };
            let (first, second) = (sums(one), sums(one + 1 + seed % 15));
            assert!(first.iter().zip(second).all(|(&a, b)| a != b), "seed {seed}");
        }
    }
}
