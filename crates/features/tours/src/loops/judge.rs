//! How good a loop is. A score is the logarithm of its cost for each metre, so that 0.1 is as bad
//! as roads that are a tenth worse, plus marks for each way in which it is not a circle.

use std::f32::consts::PI;

use route_engine::Totals;
use route_graph::turn_angle;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ground::Grid;
use super::options::{LoopOptions, Shortfall};
use super::region::Region;
use super::tree::Sums;

/// How far a loop's length may be off, the share of it that may be on roads for a second time, and
/// by how many degrees it may lie off a heading, for each of the grades before the last.
const LIMITS: [[f32; 3]; 3] = [[0.045, 0.07, 50.0], [0.05, 0.15, 70.0], [0.25, 0.45, 180.0]];

/// The marks for being wholly off the length, without any area, on its own roads, and near them.
const OFF_LENGTH: f32 = 3.0;
const NOT_ROUND: f32 = 1.5;
const REPEATED: f32 = 3.0;
const BESIDE: f32 = 1.5;
/// The marks for each time that it meets itself, other than by the way out from the start.
const KNOT: f32 = 0.12;
/// The marks for lying a right angle off the heading.
const ASTRAY: f32 = 0.6;
/// Two samples that are near on the ground are so by right if they are this few apart.
const NEIGHBOURS: usize = 8;
/// How many of a draft's loops have their ground looked at, and are kept.
const KEPT: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    /// The search may stop at it, with only the roundest shapes tried.
    Good,
    /// It is what was asked for.
    Fair,
    /// It is offered for want of any other, with its shortfalls.
    Poor,
    Useless,
}

pub(super) struct Candidate {
    pub nodes: Vec<u32>,
    pub grade: Grade,
    /// Lower is better.
    pub score: f32,
    sums: Sums,
    /// The length of each of its roads.
    roads: FxHashMap<u32, f32>,
    /// The share of it that is on a road for a second time.
    repeated: f32,
    /// The bearing of its middle from the start, in degrees.
    bearing: f64,
}

/// The part of the score that the sums tell.
fn score_of(sums: Sums) -> f32 {
    let off = (sums.share - 1.0).abs();
    let roundness = 2.0 * PI * sums.sweep.abs() / (sums.metres * sums.metres);
    (sums.cost / sums.metres).ln() + OFF_LENGTH * off + NOT_ROUND * (1.0 - roundness)
}

/// A guess at the score of a loop whose trees run together for a share of it.
pub(super) fn estimate(sums: Sums, plateau: f32) -> f32 {
    let is_off = (sums.share - 1.0).abs() > LIMITS[0][0];
    score_of(sums) + f32::from(is_off) + 0.5 * sums.surcharge / sums.cost - 4.0 * plateau.min(0.04)
}

/// The few best of a draft's loops, with their grades and their whole scores.
pub(super) fn best(
    region: &Region<'_>,
    loops: impl Iterator<Item = Candidate>,
    heading: Option<f64>,
) -> Vec<Candidate> {
    let mut loops = Vec::from_iter(loops.filter(|it| it.grade < Grade::Useless));
    loops.sort_by(|a, b| a.grade.cmp(&b.grade).then(a.score.total_cmp(&b.score)));
    loops.truncate(KEPT);
    loops.iter_mut().for_each(|candidate| candidate.look_at_ground(region, heading));
    loops
}

