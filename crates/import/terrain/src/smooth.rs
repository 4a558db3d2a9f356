//! Turns the ground's noisy heights into those of the road's surface.
//!
//! This is a first-order Whittaker smoother (Eilers, "A perfect smoother", 2003) on a graph: least
//! squares against the samples, with a penalty on the gradient. It is easiest to picture as a network
//! of taut cord with a spring from each sample to the ground. At rest the cord follows hills and
//! ignores ripples, has one height at each junction, and runs straight wherever it has no springs:
//! over bridges, through tunnels, across voids.
//!
//! Each road's inner samples are removed by Gaussian elimination, which leaves a sparse system over
//! the junctions. That is solved by conjugate gradients (Hestenes and Stiefel, 1952).

use std::collections::VecDeque;

use route_graph::Progress;
use route_graph::{Heights, Network};

use crate::samples::{Ground, Samples};

/// The cord's tension, in square metres. It smooths over its square root where springs are 1.
const TENSION: f64 = 90.0 * 90.0;
/// The farthest from a known height that a void is filled.
const VOID_REACH_CM: u32 = 100_000;
/// Holds a dead end to the ground, which the tension would otherwise lift or lower on a slope.
const DEAD_END_SPRING: f64 = 1e5;
const TOLERANCE_M: f64 = 1e-6;
const MAX_ITERATIONS: u64 = 5000;

pub(crate) fn smooth(network: &Network, samples: &Samples, progress: Progress<'_>) -> Heights {
    let is_anchored = anchored_roads(network, samples);
    let roads = || (0..network.roads.len() as u32).filter(|&road| is_anchored[road as usize]);
    let mut system = System::new(network.junctions.len());
    let mut cord = Cord::default();
    for road in roads() {
        cord.eliminate(network, samples, road);
        let record = network.road(road);
        system.add([record.from, record.to], &cord);
    }
    let junctions = system.solve(progress);
    let heights = (0..network.roads.len() as u32).map(|road| {
        if !is_anchored[road as usize] {
            return Vec::new();
        }
        cord.eliminate(network, samples, road);
        let record = network.road(road);
        let shape = cord.shape([record.from, record.to].map(|end| junctions[end as usize]));
        let cm = |(metres, ground): (f64, &Ground)| match ground {
            Ground::Uncovered => Heights::UNKNOWN,
            _ => (metres * 100.0).round() as i32,
        };
        shape.into_iter().zip(samples.of(road)).map(cm).collect()
    });
    Heights { roads: heights.collect() }
}

/// The roads that get heights: those with a sample, and the bridges, tunnels and voids joined to them.
fn anchored_roads(network: &Network, samples: &Samples) -> Vec<bool> {
    let has = |road, wanted: fn(&Ground) -> bool| samples.of(road).iter().any(wanted);
    let roads = 0..network.roads.len() as u32;
    let mut is_anchored: Vec<_> =
        roads.clone().map(|road| has(road, |ground| matches!(ground, Ground::At { .. }))).collect();
    // Each road, with the length of void between it and a known height.
    let mut queue: VecDeque<_> =
        roads.filter(|&road| is_anchored[road as usize]).map(|road| (road, 0)).collect();
    while let Some((road, void_cm)) = queue.pop_front() {
        let (record, ground) = (network.road(road), samples.of(road));
        for (junction, end) in [(record.from, ground[0]), (record.to, ground[ground.len() - 1])] {
            for next in network.exits[junction].iter().map(|exit| exit.road()) {
                if is_anchored[next as usize] || end == Ground::Uncovered {
                    continue;
                }
                let is_void =
                    has(next, |ground| *ground == Ground::Void) && void_cm < VOID_REACH_CM;
                if is_void || samples.of(next)[0] == Ground::OffGround {
                    is_anchored[next as usize] = true;
                    let more_cm = if is_void { network.road(next).length_cm } else { 0 };
                    queue.push_back((next, void_cm.saturating_add(more_cm)));
                }
            }
        }
    }
    is_anchored
}

/// What one end of a cord feels: a spring of `stiffness` that is at rest at `pull / stiffness`.
#[derive(Clone, Copy, Default)]
struct Spring {
    stiffness: f64,
    pull: f64,
}

/// One road, with its inner samples eliminated one by one from its start.
#[derive(Default)]
struct Cord {
    /// The stiffness between neighbouring samples.
    link: f64,
    /// The spring at the start, once all are eliminated.
    start: Spring,
    /// For each later sample, its spring and its link to the start, given the samples between.
    rest: Vec<(Spring, f64)>,
}

