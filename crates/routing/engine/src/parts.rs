//! A path as a list of parts, which can be weighed in either order.

use route_hierarchy::Weight;

use crate::engine::Engine;
use crate::path::{Path, States};
use crate::shortcut_sums::ShortcutSums;
use crate::snapping::Position;
use crate::walk::Walk;
use crate::weight::key_only;

#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// A state's road from an offset, to another or else to its end.
    Road {
        state: u32,
        from_cm: u32,
        to_cm: Option<u32>,
    },
    /// From a state to the next.
    Turn(u32, u32),
    Walk(Walk),
}

impl Part {
    /// The parts of a path that enters `states`.
    pub fn all(from: Position, to: Position, states: &[u32]) -> Vec<Self> {
        let mut parts = Vec::with_capacity(2 * states.len() + 3);
        let walks = Walk::at_ends(from, to, !states.is_empty()).map(Self::Walk);
        parts.push(walks[0]);
        parts.extend(Self::leaving(from, states));
        let from_cm = if states.is_empty() { from.offset_cm } else { 0 };
        parts
            .extend([Self::Road { state: to.state, from_cm, to_cm: Some(to.offset_cm) }, walks[1]]);
        parts
    }

    /// From a position to the start of the last of the `states` that it enters.
    pub fn leaving(from: Position, states: &[u32]) -> impl DoubleEndedIterator<Item = Self> {
        let road = Self::Road { state: from.state, from_cm: from.offset_cm, to_cm: None };
        let first = states.first().map(|&first| [road, Self::Turn(from.state, first)]);
        first.into_iter().flatten().chain(Self::between(states))
    }

    /// From the start of the first state to the start of the last.
    pub fn between(states: &[u32]) -> impl DoubleEndedIterator<Item = Self> {
        let road = |state| Self::Road { state, from_cm: 0, to_cm: None };
        states.windows(2).flat_map(move |step| [road(step[0]), Self::Turn(step[0], step[1])])
    }
}

impl Engine {
    /// The weight of a road or a turn, once the clock has run for this long. `None` if it is closed.
    #[inline]
    pub(crate) fn pass(&self, part: Part, elapsed_ms: u32) -> Option<Weight> {
        match part {
            Part::Road { state, from_cm: 0, to_cm: None } => self.across_after(state, elapsed_ms),
            Part::Road { state, from_cm, to_cm } => {
                let to_cm = to_cm.unwrap_or_else(|| self.length_cm(state));
                self.along_after(state, from_cm, to_cm, elapsed_ms)
            }
            Part::Turn(state, next) => {
                self.turn_after(state, self.graph().arc(state, next)?, elapsed_ms)
            }
            Part::Walk(walk) => Some(self.walk_weight(walk)),
        }
    }

    /// Whether a path of this engine may pass a road, gate or turn that is sometimes closed.
    pub(crate) fn may_be_closed_on(&self, path: &Path) -> bool {
        let is_timed = |&state: &u32| self.is_timed(state);
        let packed = match &path.states {
            _ if !self.has_timed_states() => return false,
            States::Listed(states) => return states.iter().chain([&path.from.state]).any(is_timed),
            States::Packed(packed) => packed,
        };
        let hierarchy = self.hierarchy().expect("the path was found on it");
        let sums = self.slot.cautions.get_or_init(|| ShortcutSums::new(hierarchy));
        let count = |state, next| {
            let cautions = self.scenario.cautions(
                self.network(),
                self.graph(),
                state,
                Some(next),
                self.when(),
            );
            Some(key_only(cautions.len() as u64))
        };
        packed.first_cell.iter().chain(&packed.last_cell).chain([&path.from.state]).any(is_timed)
            || packed.shortcuts().any(|shortcut| sums.of(self, shortcut, &count).key > 0)
    }
}
