//! The states from which alone a goal is got to. Once a search by the clock has tried each, and all
//! that they let it through to, it has failed, and need not go on over the whole map.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use crate::engine::Engine;
use crate::pocket::Pocket;
use crate::search::Ends;

/// A gate lies in the open if this many states lead to it by roads that never close.
const OPEN_GROUND: usize = 200;
/// What lies behind the gates stops growing at this many states.
const MOST_BEHIND: usize = 20_000;

pub(crate) struct Gates {
    /// What lies behind them, and has not been got to yet.
    behind: RefCell<FxHashSet<u32>>,
    untried: RefCell<Vec<u32>>,
    has_arrived: Cell<bool>,
}

impl Gates {
    /// The ways from open ground to the goals, and into their pocket if that is `sealed`.
    ///
    /// The search must get to each, so none may lie behind another road that closes.
    pub fn of(at_best: &Engine, sealed: Option<&Pocket>, [starts, goals]: [&Ends; 2]) -> Self {
        let mut behind = FxHashSet::from_iter(sealed.into_iter().flat_map(Pocket::states));
        let (mut gates, mut entrances) = (Vec::new(), Vec::from_iter(goals.iter().map(|it| it.0)));
        behind.iter().for_each(|&state| add_entrances(at_best, state, &mut entrances));
        entrances.sort_unstable();
        while let Some(state) = entrances.pop() {
            if behind.contains(&state) || gates.contains(&state) {
                continue;
            }
            let may_grow = behind.len() < MOST_BEHIND;
            match may_grow.then(|| enclosure(at_best, state, &behind)).flatten() {
                Some(states) => {
                    states.iter().for_each(|&state| add_entrances(at_best, state, &mut entrances));
                    behind.extend(states);
                }
                None => gates.push(state),
            }
        }
        let gates =
            Self { behind: behind.into(), untried: gates.into(), has_arrived: false.into() };
        starts.iter().for_each(|start| gates.note(Some(start.0)));
        gates
    }

    /// Notes that the search goes on from `state`. `false` if it has already failed.
    #[inline]
    pub fn admit(&self, state: u32) -> bool {
        let mut untried = self.untried.borrow_mut();
        let has_hope = self.has_arrived.get() || !untried.is_empty();
        untried.retain(|&gate| gate != state);
        has_hope
    }

    /// Notes that the search has got to `state`, or with `None` to the goal.
    #[inline]
    pub fn note(&self, state: Option<u32>) {
        match state {
            None => self.has_arrived.set(true),
            Some(state) if self.behind.borrow_mut().remove(&state) => {
                self.untried.borrow_mut().push(state);
            }
            Some(_) => {}
        }
    }
}

/// A state and all that leads to it, as far back as roads that close. `None` if it lies in the open.
fn enclosure(at_best: &Engine, state: u32, behind: &FxHashSet<u32>) -> Option<FxHashSet<u32>> {
    let (mut states, mut pending) = (FxHashSet::default(), vec![state]);
    while let Some(state) = pending.pop() {
        if !behind.contains(&state) && states.insert(state) && !at_best.varies(state) {
            add_entrances(at_best, state, &mut pending);
        }
        if states.len() > OPEN_GROUND {
            return None;
        }
    }
    Some(states)
}

/// Adds the states from which `state` may ever be entered.
fn add_entrances(at_best: &Engine, state: u32, states: &mut Vec<u32>) {
    at_best.graph().for_each_arc_into(at_best.network(), state, |tail, arc| {
        states.extend(at_best.arc(tail, arc).map(|_| tail));
    });
}
