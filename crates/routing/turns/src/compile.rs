//! Compiles a profile's verdicts on a network into its turn graph.

use rayon::prelude::*;
use route_graph::{DirectedRoad, Groups, Network};
use route_profile::Rules;
use route_profile::definition::{Definition, Travel};
use route_profile::verdict::{Access, Traversal};
use route_store::{RankedSet, index_u32};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::Automaton;
use crate::countries::Countries;
use crate::restrictions::Restrictions;
use crate::roads::{Roads, Role, State};
use crate::surroundings;
use crate::traits::Traits;
use crate::turn_graph::{Summary, TurnGraph};
use crate::turns::{Turn, TurnRules, Turns};

/// How many roads or states a core takes at a time.
const CHUNK: usize = 4096;

impl TurnGraph {
    /// Applies a profile's rules to a network.
    pub fn build(network: &Network, rules: impl Into<Rules>) -> Self {
        let rules = rules.into();
        let (profile, countries) = (rules.definition(), Countries::find(network));
        let roads = Roads::judge(network, profile, &countries);
        let quays = surroundings::quays(network, &roads);
        let (restrictions, (mut states, mut traits, least_ms_per_cm)) = rayon::join(
            || Restrictions::resolve(network, &rules, &|road| roads.class(road).is_some()),
            || plain_states(network, profile, &roads, &quays),
        );
        let plain =
            RankedSet::new(network.roads.len() * 2, states.iter().map(|state| state.road.0));
        let plain_count = states.len();
        let plain_state = |road: DirectedRoad| plain.position(road.0).unwrap_or_default();

        let automaton = Automaton::with_notes(&restrictions.sequences, &restrictions.sometimes);
        let mut histories: Vec<_> = automaton.histories().collect();
        histories.sort_unstable();
        let mut copy_of_node = FxHashMap::default();
        for &(road, node) in &histories {
            copy_of_node.insert(node, index_u32(states.len(), "turn states"));
            states.push(states[plain_state(road) as usize]);
            traits.push(traits[plain_state(road) as usize]);
        }

        let access = |road| {
            roads.class(road)?.access().map(|access| match access {
                Access::Public => access,
                _ => traits[plain_state(road) as usize].access(),
            })
        };
        let (countries_ref, roads, quays) = (&countries, &roads, &quays);
        let turns = Turns::new(TurnRules {
            network,
            profile,
            countries: countries_ref,
            roads,
            quays,
            access,
        });
        let arcs = Arcs::collect(states.len(), |state, arcs| {
            let road = states[state].road;
            let history = state.checked_sub(plain_count).map(|copy| histories[copy].1);
            let node = history.unwrap_or_else(|| automaton.start(road));
            let mut is_timed = roads.class(road).is_some_and(|class| class.survey.by_time);
            let first_arc = arcs.turns.len();
            turns.for_each(road, |exit, mut turn, by_time| {
                let Ok((node, notes)) = automaton.noted_step(node, exit) else { return };
                for binding in notes.iter().map(|&note| &restrictions.bindings[note as usize]) {
                    arcs.restricted.push([arcs.heads.len() as u32, binding.code]);
                    turn = turn.varying(binding.holds_usually);
                    is_timed |= binding.by_time;
                }
                is_timed |= by_time;
                arcs.heads
                    .push(copy_of_node.get(&node).copied().unwrap_or_else(|| plain_state(exit)));
                arcs.turns.push(turn);
            });
            if is_timed {
                arcs.timed.push(state as u32);
                // So a search learns from the turn alone that it has to look closer.
                arcs.turns[first_arc..].iter_mut().for_each(|turn| *turn = turn.varying(false));
            }
        });
        drop(turns);

        let summary = Summary::new(least_ms_per_cm, plain_count, restrictions.counts);
        Self {
            timed: RankedSet::new(states.len(), arcs.timed.iter().copied()),
            timed_states: arcs.timed.into(),
            states: states.into(),
            traits: traits.into(),
            next: Groups { starts: arcs.starts.into(), items: arcs.heads.into() },
            turns: arcs.turns.into(),
            restricted: arcs.restricted.into(),
            plain,
            countries,
            summary,
            copied: Default::default(),
        }
    }
}

