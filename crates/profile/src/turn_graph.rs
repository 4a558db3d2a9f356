//! The graph that routes are searched on.
//!
//! A state is a directed road that the profile may use, and an arc is a legal turn. A road in the
//! middle of a via-way restriction has extra states, its copies, which remember how it was
//! reached and lack the turns that are then forbidden. So no search checks any rule.

use std::io;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use route_graph::{DirectedRoad, Groups, NONE, Network};
use route_store::{Array, SectionFile, SectionWriter, StoreError};
use rustc_hash::FxHashMap;

use crate::automaton::Automaton;
use crate::restrictions::{RestrictionCounts, Restrictions};
use crate::rules::Rules;
use crate::traits::Traits;
use crate::turns::{Turn, TurnRules, drives_on_left};
use crate::verdict::{Level, Passage};
use crate::way;

/// Being on a directed road.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    /// The road.
    pub road: DirectedRoad,
    /// The time from end to end, rounded up.
    pub duration_ms: u32,
    /// That time, weighted by the profile's preferences.
    pub cost_ms: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Summary {
    least_ms_per_cm: f64,
    plain_count: u32,
    drives_on_left: u32,
    restrictions: RestrictionCounts,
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
    plain_state: Array<u32>,
    summary: Summary,
}

impl TurnGraph {
    /// Applies a profile's rules to a network.
    pub fn build(network: &Network, rules: impl Into<Rules>) -> Self {
        let profile = &rules.into();
        let (mut states, mut traits) = plain_states(network, profile);
        let mut plain_state = vec![NONE; network.roads.len() * 2];
        for (state, index) in states.iter().zip(0..) {
            plain_state[state.road.0 as usize] = index;
        }
        let plain = |road: DirectedRoad| Some(plain_state[road.0 as usize]).filter(|&s| s != NONE);
        let plain_count = states.len();

        let restrictions = Restrictions::resolve(network, profile, &|road| plain(road).is_some());
        let automaton = Automaton::new(&restrictions.sequences);
        let mut histories: Vec<_> = automaton.histories().collect();
        histories.sort_unstable();
        let mut copy_of_node = FxHashMap::default();
        for &(road, node) in &histories {
            let original = plain_state[road.0 as usize] as usize;
            copy_of_node.insert(node, states.len() as u32);
            states.push(states[original]);
            traits.push(traits[original]);
        }

        let drives_on_left = drives_on_left(network);
        let level = |road| plain(road).map(|state| traits[state as usize].level());
        let rules = TurnRules::new(network, profile.definition(), drives_on_left, level);
        let (next, turns) = collect_arcs(states.len(), |state, add| {
            let road = states[state].road;
            let history = state.checked_sub(plain_count).map(|copy| histories[copy].1);
            let node = history.unwrap_or_else(|| automaton.start(road));
            rules.for_each_turn(road, |exit, turn| {
                if let Ok(node) = automaton.step(node, exit) {
                    add(*copy_of_node.get(&node).unwrap_or(&plain_state[exit.0 as usize]), turn);
                }
            });
        });

        let pace = |state: &State| {
            f64::from(state.cost_ms) / f64::from(network.road(state.road.road()).length_cm)
        };
        let summary = Summary {
            least_ms_per_cm: states.iter().map(pace).fold(f64::from(u32::MAX), f64::min),
            plain_count: plain_count as u32,
            drives_on_left: drives_on_left.into(),
            restrictions: restrictions.counts,
        };
        let (states, traits, plain_state) = (states.into(), traits.into(), plain_state.into());
        Self { states, traits, next, turns, plain_state, summary }
    }

    /// The state of a route that starts on `road`, if the profile may use it.
    #[inline]
    pub fn plain_state(&self, road: DirectedRoad) -> Option<u32> {
        Some(self.plain_state[road.0 as usize]).filter(|&state| state != NONE)
    }

    /// Starts to bring what [`TurnGraph::plain_state`] reads into the cache.
    #[inline]
    pub fn prefetch_plain_state(&self, road: DirectedRoad) {
        self.plain_state.prefetch(road.0 as usize);
    }

    /// Whether the profile may use `road`.
    #[inline]
    pub fn has(&self, road: DirectedRoad) -> bool {
        self.plain_state(road).is_some()
    }

    /// Who may use the road of a state.
    #[inline]
    pub fn level(&self, state: u32) -> Level {
        self.traits[state as usize].level()
    }

