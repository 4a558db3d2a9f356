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

use route_graph::{DirectedRoad, Heights, Network, Progress};

use crate::samples::{Ground, Samples};
use crate::strokes::is_steps;
use crate::structures::Branches;
use crate::voids::Voids;

/// The cord's tension, in square metres. It smooths over its square root where springs are 1.
const TENSION: f64 = 90.0 * 90.0;
/// How much a ramp on piers counts, so that it runs straight but does not drag its deck down.
const RAMP_WEIGHT: f64 = 1e-3;
const MAX_RAMP_GRADIENT: f64 = 0.15;
/// Holds a junction still.
const PIN: f64 = 1e8;
/// A shorter road counts as this long, so that its stiffness is finite.
const MIN_STEP_M: f64 = 0.5;
/// Holds a dead end to the ground, which the tension would otherwise lift or lower on a slope.
const DEAD_END_SPRING: f64 = 1e5;
const TOLERANCE_M: f64 = 1e-6;
const MAX_ITERATIONS: u64 = 5000;

pub(crate) fn smooth(
    network: &Network,
    samples: &Samples,
    mut branches: Branches,
    progress: Progress<'_>,
) -> Heights {
    let mut voids = Voids::measure(network, samples, &branches.exits);
    // A deck whose own ends have no heights must take them from its branches after all.
    let count = branches.exits.len();
    branches.exits.retain(|&exit| voids.is_junction_known(network.tail(exit)));
    if branches.exits.len() < count {
        voids = Voids::measure(network, samples, &branches.exits);
    }
    let roads = 0..network.roads.len() as u32;
    let mut system = System::new(network.junctions.len());
    let (mut cord, mut loose_roads) = (Cord::default(), Vec::new());
    for road in roads.clone().filter(|&road| voids.known_samples(road).contains(&true)) {
        cord.eliminate(network, samples, road);
        let ends = DirectedRoad::both(road).map(|exit| network.tail(exit));
        let is_branch = DirectedRoad::both(road).map(|exit| branches.exits.contains(&exit));
        let is_on_ground = samples.of(road).iter().any(|ground| ground.metres().is_some());
        match is_branch {
            [false, false] if !branches.ramps.contains(&road) => {
                system.add(ends, &cord, 1.0);
                continue;
            }
            _ if !is_on_ground => system.add(ends, &cord, RAMP_WEIGHT),
            _ => system.add_branch(ends, &cord, is_branch),
        }
        loose_roads.extend((!is_steps(network, road)).then_some(road));
    }
    let mut junctions = system.solve(system.ground(), progress);
    if tie_short_branches(network, &mut system, &loose_roads, &junctions) {
        // The decks stay where they are, and the roads beyond a short branch share its climb.
        for junction in branches.exits.iter().map(|&exit| network.tail(exit) as usize) {
            system.springs[junction] = Spring { stiffness: PIN, pull: PIN * junctions[junction] };
        }
        junctions = system.solve(junctions, progress);
    }
    let heights = roads.map(|road| {
        let is_known = voids.known_samples(road);
        if !is_known.contains(&true) {
            return Vec::new();
        }
        cord.eliminate(network, samples, road);
        let record = network.road(road);
        let shape = cord.shape([record.from, record.to].map(|end| junctions[end as usize]));
        let cm = |(metres, is_known): (f64, bool)| {
            if is_known { (metres * 100.0).round() as i32 } else { Heights::UNKNOWN }
        };
        shape.into_iter().zip(is_known).map(cm).collect()
    });
    Heights { roads: heights.collect() }
}

/// Links the ends of those branches that would be steeper than a road can be. False if none is.
fn tie_short_branches(
    network: &Network,
    system: &mut System,
    roads: &[u32],
    heights: &[f64],
) -> bool {
    let before = system.links.len();
    for road in roads.iter().map(|&road| network.road(road)) {
        let length_m = (f64::from(road.length_cm) / 100.0).max(MIN_STEP_M);
        let gradient = (heights[road.from as usize] - heights[road.to as usize]).abs() / length_m;
        if gradient > MAX_RAMP_GRADIENT {
            let excess = 1.0 - MAX_RAMP_GRADIENT / gradient;
            system.links.push(([road.from, road.to], excess * TENSION / length_m));
        }
    }
    system.links.len() > before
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
        let step_m = (f64::from(record.length_cm) / 100.0 / last as f64).max(MIN_STEP_M);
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

    fn add(&mut self, ends: [u32; 2], cord: &Cord, weight: f64) {
        let (end, link) = cord.rest[cord.rest.len() - 1];
        self.springs[ends[0] as usize].take(cord.start, weight);
        self.springs[ends[1] as usize].take(end, weight);
        self.links.push((ends, link * weight));
    }

    /// Adds a cord that is not tied to its junction at an end that `is_loose`.
    fn add_branch(&mut self, ends: [u32; 2], cord: &Cord, is_loose: [bool; 2]) {
        let (end, link) = cord.rest[cord.rest.len() - 1];
        let springs = [cord.start, end];
        for tied in (0..2).filter(|&end| !is_loose[end]) {
            let (spring, loose) = (&mut self.springs[ends[tied] as usize], springs[1 - tied]);
            spring.take(springs[tied], 1.0);
            spring.take(loose, link / (loose.stiffness + link));
        }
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

    /// The height at which each junction's own spring is at rest.
    fn ground(&self) -> Vec<f64> {
        let at_rest = |s: &Spring| if s.stiffness > 0.0 { s.pull / s.stiffness } else { 0.0 };
        self.springs.iter().map(at_rest).collect()
    }

    /// The heights at rest, from a first guess, by conjugate gradients with a diagonal (Jacobi) preconditioner.
    fn solve(&self, mut heights: Vec<f64>, progress: Progress<'_>) -> Vec<f64> {
        let mut diagonal: Vec<_> = self.springs.iter().map(|spring| spring.stiffness).collect();
        for &(ends, link) in &self.links {
            ends.iter().for_each(|&end| diagonal[end as usize] += link);
        }
        let inverse_diagonal: Vec<_> = diagonal
            .iter()
            .map(|&diagonal| if diagonal > 0.0 { 1.0 / diagonal } else { 0.0 })
            .collect();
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
