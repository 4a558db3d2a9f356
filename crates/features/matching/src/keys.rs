//! Chooses the key fixes: the observations of the hidden Markov model.
//!
//! Fixes that lie closer together than their error say nothing about the direction of travel, and
//! those of a standing vehicle would read as U-turns. So of each cluster of fixes that stay near
//! their mean, only the one nearest to it is a key. The others are placed once the path is known.

use route_graph::{LocalPlane, Point};

use crate::model::Hmm;
use crate::moves::Interval;
use crate::order::{Sample, usual_interval_s};
use crate::plane::{Xy, norm, typical};
use crate::trace::instant;

const DEFAULT_GAP_S: f64 = 600.0;
const DEFAULT_GAP_INTERVALS: f64 = 5.0;

#[derive(Clone, Copy)]
pub(crate) struct KeyFix {
    pub sample: usize,
    pub point: Point,
    pub noise_m: f64,
    /// The distance from the key before.
    pub straight_m: f64,
    /// The farthest that one can get from the key before.
    pub reach_m: f64,
    /// The length of path from the key before that costs one nat.
    pub scale_m: f64,
    /// Whether the trace breaks before it, at too long a gap in time.
    pub follows_gap: bool,
    /// From the key before, if the trace is judged by the rules of its own time.
    pub interval: Option<Interval>,
}

pub(crate) fn choose(samples: &[Sample], model: &Hmm, max_gap_s: Option<f64>) -> Vec<KeyFix> {
    let interval_s = usual_interval_s(samples).unwrap_or(0.0);
    let gap_s = max_gap_s.unwrap_or(DEFAULT_GAP_S.max(DEFAULT_GAP_INTERVALS * interval_s));
    let speed = |i: usize| Some(samples[i + 1].step_m / samples[i + 1].since(&samples[i])?);
    let usual_speed = typical(samples.len().saturating_sub(1), speed).unwrap_or(0.0);
    let kept: Vec<_> = (0..samples.len()).filter(|&i| !samples[i].is_in_spike).collect();
    let is_joined = |&a: &usize, &b: &usize| {
        let is_silent = samples[b].since(&samples[a]).is_some_and(|seconds| seconds > gap_s);
        !is_silent || samples[a].point.distance_m(samples[b].point) < model.parked_m(interval_s)
    };
    let mut keys: Vec<KeyFix> = Vec::new();
    let mut now = model.recorded_from;
    for run in kept.chunk_by(is_joined) {
        for (place, index) in
            representatives(samples, run, model.cluster_m()).into_iter().enumerate()
        {
            let sample = &samples[index];
            let previous = keys.last().filter(|_| place > 0).map_or(index, |key| key.sample);
            let stretch = &samples[previous..=index];
            let silence_s = stretch.windows(2).filter_map(|p| p[1].since(&p[0])).reduce(f64::max);
            let straight_m = stretch[0].point.distance_m(sample.point);
            // A clock that stood or slipped on the way says nothing about speed.
            let is_steady = stretch.windows(2).all(|pair| pair[0].time_s <= pair[1].time_s);
            let elapsed_s = sample.since(&stretch[0]).filter(|_| is_steady);
            // A fix with no time keeps that of the one before.
            let before = now;
            now = now.map(|now| sample.time_s.and_then(instant).unwrap_or(now));
            let before = if place == 0 { now } else { before };
            keys.push(KeyFix {
                interval: before.zip(now).map(Interval::from),
                sample: index,
                point: sample.point,
                noise_m: model.noise_of(sample.noise_m),
                reach_m: model.reach_m(elapsed_s, usual_speed),
                straight_m,
                scale_m: model.scale_m(straight_m, silence_s),
                follows_gap: place == 0 && !keys.is_empty(),
            });
        }
    }
    keys
}

/// The first and last of `run`, and the middle one of each cluster between.
fn representatives(samples: &[Sample], run: &[usize], radius_m: f64) -> Vec<usize> {
    let mut chosen = vec![run[0]];
    let mut plane = LocalPlane::at(samples[run[0]].point);
    let mut rest = run;
    while let Some(&first) = rest.first() {
        plane = plane.moved(samples[first].point);
        let from = |mean: Xy, index: usize| {
            let [x, y] = plane.project(samples[index].point);
            [x - mean[0], y - mean[1]]
        };
        let (mut mean, mut count) = ([0.0; 2], 1);
        // One fix that strays a little does not end a cluster if the next is back in it.
        let is_within = |mean, place: usize, limit_m| {
            rest.get(place).is_some_and(|&index| norm(from(mean, index)) <= limit_m)
        };
        while is_within(mean, count, radius_m)
            || is_within(mean, count + 1, radius_m) && is_within(mean, count, 2.0 * radius_m)
        {
            let away = from(mean, rest[count]);
            count += 1;
            mean = [0, 1].map(|axis| mean[axis] + away[axis] / count as f64);
        }
        let distances = rest[..count].iter().map(|&index| (norm(from(mean, index)), index));
        chosen.extend(distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1));
        rest = &rest[count..];
    }
    chosen.extend(run.last());
    chosen.dedup();
    reach_tips(samples, &mut chosen);
    chosen
}

/// Where the keys double back, makes the farthest fix the key, so that the path is not cut short.
fn reach_tips(samples: &[Sample], chosen: &mut [usize]) {
    let mut plane = LocalPlane::at(samples[chosen[0]].point);
    for middle in 1..chosen.len().saturating_sub(1) {
        let (before, after) = (chosen[middle - 1], chosen[middle + 1]);
        plane = plane.moved(samples[chosen[middle]].point);
        let [a, b] = [before, after].map(|index| plane.project(samples[index].point));
        if a[0] * b[0] + a[1] * b[1] > 0.0 {
            let outward = |index: usize| {
                let [x, y] = plane.project(samples[index].point);
                (-x * (a[0] + b[0]) - y * (a[1] + b[1]), index)
            };
            let kept = (before + 1..after).filter(|&index| !samples[index].is_in_spike);
            chosen[middle] = kept
                .map(outward)
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(chosen[middle], |tip| tip.1);
        }
    }
}
