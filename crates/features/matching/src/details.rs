//! What a trace did on each stretch of road: when, how fast, and under which limit.
//!
//! Nothing is known of what happened between two fixes, so the speed there counts as steady.

use route_graph::DirectedRoad;
use route_profile::When;

use crate::matched::{Matched, Part, RoadSpan};
use crate::route::weigh;
use crate::trace::{Fix, instant};

/// The noise of two fixes is too much of the way between them, unless they are this far apart.
const LEAST_TIMED_S: f64 = 4.0;
/// A place this near a part's first or last time has that time.
const UNTIMED_M: f64 = 50.0;

/// What a part travels of one way, under one speed limit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchedSegment<'a> {
    /// The index of its part.
    pub part: usize,
    /// The way's OpenStreetMap id.
    pub way_id: i64,
    /// The length travelled, in metres.
    pub distance_m: f64,
    /// The profile's travel time for it in seconds, with the turn at its end.
    pub duration_s: f64,
    /// The way's name or else its number.
    pub name: Option<&'a str>,
    /// The way's tags that the map has kept.
    pub tags: Vec<(&'a str, &'a str)>,
    /// The kind of road: its `highway`, or `ferry`.
    pub highway: Option<&'a str>,
    /// When the trace got to it, as the fixes count time.
    pub entered_s: Option<f64>,
    /// The recorded time on it in seconds, with any standing.
    pub elapsed_s: Option<f64>,
    /// The speed limit for this vehicle at that time, if the map gives one.
    pub limit_kmh: Option<f64>,
}

impl MatchedSegment<'_> {
    /// The recorded mean speed.
    pub fn speed_kmh(&self) -> Option<f64> {
        self.elapsed_s
            .filter(|&seconds| seconds > 0.0)
            .map(|seconds| self.distance_m / seconds * 3.6)
    }
}

/// What the trace was doing at a fix that was used.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FixDetails<'a> {
    /// The metres matched since the start of its trip.
    pub along_m: f64,
    /// The mean speed along the path since the fix before, or over a few seconds round the fix if
    /// they follow more closely.
    pub speed_kmh: Option<f64>,
    /// The speed limit for this vehicle at that time, if the map gives one.
    pub limit_kmh: Option<f64>,
    /// The kind of road: its `highway`, or `ferry`.
    pub highway: Option<&'a str>,
}

/// Keeps the most of some times, with their places, that rise. So a clock that leaps, forward or
/// back, costs only the fixes that it got wrong.
pub(crate) fn timeline(timed: impl Iterator<Item = [f64; 2]>) -> Vec<[f64; 2]> {
    let all = Vec::from_iter(timed);
    if all.is_sorted_by(|a, b| a[0] < b[0]) {
        return all;
    }
    // The longest increasing subsequence: `ends[n]` ends the best of length n + 1 so far.
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, [time_s, _]) in all.iter().enumerate() {
        let length = ends.partition_point(|&end| all[end][0] < *time_s);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) if all[*end][0] > *time_s => *end = index,
            Some(_) => {}
            None => ends.push(index),
        }
    }
    let kept = std::iter::successors(ends.last().copied(), |&index| before[index]);
    Vec::from_iter(kept.map(|index| all[index])).into_iter().rev().collect()
}

impl Part {
    /// When it first got this far. At its very end, when it was last seen.
    fn time_at(&self, along_m: f64) -> Option<f64> {
        let [first, .., last] = self.timeline[..] else { return None };
        let next = self.timeline.partition_point(|point| point[1] < along_m);
        match (next.checked_sub(1), self.timeline.get(next)) {
            (Some(before), Some(to)) if along_m < self.distance_m => {
                let from = self.timeline[before];
                Some(from[0] + (to[0] - from[0]) * (along_m - from[1]) / (to[1] - from[1]))
            }
            // A repeated time leaves the last metres without one of their own.
            (Some(_), _) => (along_m - last[1] < UNTIMED_M).then_some(last[0]),
            (None, _) => (first[1] - along_m < UNTIMED_M).then_some(first[0]),
        }
    }

    fn speed_kmh_at(&self, time_s: f64) -> Option<f64> {
        let points = &self.timeline;
        let last = points.len().checked_sub(1).filter(|&last| last > 0)?;
        let mut to = points.partition_point(|point| point[0] < time_s).clamp(1, last);
        let mut from = to - 1;
        if points[to][0] - points[from][0] < LEAST_TIMED_S {
            let index = |time_s: f64| points.partition_point(|point| point[0] < time_s).min(last);
            from = from.min(index(time_s - LEAST_TIMED_S / 2.0));
            to = to
                .max(points.partition_point(|it| it[0] <= time_s + LEAST_TIMED_S / 2.0).max(1) - 1);
        }
        Some((points[to][1] - points[from][1]) / (points[to][0] - points[from][0]) * 3.6)
    }
}

