//! Joins loose segments into few, simple lines.

use geo::{Coord, LineString, Simplify};

/// Two points of a tile's grid.
pub(super) type Segment = [[i32; 2]; 2];

/// Just enough to straighten the stairs that rounding to the grid leaves.
const TOLERANCE: f64 = 1.0;

/// Lines that cover every segment, each as its first point and then its steps.
pub(super) fn join(segments: &[Segment]) -> Vec<Vec<i32>> {
    let mut ends: Vec<([i32; 2], usize)> =
        segments.iter().zip(0..).flat_map(|(&[a, b], index)| [(a, index), (b, index)]).collect();
    ends.sort_unstable();
    let mut is_used = vec![false; segments.len()];
    let mut lines = Vec::new();
    for (first, segment) in segments.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut line = segment.to_vec();
        for _each_end in 0..2 {
            line.reverse();
            loop {
                let tip = line[line.len() - 1];
                let from_tip = ends[ends.partition_point(|end| end.0 < tip)..].iter();
                let mut touching = from_tip.take_while(|end| end.0 == tip).map(|end| end.1);
                let Some(next) = touching.find(|&index| !is_used[index]) else { break };
                is_used[next] = true;
                let [a, b] = segments[next];
                line.push(if a == tip { b } else { a });
            }
        }
        lines.push(steps(&line));
    }
    lines
}

/// A line, simplified, as its first point and then its steps.
pub(super) fn steps(line: &[[i32; 2]]) -> Vec<i32> {
    // Simplifying takes quadratic time and deep recursion on a long zigzag, so it goes by pieces.
    const PIECE: usize = 256;
    let mut steps = line[0].to_vec();
    for start in (0..line.len() - 1).step_by(PIECE) {
        let piece = line[start..].iter().take(PIECE + 1);
        let piece: LineString = piece.map(|point| Coord::from(point.map(f64::from))).collect();
        let simple = piece.simplify(TOLERANCE);
        steps.extend(simple.lines().flat_map(|step| [step.dx() as i32, step.dy() as i32]));
    }
    steps
}