impl Candidate {
    pub fn new(region: &Region<'_>, nodes: Vec<u32>, sums: Sums) -> Self {
        let (network, graph) = (region.engine.network(), region.engine.graph());
        let mut roads = FxHashMap::with_capacity_and_hasher(nodes.len(), Default::default());
        let mut junctions = FxHashSet::with_capacity_and_hasher(nodes.len(), Default::default());
        // Where it meets its own way out and follows that home, it has only left a dead end.
        let (mut repeated_m, mut knots, mut was_met) = (0.0, 0, false);
        for (index, node) in nodes.iter().map(|&node| region.node(node)).enumerate() {
            let is_met = !junctions.insert(network.tail(graph.road(node.state)));
            knots += i32::from(was_met && !is_met);
            was_met = is_met;
            if index + 1 < nodes.len() {
                repeated_m += roads.insert(node.road, node.metres).unwrap_or(0.0);
            } else if is_met {
                // It ends with a part of the start's road, and has left by the same part.
                let last = region.lasts.iter().find(|last| last.node == nodes[index]);
                repeated_m += last.map_or(0.0, |last| last.sums.metres);
            }
        }
        let repeated = repeated_m / sums.metres;
        let score = score_of(sums) + REPEATED * repeated + KNOT * knots as f32;
        let mut made =
            Self { nodes, grade: Grade::Useless, score, sums, roads, repeated, bearing: 0.0 };
        made.grade = made.grade_at(0.0);
        made
    }

    fn grade_at(&self, astray: f32) -> Grade {
        let faults = [(self.sums.share - 1.0).abs(), self.repeated, astray];
        let is_within = |limits: &[f32; 3]| faults.iter().zip(limits).all(|(it, most)| it <= most);
        let grades = [Grade::Good, Grade::Fair, Grade::Poor];
        LIMITS.iter().position(is_within).map_or(Grade::Useless, |index| grades[index])
    }

    /// Adds the marks for running beside itself, and for lying in the wrong direction.
    fn look_at_ground(&mut self, region: &Region<'_>, heading: Option<f64>) {
        let samples = region.samples(self.nodes.iter().copied());
        let (mut first_in, mut beside, mut sum) = (FxHashMap::default(), 0.0, [0.0; 2]);
        for (index, &at) in samples.iter().enumerate() {
            let cell = region.grid.cell(at);
            let apart = |earlier: &usize| (index - earlier).min(samples.len() - index + earlier);
            let mut near = Grid::around(cell).filter_map(|cell| first_in.get(&cell));
            beside += f32::from(near.any(|earlier| apart(earlier) > NEIGHBOURS));
            first_in.entry(cell as usize).or_insert(index);
            sum = [sum[0] + at[0], sum[1] + at[1]];
        }
        self.bearing = f64::from(sum[0].atan2(sum[1])).to_degrees();
        let astray = heading.map_or(0.0, |heading| self.astray(heading));
        self.score += BESIDE * beside / samples.len().max(1) as f32 + ASTRAY * astray / 90.0;
        self.grade = self.grade_at(astray);
    }

    fn astray(&self, heading: f64) -> f32 {
        turn_angle(heading, self.bearing).abs() as f32
    }

    /// The share of it that is on the roads of another.
    pub fn share_on(&self, other: &Self) -> f32 {
        let shared = self.roads.iter().filter(|(road, _)| other.roads.contains_key(road));
        let own_m =
            self.roads.values().sum::<f32>() - shared.map(|(_, metres)| metres).sum::<f32>();
        1.0 - own_m / (self.sums.metres * (1.0 - self.repeated))
    }

    /// What keeps it from being fair. The `totals` are its route's, which follow the clock.
    pub fn shortfalls(&self, totals: Totals, options: &LoopOptions) -> Vec<Shortfall> {
        let [most_off, most_repeated, most_astray] = LIMITS[Grade::Fair as usize];
        let lengths = [options.length, options.length.of(totals)];
        let is_off = (lengths[1].figure() / lengths[0].figure() - 1.0).abs() as f32 > most_off;
        let missed = options.heading.filter(|&heading| self.astray(heading) > most_astray);
        let all = [
            is_off.then_some(Shortfall::Length(lengths)),
            (self.repeated > most_repeated).then_some(Shortfall::Repeats(self.repeated)),
            missed.map(|heading| Shortfall::Heading([heading, self.bearing])),
        ];
        all.into_iter().flatten().collect()
    }
}