impl Matched {
    /// A part's stretches of road, in order. Their lengths and times add up to the part's own.
    ///
    /// # Panics
    /// If there is no such part.
    pub fn segments(&self, part: usize) -> Vec<MatchedSegment<'_>> {
        let (index, part, network) = (part, &self.parts[part], self.engine.network());
        let (mut segments, mut along_cm) = (Vec::<MatchedSegment<'_>>::new(), 0);
        let mut first_spans = Vec::new();
        for (number, span) in part.spans.iter().enumerate() {
            let (road, length_cm) = (span.road.road(), u64::from(span.to_cm - span.from_cm));
            if length_cm == 0 && (part.distance_m > 0.0 || number > 0) {
                continue;
            }
            let entered_s = part.time_at(along_cm as f64 / 100.0);
            let (way_id, limit_kmh) =
                (network.way_id_of(road), self.limit_kmh(span.road, entered_s));
            if segments.last().is_none_or(|it| (it.way_id, it.limit_kmh) != (way_id, limit_kmh)) {
                let tags = network.road_tags(road).iter().chain(network.road_labels(road).iter());
                first_spans.push((if segments.is_empty() { 0 } else { number }, along_cm));
                segments.push(MatchedSegment {
                    part: index,
                    way_id,
                    distance_m: 0.0,
                    duration_s: 0.0,
                    name: network.road_name(road),
                    tags: tags.collect(),
                    highway: self.highway(span.road),
                    entered_s,
                    elapsed_s: None,
                    limit_kmh,
                });
            }
            along_cm += length_cm;
        }
        first_spans.push((part.spans.len(), along_cm));
        for (segment, ends) in segments.iter_mut().zip(first_spans.windows(2)) {
            let [(first, from_cm), (next, to_cm)] = [ends[0], ends[1]];
            let left_s = match next == part.spans.len() && part.distance_m == 0.0 {
                true => part.timeline.last().map(|point| point[0]),
                false => part.time_at(to_cm as f64 / 100.0),
            };
            segment.distance_m = (to_cm - from_cm) as f64 / 100.0;
            segment.elapsed_s = left_s.zip(segment.entered_s).map(|(left, entered)| left - entered);
            // The turn at its end takes a span of no length on the road that follows.
            let onto = part.spans.get(next).map(|&span| RoadSpan { to_cm: span.from_cm, ..span });
            let spans = Vec::from_iter(part.spans[first..next].iter().copied().chain(onto));
            segment.duration_s = self.engine.totals(weigh(&self.engine, &spans)).duration_s;
        }
        segments
    }

    /// For each of the `fixes` that were matched, in their order, its details if it was used.
    pub fn fix_details(&self, fixes: &[Fix]) -> Vec<Option<FixDetails<'_>>> {
        let mut details = vec![None; self.fixes.len()];
        for trip in &self.trips {
            let mut before_m = 0.0;
            for part in &self.parts[trip.parts.clone()] {
                for (fix, placed) in
                    part.fixes.iter().flat_map(|&fix| Some((fix, self.fixes[fix].ok()?)))
                {
                    let time_s = fixes.get(fix).and_then(|fix| fix.time_s);
                    let road = part.spans[placed.span].road;
                    details[fix] = Some(FixDetails {
                        along_m: before_m + placed.along_m,
                        speed_kmh: time_s.and_then(|time_s| part.speed_kmh_at(time_s)),
                        limit_kmh: self.limit_kmh(road, time_s),
                        highway: self.highway(road),
                    });
                }
                before_m += part.distance_m;
            }
        }
        details
    }

    fn limit_kmh(&self, road: DirectedRoad, time_s: Option<f64>) -> Option<f64> {
        let own = time_s.filter(|_| self.is_dated).and_then(instant);
        let limit_kmh = self.engine.speed_limit_kmh(road, own.map_or(self.when, When::At));
        limit_kmh.filter(|kmh| kmh.is_finite())
    }

    fn highway(&self, road: DirectedRoad) -> Option<&str> {
        let tags = self.engine.network().road_tags(road.road());
        tags.get("highway").or(tags.get("route"))
    }
}
