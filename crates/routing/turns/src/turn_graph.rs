//! The graph that routes are searched on.
//!
//! A state is a directed road that the profile may use, and an arc is a legal turn. A road in the
//! middle of a via-way restriction has extra states, its copies, which remember how it was
//! reached and lack the turns that are then forbidden. So no search checks any rule.
//!
//! The graph holds every state and turn that is open to any vehicle at any time. Its figures are
//! those for the profile's own vehicle and the unconditional tags, which may be "closed".

use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use route_graph::{DirectedRoad, Groups, Network};
use route_profile::verdict::Access;
use route_profile::world::Country;
use route_store::{Array, RankedSet, SectionFile, SectionWriter, StoreError};

use crate::countries::Countries;
use crate::restrictions::RestrictionCounts;
use crate::roads::State;
use crate::traits::Traits;
use crate::turns::Turn;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Summary {
    least_ms_per_cm: f64,
    plain_count: u64,
    restrictions: RestrictionCounts,
}

impl Summary {
    pub fn new(least_ms_per_cm: f64, plain_count: usize, restrictions: RestrictionCounts) -> Self {
        Self { least_ms_per_cm, plain_count: plain_count as u64, restrictions }
    }
}

/// The states and turns of one profile on one network.
pub struct TurnGraph {
    /// First the plain states, then the copies, each part by ascending road.
    pub states: Array<State>,
    /// For each state, the facts about its road.
    pub traits: Array<Traits>,
    /// For each state, the states that may follow it.
    pub next: Groups<u32>,
    /// The turn for each item of `next`.
    pub turns: Array<Turn>,
    /// The directed roads that have states.
    pub(crate) plain: RankedSet,
    pub(crate) timed: RankedSet,
    pub(crate) timed_states: Array<u32>,
    /// By ascending arc, the code of each restriction that only sometimes forbids it.
    pub(crate) restricted: Array<[u32; 2]>,
    pub(crate) countries: Countries,
    pub(crate) summary: Summary,
    /// A bit for each road that has copies, shared with others that may not.
    pub(crate) copied: OnceLock<Box<[u64]>>,
}

impl TurnGraph {
    /// The state of a route that starts on `road`, if the profile may use it.
    #[inline]
    pub fn plain_state(&self, road: DirectedRoad) -> Option<u32> {
        self.plain.position(road.0)
    }

    /// Whether the profile may ever use `road`.
    #[inline]
    pub fn has(&self, road: DirectedRoad) -> bool {
        self.plain.has(road.0)
    }

    /// Whether the profile's own vehicle may use `road` by its unconditional tags.
    #[inline]
    pub fn is_usually_open(&self, road: DirectedRoad) -> bool {
        self.plain_state(road).is_some_and(|state| !self.states[state as usize].is_usually_closed())
    }

    /// Whether a state's road, or a turn out of it, depends on the time.
    #[inline]
    pub fn is_timed(&self, state: u32) -> bool {
        self.timed.has(state)
    }

    /// Where a state is among [`TurnGraph::timed_states`], if it is timed.
    #[inline]
    pub fn timed_index(&self, state: u32) -> Option<u32> {
        self.timed.position(state)
    }

    /// The arc from `state` to `next`, if that turn is ever legal.
    #[inline]
    pub fn arc(&self, state: u32, next: u32) -> Option<usize> {
        self.next.range(state).find(|&arc| self.next.items[arc] == next)
    }

    /// Whether any state is timed.
    #[inline]
    pub fn has_timed_states(&self) -> bool {
        !self.timed_states.is_empty()
    }

    /// The states that are timed, in order.
    pub fn timed_states(&self) -> &[u32] {
        &self.timed_states
    }

    /// The relations that sometimes forbid an arc, each with whether it does so as an `only_*`.
    pub(crate) fn restrictions_on(&self, arc: usize) -> impl Iterator<Item = (u32, bool)> {
        let first = self.restricted.partition_point(|entry| entry[0] < arc as u32);
        let entries = self.restricted[first..self.restricted.len()]
            .iter()
            .take_while(move |entry| entry[0] == arc as u32);
        entries.map(|[_, code]| (code / 2, code % 2 == 1))
    }

    /// Who may usually use the road of a state.
    #[inline]
    pub fn access(&self, state: u32) -> Access {
        self.traits[state as usize].access()
    }

