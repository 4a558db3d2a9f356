//! The distance from each node of a grid to the nearest of some lines.

use geo::{Line, Rect};

/// Nodes in rows, from the south-west corner of `bounds`.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub bounds: Rect,
    pub cell_m: f64,
    pub width: usize,
    pub height: usize,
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

impl Nearest {
    pub fn new(grid: Grid) -> Self {
        Self { grid, offsets: vec![[1e9; 2]; grid.width * grid.height] }
    }

    #[inline]
    fn offer(&mut self, node: usize, offset: [f32; 2]) {
        if squared(offset) < squared(self.offsets[node]) {
            self.offsets[node] = offset;
        }
    }

    /// Tells the nodes around a line of it.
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
        let steps = (2.0 * (last - first) * delta.x.hypot(delta.y)) as usize + 1;
        for step in 0..=steps {
            let at = start + delta * (first + (last - first) * step as f64 / steps as f64);
            let (column, row) = ((at.x as usize).min(width - 2), (at.y as usize).min(height - 2));
            for (x, y) in
                [(column, row), (column + 1, row), (column, row + 1), (column + 1, row + 1)]
            {
                self.offer(y * width + x, [(at.x - x as f64) as f32, (at.y - y as f64) as f32]);
            }
        }
    }

    /// The distance of every node, by Danielsson's sweeps: each asks its neighbours.
    pub fn distances(mut self) -> impl Iterator<Item = f64> {
        let Grid { width, height, .. } = self.grid;
        let northward = (1..height).map(|row| (row, row - 1, -1.0));
        let southward = (1..height).rev().map(|row| (row - 1, row, 1.0));
        for (row, done, north) in northward.chain(southward) {
            let mut ask = |node: usize, neighbour: usize, east: f32, north: f32| {
                let [x, y] = self.offsets[neighbour];
                self.offer(node, [x + east, y + north]);
            };
            let first = row * width;
            (0..width).for_each(|column| ask(first + column, done * width + column, 0.0, north));
            (first + 1..first + width).for_each(|node| ask(node, node - 1, -1.0, 0.0));
            (first + 1..first + width).rev().for_each(|node| ask(node - 1, node, 1.0, 0.0));
        }
        self.offsets.into_iter().map(|offset| f64::from(squared(offset).sqrt()))
    }
}
