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
//! | `noise` | estimates their error |
//! | `keys` | thins them to the *key fixes*, which the HMM observes |
//! | `viterbi`, `expand` | fill the `trellis`, with the costs of `model` |
//! | `backtrack` | reads the best paths out of it |
//! | `course`, `assemble` | place every fix on those paths, and cut them into legal parts |
//!
//! Internal to `route`: the supported library is `route-router`.

mod assemble;
mod backtrack;
mod breaks;
mod confidence;
mod corridor;
mod course;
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
mod trace;
mod trellis;
mod view;
mod viterbi;

use std::sync::Arc;

use route_engine::Engine;
use route_graph::Error;

pub use matched::{Break, Cause, Matched, Part, Placed, Unused};
pub use route::part_as_route;
pub use trace::{Fix, MAX_FIXES, MAX_NOISE_M, MatchOptions};

/// Finds the roads that a trace took. It fails only for options or a length out of range.
pub fn match_trace(
    engine: &Arc<Engine>,
    fixes: &[Fix],
    options: &MatchOptions,
) -> Result<Matched, Error> {
    options.check()?;
    trace::check(fixes)?;
    let engine = &Arc::new(engine.frozen_or_unconditional());
    let samples = order::samples(fixes);
    let attempt = |noise_m| {
        let model = model::Hmm::new(engine, noise_m);
        let keys = keys::choose(&samples, &model, options.max_gap_s);
        let paths = viterbi::decode(engine, &model, &keys);
        assemble::matched(engine, &model, &samples, &keys, &paths)
    };
    if let Some(noise_m) = options.noise_m {
        return Ok(attempt(noise_m));
    }
    let first = attempt(noise::guess(engine, &samples));
    Ok(noise::revise(&first).map_or(first, attempt))
}
