//! Inertial flow: a minimum cut between the two ends of a cell along some compass direction.

use rayon::prelude::*;

use super::cell::Cell;
use crate::buckets::Buckets;
use crate::hierarchy::NONE;

const DIRECTIONS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
/// In a cell of fewer junctions, trying several balances does not make the hierarchy smaller.
const LARGE_CELL: usize = 1000;

/// The side of each junction, for the cut that is smallest for its balance.
pub(super) fn bisect(cell: &Cell) -> Vec<bool> {
    let arcs = (0..).zip(&cell.links).flat_map(|(index, link)| {
        let [a, b] = link.ends;
        [(a, Step { to: b, arc: 2 * index }), (b, Step { to: a, arc: 2 * index + 1 })]
    });
    let steps = Buckets::new(cell.junctions.len(), arcs);
    let cuts = DIRECTIONS.par_iter().map(|&direction| cut_across(cell, &steps, direction));
    cuts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sides)| sides).unwrap_or_default()
}

fn cut_across(cell: &Cell, steps: &Buckets<Step>, [dx, dy]: [f32; 2]) -> (f64, Vec<bool>) {
    let mut line: Vec<_> = (cell.junctions.iter().zip(0u32..))
        .map(|(junction, id)| (junction.position[0] * dx + junction.position[1] * dy, id))
        .collect();
    line.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let count = line.len();
    let mut flow = Flow::new(cell, steps);
    let mut best = (f64::INFINITY, Vec::new());
    let mut tied = 0;
    // The per cent of the junctions at each end that are tied to its side.
    let shares: &[usize] = if count < LARGE_CELL { &[28] } else { &[15, 28, 40] };
    for share in shares {
        while tied < (count * share).div_ceil(100) {
            flow.add_source(line[tied].1);
            flow.marks[line[count - 1 - tied].1 as usize] = Mark::Sink;
            tied += 1;
        }
        flow.maximise();
        let near = tied + flow.queue.len() - flow.sources.len();
        let score = f64::from(flow.value) / (near as f64 * (count - near) as f64);
        if score < best.0 {
            let sides = flow.marks.iter().map(|mark| matches!(mark, Mark::Source | Mark::Reached));
            best = (score, sides.collect());
        }
    }
    best
}

/// One direction of a link. The arc with the lowest bit flipped is the other.
#[derive(Clone, Copy, Default)]
struct Step {
    to: u32,
    arc: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    Reached,
    Source,
    Sink,
}

struct Flow<'a> {
    steps: &'a Buckets<Step>,
    /// By arc: how much more it can carry.
    room: Vec<u32>,
    marks: Vec<Mark>,
    /// By junction: where the search came from, and by which arc.
    came: Vec<Step>,
    /// Only those with a neighbour that is no source.
    sources: Vec<u32>,
    /// `sources`, then what the last search reached.
    queue: Vec<u32>,
    value: u32,
}

impl<'a> Flow<'a> {
    fn new(cell: &Cell, steps: &'a Buckets<Step>) -> Self {
        let count = cell.junctions.len();
        Self {
            steps,
            room: cell.links.iter().flat_map(|link| [link.width(); 2]).collect(),
            marks: vec![Mark::Free; count],
            came: vec![Step::default(); count],
            sources: Vec::new(),
            queue: Vec::with_capacity(count),
            value: 0,
        }
    }

    fn add_source(&mut self, junction: u32) {
        self.marks[junction as usize] = Mark::Source;
        self.came[junction as usize].to = NONE;
        self.sources.push(junction);
    }

    /// Afterwards the sources and the junctions marked as reached are one side of a minimum cut.
    fn maximise(&mut self) {
        let is_open = |step: &Step| self.marks[step.to as usize] != Mark::Source;
        self.sources.retain(|&source| self.steps[source].iter().any(is_open));
        loop {
            let before = self.value;
            self.search();
            if self.value == before {
                return;
            }
        }
    }

    /// One breadth-first search, which pushes flow along every branch of its tree that meets a sink.
    fn search(&mut self) {
        for junction in self.queue.drain(..) {
            if self.marks[junction as usize] == Mark::Reached {
                self.marks[junction as usize] = Mark::Free;
            }
        }
        self.queue.extend_from_slice(&self.sources);
        let mut done = 0;
        while let Some(&from) = self.queue.get(done) {
            done += 1;
            for &Step { to, arc } in &self.steps[from] {
                match self.marks[to as usize] {
                    Mark::Free if self.room[arc as usize] > 0 => {
                        self.marks[to as usize] = Mark::Reached;
                        self.came[to as usize] = Step { to: from, arc };
                        self.queue.push(to);
                    }
                    Mark::Sink => self.push(Step { to: from, arc }),
                    _ => {}
                }
            }
        }
    }

    /// Pushes what fits along the tree's branch that ends with `last`.
    fn push(&mut self, last: Step) {
        let back = |step: &Step| Some(self.came[step.to as usize]).filter(|step| step.to != NONE);
        let branch = std::iter::successors(Some(last), back);
        let narrowest = branch.clone().try_fold(u32::MAX, |least, step| {
            Some(least.min(self.room[step.arc as usize])).filter(|&least| least > 0)
        });
        let Some(amount) = narrowest else { return };
        for step in branch {
            self.room[step.arc as usize] -= amount;
            self.room[step.arc as usize ^ 1] += amount;
        }
        self.value += amount;
    }
}
