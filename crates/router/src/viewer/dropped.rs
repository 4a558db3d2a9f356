//! What a file is for, when its user has only dropped it on a map.

use route_graph::Error;
use route_input::fleet::{Purpose, purpose};
use serde::Serialize;

use crate::{Fix, MatchOptions, Places, Router, TraceOptions, Traces, Travel};

/// So many fixes stand for a trace.
const SAMPLE: usize = 600;
/// Speeds are taken over at least this long, so that the noise of fixes does not count.
const SPAN_S: f64 = 20.0;
/// The pace of a trace is the speed that it stays under for this share of its spans.
const PACE_SHARE: f64 = 0.85;
const FASTEST_WALK_KMH: f64 = 9.0;
const FASTEST_RIDE_KMH: f64 = 33.0;
/// A way of travelling that suits the pace less has to fit the roads this much better.
const CLEARLY_BETTER: f64 = 0.1;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileKind {
    /// GPS traces.
    Trace,
    /// The orders of a plan.
    Orders,
    /// The vehicles of a plan.
    Vehicles,
    /// Bare positions, which may be any of those, or something that cannot be read.
    Unknown,
}

impl FileKind {
    /// Judges by its format and its columns.
    pub fn of(file: &[u8]) -> Self {
        let traces = Traces::read("", file, &TraceOptions::default()).ok();
        let is_traced = traces.is_some();
        let mut lines = traces.into_iter().flatten().flatten().filter(|it| it.fixes.len() > 1);
        let line = lines.next();
        let Ok(places) = Places::read("", file) else {
            return match Places::read_vehicles("", file) {
                _ if line.is_some() => Self::Trace,
                Ok(_) => Self::Vehicles,
                Err(_) => Self::Unknown,
            };
        };
        let is_timed = line.as_ref().is_some_and(|line| pace_kmh(&line.fixes).is_some());
        match purpose(&places.0) {
            _ if is_timed && !places.has_addresses() => Self::Trace,
            Some(Purpose::Vehicles) => Self::Vehicles,
            Some(Purpose::Orders) => Self::Orders,
            // Each row has an id of its own.
            None if places.has_addresses() || is_traced && line.is_none() => Self::Orders,
            None => Self::Unknown,
        }
    }
}

/// Which of some routers best explains the first trace of a file, by its pace and by its roads.
pub fn likeliest<'a>(routers: &'a [Router], file: &[u8]) -> Result<Option<&'a Router>, Error> {
    let traces = Traces::read("", file, &TraceOptions::default()).into_iter().flatten().flatten();
    let Some(trace) = traces.into_iter().find(|trace| trace.fixes.len() > 1) else {
        return Ok(None);
    };
    let order: &[Travel] = match pace_kmh(&trace.fixes) {
        Some(..FASTEST_WALK_KMH) => &[Travel::Walking, Travel::Cycling, Travel::Driving],
        Some(..FASTEST_RIDE_KMH) => &[Travel::Cycling, Travel::Driving],
        Some(_) => &[Travel::Driving, Travel::Cycling],
        None => &[Travel::Driving, Travel::Cycling, Travel::Walking],
    };
    let sample = &trace.fixes[trace.fixes.len().saturating_sub(SAMPLE) / 2..];
    let sample = &sample[..sample.len().min(SAMPLE)];
    let mut best: Option<(&Router, f64)> = None;
    for &travel in order {
        let router = routers.iter().find(|router| router.options().profile.travel() == travel);
        let Some(router) = router else { continue };
        let fit = router.match_trace(sample, &MatchOptions::default())?.confidence();
        if best.is_none_or(|(_, known)| fit > known + CLEARLY_BETTER) {
            best = Some((router, fit));
        }
    }
    Ok(best.map(|best| best.0))
}

fn pace_kmh(fixes: &[Fix]) -> Option<f64> {
    let known = fixes.iter().filter(|fix| !fix.is_placeholder());
    let mut timed = known.filter_map(|fix| Some((fix.place, fix.time_s?)));
    let (mut last, mut speeds) = (timed.next()?, Vec::new());
    for (place, time_s) in timed {
        if time_s - last.1 >= SPAN_S {
            speeds.push(3.6 * last.0.distance_m(place) / (time_s - last.1));
            last = (place, time_s);
        }
    }
    speeds.sort_unstable_by(f64::total_cmp);
    speeds.get((speeds.len() as f64 * PACE_SHARE) as usize).copied()
}
