//! The square tiles of the Web Mercator projection.

use std::ops::RangeInclusive;

use route_graph::Point;
use route_graph::mercator::{self, nearest_copy};

use super::lines::Segment;

/// At zoom z the world is 2^z tiles wide. `web/tiles.js` has the same range.
pub(crate) const ZOOMS: RangeInclusive<u32> = 2..=14;
/// A road this share of a tile outside it still shows in it, by its width.
const MARGIN: f64 = 1.0 / 64.0;

/// One square of the map, 512 pixels wide at its own zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile {
    pub(crate) zoom: u32,
    pub(crate) x: u32,
    pub(crate) y: u32,
}

impl Tile {
    /// The tile in column `x` and row `y`, from the north-west, if there is one.
    pub fn new(zoom: u32, x: u32, y: u32) -> Option<Self> {
        (ZOOMS.contains(&zoom) && x.max(y) < 1 << zoom).then_some(Self { zoom, x, y })
    }

    /// The finest tiles are also drawn enlarged, so they need the finest grid.
    pub(super) fn extent(self) -> i32 {
        match self.zoom {
            ..=10 => 1024,
            zoom if zoom < *ZOOMS.end() => 2048,
            _ => 8192,
        }
    }

    /// A centre, and a radius in metres, that take in the tile and its margin.
    pub(super) fn circle(self) -> (Point, f64) {
        let at = |across: f64, down: f64| {
            let [x, y] = [f64::from(self.x) + across, f64::from(self.y) + down];
            mercator::unproject([x, y].map(|at| at / self.per_world()))
        };
        let centre = at(0.5, 0.5);
        let reach = [-MARGIN, 1.0 + MARGIN].map(|down| centre.distance_m(at(-MARGIN, down)));
        (centre, reach[0].max(reach[1]))
    }

    /// The segments of a road that may show in the tile, rounded to its grid, lesser end first.
    pub(super) fn segments(
        self,
        road: impl Iterator<Item = Point>,
    ) -> impl Iterator<Item = Segment> {
        let (corner, extent) = ([self.x, self.y].map(f64::from), f64::from(self.extent()));
        let shown = (-MARGIN * extent) as i32..=((1.0 + MARGIN) * extent) as i32;
        let middle = (corner[0] + 0.5) / self.per_world();
        let mut points = road.map(move |point| {
            let [x, y] = mercator::project(point.lon(), point.lat());
            [nearest_copy(x, middle), y]
        });
        let on_grid = move |world: [f64; 2]| {
            [0, 1].map(|i| ((world[i] * self.per_world() - corner[i]) * extent).round() as i32)
        };
        let mut previous = points.next().unwrap_or_default();
        points.filter_map(move |point| {
            let from = std::mem::replace(&mut previous, point);
            // Or a road on the far side of the world would be drawn right across this one.
            let [a, b] = [from, [nearest_copy(point[0], from[0]), point[1]]].map(on_grid);
            let overlaps =
                |i: usize| a[i].max(b[i]) >= *shown.start() && a[i].min(b[i]) <= *shown.end();
            (a != b && overlaps(0) && overlaps(1)).then_some([a.min(b), a.max(b)])
        })
    }

    /// A point of the world in widths of the tile from its corner. It moves to another copy of the
    /// world as `x` does to come nearest to the tile.
    pub(super) fn local(self, point: [f64; 2], x: f64) -> [f64; 2] {
        let shift = nearest_copy(x, (f64::from(self.x) + 0.5) / self.per_world()) - x;
        let world = [point[0] + shift, point[1]].map(|part| part * self.per_world());
        [world[0] - f64::from(self.x), world[1] - f64::from(self.y)]
    }

    fn per_world(self) -> f64 {
        f64::from(1u32 << self.zoom)
    }
}
