//! Candidates from the states at which a hierarchy's searches meet.
//!
//! It is always the hierarchy of the plain question, so the candidates never depend on which others
//! there are. It only proposes vias: the way through each is then found under the true weights.

use route_engine::path::Stats;
use route_engine::search::with_scratch;
use route_engine::snapping::Position;
use route_engine::weight::ENTRY;
use route_engine::{Engine, Weight};
use route_hierarchy::Hierarchy;
use rustc_hash::FxHashSet;

use super::candidate::{Candidate, Question, limit};
use super::judge::Judge;

const MOST_MEETINGS: usize = 512;
const MOST_UNPACKED: usize = 48;
/// Besides one for each alternative that is wanted.
const MOST_SEARCHED: usize = 7;
/// A proposal with this much of its cost in the very shortcuts of a route is no alternative to it.
const MOST_IN_COMMON: f64 = 0.75;

/// Offers candidates by rising cost, while `judge` wants more.
pub(super) fn offer(
    question: &Question<'_>,
    (plain, hierarchy): (&Engine, &Hierarchy),
    judge: &mut Judge<'_>,
) {
    let (seeds, goals) = (plain.seeds(&question.departures), plain.goals(&question.arrivals));
    // A what-if may have made the best route much longer than the plain one.
    let stretches = question.best.legs[0].stretches().windows(2);
    let steps = stretches.filter_map(|step| plain.step(step[0].state, step[1].state));
    let own_key = steps.fold(Weight::ZERO, |sum, step| sum + step).key;
    let within = |best: u64| limit(best.max(own_key));
    let meetings = with_scratch(|scratch| {
        scratch.query.paths(hierarchy, plain, [&seeds, &goals], within, MOST_MEETINGS)
    });
    let (mut passed, mut taken) = (FxHashSet::default(), FxHashSet::default());
    let (mut unpacks_left, mut searches_left) = (MOST_UNPACKED, MOST_SEARCHED + judge.wanted());
    for (via, weight, path) in meetings {
        let common = path.shortcuts().filter(|shortcut| taken.contains(&shortcut.index()));
        let common: u64 = common.map(|shortcut| hierarchy.key(shortcut) % ENTRY).sum();
        // The way through a state of a cheaper path is that path, or a needless variation of it.
        if passed.contains(&via) || common as f64 > MOST_IN_COMMON * (weight.key % ENTRY) as f64 {
            continue;
        }
        let states = with_scratch(|scratch| scratch.query.unpack(hierarchy, plain, &path));
        let (is_first, wanted) = (passed.is_empty(), judge.wanted());
        passed.extend(states.iter().copied());
        if judge.is_promising(&states) && question.engine.is_open(via) {
            searches_left -= 1;
            through(question, via).into_iter().for_each(|candidate| judge.consider(candidate));
        }
        if is_first || judge.wanted() < wanted {
            taken.extend(path.shortcuts().map(|shortcut| shortcut.index()));
        }
        unpacks_left -= 1;
        if [judge.wanted(), unpacks_left, searches_left].contains(&0) {
            return;
        }
    }
}

/// The best way to a state, and the best way on.
fn through(question: &Question<'_>, via: u32) -> Option<Candidate> {
    let Question { engine, departures, arrivals, best, .. } = question;
    let (at, stats) = (Position::new(via, 0), &mut Stats::default());
    let first = engine.best_path(departures, &[at], engine.start_of(via), stats)?;
    let second = engine.best_path(&[(at, Weight::ZERO)], arrivals, best.legs[0].to.point, stats)?;
    let mut states = engine.states_on(&first);
    let via = states.len().checked_sub(1)?;
    states.extend(engine.states_on(&second));
    Some(Candidate { weight: first.weight + second.weight, states, via })
}
