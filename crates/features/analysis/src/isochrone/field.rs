//! From reached roads to ground.
//!
//! Ground is inside if a reached road is near it, and nearer than any road that is not reached. So
//! the blocks between reached streets fill, and a street that is out of reach cuts a hole. A grid
//! holds by how far each of its nodes is inside, and the outline is where that passes zero.

use std::ops::Range;

use geo::{Coord, Line, LineString, Rect, Simplify};
use rayon::prelude::*;
use route_graph::{DirectedRoad, LocalPlane, Point};
use route_turns::Traits;

use super::clusters::clusters;
use super::contour;
use super::flood::Flood;
use super::grid::{Grid, Nearest};
use super::spans::{self, Runs, Spans};

/// A small area gets this many cells across, and a large one cells of the usual size, as long as
/// there are not too many of them in all or along one side.
const CELLS_ACROSS: f64 = 320.0;
const USUAL_CELL_M: f64 = 16.0;
const SMALLEST_CELL_M: f64 = 0.1;
const MOST_CELLS: f64 = 1.5e6;
const MOST_CELLS_ACROSS: f64 = 8000.0;

/// How far from a reached road the area extends, at the scale of a town.
const USUAL_MARGIN_M: f64 = 100.0;
/// An area is about this much wider than its longest route is long.
const EXTENT_PER_LENGTH: f64 = 1.5;
/// Within this many cells of a reached road, ground is inside whatever else is near. It is over
/// half a cell's diagonal, so that a road's strip never breaks up.
const STRIP_CELLS: f64 = 0.9;
/// Holes that are fewer cells or margins across than these are filled.
const SPECK_CELLS: f64 = 2.0;
const IDLE_HOLE_MARGINS: f64 = 2.5;
const SIMPLIFY_CELLS: f64 = 0.15;
/// The walk from a road across the margin is measured in this many steps.
const WALK_STEPS: u32 = 4;

/// A local plane in `geo`'s types.
#[derive(Clone, Copy)]
struct Plane(LocalPlane);

impl Plane {
    fn new(origin: Point) -> Self {
        Self(LocalPlane::at(origin))
    }

    fn project(self, point: Point) -> Coord {
        self.0.project(point).into()
    }

    fn point(self, at: Coord) -> Point {
        self.0.unproject(at.into())
    }

    /// The places, as lines of no length, and the parts of roads that they reach.
    fn reached(self, flood: Flood<'_>, centres: &[Point], spans: &Spans) -> Vec<Line> {
        let centres = centres.iter().map(|&centre| self.project(centre));
        let mut lines: Vec<_> = centres.map(|at| Line::new(at, at)).collect();
        for (&road, spans) in spans.iter().filter(|&(&road, _)| is_on_land(flood, road)) {
            for span in spans {
                self.trace(flood, road, span.clone(), |line| lines.push(line));
            }
        }
        lines
    }

    /// Visits the straight pieces of a stretch of road, given in centimetres.
    fn trace(self, flood: Flood<'_>, road: u32, span: Range<f64>, mut visit: impl FnMut(Line)) {
        let points = flood.engine.network().points(road);
        let is_whole =
            span.start <= 0.0 && span.end >= f64::from(flood.engine.network().road(road).length_cm);
        if is_whole {
            let corners = points.map(|point| self.project(point));
            return corners.clone().zip(corners.skip(1)).for_each(|(a, b)| visit(Line::new(a, b)));
        }
        let mut passed = 0.0;
        for (from, to) in points.clone().zip(points.skip(1)) {
            let length = from.distance_m(to) * 100.0;
            let (first, last) = ((span.start - passed).max(0.0), (span.end - passed).min(length));
            if first < last {
                let line = Line::new(self.project(from), self.project(to));
                let at = |offset| line.start + line.delta() * (offset / length);
                visit(Line::new(at(first), at(last)));
            }
            passed += length;
        }
    }
}

