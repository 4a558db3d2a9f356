//! Outlines of lakes, rivers, coasts, parks and railways, made coarse enough to store.

use geo::{Coord, LineString, Simplify};
use rayon::prelude::*;
use route_graph::{LocalPlane, Outline, OutlineKind, Point, Scenery};

use crate::nodes::NodeTable;
use crate::objects::{RawWays, Relations, Role};
use crate::rings;

/// How far an outline may stray from the map's.
const TOLERANCE_M: f64 = 2.0;
/// Fountains, garden ponds and flower beds are left out.
const MIN_EXTENT_M: f64 = 25.0;
/// Douglas-Peucker simplification takes quadratic time at worst, so it is done in pieces.
const PIECE_POINTS: usize = 1000;

/// The outlines before their nodes are read.
pub(crate) struct UnlocatedScenery(Vec<(OutlineKind, Vec<i64>)>);

impl UnlocatedScenery {
    pub fn collect(ways: &RawWays, relations: &Relations) -> Self {
        use OutlineKind as Kind;
        let lines = |kind| {
            ways.iter().filter(move |(way, _)| way.tags.scenery == Some(kind)).map(|way| way.1)
        };
        let mut found = Vec::new();
        let mut add = |kind, lines: Vec<_>| found.extend(lines.into_iter().map(|l| (kind, l)));
        for kind in [Kind::COAST, Kind::RIVER, Kind::RAILWAY] {
            add(kind, rings::join(lines(kind), kind == Kind::RAILWAY));
        }
        for (relation, members) in relations.iter() {
            let (outer, inner) = match relation.tags.scenery {
                Some(Kind::PARK) => (Kind::PARK, Kind::ENCLAVE),
                Some(kind) if kind.is_of_water() => (Kind::SHORE, Kind::ISLAND),
                _ => continue,
            };
            add(outer, rings::of_role(members, Role::Main, ways));
            add(inner, rings::of_role(members, Role::Inner, ways));
        }
        for kind in [Kind::SHORE, Kind::PARK] {
            add(kind, lines(kind).map(<[_]>::to_vec).collect());
        }
        Self(found)
    }

    pub fn nodes(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|(_, nodes)| nodes).copied()
    }

    pub fn finish(self, nodes: &NodeTable) -> Scenery {
        let located = self.0.into_par_iter().flat_map_iter(|(kind, ids)| {
            let points: Vec<_> = ids.iter().map(|&id| nodes.position(id)).collect();
            let is_broken = kind.is_area() && (!rings::is_ring(&ids) || points.contains(&None));
            if is_broken && !kind.is_of_water() {
                return Vec::new();
            }
            let kind = if is_broken { OutlineKind::RIVER } else { kind };
            let runs = points.split(Option::is_none).map(|run| run.iter().flatten().copied());
            runs.filter_map(|run| outline(kind, &run.collect::<Vec<_>>())).collect::<Vec<_>>()
        });
        let (water, land): (Vec<_>, Vec<_>) = located.partition(|line| line.0.kind.is_of_water());
        Scenery { water: water.into_iter().collect(), land: Some(land.into_iter().collect()) }
    }
}

fn outline(kind: OutlineKind, points: &[Point]) -> Option<(Outline, Vec<Point>)> {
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
