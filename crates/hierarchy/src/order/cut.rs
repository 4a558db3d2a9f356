//! Inertial flow: a minimum cut between the two ends of a cell along some compass direction.

use rayon::prelude::*;

use super::cell::Cell;
use super::flow::{Flow, Step};
use crate::buckets::Buckets;
use crate::digraph::Checkpoint;

const DIRECTIONS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
/// In a cell of fewer junctions, trying several balances does not make the hierarchy smaller.
const LARGE_CELL: usize = 1000;

/// The side of each junction, for the cut that is smallest for its balance.
pub(super) fn bisect(cell: &Cell, checkpoint: Checkpoint) -> Vec<bool> {
    let steps = Flow::steps(cell);
    let cuts =
        DIRECTIONS.par_iter().map(|&direction| cut_across(cell, &steps, direction, checkpoint));
    cuts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sides)| sides).unwrap_or_default()
}

fn cut_across(
    cell: &Cell,
    steps: &Buckets<Step>,
    [dx, dy]: [f32; 2],
    checkpoint: Checkpoint,
) -> (f64, Vec<bool>) {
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
            flow.tie(line[tied].1, line[count - 1 - tied].1);
            tied += 1;
        }
        let width = flow.maximise(checkpoint);
        let near = flow.source_side().filter(|&near| near).count();
        let score = f64::from(width) / (near as f64 * (count - near) as f64);
        if score < best.0 {
            best = (score, flow.source_side().collect());
        }
    }
    best
}
