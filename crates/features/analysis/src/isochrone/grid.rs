//! The distance from each node of a grid to the nearest of some lines.
//!
//! It is the vector distance transform of Danielsson, *Euclidean distance mapping* (1980): each node
//! holds the offset to its nearest point, and sweeps pass these on between neighbours.

use std::hint::select_unpredictable;

use geo::{Coord, Line, Rect};
use multiversion::multiversion;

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
    /// The offsets to the east and to the north, column after column.
    offsets: [Vec<f32>; 2],
}

#[inline(always)]
fn squared([x, y]: [f32; 2]) -> f32 {
    x * x + y * y
}

#[inline(always)]
fn nearer(known: [f32; 2], offered: [f32; 2]) -> [f32; 2] {
    let is_nearer = squared(offered) < squared(known);
    [
        select_unpredictable(is_nearer, offered[0], known[0]),
        select_unpredictable(is_nearer, offered[1], known[1]),
    ]
}

impl Nearest {
    pub fn new(grid: Grid) -> Self {
        Self { grid, offsets: [(); 2].map(|()| vec![1e9; grid.width * grid.height]) }
    }

    /// Sets the offsets of the nodes right beside a line.
    pub fn draw(&mut self, line: Line) {
        let Grid { bounds, cell_m, width, height } = self.grid;
        let (start, delta) = ((line.start - bounds.min()) / cell_m, line.delta() / cell_m);
        let (mut first, mut last) = (0f64, 1f64);
        for (start, delta, size) in [(start.x, delta.x, width), (start.y, delta.y, height)] {
            if start.min(start + delta) < 0.0 || start.max(start + delta) > size as f64 {
                let (low, high) = (-start / delta, (size as f64 - start) / delta);
                (first, last) = (first.max(low.min(high)), last.min(low.max(high)));
            }
        }
        if first > last {
            return;
        }
        let single = |at: Coord| [at.x as f32, at.y as f32];
        let (start, delta) = (single(start + delta * first), single(delta * (last - first)));
        let length = squared(delta).sqrt();
        let (along, steps) =
            ([delta[0] / length.max(1e-9), delta[1] / length.max(1e-9)], length as i32 + 1);
        let [east, north] = &mut self.offsets;
        for step in 0..steps + 1 {
            let passed = length.min(step as f32);
            let at = [start[0] + along[0] * passed, start[1] + along[1] * passed];
            let column = (at[0] as i32).clamp(0, width as i32 - 2);
            let row = (at[1] as i32).clamp(0, height as i32 - 2);
            let [x, y] = [at[0] - column as f32, at[1] - row as f32];
            let west = column as usize * height + row as usize;
            let mut offer = |node: usize, x: f32, y: f32| {
                // From the sample, along the line to its nearest point.
                let slide = (-x * along[0] - y * along[1]).clamp(-passed, length - passed);
                let offered = [x + along[0] * slide, y + along[1] * slide];
                [east[node], north[node]] = nearer([east[node], north[node]], offered);
            };
            offer(west, x, y);
            offer(west + 1, x, y - 1.0);
            offer(west + height, x - 1.0, y);
            offer(west + height + 1, x - 1.0, y - 1.0);
        }
    }

    /// The distance of every node, row after row.
    pub fn distances(self) -> Vec<f32> {
        let (Grid { width, height, .. }, [mut east, mut north]) = (self.grid, self.offsets);
        sweep(&mut east, &mut north, height);
        let mut east_by_row = vec![0.0; east.len()];
        transpose(&east, &mut east_by_row, height);
        let mut north_by_row = east;
        transpose(&north, &mut north_by_row, height);
        sweep(&mut north_by_row, &mut east_by_row, width);
        for ((distance, x), y) in north.iter_mut().zip(east_by_row).zip(north_by_row) {
            *distance = squared([x, y]).sqrt();
        }
        north
    }
}

/// From columns of `height` nodes to rows, a strip of columns at a time, which stays in the cache.
fn transpose(columns: &[f32], rows: &mut [f32], height: usize) {
    const STRIP: usize = 16;
    let width = columns.len() / height;
    for (strip, first) in columns.chunks(STRIP * height).zip((0..).step_by(STRIP)) {
        for (index, row) in rows.chunks_exact_mut(width).enumerate() {
            for (node, column) in row[first..].iter_mut().zip(strip.chunks_exact(height)) {
                *node = column[index];
            }
        }
    }
}

/// Each line of `length` nodes takes any nearer points from the line before it, and then from the
/// one after it. No node waits for another of its line, so the processor does several at once.
/// The offsets are `across` the lines, and `along` them.
fn sweep(across: &mut [f32], along: &mut [f32], length: usize) {
    let mut lines: Vec<_> = across.chunks_mut(length).zip(along.chunks_mut(length)).collect();
    for back in [-1.0, 1.0] {
        for index in 1..lines.len() {
            if let [done, line] = &mut lines[index - 1..=index] {
                take_nearer(line.0, line.1, [done.0, done.1], back);
            }
        }
        lines.reverse();
    }
}

/// Inlined, it would lose the knowledge that its slices do not overlap, and with that its speed.
#[inline(never)]
#[multiversion(targets("x86_64+avx2"))]
fn take_nearer(across: &mut [f32], along: &mut [f32], done: [&[f32]; 2], back: f32) {
    let length = across.len();
    let (along, done) = (&mut along[..length], [&done[0][..length], &done[1][..length]]);
    let from = |node: usize, aside: f32| [done[0][node] + back, done[1][node] + aside];
    for node in 1..length - 1 {
        let straight = nearer([across[node], along[node]], from(node, 0.0));
        let diagonal = nearer(from(node - 1, -1.0), from(node + 1, 1.0));
        [across[node], along[node]] = nearer(straight, diagonal);
    }
    for node in [0, length - 1] {
        [across[node], along[node]] = nearer([across[node], along[node]], from(node, 0.0));
    }
}

#[cfg(test)]
mod tests {
    use geo::{Distance, Euclidean};

    use super::*;

    #[test]
    fn distances_are_those_to_the_nearest_line() {
        let bounds = Rect::new((0.0, 0.0), (120.0, 80.0));
        let grid = Grid { bounds, cell_m: 2.0, width: 62, height: 42 };
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 1..30 {
            let mut at = || Coord { x: 120.0 * rng.f64(), y: 80.0 * rng.f64() };
            let line = |_| {
                let (start, towards) = (at(), at());
                Line::new(start, start + (towards - start) * 0.3)
            };
            let (lines, mut nearest) = (Vec::from_iter((0..count).map(line)), Nearest::new(grid));
            lines.iter().for_each(|&line| nearest.draw(line));
            for (node, cells) in nearest.distances().into_iter().enumerate() {
                let at = Coord { x: (node % 62) as f64, y: (node / 62) as f64 } * grid.cell_m;
                let to_each = lines.iter().map(|line| Euclidean.distance(at, line));
                let least = to_each.fold(f64::INFINITY, f64::min) / grid.cell_m;
                let excess = f64::from(cells) - least;
                assert!((-0.01..0.4 + 0.03 * least).contains(&excess), "{cells} for {least}");
            }
        }
    }
}
