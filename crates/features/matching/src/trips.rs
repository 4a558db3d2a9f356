//! Cuts a trace into trips at its long stays.

use std::borrow::Cow;
use std::ops::Range;

use route_engine::Engine;

use crate::matched::Matched;
use crate::model::Hmm;
use crate::order::Sample;
use crate::stays::{self, RADIUS_M, Rest, SHORTEST_STAY_S};
use crate::trace::MatchOptions;

/// A trace's stays, and the samples of each of its trips.
pub(crate) struct Cut {
    rests: Vec<Rest>,
    pub trips: Vec<Range<usize>>,
}

impl Cut {
    pub fn of(engine: &Engine, samples: &[Sample], options: &MatchOptions) -> Self {
        let least_s = options.split_stops_s.map_or(SHORTEST_STAY_S, |s| s.min(SHORTEST_STAY_S));
        let rests =
            stays::find(samples, least_s, &Hmm::new(engine, options.noise_m.unwrap_or(0.0), None));
        Self { trips: trips(samples, &rests, options.split_stops_s), rests }
    }

    /// The samples that are not within a stay. A night in a yard beside the road says nothing of
    /// how near to the road the fixes of a journey lie.
    pub fn moving<'a>(&self, samples: &'a [Sample]) -> Cow<'a, [Sample]> {
        if self.rests.is_empty() {
            return samples.into();
        }
        let (mut moving, mut start) = (Vec::new(), 0);
        for rest in &self.rests {
            moving.extend(&samples[start.min(rest.first)..=rest.first]);
            start = rest.last;
        }
        moving.extend(&samples[start..]);
        moving.into()
    }

    /// Adds the stays to `matched`, and shares them and the fixes among its trips.
    pub fn complete(&self, samples: &[Sample], matched: &mut Matched) {
        matched.stops = self.rests.iter().map(|rest| rest.stay(samples)).collect();
        let trip_at = |sample| self.trips[1..].partition_point(|trip| trip.start <= sample);
        let first_stop = |trip| self.rests.partition_point(|rest| trip_at(rest.first) < trip);
        for (index, trip) in matched.trips.iter_mut().enumerate() {
            trip.stops = first_stop(index)..first_stop(index + 1);
        }
        if self.trips.len() > 1 {
            let mut own = vec![None; matched.fixes.len()];
            for (index, sample) in samples.iter().enumerate() {
                own[sample.fix] = Some(trip_at(index) as u32);
            }
            // A fix with no position goes with the one before.
            let or_before = |before: &mut u32, own: Option<u32>| {
                *before = own.unwrap_or(*before);
                Some(*before)
            };
            matched.trip_of = own.into_iter().scan(0, or_before).collect();
        }
        for fix in 0..matched.fixes.len() {
            let trip = matched.trip_of(fix);
            matched.trips[trip].fix_count += 1;
        }
    }
}

/// The samples of each trip: from the end of one stay of at least `split_s` to the start of the
/// next. There is always one, though it may be empty.
fn trips(samples: &[Sample], rests: &[Rest], split_s: Option<f64>) -> Vec<Range<usize>> {
    let is_long = |rest: &&Rest| split_s.is_some_and(|split_s| rest.duration_s(samples) >= split_s);
    let (mut trips, mut start) = (Vec::new(), 0);
    for rest in rests.iter().filter(is_long) {
        trips.push(start..rest.first + 1);
        start = rest.last;
    }
    if trips.is_empty() {
        return std::iter::once(0..samples.len()).collect();
    }
    trips.push(start..samples.len());
    // A few fixes that wander at either end of the day go nowhere.
    trips.retain(|trip| {
        let mut kept = samples[trip.clone()].iter().filter(|sample| !sample.is_in_spike);
        let start = kept.next().map(|sample| sample.point).unwrap_or_default();
        kept.any(|sample| sample.point.distance_m(start) > RADIUS_M)
    });
    if trips.is_empty() {
        trips.push(0..samples.len());
    }
    trips
}
