//! A* against Bellman-Ford on seeded random graphs.

use fastrand::Rng;
use route_astar::{Next, Search, Space};

const NODES: u32 = 40;

struct Arcs(Vec<(u32, u32, u64)>);

impl Space for Arcs {
    type Cost = u64;

    fn node_count(&self) -> usize {
        NODES as usize
    }

    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, u64)) {
        self.0.iter().filter(|arc| arc.0 == node).for_each(|arc| visit(arc.1, arc.2));
    }
}

impl Arcs {
    fn random(random: &mut Rng, dearest: u64) -> Self {
        let arc = |_| (random.u32(..NODES), random.u32(..NODES), random.u64(..=dearest));
        Self((0..100).map(arc).collect())
    }

    fn reversed(&self) -> Self {
        Self(self.0.iter().map(|&(from, to, cost)| (to, from, cost)).collect())
    }

    fn bellman_ford(&self, starts: &[(u32, u64)]) -> Vec<Option<u64>> {
        let mut costs = vec![None; NODES as usize];
        let mut offers = starts.to_vec();
        for _ in 0..NODES {
            for (node, cost) in offers {
                let known = &mut costs[node as usize];
                *known = Some(cost.min(known.unwrap_or(u64::MAX)));
            }
            let onward = |arc: &(u32, u32, u64)| Some((arc.1, costs[arc.0 as usize]? + arc.2));
            offers = self.0.iter().filter_map(onward).collect();
        }
        costs
    }
}

/// Graphs full of ties and free steps, ordinary ones, and ones whose sums need 62 bits.
fn cases() -> impl Iterator<Item = (Rng, Arcs, u64)> {
    (0..600).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let dearest = [2, 1000, 1 << 60][seed as usize % 3];
        let arcs = Arcs::random(&mut random, dearest);
        (random, arcs, dearest)
    })
}

#[test]
fn any_lower_bound_gives_the_cheapest_path() {
    let mut search = Search::default();
    for (mut random, arcs, dearest) in cases() {
        let mut ends = || [(); 2].map(|()| (random.u32(..NODES), random.u64(..=dearest)));
        let (starts, goals) = (ends(), ends());
        let left = arcs.reversed().bellman_ford(&goals);
        // Admissible, and as inconsistent as can be.
        let bounds: Vec<_> = left.iter().map(|left| left.map(|cost| random.u64(..=cost))).collect();
        let best =
            starts.iter().filter_map(|&(node, cost)| Some(cost + left[node as usize]?)).min();

        let path = search.shortest_path(&arcs, |node| bounds[node as usize], &starts, &goals);
        assert_eq!(path.as_ref().map(|path| path.cost), best);
        let Some(nodes) = path.map(|path| path.nodes) else { continue };
        let fee =
            |ends: &[(u32, u64)], node| ends.iter().filter(|e| e.0 == node).map(|e| e.1).min();
        let step = |pair: &[u32]| arcs.0.iter().filter(|a| [a.0, a.1] == pair).map(|a| a.2).min();
        let fees = [fee(&starts, nodes[0]), fee(&goals, nodes[nodes.len() - 1])];
        assert_eq!(nodes.windows(2).map(step).chain(fees).sum::<Option<u64>>(), best);
    }
}

#[test]
fn exploring_settles_each_reachable_node_once_by_rising_cost() {
    let mut search = Search::default();
    for (_, arcs, _) in cases() {
        let (mut costs, mut last) = (vec![None; NODES as usize], 0);
        search.explore(&arcs, &[(0, 0)], |node, _, cost| {
            assert!(cost >= last);
            assert_eq!(costs[node as usize].replace(cost), None);
            last = cost;
            Next::Expand
        });
        assert_eq!(costs, arcs.bellman_ford(&[(0, 0)]));
    }
}
