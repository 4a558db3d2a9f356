//! Puts the fixes in the order of travel, and marks those that leap away and back.

use route_graph::{LocalPlane, Point};

use crate::plane::typical;
use crate::trace::{Fix, is_dated};

/// A time that is out of order by more than this is wrong, and not just late.
const WILD_S: f64 = 60.0;
/// A spike is a run of fixes that leap away and come back. It has at most this many.
const LONGEST_SPIKE: usize = 5;
const SHORTEST_SPIKE_M: f64 = 60.0;
/// A spike is this many times as long as it is wide, and as the trace's usual step.
const SHARPNESS: f64 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// Its index in the trace as given.
    pub fix: usize,
    pub point: Point,
    pub time_s: Option<f64>,
    pub noise_m: Option<f64>,
    /// The distance from the sample before.
    pub step_m: f64,
    pub is_in_spike: bool,
}

impl Sample {
    /// The time since `earlier`, if the clock went on.
    pub fn since(&self, earlier: &Self) -> Option<f64> {
        Some(self.time_s? - earlier.time_s?).filter(|&seconds| seconds > 0.0)
    }
}

/// Fixes that have no position have no sample.
pub(crate) fn samples(fixes: &[Fix]) -> Vec<Sample> {
    let sample = |(index, fix): (usize, &Fix)| Sample {
        fix: index,
        point: Point::of(fix.place),
        time_s: fix.time_s.filter(|time| time.is_finite()),
        noise_m: fix.noise_m.filter(|&noise| noise > 0.0),
        step_m: 0.0,
        is_in_spike: false,
    };
    // Drawn maps may lie at 0,0, and then a fix there has others beside it.
    let is_beside =
        |fix: &Fix| !fix.is_placeholder() && fix.place.lat().abs().max(fix.place.lon().abs()) < 0.1;
    let is_real = fixes.iter().any(Fix::is_placeholder) && fixes.iter().any(is_beside);
    let placed = fixes.iter().enumerate().filter(|(_, fix)| is_real || !fix.is_placeholder());
    let mut samples: Vec<_> = placed.map(sample).collect();
    let as_given_m = measure(&mut samples);
    // Time runs backward if rows came late or newest first, but also if the clock slipped. Sorting
    // mends the first and scrambles the second, so the shorter line is the true one.
    if samples.iter().all(|s| s.time_s.is_some()) && !samples.is_sorted_by_key(|s| s.time_s) {
        let mut sorted = samples.clone();
        // Rows that have the same minute keep their order, which in such a file is backwards too.
        if samples.iter().rev().is_sorted_by_key(|s| s.time_s) {
            sorted.reverse();
        }
        sorted.sort_by(|a, b| a.time_s.unwrap_or(0.0).total_cmp(&b.time_s.unwrap_or(0.0)));
        if measure(&mut sorted) <= as_given_m * 1.001 {
            samples = sorted;
        }
    }
    forget_wild_times(&mut samples);
    mark_spikes(&mut samples);
    samples
}

/// A receiver that has lost its clock says 1970 or 1980, and a faulty one leaps for a single fix.
fn forget_wild_times(samples: &mut [Sample]) {
    let dated = samples.iter().filter(|it| it.time_s.is_some_and(is_dated)).count();
    if 2 * dated > samples.len() {
        samples.iter_mut().for_each(|it| it.time_s = it.time_s.filter(|&time| is_dated(time)));
    }
    for at in 2..samples.len() {
        if let [Some(before), Some(own), Some(after)] =
            [2, 1, 0].map(|back| samples[at - back].time_s)
            && before <= after
            && !(before - WILD_S..=after + WILD_S).contains(&own)
        {
            samples[at - 1].time_s = None;
        }
    }
}

/// Whether the clock goes back by much, and stays there.
pub(crate) fn runs_back(samples: &[Sample]) -> bool {
    let times = samples.iter().filter_map(|sample| sample.time_s);
    times.clone().zip(times.skip(1)).any(|(before, after)| after < before - WILD_S)
}

/// Sets each step, and returns their sum.
fn measure(samples: &mut [Sample]) -> f64 {
    let Some(first) = samples.first() else { return 0.0 };
    let (mut plane, mut sum) = (LocalPlane::at(first.point), 0.0);
    for sample in samples {
        sample.step_m = plane.distance_m(sample.point);
        sum += sample.step_m;
        plane = plane.moved(sample.point);
    }
    sum
}

pub(crate) fn usual_interval_s(samples: &[Sample]) -> Option<f64> {
    typical(samples.len().saturating_sub(1), |i| samples[i + 1].since(&samples[i]))
}

fn mark_spikes(samples: &mut [Sample]) {
    let moving_m = |i: usize| Some(samples[i].step_m).filter(|&step| step > 0.0);
    let least_m = SHORTEST_SPIKE_M.max(SHARPNESS * typical(samples.len(), moving_m).unwrap_or(0.0));
    let interval_s = usual_interval_s(samples);
    let mut before = 0;
    for first in 1..samples.len() {
        if samples[first].is_in_spike {
            continue;
        }
        let is_spike = |&after: &usize| {
            // After a long gap in time, a leap away and back may be a real trip.
            let leap_m = |i: usize| {
                let waited = samples[i].since(&samples[i - 1]).zip(interval_s);
                samples[i].step_m / waited.map_or(1.0, |(time, usual)| (time / usual).max(1.0))
            };
            let width_m = || samples[before].point.distance_m(samples[after].point);
            let leap_m = leap_m(first).min(leap_m(after));
            leap_m > least_m
                && leap_m > SHARPNESS * width_m() / (after - first) as f64
                && leap_m > 1.5 * width_m()
        };
        let leaps = before + 1 == first && samples[first].step_m > least_m;
        let mut ends = first + 1..samples.len().min(first + 1 + LONGEST_SPIKE);
        match leaps.then(|| ends.find(is_spike)).flatten() {
            Some(after) => samples[first..after].iter_mut().for_each(|s| s.is_in_spike = true),
            None => before = first,
        }
    }
}
