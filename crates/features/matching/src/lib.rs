//! GPS traces matched onto roads.
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! ```text
//! fixes ─ order ─▶ samples ─ keys ─▶ key fixes ─ lattice ─▶ journeys ─ assemble ─▶ Matched
//!                                                 │ step: one search for each key
//! ```
//!
//! The best explanation of a trace is the one of least cost, in nats: each key fix costs more the
//! farther it lies from the path, and the path costs by its length (Newson and Krumm 2009). `model`
//! holds every price.

mod assemble;
mod breaks;
mod confidence;
mod course;
mod journey;
mod keys;
mod labels;
mod lattice;
pub mod learning;
mod line;
mod matched;
mod model;
mod moves;
mod noise;
mod order;
mod plane;
mod route;
mod step;
mod token;
mod trace;
mod view;

use std::sync::Arc;

use route_engine::Engine;
use route_graph::Error;

pub use matched::{Break, Cause, Matched, Part, Passage, Placed, Unused};
pub use trace::{Fix, MAX_FIXES, MAX_NOISE_M, MatchOptions};

/// Finds the roads that a trace took. It fails only for options or a length out of range.
pub fn match_trace(
    engine: &Arc<Engine>,
    fixes: &[Fix],
    options: &MatchOptions,
) -> Result<Matched, Error> {
    options.check()?;
    trace::check(fixes)?;
    let engine = &Arc::new(engine.frozen());
    let samples = order::samples(fixes);
    let attempt = |noise_m| {
        let model = model::Model::new(engine, noise_m);
        let keys = keys::choose(&samples, &model, options.max_gap_s);
        let journeys = lattice::explain(engine, &model, &keys);
        assemble::matched(engine, &model, &samples, &keys, &journeys)
    };
    if let Some(noise_m) = options.noise_m {
        return Ok(attempt(noise_m));
    }
    let first = attempt(noise::guess(engine, &samples));
    Ok(noise::revise(&first).map_or(first, attempt))
}