impl Cord {
    fn eliminate(&mut self, network: &Network, samples: &Samples, road: u32) {
        let (record, ground) = (network.road(road), samples.of(road));
        let last = ground.len() - 1;
        let step_m = (f64::from(record.length_cm) / 100.0 / last as f64).max(0.5);
        let spring = |index: usize| {
            let Ground::At { metres, cell_m } = ground[index] else { return Spring::default() };
            // Errors are a cell or two wide, so a finer raster is followed more closely.
            let smoothing_m = (2.0 * f64::from(cell_m)).clamp(15.0, 90.0);
            let stiffness = step_m * TENSION / (smoothing_m * smoothing_m);
            let stiffness =
                match [(0, record.from), (last, record.to)].iter().find(|e| e.0 == index) {
                    Some(&(_, junction)) if network.exits[junction].len() == 1 => DEAD_END_SPRING,
                    Some(_) => stiffness / 2.0,
                    None => stiffness,
                };
            Spring { stiffness, pull: stiffness * f64::from(metres) }
        };
        self.link = TENSION / step_m;
        self.start = spring(0);
        self.rest.clear();
        let (mut here, mut to_start) = (spring(1), self.link);
        for index in 2..=last {
            self.rest.push((here, to_start));
            // The sample's spring is shared out between its two neighbours, which become linked.
            let whole = here.stiffness + to_start + self.link;
            self.start.take(here, to_start / whole);
            let mut next = spring(index);
            next.take(here, self.link / whole);
            (here, to_start) = (next, to_start * self.link / whole);
        }
        self.rest.push((here, to_start));
    }

    /// The height of each sample, given those of the ends.
    fn shape(&self, [start, end]: [f64; 2]) -> Vec<f64> {
        let mut heights = vec![end; self.rest.len() + 1];
        for (index, &(spring, to_start)) in self.rest.iter().enumerate().rev().skip(1) {
            heights[index + 1] = (spring.pull + to_start * start + self.link * heights[index + 2])
                / (spring.stiffness + to_start + self.link);
        }
        heights[0] = start;
        heights
    }
}

impl Spring {
    fn take(&mut self, other: Self, share: f64) {
        self.stiffness += other.stiffness * share;
        self.pull += other.pull * share;
    }
}

/// The junctions' springs and the links between them.
struct System {
    springs: Vec<Spring>,
    links: Vec<([u32; 2], f64)>,
}

impl System {
    fn new(junctions: usize) -> Self {
        Self { springs: vec![Spring::default(); junctions], links: Vec::new() }
    }

    fn add(&mut self, ends: [u32; 2], cord: &Cord) {
        let (end, link) = cord.rest[cord.rest.len() - 1];
        self.springs[ends[0] as usize].take(cord.start, 1.0);
        self.springs[ends[1] as usize].take(end, 1.0);
        self.links.push((ends, link));
    }

    /// The force at each junction that holds it at these heights, the springs' pull aside.
    fn forces(&self, heights: &[f64], forces: &mut [f64]) {
        for ((force, spring), height) in forces.iter_mut().zip(&self.springs).zip(heights) {
            *force = spring.stiffness * height;
        }
        for &([a, b], link) in &self.links {
            let force = link * (heights[a as usize] - heights[b as usize]);
            forces[a as usize] += force;
            forces[b as usize] -= force;
        }
    }

    /// The heights at rest, by conjugate gradients with a diagonal (Jacobi) preconditioner.
    fn solve(&self, progress: Progress<'_>) -> Vec<f64> {
        let mut diagonal: Vec<_> = self.springs.iter().map(|spring| spring.stiffness).collect();
        for &(ends, link) in &self.links {
            ends.iter().for_each(|&end| diagonal[end as usize] += link);
        }
        let inverse_diagonal: Vec<_> = diagonal
            .iter()
            .map(|&diagonal| if diagonal > 0.0 { 1.0 / diagonal } else { 0.0 })
            .collect();
        let at_rest = |s: &Spring| if s.stiffness > 0.0 { s.pull / s.stiffness } else { 0.0 };
        let mut heights: Vec<_> = self.springs.iter().map(at_rest).collect();
        let (mut forces, mut direction) = (diagonal, vec![0.0; heights.len()]);
        self.forces(&heights, &mut forces);
        let mut residual: Vec<_> =
            self.springs.iter().zip(&forces).map(|(s, f)| s.pull - f).collect();
        let mut energy_before = f64::INFINITY;
        for iteration in 0..MAX_ITERATIONS {
            progress("smoothing heights", iteration, 0);
            let moves = || {
                residual
                    .iter()
                    .zip(&inverse_diagonal)
                    .map(|(residual, inverse_diagonal)| residual * inverse_diagonal)
            };
            if moves().all(|metres| metres.abs() < TOLERANCE_M) {
                break;
            }
            let energy: f64 =
                moves().zip(&residual).map(|(metres, residual)| metres * residual).sum();
            for (direction, metres) in direction.iter_mut().zip(moves()) {
                *direction = metres + *direction * (energy / energy_before);
            }
            energy_before = energy;
            self.forces(&direction, &mut forces);
            let step = energy / direction.iter().zip(&forces).map(|(d, f)| d * f).sum::<f64>();
            heights.iter_mut().zip(&direction).for_each(|(height, d)| *height += step * d);
            residual
                .iter_mut()
                .zip(&forces)
                .for_each(|(residual, force)| *residual -= step * force);
        }
        heights
    }
}
