//! The sea, lakes and rivers of a tile.

use route_engine::Map;
use route_graph::mercator::{self, nearest_copy};
use route_graph::{Outline, Point, Water, WaterKind};
use serde::Serialize;

use super::grid::Tile;
use super::lines;
use super::sea::{self, Line};

/// A lake that is less than this share of a tile across is left out, and so is a river before
/// this zoom.
const SMALLEST: f64 = 1.0 / 256.0;
const RIVERS_FROM: u32 = 9;

/// In the form of a road's lines.
#[derive(Default, Serialize)]
pub(super) struct Waters {
    /// Clockwise round water and anticlockwise round islands, to be filled by the non-zero rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub water: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivers: Vec<Vec<i32>>,
}

/// Kept with the map: the sea's rings, each with its top left and bottom right corners.
struct Sea(Vec<(Line, [[f64; 2]; 2])>);

impl Tile {
    pub(super) fn waters(self, map: &Map, water: &Water) -> Waters {
        let sea = map.0.extensions.get_or_add(|| Sea::of(water));
        let seas = sea.0.iter().filter(|ring| self.shows(ring.1));
        let mut rings: Vec<_> = seas.filter_map(|ring| self.clipped(&ring.0)).collect();
        let mut segments = Vec::new();
        for (&Outline { kind, south_west, north_east }, index) in water.outlines.iter().zip(0..) {
            let [[west, south], [east, north]] = [south_west, north_east]
                .map(|corner| mercator::project(corner.lon(), corner.lat()));
            if kind == WaterKind::COAST || !self.shows([[west, north], [east, south]]) {
                continue;
            }
            if kind != WaterKind::RIVER {
                let mut ring = project(&water.points[index]);
                if is_clockwise(&ring) != (kind == WaterKind::SHORE) {
                    ring.reverse();
                }
                rings.extend(self.clipped(&ring));
            } else if self.zoom >= RIVERS_FROM {
                segments.extend(self.segments(water.points[index].iter().copied()));
            }
        }
        Waters { water: rings, rivers: lines::join(&segments) }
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
    fn of(water: &Water) -> Self {
        let coasts =
            water.outlines.iter().zip(0..).filter(|outline| outline.0.kind == WaterKind::COAST);
        let mut coasts: Vec<_> = coasts.map(|(_, index)| project(&water.points[index])).collect();
        let near = coasts.iter().flatten().next().map_or(0.5, |point| point[0]);
        coasts.iter_mut().flatten().for_each(|point| point[0] = nearest_copy(point[0], near));
        let with_corners = |ring: Line| {
            let corners = [f64::min, f64::max]
                .map(|pick| ring.iter().fold(ring[0], |a, b| [pick(a[0], b[0]), pick(a[1], b[1])]));
            (ring, corners)
        };
        Self(sea::rings(coasts).into_iter().map(with_corners).collect())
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
