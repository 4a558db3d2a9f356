//! The best explanation of all the keys (Viterbi's algorithm with a beam).
//!
//! Most keys are explained by a quick step. When the cost climbs faster than it should, the truth
//! may have been dropped a little earlier, so the last few keys are done again, thoroughly.
//! If that does not help, many more are, leniently.

use std::cell::RefCell;

use route_engine::Engine;

use crate::journey::{self, Journey};
use crate::keys::Key;
use crate::model::Model;
use crate::moves::Moves;
use crate::step::{Care, Scratch, advance};
use crate::token::{Link, Tokens};

/// The nats beyond the usual at which keys are done again, and how many before them are too.
const SURPRISING: f64 = 6.0;
const SHORT_REWIND: usize = 3;
const BAFFLING: f64 = 12.0;
const LONG_REWIND: usize = 50;
/// Care goes on for this many keys after the trouble.
const MARGIN: usize = 2;

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Each journey is an unbroken path through some of the keys, and they come in order.
pub(crate) fn explain(engine: &Engine, model: &Model, keys: &[Key]) -> Vec<Journey> {
    let moves = Moves::new(engine, model);
    let (mut scratch, mut tokens) = (SCRATCH.take(), Tokens::default());
    let mut journeys = Vec::new();
    for run in keys.chunk_by(|_, next| !next.follows_gap) {
        fill(moves, &mut scratch, &mut tokens, run);
        journeys.extend(journey::best(moves, &tokens, run));
        tokens.rewind(0);
    }
    SCRATCH.set(scratch);
    journeys
}

/// A modest misfit, and a path half as long again as the straight line.
fn usual_cost(key: &Key) -> f64 {
    3.0 + 0.5 * key.straight_m / key.scale_m
}

fn fill(moves: Moves<'_>, scratch: &mut Scratch, tokens: &mut Tokens, keys: &[Key]) {
    // The keys before this one are done with care.
    let mut careful_until = 1;
    // Those before each of these have had all the care, and some care, that they will get.
    let (mut exhausted, mut revisited) = (0, 0);
    // The cost beyond the usual since the last key at which there was none.
    let (mut surprise, mut calm_at) = (0.0, 0usize);
    while tokens.layer_count() < keys.len() {
        moves.engine.checkpoint();
        let (index, before) = (tokens.layer_count(), tokens.best().cost);
        let care = match index {
            _ if index < exhausted => Care::Lenient,
            _ if index < careful_until => Care::Thorough,
            _ => Care::Quick,
        };
        let is_found = advance(moves, scratch, tokens, &keys[..=index], care);
        let best = tokens.best();
        let excess = best.cost - before - usual_cost(&keys[index]);
        surprise = (surprise + excess).max(0.0);
        if care == Care::Quick && (!is_found || surprise > SURPRISING) {
            tokens.rewind(calm_at.saturating_sub(SHORT_REWIND).max(revisited));
            (careful_until, surprise) = (index + 1 + MARGIN, 0.0);
        } else if care != Care::Quick {
            let is_lawful = moves.state(best.spot.lane).is_some() && best.skipped() == 0;
            if !is_lawful || best.link == Link::Lost || excess > 0.0 {
                careful_until = careful_until.max(index + 1 + MARGIN);
            }
            (calm_at, revisited) = (index, index + 1);
            if care == Care::Lenient {
                (surprise, exhausted) = (0.0, careful_until);
            } else if surprise > BAFFLING {
                tokens.rewind(index.saturating_sub(LONG_REWIND).max(exhausted));
                (surprise, exhausted) = (0.0, careful_until.max(index + 1));
            } else if index + 1 == careful_until {
                surprise = 0.0;
            }
        } else if surprise == 0.0 {
            calm_at = index;
        }
    }
}
