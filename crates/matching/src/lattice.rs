//! The best explanation of all the keys (Viterbi's algorithm with a beam).
//!
//! Most keys are explained by a quick step. When the cost climbs faster than it should, the truth
//! may have been dropped a little earlier, so the last few keys are done again, thoroughly.

use std::cell::RefCell;

use route_engine::Engine;

use crate::journey::{self, Journey};
use crate::keys::Key;
use crate::model::{Model, knob};
use crate::moves::Moves;
use crate::step::{Care, Scratch, advance};
use crate::token::{Link, Tokens};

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

fn fill(moves: Moves<'_>, scratch: &mut Scratch, tokens: &mut Tokens, keys: &[Key]) {
    // The keys before the first of these are done with care, and those before the second are final.
    let (mut careful_until, mut settled) = (1, 0);
    // The cost beyond the usual since the last key at which there was none.
    let (mut surprise, mut calm_at) = (0.0, 0usize);
    while tokens.layer_count() < keys.len() {
        moves.engine.checkpoint();
        let (index, before) = (tokens.layer_count(), tokens.best().cost);
        let care = if index < careful_until { Care::Thorough } else { Care::Quick };
        let is_found = advance(moves, scratch, tokens, &keys[..=index], care);
        let best = tokens.best();
        let excess = best.cost - before - knob(11, 4.0);
        if care == Care::Thorough {
            let is_lawful = moves.state(best.spot.lane).is_some() && best.skipped() == 0;
            if !is_lawful || best.link == Link::Lost || excess > 0.0 {
                careful_until = careful_until.max(index + 1 + knob(12, 2.0) as usize);
            }
            (surprise, calm_at, settled) = (0.0, index, index + 1);
            continue;
        }
        surprise = (surprise + excess).max(0.0);
        if !is_found || surprise > knob(13, 6.0) {
            tokens.rewind(calm_at.saturating_sub(knob(14, 3.0) as usize).max(settled));
            careful_until = index + 1 + knob(12, 2.0) as usize;
        } else if surprise == 0.0 {
            calm_at = index;
        }
    }
}
