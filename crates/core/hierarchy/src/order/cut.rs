//! Inertial flow (Schild and Sommer 2015): a minimum cut between the two ends of a cell along some compass direction.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::cell::Cell;
use super::flow::{Flow, Step};
use crate::csr::Csr;
use crate::digraph::Checkpoint;

const DIRECTIONS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
/// In a cell of fewer junctions, trying several balances does not make the hierarchy smaller.
const LARGE_CELL: usize = 1000;

/// The side of each junction, for the cut that is smallest for its balance.
pub(super) fn bisect(cell: &Cell, checkpoint: Checkpoint) -> Vec<bool> {
    let (steps, record) = (Flow::steps(cell), AtomicU64::new(f64::INFINITY.to_bits()));
    let cuts = (DIRECTIONS.par_iter())
        .map(|&direction| cut_across(cell, &steps, direction, &record, checkpoint));
    cuts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sides)| sides).unwrap_or_default()
}

/// `record` is the best score in any direction so far. A flow is given up only once it must lose
/// to that, so the winner does not depend on which thread came first.
fn cut_across(
    cell: &Cell,
    steps: &Csr<Step>,
    [dx, dy]: [f32; 2],
    record: &AtomicU64,
    checkpoint: Checkpoint,
) -> (f64, Vec<bool>) {
    let mut line: Vec<_> = (cell.junctions.iter().zip(0u32..))
        .map(|(junction, id)| (junction.position[0] * dx + junction.position[1] * dy, id))
        .collect();
    let count = line.len();
    let score = |width: u32, near: usize| f64::from(width) / (near as f64 * (count - near) as f64);
    let may_win = |width| {
        checkpoint();
        score(width, count / 2) <= f64::from_bits(record.load(Relaxed))
    };
    let mut flow = Flow::new(cell, steps);
    let mut best = (f64::INFINITY, Vec::new());
    let (mut untied, mut tied) = (&mut line[..], 0);
    // The per cent of the junctions at each end that are tied to its side.
    let shares: &[usize] = if count < LARGE_CELL { &[28] } else { &[15, 28, 40] };
    for share in shares {
        let more = (count * share).div_ceil(100) - tied;
        let (sources, sinks);
        (sources, untied) = split_at(untied, more);
        let left = untied.len() - more;
        (untied, sinks) = split_at(untied, left);
        flow.tie(sources.iter().map(|source| source.1), sinks.iter().map(|sink| sink.1));
        tied += more;
        let Some(width) = flow.maximise(may_win) else { break };
        let found = score(width, flow.source_side().filter(|&near| near).count());
        if found < best.0 {
            best = (found, flow.source_side().collect());
            record.fetch_min(found.to_bits(), Relaxed);
        }
    }
    best
}

/// Junctions, each after its place along a direction.
type Line = [(f32, u32)];

/// The first `count` along the line, and the rest.
fn split_at(line: &mut Line, count: usize) -> (&mut Line, &mut Line) {
    line.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
    line.split_at_mut(count)
}
