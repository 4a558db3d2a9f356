//! Seeded turn graphs, and a plain Dijkstra to judge the hierarchy by.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use route_hierarchy::{Digraph, Hierarchy, Order, Weight, order};

pub type Ends = Vec<(u32, Weight)>;

#[derive(Default)]
pub struct Sample {
    pub ends: Vec<[u32; 2]>,
    pub positions: Vec<[f32; 2]>,
    pub first_arc: Vec<u32>,
    pub heads: Vec<u32>,
    pub weights: Vec<Weight>,
    pub cell_size: u32,
    /// By head: the tail and index of each arc.
    entering: Vec<Vec<(u32, usize)>>,
}

/// The sums follow from the key, so that they are known whichever of two tied paths wins.
pub fn weight(rng: &mut Rng, most: u64) -> Weight {
    let (low, high) = (rng.u64(1..=most), rng.u64(..most));
    Weight { key: high << 36 | low, sums: [low as u32, high as u32] }
}

impl Sample {
    /// A ragged grid with one-ways, loops, parallel and long links, and banned and closed turns.
    pub fn random(rng: &mut Rng, side: u32) -> Self {
        let count = side * side;
        let density = rng.u32(45..100);
        let mut ends = Vec::new();
        for from in 0..count {
            let rare = [from, from + 1, rng.u32(..count)].map(|to| (to, 3));
            for (to, chance) in
                [(from + 1, density), (from + side, density)].into_iter().chain(rare)
            {
                if to < count && rng.u32(..100) < chance {
                    ends.extend([[from, to], [to, from]].into_iter().filter(|_| rng.u32(..8) > 0));
                }
            }
        }
        rng.shuffle(&mut ends);
        let positions = (0..count).map(|at| [(at % side) as f32, (at / side) as f32]).collect();
        let most = [1, 3, 100_000][rng.usize(..3)];
        let cell_size = [0, 3, 20, 150][rng.usize(..4)];
        let sample = Self::with_turns(ends, positions, || match rng.u32(..20) {
            0 => vec![],
            1 => vec![Weight { key: rng.u64(1 << 62..), sums: [1, 1] }],
            2 => vec![weight(rng, most), weight(rng, most)],
            _ => vec![weight(rng, most)],
        });
        Self { cell_size, ..sample }
    }

    /// `turn` gives the weights of the arcs for one turn.
    pub fn with_turns(
        ends: Vec<[u32; 2]>,
        positions: Vec<[f32; 2]>,
        mut turn: impl FnMut() -> Vec<Weight>,
    ) -> Self {
        let mut leaving = vec![Vec::new(); positions.len()];
        (0..).zip(&ends).for_each(|(state, ends)| leaving[ends[0] as usize].push(state));
        let mut sample = Self { first_arc: vec![0], positions, ..Self::default() };
        sample.entering.resize(ends.len(), Vec::new());
        for (tail, [_, junction]) in (0..).zip(&ends) {
            for &head in &leaving[*junction as usize] {
                sample.weights.extend(turn());
                let arcs = sample.heads.len()..sample.weights.len();
                sample.entering[head as usize].extend(arcs.map(|arc| (tail, arc)));
                sample.heads.resize(sample.weights.len(), head);
            }
            sample.first_arc.push(sample.heads.len() as u32);
        }
        Self { ends, ..sample }
    }

    pub fn customise(&self, order: &Order) -> Hierarchy {
        Hierarchy::customise(self, order, u16::MAX).unwrap()
    }

    pub fn hierarchy(&self) -> Hierarchy {
        let ends = |state| self.ends[state as usize];
        self.customise(&order(
            self.ends.len(),
            ends,
            |state| state % 3,
            self.positions.clone(),
            self.cell_size,
            &|| {},
        ))
    }

    /// Up to three nodes, some of them closed.
    pub fn pick(&self, rng: &mut Rng) -> Ends {
        let count = rng.usize(..=self.ends.len().min(3));
        let mut pick = || match (rng.u32(..self.ends.len() as u32), rng.u32(..12)) {
            (node, 0) => (node, Weight { key: u64::MAX, sums: [0; 2] }),
            (node, 1..6) => (node, Weight::ZERO),
            (node, _) => (node, weight(rng, 3)),
        };
        (0..count).map(|_| pick()).collect()
    }

    fn arcs(&self, tail: u32) -> std::ops::Range<usize> {
        self.first_arc[tail as usize] as usize..self.first_arc[tail as usize + 1] as usize
    }

    /// The least key from the sources to every node.
    pub fn dijkstra(&self, sources: &[(u32, Weight)]) -> Vec<u64> {
        let mut keys = vec![u64::MAX; self.ends.len()];
        let mut queue: BinaryHeap<_> = sources.iter().map(|s| Reverse((s.1.key, s.0))).collect();
        while let Some(Reverse((key, node))) = queue.pop() {
            if key < keys[node as usize] {
                keys[node as usize] = key;
                queue.extend(self.arcs(node).map(|arc| {
                    Reverse((key.saturating_add(self.weights[arc].key), self.heads[arc]))
                }));
            }
        }
        keys
    }

    /// The key of a path, which must start at a source, follow arcs and end at a target.
    pub fn replay(&self, sources: &Ends, path: &[u32], targets: &Ends) -> u64 {
        let at = |ends: &Ends, node| ends.iter().filter(|e| e.0 == node).map(|e| e.1.key).min();
        let steps = path.windows(2).map(|step| {
            let arcs = self.arcs(step[0]).filter(|&arc| self.heads[arc] == step[1]);
            arcs.map(|arc| self.weights[arc].key).min()
        });
        let ends = [at(sources, path[0]), at(targets, path[path.len() - 1])];
        steps.chain(ends).map(Option::unwrap).sum()
    }
}

impl Digraph for Sample {
    fn heads(&self, node: u32) -> &[u32] {
        &self.heads[self.arcs(node)]
    }

    fn for_each_leaving(&self, node: u32, mut visit: impl FnMut(u32, u32, Weight)) {
        for (choice, arc) in (0..).zip(self.arcs(node)) {
            visit(choice, self.heads[arc], self.weights[arc]);
        }
    }

    fn for_each_entering(&self, node: u32, mut visit: impl FnMut(u32, Weight)) {
        self.entering[node as usize].iter().for_each(|&(tail, arc)| visit(tail, self.weights[arc]));
    }
}

/// The weight of the best target, given the keys from [`Sample::dijkstra`].
pub fn best(keys: &[u64], targets: &Ends) -> Option<Weight> {
    let totals = targets.iter().map(|(node, last)| keys[*node as usize].saturating_add(last.key));
    let key = totals.min().filter(|&key| key < 1 << 62)?;
    Some(Weight { key, sums: [key as u32, (key >> 36) as u32] })
}
