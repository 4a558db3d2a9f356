//! Viterbi's algorithm with a beam: the most likely path through all the key fixes.
//!
//! Most columns of the trellis come from a quick, narrow search. When the cost climbs faster than
//! usual, the beam may have dropped the true path a little earlier, so the last few columns are
//! computed again by a thorough search. If that does not help, many more are, by a lenient one.

use std::cell::RefCell;
use std::sync::Arc;

use route_engine::Engine;

use crate::backtrack::{self, ViterbiPath};
use crate::corridor::Corridor;
use crate::expand::{Breadth, Scratch, advance};
use crate::keys::KeyFix;
use crate::model::Hmm;
use crate::moves::Moves;
use crate::trellis::{Transition, Trellis};

/// The excess cost that starts a thorough search, and how many keys that goes back; then the same
/// for a lenient search.
const THOROUGH_ABOVE: f64 = 6.0;
const SHORT_REWIND: usize = 3;
const LENIENT_ABOVE: f64 = 12.0;
const LONG_REWIND: usize = 50;
/// The wider search goes on for this many keys after the trouble.
const MARGIN: usize = 2;

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Unbroken paths, each through some of the keys, in order.
pub(crate) fn decode(engine: &Arc<Engine>, model: &Hmm, keys: &[KeyFix]) -> Vec<ViterbiPath> {
    let moves = Moves::new(engine, model);
    let (mut scratch, mut trellis) = (SCRATCH.take(), Trellis::default());
    let mut paths = Vec::new();
    for run in keys.chunk_by(|_, next| !next.follows_gap) {
        let corridors = run.windows(2).map(|keys| Corridor::between(engine, &keys[0], &keys[1]));
        let corridors = Vec::from_iter([None].into_iter().chain(corridors));
        fill(moves, &mut scratch, &mut trellis, run, &corridors);
        paths.extend(backtrack::best(moves, &trellis, run));
        trellis.rewind(0);
    }
    SCRATCH.set(scratch);
    paths
}

/// A modest emission cost, and a path half as long again as the straight line.
fn usual_cost(key: &KeyFix) -> f64 {
    3.0 + 0.5 * key.straight_m / key.scale_m
}

fn fill(
    moves: Moves<'_>,
    scratch: &mut Scratch,
    trellis: &mut Trellis,
    keys: &[KeyFix],
    corridors: &[Option<Corridor>],
) {
    // The keys before this one get a wider search than the quick one.
    let mut careful_until = 1;
    // No rewind for a lenient search goes back past the first, nor for a thorough one past the second.
    let (mut exhausted, mut revisited) = (0, 0);
    // The cost beyond the usual since the last key at which there was none.
    let (mut surprise, mut calm_at) = (0.0, 0usize);
    while trellis.column_count() < keys.len() {
        moves.engine.checkpoint();
        let (index, before) = (trellis.column_count(), trellis.best().cost);
        let breadth = match index {
            _ if index < exhausted => Breadth::Lenient,
            _ if index < careful_until => Breadth::Thorough,
            _ => Breadth::Quick,
        };
        let is_found =
            advance(moves, scratch, trellis, (&keys[..=index], corridors[index].as_ref()), breadth);
        let best = trellis.best();
        let excess = best.cost - before - usual_cost(&keys[index]);
        surprise = (surprise + excess).max(0.0);
        if breadth == Breadth::Quick && (!is_found || surprise > THOROUGH_ABOVE) {
            trellis.rewind(calm_at.saturating_sub(SHORT_REWIND).max(revisited));
            (careful_until, surprise) = (index + 1 + MARGIN, 0.0);
        } else if breadth != Breadth::Quick {
            let is_lawful = moves.state(best.candidate.edge).is_some() && best.skipped() == 0;
            if !is_lawful || best.transition == Transition::Lost || excess > 0.0 {
                careful_until = careful_until.max(index + 1 + MARGIN);
            }
            (calm_at, revisited) = (index, index + 1);
            if breadth == Breadth::Lenient {
                (surprise, exhausted) = (0.0, careful_until);
            } else if surprise > LENIENT_ABOVE {
                trellis.rewind(index.saturating_sub(LONG_REWIND).max(exhausted));
                (surprise, exhausted) = (0.0, careful_until.max(index + 1));
            } else if index + 1 == careful_until {
                surprise = 0.0;
            }
        } else if surprise == 0.0 {
            calm_at = index;
        }
    }
}