pub(super) struct Field {
    plane: Plane,
    grid: Grid,
    /// How many cells the area extends from a reached road.
    margin: f64,
    /// By how many cells each node is inside.
    depths: Vec<f32>,
    /// How many cells each node is from a road that is not reached.
    unreached: Vec<f32>,
}

impl Field {
    /// The field around one place.
    pub fn around(flood: Flood<'_>, centre: Point, spans: &Spans) -> Self {
        let plane = Plane::new(centre);
        Self::of(flood, plane, plane.reached(flood, &[centre], spans), spans, f64::INFINITY)
    }

    /// A field for each group of places whose areas meet, so that each is as fine as if it were
    /// alone. No route is longer than `farthest_m`.
    pub fn around_all<'a>(
        flood: Flood<'a>,
        centres: &[Point],
        spans: &'a Spans,
        farthest_m: f64,
    ) -> impl ParallelIterator<Item = Self> + use<'a> {
        let (plane, scale_m) = (Plane::new(centres[0]), EXTENT_PER_LENGTH * farthest_m);
        let lines = plane.reached(flood, centres, spans);
        let groups = clusters(lines, 3.0 * margin_m(scale_m).max(USUAL_CELL_M));
        groups.into_par_iter().map(move |lines| {
            let own = Plane::new(plane.point(lines[0].start));
            let shift = |at| own.project(plane.point(at));
            let lines = lines.into_iter().map(|line| Line::new(shift(line.start), shift(line.end)));
            Self::of(flood, own, lines.collect(), spans, scale_m)
        })
    }

    /// The reached `lines` touch the plane's origin. One place's area is at most `scale_m` across.
    fn of(flood: Flood<'_>, plane: Plane, lines: Vec<Line>, spans: &Spans, scale_m: f64) -> Self {
        flood.engine.checkpoint();
        let (grid, margin_m) = grid_for(&lines, scale_m);
        let (mut reached, mut unreached) = (Nearest::new(grid), Nearest::new(grid));
        lines.into_iter().for_each(|line| reached.draw(line));

        let (reached, margin) = (reached.distances(), margin_m / grid.cell_m);
        let (network, middle) = (flood.engine.network(), plane.point(grid.bounds.center()));
        // The plane is true to scale only at its origin's latitude.
        let radius_m = 0.55 * grid.bounds.width().hypot(grid.bounds.height());
        flood.engine.map.index().scan(middle, radius_m, |road, _| {
            let length_cm = f64::from(network.road(road).length_cm);
            // A road this far from every reached one is the nearer road of no ground that is inside.
            let start = plane.project(network.point(network.road(road).from));
            let is_far = f64::from(reached[grid.node_near(start)])
                > 2.0 * margin + 4.0 + length_cm / 100.0 / grid.cell_m;
            let spans =
                if is_far { return } else { spans.get(&road).map_or(&[][..], |spans| spans) };
            if spans.first() != Some(&(0.0..length_cm))
                && flood.serves(road)
                && is_on_land(flood, road)
            {
                let mut start = 0.0;
                for span in spans.iter().chain([&(length_cm..length_cm)]) {
                    if start < span.start {
                        plane.trace(flood, road, start..span.start, |line| unreached.draw(line));
                    }
                    start = span.end;
                }
            }
        });

        let (mut depths, unreached) = (reached, unreached.distances());
        for (node, unreached) in depths.iter_mut().zip(&unreached) {
            let reached = *node;
            let depth = ((unreached - reached) / 2.0).min(margin as f32 - reached);
            *node = depth.max(STRIP_CELLS as f32 - reached);
        }
        Self { plane, grid, margin, depths, unreached }
    }

    /// Leaves only the ground that can be walked to with what is left of the limit at a road.
    pub fn walked_to(
        mut self,
        flood: Flood<'_>,
        centres: &[Point],
        runs: &Runs,
        limit: f64,
    ) -> Self {
        let step = self.margin / f64::from(WALK_STEPS);
        let mut depths = vec![-self.margin as f32; self.depths.len()];
        for steps in 0..=WALK_STEPS {
            let walked = step * f64::from(steps);
            let spans = spans::within(runs, limit - flood.spent_walking(walked * self.grid.cell_m));
            let (mut roads, centres) =
                (Nearest::new(self.grid), if steps == 0 { centres } else { &[] });
            self.plane
                .reached(flood, centres, &spans)
                .into_iter()
                .for_each(|line| roads.draw(line));
            let reach = (walked + step / 2.0).max(STRIP_CELLS);
            for (depth, distance) in depths.iter_mut().zip(roads.distances()) {
                *depth = depth.max(reach as f32 - distance);
            }
        }
        self.depths.iter_mut().zip(depths).for_each(|(depth, walked)| *depth = depth.min(walked));
        self
    }

    /// Rings of longitude and latitude, with the inside on their left. They may cross a little.
    pub fn outlines(&self) -> Vec<LineString> {
        let Grid { bounds, cell_m, width, .. } = self.grid;
        let place =
            |&at: &Coord| Coord::from(self.plane.0.degrees((bounds.min() + at * cell_m).into()));
        let outline =
            |ring: &LineString| ring.simplify(SIMPLIFY_CELLS).0.iter().map(place).collect();
        let rings = contour::rings(&self.depths, width);
        rings.iter().filter(|ring| !self.is_idle_hole(ring)).map(outline).collect()
    }

    /// Whether a ring of the grid is a hole that says nothing: a speck, or a park or a few fields
    /// with no road in it.
    fn is_idle_hole(&self, ring: &LineString) -> bool {
        let area = -ring.lines().map(|line| line.determinant()).sum::<f64>() / 2.0;
        let node = |at: &Coord| (at.y + 0.5) as usize * self.grid.width + (at.x + 0.5) as usize;
        let is_contested =
            ring.0.iter().any(|at| f64::from(self.unreached[node(at)]) <= self.margin + 2.0);
        let across = if is_contested { SPECK_CELLS } else { IDLE_HOLE_MARGINS * self.margin };
        (0.0..across * across).contains(&area)
    }
}

