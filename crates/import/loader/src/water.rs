//! Outlines of lakes, rivers and coasts, made coarse enough to store.

use geo::{Coord, LineString, Simplify};
use rayon::prelude::*;
use route_graph::{LocalPlane, Outline, Point, WaterKind};

use crate::nodes::NodeTable;
use crate::objects::{RawWays, Relations, Role, Water};
use crate::rings;

/// How far an outline may stray from the map's.
const TOLERANCE_M: f64 = 2.0;
/// Fountains and garden ponds are left out.
const MIN_EXTENT_M: f64 = 25.0;
/// Douglas-Peucker simplification takes quadratic time at worst, so it is done in pieces.
const PIECE_POINTS: usize = 1000;

/// The outlines before their nodes are read.
pub(crate) struct UnlocatedWater(Vec<(WaterKind, Vec<i64>)>);

impl UnlocatedWater {
    pub fn collect(ways: &RawWays, relations: &Relations) -> Self {
        let lines = |water| {
            ways.iter().filter(move |(way, _)| way.tags.water == Some(water)).map(|way| way.1)
        };
        let mut found = Vec::new();
        let mut add = |kind, lines: Vec<_>| found.extend(lines.into_iter().map(|l| (kind, l)));
        add(WaterKind::COAST, rings::join(lines(Water::Coast), false));
        add(WaterKind::RIVER, rings::join(lines(Water::River), false));
        for (_, members) in relations.iter().filter(|(relation, _)| relation.tags.is_water) {
            add(WaterKind::SHORE, rings::of_role(members, Role::Main, ways));
            add(WaterKind::ISLAND, rings::of_role(members, Role::Inner, ways));
        }
        add(WaterKind::SHORE, lines(Water::Area).map(<[_]>::to_vec).collect());
        Self(found)
    }

    pub fn nodes(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|(_, nodes)| nodes).copied()
    }

    pub fn finish(self, nodes: &NodeTable) -> route_graph::Water {
        let located = self.0.into_par_iter().flat_map_iter(|(kind, ids)| {
            let points: Vec<_> = ids.iter().map(|&id| nodes.position(id)).collect();
            let is_area = [WaterKind::SHORE, WaterKind::ISLAND].contains(&kind);
            let is_whole = rings::is_ring(&ids) && !points.contains(&None);
            let kind = if is_area && !is_whole { WaterKind::RIVER } else { kind };
            let runs = points.split(Option::is_none).map(|run| run.iter().flatten().copied());
            runs.filter_map(|run| outline(kind, &run.collect::<Vec<_>>())).collect::<Vec<_>>()
        });
        let (outlines, points): (Vec<_>, Vec<_>) = located.unzip();
        route_graph::Water { outlines: outlines.into(), points: points.into_iter().collect() }
    }
}

fn outline(kind: WaterKind, points: &[Point]) -> Option<(Outline, Vec<Point>)> {
    let corner = |pick: fn(i32, i32) -> i32| {
        points.iter().copied().reduce(|a, b| Point {
            lat_e7: pick(a.lat_e7, b.lat_e7),
            lon_e7: pick(a.lon_e7, b.lon_e7),
        })
    };
    let (south_west, north_east) = (corner(i32::min)?, corner(i32::max)?);
    if south_west.distance_m(north_east) < MIN_EXTENT_M {
        return None;
    }
    let mut kept = vec![points[0]];
    for start in (0..points.len() - 1).step_by(PIECE_POINTS) {
        let piece = &points[start..points.len().min(start + PIECE_POINTS + 1)];
        let plane = LocalPlane::at(piece[0]);
        let flat = piece.iter().map(|&at| Coord::from(plane.project(at)));
        let indexes = LineString::from_iter(flat).simplify_idx(TOLERANCE_M);
        kept.extend(indexes[1..].iter().map(|&index| piece[index]));
    }
    let has_collapsed = kept.first() == kept.last() && !rings::is_ring(&kept);
    (!has_collapsed).then_some((Outline { kind, south_west, north_east }, kept))
}
