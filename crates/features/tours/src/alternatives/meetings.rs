//! Candidates from the states at which the hierarchy's searches meet.

use route_engine::fast::Fast;
use route_engine::search::with_scratch;
use rustc_hash::FxHashSet;

use super::candidate::{Candidate, Question, limit};

const MOST_MEETINGS: usize = 64;
const MOST_UNPACKED: usize = 16;

/// Offers candidates by rising cost while `consider` wants more, and tells whether it still does.
pub(super) fn offer(
    question: &Question<'_>,
    hierarchy: &Fast,
    consider: &mut dyn FnMut(Candidate) -> bool,
) -> bool {
    let Question { engine, seeds, goals, .. } = question;
    let meetings = with_scratch(|scratch| {
        hierarchy.meetings(engine, &mut scratch.fast, seeds, goals, limit, MOST_MEETINGS)
    });
    // The way through a state of a cheaper path is that path, or a needless variation of it.
    let (mut passed, mut unpacked) = (FxHashSet::default(), 0);
    for meeting in meetings {
        if passed.contains(&meeting.state) {
            continue;
        }
        let states =
            with_scratch(|scratch| hierarchy.unpack(engine, &mut scratch.fast, &meeting.path));
        passed.extend(states.iter().copied());
        unpacked += 1;
        let via = states.iter().position(|&state| state == meeting.state).unwrap_or_default();
        let wants_more = consider(Candidate { weight: meeting.weight, states, via });
        if !wants_more || unpacked == MOST_UNPACKED {
            return wants_more;
        }
    }
    true
}
