//! Areas that no route may enter.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use geo::line_intersection::{LineIntersection, line_intersection};
use geo::{Coord, Line, LineLocatePoint};
use route_graph::{EARTH_RADIUS_M, Network, Point, turn_angle};
use rstar::primitives::GeomWithData;
use rstar::{AABB, Envelope, RTree};
use serde_json::Value;

use route_graph::Error;
use route_input::geojson;
use route_input::polygons::{self, Polygon};
use route_snap::RoadIndex;

/// Covers the rounding of offsets and positions, so that no route ends just inside an area.
const CLEARANCE_CM: f64 = 10.0;

/// A side of a ring, in degrees of longitude and latitude, with the number of its polygon.
type Edge = GeomWithData<rstar::primitives::Line<[f64; 2]>, u32>;

/// Polygons, which may have holes and may overlap. Clones share them.
#[derive(Clone)]
pub struct Area(Arc<RTree<Edge>>);

impl fmt::Debug for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Area").field("edges", &self.0.size()).finish()
    }
}

impl Area {
    /// Reads a file of what [`Area::from_geojson`] takes.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        polygons::read(&geojson::open(path)?)
            .map(Self::new)
            .map_err(|cause| Error::file(path, cause))
    }

    /// Takes a Polygon or MultiPolygon: bare, in a Feature, or several in a collection.
    /// Markers beside them are passed over.
    pub fn from_geojson(geojson: &Value) -> Result<Self, Error> {
        polygons::read(geojson).map(Self::new).map_err(Error::usage)
    }

    fn new(polygons: Vec<Polygon>) -> Self {
        let mut edges = Vec::new();
        for (rings, polygon) in polygons.iter().zip(0..) {
            for ring in rings {
                let next = ring.iter().cycle().skip(1);
                edges.extend(ring.iter().zip(next).map(|(&from, &to)| edge(from, to, polygon)));
            }
        }
        Self(Arc::new(RTree::bulk_load(edges)))
    }

    /// How many centimetres along a line it first and last touches the area.
    fn contacts(
        &self,
        points: impl Iterator<Item = Point> + Clone,
        turns: f64,
    ) -> Option<(f64, f64)> {
        let line = unwrapped(points.clone(), turns);
        let mut crossings = Vec::new();
        for (segment, (from, to)) in line.clone().zip(line.clone().skip(1)).enumerate() {
            crossings.extend(self.crossings(from, to).map(|share| (segment, share)));
        }
        let starts_inside = self.contains(line.clone().next()?);
        if crossings.is_empty() {
            return starts_inside.then_some((0.0, f64::INFINITY));
        }
        let mut offsets = vec![0.0];
        for (from, to) in points.clone().zip(points.skip(1)) {
            offsets.push(offsets[offsets.len() - 1] + from.distance_m(to) * 100.0);
        }
        let crossings = crossings.into_iter().map(|(segment, share)| {
            offsets[segment] + (offsets[segment + 1] - offsets[segment]) * share
        });
        let first = if starts_inside { 0.0 } else { crossings.clone().reduce(f64::min)? };
        let ends_inside = self.contains(line.last()?);
        Some((first, if ends_inside { f64::INFINITY } else { crossings.reduce(f64::max)? }))
    }

    /// The shares of the way along a segment at which it meets an edge.
    fn crossings(&self, from: [f64; 2], to: [f64; 2]) -> impl Iterator<Item = f64> {
        let line = Line::new(Coord::from(from), Coord::from(to));
        let near = self.0.locate_in_envelope_intersecting(AABB::from_corners(from, to));
        let meetings = near.filter_map(move |edge| {
            line_intersection(line, Line::new(edge.geom().from, edge.geom().to))
        });
        let ends = meetings.flat_map(|meeting| match meeting {
            LineIntersection::SinglePoint { intersection, .. } => [intersection; 2],
            LineIntersection::Collinear { intersection } => [intersection.start, intersection.end],
        });
        ends.map(move |at| line.line_locate_point(&at.into()).unwrap_or_default())
    }

    /// A ray from a point inside a polygon crosses an odd number of its edges.
    fn contains(&self, point @ [x, y]: [f64; 2]) -> bool {
        if !self.0.root().envelope().contains_point(&point) {
            return false;
        }
        let is_crossed = |edge: &&Edge| {
            let ([x0, y0], [x1, y1]) = (edge.geom().from, edge.geom().to);
            (y0 > y) != (y1 > y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        };
        let near = self.0.locate_in_envelope_intersecting(AABB::from_corners(point, [720.0, y]));
        let mut polygons: Vec<u32> = near.filter(is_crossed).map(|edge| edge.data).collect();
        polygons.sort_unstable();
        polygons.chunk_by(PartialEq::eq).any(|crossings| crossings.len() % 2 == 1)
    }
}

/// The area that was meant, if latitude and longitude were written the wrong way round.
pub fn swapped(area: &Area) -> Area {
    let swap = |[x, y]: [f64; 2]| [y, x];
    let edges = area.0.iter().map(|e| edge(swap(e.geom().from), swap(e.geom().to), e.data));
    Area(Arc::new(RTree::bulk_load(edges.collect())))
}

/// The roads that touch the area, each with the offsets from its first contact to its last.
pub fn roads_in(
    area: &Area,
    network: &Network,
    index: &RoadIndex,
) -> Vec<(u32, RangeInclusive<u32>)> {
    let bounds = area.0.root().envelope();
    let ([west, south], [east, north]) = (bounds.lower(), bounds.upper());
    let centre = Point::from_degrees(south.midpoint(north), turn_angle(0.0, west.midpoint(east)));
    let radius_m = ((east - west + north - south) / 2.0).to_radians() * EARTH_RADIUS_M + 1.0;
    let mut roads = Vec::new();
    index.scan(centre, radius_m, |road, _| {
        let length_cm = network.road(road).length_cm;
        let points = network.points(road);
        // A road or a polygon may run past the antimeridian.
        let contacts = [0.0, -1.0, 1.0].map(|turns| area.contacts(points.clone(), turns));
        for (first, last) in contacts.into_iter().flatten() {
            let first = (first - CLEARANCE_CM) as u32;
            roads.push((road, first..=length_cm.min((last + CLEARANCE_CM) as u32)));
        }
    });
    roads
}

/// Positions whose longitudes never jump, moved east by some `turns` of the Earth.
fn unwrapped(
    points: impl Iterator<Item = Point> + Clone,
    turns: f64,
) -> impl Iterator<Item = [f64; 2]> + Clone {
    points.scan(None, move |previous: &mut Option<f64>, point| {
        let turns = previous.map_or(turns, |lon| ((lon - point.lon()) / 360.0).round());
        Some([*previous.insert(point.lon() + 360.0 * turns), point.lat()])
    })
}

fn edge(from: [f64; 2], to: [f64; 2], polygon: u32) -> Edge {
    Edge::new(rstar::primitives::Line::new(from, to), polygon)
}