/// Also the lowest cost for a centimetre that any of them ever has.
fn plain_states(
    network: &Network,
    profile: &Definition,
    roads: &Roads,
    quays: &FxHashSet<u32>,
) -> (Vec<State>, Vec<Traits>, f64) {
    let has_links = profile.travel() == Travel::Driving && roads.has(Role::Link);
    let link_speeds =
        if has_links { surroundings::link_speeds(network, roads) } else { FxHashMap::default() };
    let state = |road: DirectedRoad, least_ms_per_cm: &mut f64| {
        let class = roads.class(road)?;
        let (mut traversal, mut traits) = (class.survey.any()?, class.traits);
        if let Some(&most) = (class.role == Role::Link).then(|| link_speeds.get(&road)).flatten() {
            traversal.speed_kmh = traversal.speed_kmh.min(most);
        }
        let is_at_quay =
            || [network.tail(road), network.head(road)].iter().all(|j| quays.contains(j));
        if class.survey.usual.is_some() && traversal.is_for_customers && is_at_quay() {
            traits = traits.at(Access::Public);
        }
        let mut state_of = |traversal: &Traversal| {
            let state = State::of(network, profile, road, traversal, class.slope);
            let pace = f64::from(state.cost_ms) / f64::from(network.road(road.road()).length_cm);
            *least_ms_per_cm = least_ms_per_cm.min(pace);
            state
        };
        let usual = class
            .survey
            .others
            .iter()
            .chain([&traversal])
            .map(&mut state_of)
            .reduce(|_, last| last)?;
        let cost_ms = if class.survey.usual.is_some() { usual.cost_ms } else { State::CLOSED };
        Some((State { cost_ms, ..usual }, traits))
    };
    let count = network.roads.len() * 2;
    let gather = |first: usize| {
        let (roads, mut least) = (first..count.min(first + CHUNK), f64::from(u32::MAX));
        let found = roads.filter_map(|road| state(DirectedRoad(road as u32), &mut least));
        (found.collect::<(Vec<_>, Vec<_>)>(), least)
    };
    let chunks: Vec<_> = (0..count).into_par_iter().step_by(CHUNK).map(gather).collect();
    let least_ms_per_cm = chunks.iter().fold(f64::from(u32::MAX), |least, c| least.min(c.1));
    let (states, traits): (Vec<_>, Vec<_>) = chunks.into_iter().map(|chunk| chunk.0).unzip();
    (states.concat(), traits.concat(), least_ms_per_cm)
}

#[derive(Default)]
struct Arcs {
    starts: Vec<u32>,
    heads: Vec<u32>,
    turns: Vec<Turn>,
    timed: Vec<u32>,
    restricted: Vec<[u32; 2]>,
}

impl Arcs {
    /// Gathers what `add` adds for each state, on all cores.
    fn collect(state_count: usize, add: impl Fn(usize, &mut Self) + Sync) -> Self {
        let gather = |first: usize| {
            let mut chunk = Self::default();
            for state in first..state_count.min(first + CHUNK) {
                chunk.starts.push(chunk.heads.len() as u32);
                add(state, &mut chunk);
            }
            chunk
        };
        let chunks: Vec<_> = (0..state_count).into_par_iter().step_by(CHUNK).map(gather).collect();
        let (mut all, count) =
            (Self::default(), chunks.iter().map(|chunk| chunk.heads.len()).sum());
        let end = index_u32(count, "turns");
        all.starts.reserve_exact(state_count + 1);
        all.heads.reserve_exact(count);
        all.turns.reserve_exact(count);
        for chunk in chunks {
            let before = all.heads.len() as u32;
            all.starts.extend(chunk.starts.iter().map(|start| start + before));
            all.restricted.extend(chunk.restricted.iter().map(|[arc, code]| [arc + before, *code]));
            all.heads.extend(chunk.heads);
            all.turns.extend(chunk.turns);
            all.timed.extend(chunk.timed);
        }
        all.starts.push(end);
        all
    }
}