    /// The plain state of `road` and its copies: those in which a route may end there.
    #[inline(always)]
    pub fn states_of(&self, road: DirectedRoad) -> impl Iterator<Item = u32> {
        let copies = if self.may_have_copies(road) { self.copies(road) } else { 0..0 };
        self.plain_state(road).into_iter().chain(copies)
    }

    fn all_copies(&self) -> &[State] {
        &self.states[self.summary.plain_count as usize..self.states.len()]
    }

    #[cold]
    fn copies(&self, road: DirectedRoad) -> Range<u32> {
        let before = |is_before: &dyn Fn(&State) -> bool| {
            self.summary.plain_count as u32 + self.all_copies().partition_point(is_before) as u32
        };
        before(&|state| state.road < road)..before(&|state| state.road <= road)
    }

    /// Few roads have any, and a search backwards asks at every step.
    #[inline(always)]
    fn may_have_copies(&self, road: DirectedRoad) -> bool {
        let word = |road: DirectedRoad, words: usize| (road.0 as usize / 64) & (words - 1);
        let bits = self.copied.get_or_init(|| {
            let words = (self.all_copies().len() / 2).next_power_of_two();
            let mut bits = vec![0; words];
            for state in self.all_copies() {
                bits[word(state.road, words)] |= 1 << (state.road.0 % 64);
            }
            bits.into()
        });
        bits[word(road, bits.len())] >> (road.0 % 64) & 1 == 1
    }

    /// Visits each arc that leads to `state`, with its tail.
    #[inline(always)]
    pub fn for_each_arc_into(
        &self,
        network: &Network,
        state: u32,
        mut visit: impl FnMut(u32, usize),
    ) {
        for exit in &network.exits[network.tail(self.road(state))] {
            let road = exit.reversed();
            let Some(mut tail) = self.plain_state(road) else { continue };
            let mut copies = if self.may_have_copies(road) { self.copies(road) } else { 0..0 };
            loop {
                let arcs = self.next.range(tail);
                let heads = &self.next.items[arcs.clone()];
                if let Some(choice) = heads.iter().position(|&head| head == state) {
                    visit(tail, arcs.start + choice);
                }
                let Some(copy) = copies.next() else { break };
                tail = copy;
            }
        }
    }

    /// The road of a state.
    #[inline]
    pub fn road(&self, state: u32) -> DirectedRoad {
        self.states[state as usize].road
    }

    /// The lowest cost for a centimetre that any road ever has: the pace for a straight-line bound.
    pub fn least_ms_per_cm(&self) -> f64 {
        self.summary.least_ms_per_cm
    }

    /// The country in which a road starts.
    pub fn country(&self, road: u32) -> Country {
        self.countries.of(road)
    }

    /// Whether traffic keeps left on a road.
    pub fn drives_on_left_at(&self, road: u32) -> bool {
        self.countries.drives_on_left(road)
    }

    /// What became of the restrictions.
    pub fn restriction_counts(&self) -> RestrictionCounts {
        self.summary.restrictions
    }

    /// Writes sections whose names start with `prefix`.
    pub fn write(&self, file: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        file.put(&format!("{prefix}.states"), &self.states)?;
        file.put(&format!("{prefix}.traits"), &self.traits)?;
        self.next.write(file, &format!("{prefix}.next"))?;
        file.put(&format!("{prefix}.turns"), &self.turns)?;
        file.put(&format!("{prefix}.plain"), &self.plain.0)?;
        file.put(&format!("{prefix}.is_timed"), &self.timed.0)?;
        file.put(&format!("{prefix}.conditional"), &self.timed_states)?;
        file.put(&format!("{prefix}.restricted"), &self.restricted)?;
        self.countries.write(file, &format!("{prefix}.countries"))?;
        file.put(&format!("{prefix}.summary"), &[self.summary])
    }

    /// Maps what [`TurnGraph::write`] wrote.
    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Ok(Self {
            states: file.array(&format!("{prefix}.states"))?,
            traits: file.array(&format!("{prefix}.traits"))?,
            next: Groups::read(file, &format!("{prefix}.next"))?,
            turns: file.array(&format!("{prefix}.turns"))?,
            plain: RankedSet(file.array(&format!("{prefix}.plain"))?),
            timed: RankedSet(file.array(&format!("{prefix}.is_timed"))?),
            timed_states: file.array(&format!("{prefix}.conditional"))?,
            restricted: file.array(&format!("{prefix}.restricted"))?,
            countries: Countries::read(file, &format!("{prefix}.countries"))?,
            summary: file.value(&format!("{prefix}.summary"))?,
            copied: OnceLock::new(),
        })
    }
}
