//! The slow and obvious shortest drive. It knows nothing of roads, states or automata: it tries
//! walks node by node, and compares the end of each with every restriction.

use std::collections::{HashMap, VecDeque};

use route_router::LatLon;

use crate::RandomMap;

/// The great-circle distance.
pub fn haversine_m(a: LatLon, b: LatLon) -> f64 {
    let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
    let across = a.lat().to_radians().cos() * b.lat().to_radians().cos();
    2.0 * 6_371_008.8
        * (haversine(a.lat() - b.lat()) + across * haversine(a.lon() - b.lon())).sqrt().asin()
}

impl RandomMap {
    /// Whether a car that has just passed the nodes of `walk` may go on to `next`.
    pub fn may_go_on(&self, walk: &[usize], next: usize) -> bool {
        let exits = self.exits(walk[walk.len() - 1]);
        let turns_round = walk.len() > 1 && walk[walk.len() - 2] == next;
        let is_restricted = self.restrictions.iter().any(|rule| {
            let last = rule.nodes.len() - 1;
            match rule.only {
                true => {
                    (2..=last).any(|n| walk.ends_with(&rule.nodes[..n]) && rule.nodes[n] != next)
                }
                false => walk.ends_with(&rule.nodes[..last]) && rule.nodes[last] == next,
            }
        });
        exits.contains(&next) && (!turns_round || exits.len() == 1) && !is_restricted
    }

    fn exits(&self, node: usize) -> Vec<usize> {
        let mut exits = Vec::new();
        for way in &self.ways {
            for pair in way.nodes.windows(2) {
                exits.extend((pair[0] == node).then_some(pair[1]));
                exits.extend((pair[1] == node && !way.one_way).then_some(pair[0]));
            }
        }
        exits
    }
}

/// The length of the shortest legal drive from one node to each node, if there is one.
pub fn shortest_legal_m(map: &RandomMap, from: usize) -> Vec<Option<f64>> {
    let mut best = HashMap::from([(vec![from], 0.0)]);
    let mut pending = VecDeque::from([vec![from]]);
    while let Some(walk) = pending.pop_front() {
        let here = walk[walk.len() - 1];
        for next in map.exits(here).into_iter().filter(|&next| map.may_go_on(&walk, next)) {
            let metres = best[&walk] + haversine_m(map.nodes[here], map.nodes[next]);
            // Forget the oldest nodes once they start no restriction.
            let mut longer = [&walk[..], &[next]].concat();
            while longer.len() > 2
                && !map.restrictions.iter().any(|rule| rule.nodes.starts_with(&longer))
            {
                longer.remove(0);
            }
            if best.get(&longer).is_none_or(|&known| metres < known) {
                best.insert(longer.clone(), metres);
                pending.push_back(longer);
            }
        }
    }
    let to = |node| {
        best.iter().filter(|(walk, _)| walk.last() == Some(&node)).map(|(_, &m)| m).reduce(f64::min)
    };
    (0..map.nodes.len()).map(to).collect()
}
