//! The verdicts on all timed states at one moment, so that a search looks them up.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::{LazyLock, OnceLock};

use bytemuck::{Pod, Zeroable, cast_slice};
use route_graph::Groups;
use route_profile::{Downtime, When};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::evaluator::{Evaluator, Graphs};
use crate::roads::State;
use crate::turns::Turn;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TimedTurn {
    turn: Turn,
    downtime: Downtime,
    padding: u8,
}

/// For the profile's own vehicle. A state goes by its [`crate::TurnGraph::timed_index`].
pub struct Verdicts {
    states: Array<State>,
    downtimes: Array<Downtime>,
    turns: Groups<TimedTurn>,
    digest: OnceLock<u64>,
}

impl Verdicts {
    /// The verdicts at `when`.
    pub fn at(evaluator: &Evaluator, graphs: Graphs<'_, '_>, when: When) -> Self {
        Self::gather(graphs, |_, state| judge(evaluator, graphs, state, when))
    }

    /// These verdicts, with those on the sorted `states` as they are at `when`.
    pub fn revised(
        &self,
        evaluator: &Evaluator,
        graphs: Graphs<'_, '_>,
        states: &[u32],
        when: When,
    ) -> Self {
        Self::gather(graphs, |index, state| match states.binary_search(&state) {
            Ok(_) => judge(evaluator, graphs, state, when),
            Err(_) => {
                (self.states[index], (self.downtimes[index], self.turns[index as u32].to_vec()))
            }
        })
    }

    fn gather(graphs: Graphs<'_, '_>, verdict: impl Fn(usize, u32) -> Judged) -> Self {
        let timed = graphs.1.timed_states().iter().enumerate();
        let (states, (downtimes, turns)): (Vec<_>, (Vec<_>, Vec<_>)) =
            timed.map(|(index, &state)| verdict(index, state)).unzip();
        let (turns, digest) = (Groups::from_iter(turns), OnceLock::new());
        Self { states: states.into(), downtimes: downtimes.into(), turns, digest }
    }

    /// `None` if the road is closed.
    #[inline]
    pub fn state(&self, index: u32) -> Option<State> {
        Some(self.states[index as usize]).filter(|state| !state.is_usually_closed())
    }

    /// As [`Evaluator::downtime`].
    #[inline]
    pub fn downtime(&self, index: u32) -> Downtime {
        self.downtimes[index as usize]
    }

    /// The state's turn with this number, and its [`Evaluator::turn_downtime`]. `None` if it is closed.
    #[inline]
    pub fn turn(&self, index: u32, choice: usize) -> Option<(Turn, Downtime)> {
        let TimedTurn { turn, downtime, .. } = self.turns[index][choice];
        (!turn.is_usually_closed()).then_some((turn, downtime))
    }

    /// Writes sections whose names start with `prefix`.
    pub fn write(&self, file: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        file.put(&format!("{prefix}.states"), &self.states)?;
        file.put(&format!("{prefix}.downtimes"), &self.downtimes)?;
        self.turns.write(file, &format!("{prefix}.turns"))
    }

    /// Maps what [`Verdicts::write`] wrote.
    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Ok(Self {
            states: file.array(&format!("{prefix}.states"))?,
            downtimes: file.array(&format!("{prefix}.downtimes"))?,
            turns: Groups::read(file, &format!("{prefix}.turns"))?,
            digest: OnceLock::new(),
        })
    }

    /// Within one process, the same for the same verdicts.
    pub fn digest(&self) -> u64 {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        *self.digest.get_or_init(|| {
            HASHER.hash_one::<[&[u8]; 3]>([
                cast_slice(&self.states),
                cast_slice(&self.downtimes),
                cast_slice(&self.turns.items),
            ])
        })
    }
}

type Judged = (State, (Downtime, Vec<TimedTurn>));

fn judge(evaluator: &Evaluator, graphs: Graphs<'_, '_>, state: u32, when: When) -> Judged {
    let graph = graphs.1;
    let closed = State { cost_ms: State::CLOSED, ..graph.states[state as usize] };
    let turn = |arc| TimedTurn {
        turn: (evaluator.turn(graphs, (state, arc), when).ok())
            .unwrap_or(graph.turns[arc].varying(true)),
        downtime: evaluator.turn_downtime(graphs, (state, arc), when),
        padding: 0,
    };
    let turns = graph.next.range(state).map(turn).collect();
    let road = evaluator.state(graphs, state, when).unwrap_or(closed);
    (road, (evaluator.downtime(graphs, state, when), turns))
}
