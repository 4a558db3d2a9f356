//! The ground that a loop covers. To come back on the other pavement, or along the next street, is
//! hardly better than to come back on the same road.

use super::region::Region;

/// The cells along each side of the grid. It is a little wider than the loop is long.
const SIDE: usize = 352;
const CELLS_IN_LOOP: f32 = 300.0;

/// Square cells round the start, in proportion to the loop.
pub(super) struct Grid {
    pub cell_m: f32,
}

impl Grid {
    pub const CELLS: usize = SIDE * SIDE;

    pub fn for_loop(metres: f32) -> Self {
        Self { cell_m: (metres / CELLS_IN_LOOP).max(1.0) }
    }

    /// What is beyond the grid is in a cell next to its edge.
    #[inline]
    pub fn cell(&self, at: [f32; 2]) -> u32 {
        let index =
            |metres: f32| ((metres / self.cell_m + SIDE as f32 / 2.0) as usize).clamp(1, SIDE - 2);
        (index(at[1]) * SIDE + index(at[0])) as u32
    }

    /// A cell and the eight round it.
    #[inline]
    pub fn around(cell: u32) -> impl Iterator<Item = usize> {
        let cell = cell as usize;
        [cell - SIDE, cell, cell + SIDE].into_iter().flat_map(|middle| middle - 1..middle + 2)
    }
}

impl Region<'_> {
    /// Points along the roads of some nodes, one for each cell's length.
    pub fn samples(&self, nodes: impl Iterator<Item = u32>) -> Vec<[f32; 2]> {
        let (network, graph) = (self.engine.network(), self.engine.graph());
        let points = nodes.flat_map(|node| network.points_along(graph.road(self.node(node).state)));
        let mut points = points.map(|point| self.plane.project(point).map(|metres| metres as f32));
        let (mut samples, mut ahead_m) = (Vec::new(), 0.0);
        let Some(mut from) = points.next() else { return samples };
        for to in points {
            let step = [to[0] - from[0], to[1] - from[1]];
            let step_m = (step[0] * step[0] + step[1] * step[1]).sqrt();
            while ahead_m < step_m {
                samples.push([0, 1].map(|axis| from[axis] + step[axis] * ahead_m / step_m));
                ahead_m += self.grid.cell_m;
            }
            (from, ahead_m) = (to, ahead_m - step_m);
        }
        samples
    }
}
