//! A trace, from OSRM's options for one.

use route_router::{Fix, Match, MatchOptions, Waypoint};

use crate::reply::{Code, Result};
use crate::request::params::Params;
use crate::services::format::MOST_LISTED;
use crate::services::service::{Input, Job, Workload};

/// About how many fixes are matched in the time of one route.
const FIXES_PER_ROUTE: usize = 20;

pub fn work_for(fixes: usize) -> Workload {
    Workload::unbounded(fixes / FIXES_PER_ROUTE)
}

/// The coordinates, with `timestamps`, and with `radiuses` as their noise.
pub fn read(params: &mut Params<'_>, input: &Input<'_>) -> Result<Vec<Fix>> {
    input.check_count(usize::MAX)?;
    let times = params.for_each_place("timestamps", input.places.len(), |given| given.number())?;
    if !times.iter().flatten().is_sorted() {
        return Err(Code::InvalidValue.because("Timestamps need to be monotonically increasing."));
    }
    let fixes = input.places.iter().enumerate().map(|(index, place)| {
        let mut fix = Fix::from(place.place);
        fix.time_s = times.get(index).copied().flatten();
        fix.noise_m = place.max_snap_m.filter(|metres| metres.is_finite() && *metres > 0.0);
        fix
    });
    Ok(fixes.collect())
}

/// What the client should know about the match of its coordinates.
pub fn notices(job: &Job, matched: &Match) -> Vec<String> {
    // OSRM's clients may send these with a trace, so they are not refused.
    let is_unused =
        |at: &Waypoint| at.bearing.is_some() || at.approach.is_some() || at.street.is_some();
    let unused = job
        .places
        .iter()
        .any(is_unused)
        .then_some("bearings, approaches and streets play no part in matching");
    let none = matched.parts.is_empty().then_some("no lawful path explains the trace");
    let breaks = matched.breaks.iter().take(MOST_LISTED).map(|gap| match gap.after_fix {
        Some(fix) => format!("after coordinate {fix}: {}", gap.cause),
        None => format!("at the start: {}", gap.cause),
    });
    job.notices(unused.into_iter().chain(none).map(String::from).chain(breaks))
}

pub fn read_options(params: &mut Params<'_>) -> Result<MatchOptions> {
    let mut options = MatchOptions::default();
    let gaps = [("split", options.max_gap_s), ("ignore", Some(f64::INFINITY))];
    options.max_gap_s = params.choice("gaps", &gaps)?.unwrap_or(options.max_gap_s);
    // Crowded and repeated fixes never harm a match here, and each still gets its tracepoint.
    params.flag("tidy")?;
    Ok(options)
}
