//! The sea, lakes, rivers, parks and railways of a tile.

use route_engine::Map;
use route_graph::mercator::{self, nearest_copy};
use route_graph::{Outline, OutlineKind, Outlines, Point, Scenery};
use serde::Serialize;

use super::grid::Tile;
use super::lines;
use super::sea::{self, Line};
use crate::extent::bounds;
use crate::home::home;

/// What is less than this share of a tile across is left out.
const SMALLEST: f64 = 1.0 / 256.0;
const LINES_FROM_ZOOM: u32 = 9;
/// So many junctions stand for all in telling land from sea.
const WITNESSES: usize = 100;

/// Each is in the form of a road's lines. Rings run clockwise round an area and anticlockwise round
/// its holes, to be filled by the non-zero rule.
#[derive(Default, Serialize)]
pub(super) struct Ground {
    /// Where a map with a sea cannot tell that from land.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parks: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub water: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivers: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub railways: Vec<Vec<i32>>,
}

/// Kept with the map.
#[derive(Default)]
struct Sea {
    /// Each with its top left and bottom right corners.
    rings: Vec<(Line, [[f64; 2]; 2])>,
    /// The clockwise ring within which those hold. It is empty if there are none.
    frame: Line,
}

impl Tile {
    pub(super) fn ground(self, map: &Map, scenery: &Scenery) -> Ground {
        let sea = map.0.extensions.get_or_add(|| Sea::of(map, &scenery.water));
        let seas = sea.rings.iter().filter(|ring| self.shows(ring.1));
        let water = seas.filter_map(|ring| self.clipped(&ring.0)).collect();
        let mut ground = Ground { water, unknown: self.beyond(&sea.frame), ..Ground::default() };
        let (mut rivers, mut railways) = (Vec::new(), Vec::new());
        for layer in [&scenery.water].into_iter().chain(&scenery.land) {
            for (&Outline { kind, south_west, north_east }, index) in layer.numbered() {
                let [[west, south], [east, north]] = [south_west, north_east]
                    .map(|corner| mercator::project(corner.lon(), corner.lat()));
                let is_sea = kind == OutlineKind::COAST && !sea.rings.is_empty();
                if is_sea || !self.shows([[west, north], [east, south]]) {
                    continue;
                }
                let points = &layer.points[index];
                if kind.is_area() {
                    let mut ring = project(points);
                    if is_clockwise(&ring) != matches!(kind, OutlineKind::SHORE | OutlineKind::PARK)
                    {
                        ring.reverse();
                    }
                    let rings =
                        if kind.is_of_water() { &mut ground.water } else { &mut ground.parks };
                    rings.extend(self.clipped(&ring));
                } else if self.zoom >= LINES_FROM_ZOOM {
                    let segments = if kind.is_of_water() { &mut rivers } else { &mut railways };
                    segments.extend(self.segments(points.iter().copied()));
                }
            }
        }
        // From afar, the tracks of one line fall together.
        railways.sort_unstable();
        railways.dedup();
        Ground { rivers: lines::join(&rivers), railways: lines::join(&railways), ..ground }
    }

    /// The whole tile, with a hole for a frame.
    fn beyond(self, frame: &Line) -> Vec<Vec<i32>> {
        if frame.is_empty() {
            return Vec::new();
        }
        let side = self.extent();
        let hole = self.clipped(&frame.iter().rev().copied().collect());
        [vec![0, 0, side, 0, 0, side, -side, 0]].into_iter().chain(hole).collect()
    }

    /// Whether something with these corners touches the tile and is large enough to see.
    fn shows(self, [low, high]: [[f64; 2]; 2]) -> bool {
        let [low, high] = [low, high].map(|corner| self.local(corner, (low[0] + high[0]) / 2.0));
        (0..2).all(|axis| low[axis] <= 1.0 && high[axis] >= 0.0)
            && (0..2).any(|axis| high[axis] - low[axis] >= SMALLEST)
    }

    /// The part of a ring within the tile, unless that is nothing.
    fn clipped(self, ring: &Line) -> Option<Vec<i32>> {
        let near = ring.first()?[0];
        let mut ring: Line = ring.iter().map(|&point| self.local(point, near)).collect();
        for (axis, edge, inward) in
            [(0, -0.01, 1.0), (0, 1.01, -1.0), (1, -0.01, 1.0), (1, 1.01, -1.0)]
        {
            ring = cut(&ring, |point| (point[axis] - edge) * inward);
        }
        let on_grid = |part: f64| (part * f64::from(self.extent())).round() as i32;
        let mut points: Vec<_> = ring.into_iter().map(|point| point.map(on_grid)).collect();
        points.dedup();
        (points.len() > 2).then(|| lines::steps(&points))
    }
}

impl Sea {
    fn of(map: &Map, water: &Outlines) -> Self {
        let coasts = water.numbered().filter(|outline| outline.0.kind == OutlineKind::COAST);
        let mut coasts: Vec<_> = coasts.map(|(_, index)| project(&water.points[index])).collect();
        let Some(&[near, _]) = coasts.iter().flatten().next() else { return Self::default() };
        let junctions = &map.network().junctions;
        let sample = (0..junctions.len()).step_by(junctions.len().div_ceil(WITNESSES).max(1));
        let mut land = project(&Vec::from_iter(sample.map(|at| junctions[at].point)));
        let mut home =
            Vec::from_iter(home(map).into_iter().flat_map(|[west, south, east, north]| {
                [mercator::project(west, north), mercator::project(east, south)]
            }));
        for point in coasts.iter_mut().chain([&mut land, &mut home]).flatten() {
            point[0] = nearest_copy(point[0], near);
        }
        let (rings, frame) = sea::rings(coasts, &home);
        if sea::drowns(&rings, &land) {
            return Self::default();
        }
        let with_corners = |ring: Line| bounds(&ring).map(|corners| (ring, corners));
        Self { rings: rings.into_iter().filter_map(with_corners).collect(), frame }
    }
}

fn project(points: &[Point]) -> Line {
    let mut line: Line =
        points.iter().map(|point| mercator::project(point.lon(), point.lat())).collect();
    let near = line.first().map_or(0.5, |point| point[0]);
    line.iter_mut().for_each(|point| point[0] = nearest_copy(point[0], near));
    line
}

fn is_clockwise(ring: &Line) -> bool {
    let slices = ring
        .windows(2)
        .map(|pair| (pair[0][0] - pair[1][0]) * (pair[0][1] + pair[1][1] - 2.0 * ring[0][1]));
    slices.sum::<f64>() > 0.0
}

/// What is left of a ring where `depth` is not negative (Sutherland and Hodgman). Unlike a true
/// intersection it needs no valid polygon, which a patched coast is not.
fn cut(ring: &Line, depth: impl Fn([f64; 2]) -> f64) -> Line {
    let mut kept = Vec::new();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let (before, after) = (depth(from), depth(to));
        if before >= 0.0 {
            kept.push(from);
        }
        if (before >= 0.0) != (after >= 0.0) {
            kept.push(
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * before / (before - after)),
            );
        }
    }
    kept
}
