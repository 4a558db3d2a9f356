//! The distance from each node of a grid to the nearest of some lines.
//!
//! It is the vector distance transform of Danielsson, *Euclidean distance mapping* (1980): each node
//! holds the offset to its nearest point, and sweeps pass these on between neighbours.

use geo::{Coord, Line, Rect};

/// Nodes in rows, from the south-west corner of `bounds`.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub bounds: Rect,
    pub cell_m: f64,
    pub width: usize,
    pub height: usize,
}

impl Grid {
    /// The index of the node that is nearest to a point, to within a cell.
    pub fn node_near(&self, at: Coord) -> usize {
        let Coord { x, y } = (at - self.bounds.min()) / self.cell_m;
        (y as usize).min(self.height - 1) * self.width + (x as usize).min(self.width - 1)
    }
}

/// For each node of a grid, the way to the nearest point of some lines, in cells.
pub(super) struct Nearest {
    grid: Grid,
    offsets: Vec<[f32; 2]>,
}

#[inline]
fn squared([x, y]: [f32; 2]) -> f32 {
    x * x + y * y
}

#[inline]
fn nearer(known: [f32; 2], offered: [f32; 2]) -> [f32; 2] {
    if squared(offered) < squared(known) { offered } else { known }
}

impl Nearest {
    pub fn new(grid: Grid) -> Self {
        Self { grid, offsets: vec![[1e9; 2]; grid.width * grid.height] }
    }

    /// Sets the offsets of the nodes right beside a line.
    pub fn draw(&mut self, line: Line) {
        let Grid { bounds, cell_m, width, height } = self.grid;
        let (start, delta) = ((line.start - bounds.min()) / cell_m, line.delta() / cell_m);
        let (mut first, mut last) = (0f64, 1f64);
        for (start, delta, size) in [(start.x, delta.x, width), (start.y, delta.y, height)] {
            let (low, high) = (-start / delta, (size as f64 - start) / delta);
            (first, last) = (first.max(low.min(high)), last.min(low.max(high)));
        }
        if first > last {
            return;
        }
        let steps =
            (2.0 * (last - first) * (delta.x * delta.x + delta.y * delta.y).sqrt()) as usize + 1;
        let stride = delta * ((last - first) / steps as f64);
        for step in 0..steps as i32 + 1 {
            let at = start + delta * first + stride * f64::from(step);
            let column = (at.x as i32).clamp(0, width as i32 - 2);
            let row = (at.y as i32).clamp(0, height as i32 - 2);
            let [x, y] = [(at.x - f64::from(column)) as f32, (at.y - f64::from(row)) as f32];
            let south = row as usize * width + column as usize;
            for (node, y) in [(south, y), (south + width, y - 1.0)] {
                let pair = &mut self.offsets[node..node + 2];
                pair[0] = nearer(pair[0], [x, y]);
                pair[1] = nearer(pair[1], [x - 1.0, y]);
            }
        }
    }

    /// The distance of every node, by sweeps in which each takes any nearer point from a neighbour.
    pub fn distances(mut self) -> Vec<f32> {
        let mut rows: Vec<_> = self.offsets.chunks_mut(self.grid.width).collect();
        for north in [-1.0, 1.0] {
            for index in 1..rows.len() {
                let [done, row] = &mut rows[index - 1..=index] else { continue };
                for (node, &[x, y]) in row.iter_mut().zip(done.iter()) {
                    *node = nearer(*node, [x, y + north]);
                }
                sweep_both_ways(row);
            }
            rows.reverse();
        }
        self.offsets.into_iter().map(|offset| squared(offset).sqrt()).collect()
    }
}

/// Each node asks its western neighbour, and its eastern one. Each step waits for the one before it,
/// so the two sweeps run side by side, from the row's two ends.
fn sweep_both_ways(row: &mut [[f32; 2]]) {
    let last = row.len() - 1;
    let (mut eastward, mut westward) = (row[0], row[last]);
    for node in 1..=last {
        eastward = nearer(row[node], [eastward[0] - 1.0, eastward[1]]);
        row[node] = eastward;
        westward = nearer(row[last - node], [westward[0] + 1.0, westward[1]]);
        row[last - node] = westward;
    }
}
