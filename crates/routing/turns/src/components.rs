//! Strongly connected components, to tell the road network from scraps of road.

use std::io;
use std::mem::replace;

use bytemuck::{Pod, Zeroable};
use route_graph::{NONE, Network};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::turn_graph::TurnGraph;

/// A component with this many states is a network of its own, such as an island's.
const LARGE_STATE_COUNT: usize = 1000;
/// So is one with this share of the longest component's length, which matters on small maps.
const LARGE_SHARE_OF_LONGEST: f64 = 0.5;

const LEADS_TO_LARGE: u8 = 1;
const REACHED_FROM_LARGE: u8 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Summary {
    components: u32,
    states_in_largest: u32,
}

/// For each state, whether it leads to a large component, and whether one leads to it.
pub struct Components {
    /// Four states to a byte, the first in its lowest bits.
    flags: Array<u8>,
    summary: Summary,
}

impl Components {
    /// The components for the profile's own vehicle, by the unconditional tags.
    pub fn usual(network: &Network, graph: &TurnGraph) -> Self {
        Self::find(network, graph, |_, arc| !graph.turns[arc].is_usually_closed())
    }

    /// Finds the components that `is_open(state, arc)` leaves.
    pub fn find(
        network: &Network,
        graph: &TurnGraph,
        is_open: impl Fn(u32, usize) -> bool,
    ) -> Self {
        let is_open = &is_open;
        let next = |state: u32| {
            let arcs = graph.next.range(state).filter(move |&arc| is_open(state, arc));
            arcs.map(|arc| graph.next.items[arc])
        };
        let (states, ends) = strong_components(graph.states.len(), next);
        let components = || ends.windows(2).map(|ends| &states[ends[0]..ends[1]]);
        // A ring without a dead end is a component in each direction, so a road counts once.
        let mut counted_in = vec![NONE; network.roads.len()];
        let length = |states: &[u32]| -> f64 {
            let roads = states.iter().map(|&state| graph.road(state).road());
            let is_new =
                |&road: &u32| replace(&mut counted_in[road as usize], states[0]) != states[0];
            roads.filter(is_new).map(|road| f64::from(network.road(road).length_cm)).sum()
        };
        let lengths: Vec<f64> =
            components().filter(|states| states.len() > 1).map(length).collect();
        let longest = lengths.iter().copied().reduce(f64::max);
        let mut lengths = lengths.into_iter();
        let mut flags = vec![0; graph.states.len()];
        for states in components() {
            let length = if states.len() > 1 { lengths.next() } else { None };
            let is_large = match length.zip(longest) {
                Some((length, longest)) => {
                    states.len() >= LARGE_STATE_COUNT || length >= longest * LARGE_SHARE_OF_LONGEST
                }
                // A lone state is no place to travel in, unless the map has nothing better.
                None => longest.is_none(),
            };
            let onward = states.iter().flat_map(|&state| next(state));
            let found = match is_large {
                true => LEADS_TO_LARGE | REACHED_FROM_LARGE,
                false => onward.fold(0, |all, state| all | flags[state as usize]) & LEADS_TO_LARGE,
            };
            states.iter().for_each(|&state| flags[state as usize] = found);
        }
        for states in components().rev() {
            if states.iter().any(|&state| flags[state as usize] & REACHED_FROM_LARGE != 0) {
                for state in states.iter().flat_map(|&state| next(state).chain([state])) {
                    flags[state as usize] |= REACHED_FROM_LARGE;
                }
            }
        }
        let summary = Summary {
            components: components().filter(|states| states.len() > 1).count() as u32,
            states_in_largest: components().map(<[u32]>::len).max().unwrap_or(0) as u32,
        };
        let packed = |four: &[u8]| four.iter().rfold(0, |byte, flags| byte << 2 | flags);
        Self { flags: flags.chunks(4).map(packed).collect(), summary }
    }

    fn has(&self, state: u32, flag: u8) -> bool {
        self.flags[state as usize / 4] >> (state % 4 * 2) & flag != 0
    }

    /// Whether a route from `state` can get to a large component.
    pub fn can_leave(&self, state: u32) -> bool {
        self.has(state, LEADS_TO_LARGE)
    }

    /// Whether a route from a large component can get to `state`.
    pub fn can_reach(&self, state: u32) -> bool {
        self.has(state, REACHED_FROM_LARGE)
    }

    /// The number of components in which one can travel and return.
    pub fn component_count(&self) -> u32 {
        self.summary.components
    }

    /// The number of states in the largest component.
    pub fn states_in_largest(&self) -> u32 {
        self.summary.states_in_largest
    }

    /// Writes sections whose names start with `prefix`.
    pub fn write(&self, file: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        file.put(&format!("{prefix}.reach"), &self.flags)?;
        file.put(&format!("{prefix}.components"), &[self.summary])
    }

    /// Maps what [`Components::write`] wrote.
    pub fn read(file: &SectionFile, prefix: &str) -> Result<Self, StoreError> {
        let flags = file.array(&format!("{prefix}.reach"))?;
        Ok(Self { flags, summary: file.value(&format!("{prefix}.components"))? })
    }
}

/// Tarjan's algorithm without recursion. Returns the nodes, component by component, and where each
/// component starts and ends. A component comes after all that it leads to.
fn strong_components<I: Iterator<Item = u32>>(
    count: usize,
    next: impl Fn(u32) -> I,
) -> (Vec<u32>, Vec<usize>) {
    const UNSEEN: u32 = 0;
    let (mut sorted, mut ends) = (Vec::with_capacity(count), vec![0]);
    // The lowest position on `open`, from 1, that a node leads to; `NONE` once it is sorted.
    let mut lowest = vec![UNSEEN; count];
    let (mut open, mut path) = (Vec::new(), Vec::new());
    for root in 0..count as u32 {
        let mut entering = (lowest[root as usize] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                lowest[node as usize] = open.len() as u32;
                path.push((node as usize, open.len(), next(node)));
            }
            let Some((node, position, onward)) = path.last_mut() else { break };
            let (node, position) = (*node, *position);
            match onward.next() {
                Some(other) if lowest[other as usize] == UNSEEN => entering = Some(other),
                Some(other) => lowest[node] = lowest[node].min(lowest[other as usize]),
                None => {
                    path.pop();
                    if lowest[node] as usize == position {
                        open[position - 1..].iter().for_each(|&done| lowest[done as usize] = NONE);
                        sorted.extend(open.drain(position - 1..));
                        ends.push(sorted.len());
                    } else if let Some(&(parent, ..)) = path.last() {
                        lowest[parent] = lowest[parent].min(lowest[node]);
                    }
                }
            }
        }
    }
    (sorted, ends)
}