/// A ferry carries routes, but its water is no place to go.
fn is_on_land(flood: Flood<'_>, road: u32) -> bool {
    let graph = flood.engine.graph();
    let mut states = DirectedRoad::both(road).into_iter().filter_map(|r| graph.plain_state(r));
    !states.any(|state| graph.traits[state as usize].has(Traits::FERRY))
}

/// An area grows more solid as it gets larger, since its roads are seen from farther away.
fn margin_m(extent_m: f64) -> f64 {
    (extent_m / 12.0).min(USUAL_MARGIN_M.max(extent_m.sqrt())).max(1.0)
}

/// A grid for the reached lines, and how far from them the area extends.
fn grid_for(lines: &[Line], scale_m: f64) -> (Grid, f64) {
    let (mut low, mut high) = (Coord::<f64>::zero(), Coord::<f64>::zero());
    for Coord { x, y } in lines.iter().flat_map(|line| [line.start, line.end]) {
        low = Coord { x: low.x.min(x), y: low.y.min(y) };
        high = Coord { x: high.x.max(x), y: high.y.max(y) };
    }
    let size = high - low;
    let extent_m = size.x.max(size.y);
    let margin_m = margin_m(extent_m.min(scale_m));
    let cell_m = (extent_m.min(scale_m) / CELLS_ACROSS)
        .clamp(SMALLEST_CELL_M, USUAL_CELL_M)
        .max((size.x * size.y / MOST_CELLS).sqrt())
        .max(extent_m / MOST_CELLS_ACROSS);
    let border_m = margin_m + 3.0 * cell_m;
    let border = Coord { x: border_m, y: border_m };
    let bounds = Rect::new(low - border, high + border);
    let [width, height] = [bounds.width(), bounds.height()].map(|m| (m / cell_m) as usize + 2);
    (Grid { bounds, cell_m, width, height }, margin_m)
}
