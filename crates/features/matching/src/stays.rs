//! Finds where a trace stands still.
//!
//! It looks at the fixes and not at their match, since vehicles park in yards that are not mapped.

use route_graph::{LocalPlane, Point};

use crate::matched::Stay;
use crate::model::Hmm;
use crate::order::{Sample, usual_interval_s};
use crate::plane::{Xy, median, norm};

/// A red light is shorter.
pub(crate) const SHORTEST_STAY_S: f64 = 150.0;
/// The fixes of a stay lie within this distance of their mean, or three times a stated noise.
pub(crate) const RADIUS_M: f64 = 40.0;
/// So many fixes in a row may stray outside it.
const MOST_STRAYS: usize = 3;
const SHORTEST_ERRAND_S: f64 = 90.0;
/// Whatever drifts faster, in metres a second, is a queue or a slow walk.
const FASTEST_DRIFT: f64 = 0.15;
/// A silence is this many usual intervals without a fix.
const SILENT_INTERVALS: f64 = 5.0;

/// A stay, by the indexes of its first and last sample.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    pub first: usize,
    pub last: usize,
    centre: Point,
}

impl Rest {
    pub fn duration_s(&self, samples: &[Sample]) -> f64 {
        samples[self.last].since(&samples[self.first]).unwrap_or(0.0)
    }

    pub fn stay(&self, samples: &[Sample]) -> Stay {
        let [first, last] = [self.first, self.last].map(|index| &samples[index]);
        let [arrive_s, depart_s] = [first, last].map(|sample| sample.time_s.unwrap_or(0.0));
        let (first_fix, last_fix) = (first.fix, last.fix);
        Stay { place: self.centre.lat_lon(), arrive_s, depart_s, first_fix, last_fix }
    }
}

/// A sample that has a time, and is no wild one.
struct Timed {
    sample: usize,
    point: Point,
    time_s: f64,
}

/// The stays of at least `least_s`, in order.
pub(crate) fn find(samples: &[Sample], least_s: f64, model: &Hmm) -> Vec<Rest> {
    let timed = samples.iter().enumerate().filter(|(_, sample)| !sample.is_in_spike);
    let timed = Vec::from_iter(timed.filter_map(|(sample, &Sample { point, time_s, .. })| {
        Some(Timed { sample, point, time_s: time_s? })
    }));
    let radius_m = RADIUS_M.max(3.0 * model.noise_m);
    let mut rests = huddles(&timed, least_s, radius_m);
    let interval_s = usual_interval_s(samples).unwrap_or(0.0);
    let (silent_s, parked_m) = (SILENT_INTERVALS * interval_s, model.parked_m(interval_s));
    rests.extend(timed.windows(2).filter_map(|pair| {
        let waited_s = pair[1].time_s - pair[0].time_s;
        let moved_m =
            (waited_s > silent_s.max(least_s)).then(|| pair[0].point.distance_m(pair[1].point))?;
        // What it moved took some of the time, at a walk if need be.
        (moved_m < parked_m && waited_s - moved_m >= least_s).then_some(Rest {
            first: pair[0].sample,
            last: pair[1].sample,
            centre: pair[0].point,
        })
    }));
    rests.sort_by_key(|rest| rest.first);
    // Under a roof the fixes wander off and come back, which is no journey.
    rests.dedup_by(|next, kept| {
        let is_near = |sample: &Sample| {
            sample.is_in_spike || sample.point.distance_m(kept.centre) < 3.0 * radius_m
        };
        let is_same = next.first <= kept.last && next.centre.distance_m(kept.centre) < parked_m
            || next.first < kept.last
            || next.centre.distance_m(kept.centre) < radius_m
                && samples[kept.last..next.first].iter().all(is_near);
        if is_same {
            kept.last = kept.last.max(next.last);
        }
        is_same
    });
    rests
}

/// The stays during which fixes were recorded.
fn huddles(timed: &[Timed], least_s: f64, radius_m: f64) -> Vec<Rest> {
    let (mut rests, mut first, mut ahead) = (Vec::new(), 0, 0);
    let mut plane = LocalPlane::at(timed.first().map_or_else(Point::default, |it| it.point));
    while let Some(start) = timed.get(first) {
        plane = plane.moved(start.point);
        ahead = ahead.max(first);
        ahead += timed[ahead..].iter().take_while(|it| it.time_s < start.time_s + least_s).count();
        // Most fixes are far from where the trace is a little later, which settles it at once.
        let mut later = timed[ahead..].iter().take(1 + MOST_STRAYS);
        if !later.any(|it| plane.distance_m(it.point) <= 2.0 * radius_m) {
            first += 1;
            continue;
        }
        let huddle = &timed[first..first + huddle_length(&timed[first..], plane, radius_m)];
        let rest = standing(huddle, plane, least_s);
        // Halving keeps the work linear however many fixes a huddle has.
        first += if rest.is_some() { huddle.len() } else { huddle.len().div_ceil(2) };
        rests.extend(rest);
    }
    rests
}

/// How many fixes, from the one at the plane's origin, keep near their mean.
fn huddle_length(timed: &[Timed], plane: LocalPlane, radius_m: f64) -> usize {
    let (mut mean, mut members, mut length) = ([0.0; 2], 1.0, 1);
    loop {
        let offsets = timed[length..].iter().map(|it| minus(plane.project(it.point), mean));
        let mut next = offsets.clone().take(1 + MOST_STRAYS).enumerate();
        let Some((strays, offset)) = next.find(|(_, offset)| norm(*offset) < radius_m) else {
            return length;
        };
        // Sparse fixes may show a whole errand, so a stray is never far unless it is soon over.
        let away_s = timed[length + strays].time_s - timed[length - 1].time_s;
        if away_s > SHORTEST_ERRAND_S && offsets.take(strays).any(|it| norm(it) >= 3.0 * radius_m) {
            return length;
        }
        members += 1.0;
        mean = [0, 1].map(|axis| mean[axis] + offset[axis] / members);
        length += 1 + strays;
    }
}

/// The huddle without the fixes on the way in and out, if what is left is a stay.
fn standing(huddle: &[Timed], plane: LocalPlane, least_s: f64) -> Option<Rest> {
    let middle = |part: &[Timed]| -> Option<Xy> {
        let along = |axis: usize| {
            median(&mut Vec::from_iter(part.iter().map(|it| plane.project(it.point)[axis])))
        };
        Some([along(0)?, along(1)?])
    };
    let lasts_s = |part: &[Timed]| part[part.len() - 1].time_s - part[0].time_s;
    let centre = middle(huddle).filter(|_| lasts_s(huddle) >= least_s)?;
    let off_m = |it: &Timed| norm(minus(plane.project(it.point), centre));
    let scatter_m = (2.5 * median(&mut Vec::from_iter(huddle.iter().map(off_m)))?).max(10.0);
    let is_there = |it: &Timed| off_m(it) <= scatter_m;
    let there = &huddle[huddle.iter().position(is_there)?..=huddle.iter().rposition(is_there)?];
    let third = there.len().div_ceil(3);
    let drift_m = norm(minus(middle(&there[..third])?, middle(&there[there.len() - third..])?));
    (lasts_s(there) >= least_s && drift_m <= FASTEST_DRIFT * lasts_s(there)).then(|| Rest {
        first: there[0].sample,
        last: there[there.len() - 1].sample,
        centre: plane.unproject(centre),
    })
}

fn minus(a: Xy, b: Xy) -> Xy {
    [a[0] - b[0], a[1] - b[1]]
}
