//! Map matching: finds the roads that a GPS trace took.
//!
//! The method is a hidden Markov model (HMM) decoded by Viterbi's algorithm, after Newson and Krumm,
//! "Hidden Markov Map Matching Through Noise and Sparseness" (2009). The hidden states are
//! *candidates*: points of roads near a fix. A candidate's *emission* cost rises with its distance
//! from the fix, and the *transition* cost between two with the length of the path that joins them.
//!
//! | Module | Stage |
//! |---|---|
//! | `order` | puts the fixes in the order of travel, as *samples* |
//! | `stays` | finds where they stand still, and may cut them into trips there |
//! | `noise` | estimates their error |
//! | `keys` | thins them to the *key fixes*, which the HMM observes |
//! | `viterbi`, `expand` | fill the `trellis`, with the costs of `model` |
//! | `backtrack` | reads the best paths out of it |
//! | `course`, `assemble` | place every fix on those paths, and cut them into legal parts |
//! | `details` | gives each stretch of those its time, speed and limit |
//!
//! Internal to `route`: the supported library is `route-router`.

mod assemble;
mod backtrack;
mod breaks;
mod confidence;
mod corridor;
mod course;
mod details;
mod doubt;
mod expand;
mod keys;
mod labels;
pub mod learning;
mod line;
mod matched;
mod model;
mod moves;
mod noise;
mod order;
mod plane;
mod route;
mod stays;
mod trace;
mod trellis;
mod trips;
mod view;
mod viterbi;

use std::sync::Arc;

use route_engine::Engine;
use route_graph::Error;

pub use details::{FixDetails, MatchedSegment};
pub use doubt::Doubt;
pub use matched::{Break, Cause, Matched, Part, Placed, Stay, Trip, Unused};
pub use route::part_as_route;
pub use trace::{Fix, MAX_FIXES, MAX_NOISE_M, MatchOptions, is_dated};

/// Finds the roads that a trace took. It fails only for options or a length out of range.
pub fn match_trace(
    engine: &Arc<Engine>,
    fixes: &[Fix],
    options: &MatchOptions,
) -> Result<Matched, Error> {
    options.check()?;
    trace::check(fixes)?;
    // What is closed or slow now says nothing of when a trace was recorded.
    let (engine, samples) = (engine.without_live(), order::samples(fixes));
    let start = samples.iter().find_map(|it| Some((trace::instant(it.time_s?)?, it.point)));
    let recorded = start.and_then(|(start, place)| engine.recorded_at(start, place));
    let recorded_from = start.filter(|_| recorded.is_some()).map(|start| start.0);
    let engine = &Arc::new(recorded.unwrap_or_else(|| engine.frozen_or_unconditional()));
    let cut = trips::Cut::of(engine, &samples, options);
    let attempt = |noise_m| {
        let model = model::Hmm::new(engine, noise_m, recorded_from);
        let mut matched = Matched {
            parts: Vec::new(),
            fixes: vec![Err(Unused::NoPosition); fixes.len()],
            breaks: Vec::new(),
            noise_m,
            stops: Vec::new(),
            trips: Vec::new(),
            doubt: None,
            engine: engine.clone(),
            trip_of: Vec::new(),
            when: engine.when(),
            is_dated: recorded_from.is_some(),
        };
        samples.iter().for_each(|sample| matched.fixes[sample.fix] = Err(Unused::Stopped));
        for samples in cut.trips.iter().map(|trip| &samples[trip.clone()]) {
            let keys = keys::choose(samples, &model, options.max_gap_s);
            let paths = viterbi::decode(engine, &model, &keys);
            let moves = moves::Moves::new(engine, &model);
            let trip = assemble::trip(moves, (samples, &keys), &paths, &mut matched);
            matched.trips.push(trip);
        }
        matched
    };
    let mut matched = options.noise_m.map(attempt).unwrap_or_else(|| {
        let moving = cut.moving(&samples);
        let first = attempt(noise::guess(engine, &moving));
        let revised = noise::revise(&first, &moving).map_or(first, attempt);
        noise::without_jumps(revised, &moving, attempt)
    });
    cut.complete(&samples, &mut matched);
    matched.doubt = Doubt::of(fixes, &samples, options);
    route::add_travel_times(&mut matched);
    Ok(matched)
}
