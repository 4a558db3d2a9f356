//! Typical traffic as one number for each state: its delay by day. Other levels scale that.

use rayon::prelude::*;
use route_turns::State;

use crate::traffic::street::Streets;
use crate::traffic::table::Table;
use crate::traffic::week::{DAY_LEVEL, LEVELS};

const LOADS_PERCENT: [u64; LEVELS] = {
    let (mut percents, mut level) = ([0; LEVELS], 0);
    while level < LEVELS {
        percents[level] = (Table::TYPICAL.load[level] * 100.0).round() as u64;
        level += 1;
    }
    percents
};

/// The delay at a level, as a share of that by day.
pub(crate) fn typical_load(level: u8) -> f64 {
    LOADS_PERCENT[usize::from(level)] as f64 / 100.0
}

/// The delay at a level, rounded up.
#[inline(always)]
pub(crate) fn typical_delay_ms(by_day_ms: u32, level: u8) -> u32 {
    let delay_ms = (u64::from(by_day_ms) * LOADS_PERCENT[usize::from(level)]).div_ceil(100);
    delay_ms.min(u32::MAX.into()) as u32
}

/// The delay of each state by day. Ferries keep their timetable.
pub(crate) fn delays_by_day_ms(streets: &Streets, states: &[State]) -> Vec<u32> {
    let delay = |state: &State| {
        let free_ms = f64::from(state.duration_ms);
        let street = streets.work_out(state.road);
        street.map_or(0, |street| {
            (Table::TYPICAL.time_ms(street, free_ms, DAY_LEVEL) - free_ms + 0.5) as u32
        })
    };
    states.par_iter().with_min_len(4096).map(delay).collect()
}