    /// The plain state of `road` and its copies: those in which a route may end there.
    pub fn states_of(&self, road: DirectedRoad) -> impl Iterator<Item = u32> {
        let plain_count = self.summary.plain_count as usize;
        let first = plain_count + self.states[plain_count..].partition_point(|s| s.road < road);
        let copies = (first..self.states.len()).take_while(move |&s| self.states[s].road == road);
        self.plain_state(road).into_iter().chain(copies.map(|state| state as u32))
    }

    /// The road of a state.
    #[inline]
    pub fn road(&self, state: u32) -> DirectedRoad {
        self.states[state as usize].road
    }

    /// The lowest cost for a centimetre of any road: the pace for a straight-line bound.
    pub fn least_ms_per_cm(&self) -> f64 {
        self.summary.least_ms_per_cm
    }

    /// Whether traffic keeps left on this map.
    pub fn drives_on_left(&self) -> bool {
        self.summary.drives_on_left != 0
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
        file.put(&format!("{prefix}.plain_state"), &self.plain_state)?;
        file.put(&format!("{prefix}.summary"), &[self.summary])
    }

    /// Maps what [`TurnGraph::write`] wrote.
    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        Ok(Self {
            states: file.array(&format!("{prefix}.states"))?,
            traits: file.array(&format!("{prefix}.traits"))?,
            next: Groups::read(file, &format!("{prefix}.next"))?,
            turns: file.array(&format!("{prefix}.turns"))?,
            plain_state: file.array(&format!("{prefix}.plain_state"))?,
            summary: file.value(&format!("{prefix}.summary"))?,
        })
    }
}

fn plain_states(network: &Network, profile: &Rules) -> (Vec<State>, Vec<Traits>) {
    // Ways share few distinct sets of tags, and each is judged once.
    let mut is_way_set = vec![false; network.tags.sets.count()];
    network.ways.iter().for_each(|way| is_way_set[way.tags as usize] = true);
    let judge = |set: usize| {
        let tags = &network.tags.get(set as u32).into();
        Box::new([false, true].map(|backward| {
            let passage = way::passage(profile.definition(), tags, backward).ok()?;
            Some((passage, Traits::of(profile.definition(), tags, backward, passage.level)))
        }))
    };
    let verdicts: Vec<_> =
        is_way_set.par_iter().enumerate().map(|(set, used)| used.then(|| judge(set))).collect();
    let state = |road: DirectedRoad| {
        let verdict = verdicts[network.way_of(road.road()).tags as usize].as_ref()?;
        let (passage, traits) = verdict[usize::from(road.is_backward())]?;
        let duration_ms = duration_ms(network, road.road(), &passage);
        let cost_ms = (f64::from(duration_ms) * passage.reluctance).ceil() as u32;
        Some((State { road, duration_ms, cost_ms }, traits))
    };
    (0..network.roads.len() as u32 * 2).map(DirectedRoad).filter_map(state).unzip()
}

fn duration_ms(network: &Network, road: u32, passage: &Passage) -> u32 {
    let length_cm = |&road: &u32| f64::from(network.road(road).length_cm);
    let ms_per_cm = passage.timetable_s.map_or(36.0 / passage.speed_kmh, |seconds| {
        let way_cm: f64 = network.way_roads[network.road(road).way].iter().map(length_cm).sum();
        seconds * 1000.0 / way_cm
    });
    (length_cm(&road) * ms_per_cm).ceil() as u32
}

/// Gathers the arcs that `arcs_of` adds for each state, on all cores.
fn collect_arcs(
    state_count: usize,
    arcs_of: impl Fn(usize, &mut dyn FnMut(u32, Turn)) + Sync,
) -> (Groups<u32>, Array<Turn>) {
    const CHUNK: usize = 4096;
    let gather = |first: usize| {
        let (mut ends, mut heads, mut turns) = (Vec::new(), Vec::new(), Vec::new());
        for state in first..state_count.min(first + CHUNK) {
            arcs_of(state, &mut |head, turn| {
                heads.push(head);
                turns.push(turn);
            });
            ends.push(heads.len() as u32);
        }
        (ends, heads, turns)
    };
    let chunks: Vec<_> = (0..state_count).into_par_iter().step_by(CHUNK).map(gather).collect();
    let (mut starts, mut heads, mut turns) = (vec![0], Vec::new(), Vec::new());
    for (chunk_ends, chunk_heads, chunk_turns) in chunks {
        starts.extend(chunk_ends.iter().map(|end| end + heads.len() as u32));
        heads.extend(chunk_heads);
        turns.extend(chunk_turns);
    }
    (Groups { starts: starts.into(), items: heads.into() }, turns.into())
}
