//! Candidates for a short route, which may stay below the states that a hierarchy keeps.
//!
//! A *plateau* is a run of states on which the tree of best paths from the start agrees with the
//! tree of those to the goal. A long one is a road that is worth taking in its own right.

use route_astar::{Next, Search, Space};
use route_engine::bound::Bound;
use route_engine::search::{as_costs, with_scratch};
use route_engine::weight::{Cost, ENTRY};
use route_engine::{Engine, Weight};
use route_graph::NONE;
use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Question, limit};
use super::judge::Judge;

/// A plateau is of interest from this share of the best route's cost.
const LEAST_SHARE: f64 = 0.03;
const MOST_OFFERED: usize = 40;

/// The states that a route within the limit may pass, numbered anew, with their arcs reversed.
struct Corridor {
    /// Each state, the one before it on the best way from the start, and that way's weight.
    reached: Vec<(u32, u32, Weight)>,
    numbers: FxHashMap<u32, u32>,
    /// Head, tail and weight, by ascending head.
    arcs: Vec<(u32, u32, Cost)>,
}

impl Space for Corridor {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.reached.len()
    }

    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, Cost)) {
        let arcs = self.arcs[self.arcs.partition_point(|arc| arc.0 < node)..].iter();
        arcs.take_while(|arc| arc.0 == node).for_each(|&(_, tail, cost)| visit(tail, cost));
    }
}

impl Corridor {
    fn within(question: &Question<'_>, goals: &[(u32, Weight)], most: u64) -> Self {
        let engine: &Engine = &question.engine;
        let (mut reached, mut numbers) = (Vec::new(), FxHashMap::default());
        with_scratch(|scratch| {
            let mut bound =
                Bound::new(engine, &mut scratch.potentials, goals, question.best.legs[0].to.point);
            scratch.search.explore(
                engine,
                &as_costs(&engine.seeds(&question.departures)),
                |state, parent, Cost(weight)| {
                    // The cost is limited even before the entries that the goal needs have been made.
                    let is_within = |key: u64| key <= most && key % ENTRY <= most % ENTRY;
                    if !bound.key_from(state).is_some_and(|rest| is_within(weight.key + rest)) {
                        return Next::Skip;
                    }
                    let parent = parent.map_or(NONE, |parent| numbers[&parent]);
                    numbers.insert(state, reached.len() as u32);
                    reached.push((state, parent, weight));
                    Next::Expand
                },
            );
        });
        let mut arcs = Vec::new();
        for (&(state, ..), tail) in reached.iter().zip(0..) {
            engine.for_each_neighbour(state, |next, cost| {
                arcs.extend(numbers.get(&next).map(|&head| (head, tail, cost)));
            });
        }
        arcs.sort_unstable_by_key(|&(head, tail, _)| (head, tail));
        Self { reached, numbers, arcs }
    }
}

/// Offers candidates by rising cost while `judge` wants more.
pub(super) fn offer(question: &Question<'_>, judge: &mut Judge<'_>) {
    let (best, goals) = (question.best_key, question.engine.goals(&question.arrivals));
    let corridor = Corridor::within(question, &goals, limit(best));
    let goal =
        |&(state, weight): &(u32, Weight)| Some((*corridor.numbers.get(&state)?, Cost(weight)));
    let goals: Vec<_> = goals.iter().filter_map(goal).collect();
    let reached = |node: u32| corridor.reached[node as usize];
    // For each node the last of its plateau, and for each plateau its first and the whole weight.
    let (mut lasts, mut plateaus) = (vec![NONE; corridor.node_count()], FxHashMap::default());
    let mut backward = Search::default();
    backward.explore(&corridor, &goals, |node, next, Cost(rest)| {
        let through = reached(node).2 + rest;
        if through.key > limit(best) {
            return Next::Skip;
        }
        let agreeing = next.filter(|&next| reached(next).1 == node);
        lasts[node as usize] = agreeing.map_or(node, |next| lasts[next as usize]);
        plateaus.insert(lasts[node as usize], (node, through));
        Next::Expand
    });
    let road = |node| question.engine.across(reached(node).0).map_or(0, |road| road.key);
    let length = |first, last| (reached(last).2.key - reached(first).2.key) % ENTRY + road(last);
    let mut plateaus = Vec::from_iter(plateaus);
    plateaus.retain(|&(last, (first, _))| {
        length(first, last) as f64 >= LEAST_SHARE * (best % ENTRY) as f64
    });
    plateaus.sort_unstable_by_key(|&(last, (_, through))| (through.key, last));
    for (last, (first, weight)) in plateaus.into_iter().take(MOST_OFFERED) {
        let before = |&node: &u32| Some(reached(node).1).filter(|&parent| parent != NONE);
        let mut nodes: Vec<_> = std::iter::successors(Some(last), before).collect();
        nodes.reverse();
        let middle = reached(first).2.key + length(first, last) / 2;
        let via = nodes.partition_point(|&node| reached(node).2.key <= middle) - 1;
        nodes.extend(backward.path_to(last).into_iter().rev().skip(1));
        judge.consider(Candidate {
            weight,
            states: nodes.into_iter().map(|node| reached(node).0).collect(),
            via,
        });
        if judge.wanted() == 0 {
            return;
        }
    }
}
