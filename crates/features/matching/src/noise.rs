//! Estimates how far fixes stray from the road.

use route_engine::Engine;
use route_graph::{DirectedRoad, LocalPlane, Point};
use route_snap::Probe;

use crate::matched::{Cause, Matched, Unused};
use crate::order::{Sample, usual_interval_s};
use crate::plane::{Xy, median, norm, typical};
use crate::trace::MAX_NOISE_M;

/// Even a perfect fix lies beside the line that a mapper drew for a road of some width.
const LEAST_M: f64 = 5.0;
/// The standard deviation of a normal error over the median of its size.
const DEVIATIONS_PER_MEDIAN: f64 = 1.4826;
const DOUBTFUL: f64 = 2.0;
const CLOSE_S: f64 = 3.0;
/// A few probes may all miss the spells of poor reception, so a long trace gets more.
const PROBES: usize = 9;
const MOST_PROBES: usize = 33;
/// A fix farther than this from every road is more likely off the map than noisy.
const PROBE_RADIUS_M: f64 = 150.0;

/// The distance to the nearest road, or to the nearest of the profile's `own`, within a radius.
pub(crate) fn nearest_road_m(
    engine: &Engine,
    point: Point,
    radius_m: f64,
    own: bool,
) -> Option<f64> {
    let (probe, mut nearest_m) = (Probe::new(point), None);
    engine.map.index().scan(point, radius_m, |road, radius_m| {
        if !probe.is_beyond(engine.network(), road, *radius_m)
            && (!own || DirectedRoad::both(road).into_iter().any(|road| engine.graph().has(road)))
        {
            let distance_m = probe.hit(engine.network(), road).chord_m;
            if distance_m < *radius_m {
                (*radius_m, nearest_m) = (distance_m, Some(distance_m));
            }
        }
    });
    nearest_m
}

/// From the distance of a few fixes to the nearest road, which errs low where roads are dense.
pub(crate) fn guess(engine: &Engine, samples: &[Sample]) -> f64 {
    let from_roads = |own| {
        let stride = samples.len().div_ceil((samples.len() / 20).clamp(PROBES, MOST_PROBES)).max(1);
        let probed = samples.iter().skip(stride / 2).step_by(stride);
        let distances = probed.filter_map(|s| nearest_road_m(engine, s.point, PROBE_RADIUS_M, own));
        from_median(median(&mut distances.collect::<Vec<_>>()).unwrap_or(0.0))
    };
    let mut noise_m = from_roads(true);
    // Fixes that lie right on closed roads are not noisy: they are on closed roads.
    if noise_m > DOUBTFUL * LEAST_M {
        noise_m = noise_m.min(DOUBTFUL * from_roads(false));
    }
    noise_m.max(jitter_m(samples).unwrap_or(0.0))
}

/// The part of the error that changes from fix to fix, if they follow so closely that any sharp
/// bend is error.
fn jitter_m(samples: &[Sample]) -> Option<f64> {
    // The median length of a second difference of normal errors in the plane: √(6 · 2 ln 2).
    const MEDIAN_PER_DEVIATION: f64 = 2.884;
    let of_triples = |measure: fn(Xy, Xy) -> f64| {
        typical(samples.len().saturating_sub(2), |index| {
            let plane = LocalPlane::at(samples[index + 1].point);
            Some(measure(
                plane.project(samples[index].point),
                plane.project(samples[index + 2].point),
            ))
        })
    };
    let is_close = match usual_interval_s(samples) {
        Some(seconds) => seconds <= CLOSE_S,
        // Two steps get hardly farther than one.
        None => {
            of_triples(|a, b| norm([a[0] - b[0], a[1] - b[1]]))? < 1.2 * of_triples(|a, _| norm(a))?
        }
    };
    let bend_m = (is_close && samples.len() >= PROBES)
        .then(|| of_triples(|a, b| norm([a[0] + b[0], a[1] + b[1]])))??;
    Some((bend_m / MEDIAN_PER_DEVIATION).min(PROBE_RADIUS_M / 4.0))
}

/// A better figure, if the fixes lie much farther from the matched path than was assumed.
pub(crate) fn revise(matched: &Matched, samples: &[Sample]) -> Option<f64> {
    let strayed_m = |index: usize| match &matched.fixes[samples[index].fix] {
        Ok(placed) => Some(placed.snap_m),
        Err(Unused::Outlier) => Some(f64::INFINITY),
        Err(_) => None,
    };
    let seen_m = from_median(typical(samples.len(), strayed_m)?).min(4.0 * matched.noise_m);
    (seen_m > 1.3 * matched.noise_m && samples.len() >= PROBES).then_some(seen_m)
}

/// Tries more noise if the path jumps from one road to another. The error of a spell of poor
/// reception is greater than the trace's usual one, and can favour a parallel road that leads nowhere.
pub(crate) fn without_jumps(
    matched: Matched,
    samples: &[Sample],
    attempt: impl Fn(f64) -> Matched,
) -> Matched {
    let jumps = |it: &Matched| it.breaks.iter().filter(|it| it.cause == Cause::NoPath).count();
    let used = |it: &Matched| it.fixes.iter().flatten().count();
    // Only close fixes share one error so often that it outweighs a break.
    if jumps(&matched) == 0 || jitter_m(samples).is_none() {
        return matched;
    }
    let other = attempt((DOUBTFUL * matched.noise_m).min(MAX_NOISE_M));
    // More noise must not hide an offence, or invent one.
    let is_better = jumps(&other) < jumps(&matched)
        && other.breaks.len() - jumps(&other) == matched.breaks.len() - jumps(&matched)
        && used(&other) >= used(&matched);
    if is_better { other } else { matched }
}

fn from_median(median_m: f64) -> f64 {
    (median_m * DEVIATIONS_PER_MEDIAN).clamp(LEAST_M, MAX_NOISE_M)
}
