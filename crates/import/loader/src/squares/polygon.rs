//! A square on the plane, and which of its corners see each other.

use route_graph::limits::{MAX_SQUARE_DEGREES, MAX_SQUARE_NODES};
use route_graph::{EARTH_RADIUS_M, Point};

/// East and north of a square's first node, in 10⁻⁷ degrees. Integers keep the predicates exact.
pub(super) type Xy = [i64; 2];

/// A node of a ring.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// Its index in the node table.
    pub node: u32,
    /// Its position.
    pub point: Point,
    /// Whether another road meets the square here.
    pub is_entry: bool,
}

/// A vertex in its place on a ring that has the square on its left.
pub(super) struct Corner {
    pub vertex: Vertex,
    pub at: Xy,
    pub before: usize,
    pub after: usize,
    pub is_on_hole: bool,
}

/// The rings of one square.
pub struct Polygon {
    pub(super) corners: Vec<Corner>,
    origin: Point,
    /// Metres in a unit along each axis.
    scale: [f64; 2],
}

/// Positive if `c` lies to the left of the line from `a` to `b`.
pub(super) fn orientation(a: Xy, b: Xy, c: Xy) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether each of two lines passes strictly between the ends of the other.
pub(super) fn intersect([a, b]: [Xy; 2], [c, d]: [Xy; 2]) -> bool {
    orientation(a, b, c).signum() * orientation(a, b, d).signum() < 0
        && orientation(c, d, a).signum() * orientation(c, d, b).signum() < 0
}

impl Polygon {
    /// Each ring comes with whether it is a hole. `None` for what is too large to be a square.
    pub fn new(rings: Vec<(Vec<Vertex>, bool)>) -> Option<Self> {
        let origin = rings.first()?.0.first()?.point;
        let xy = |vertex: &Vertex| {
            let Point { lat_e7, lon_e7 } = vertex.point;
            [(lon_e7, origin.lon_e7), (lat_e7, origin.lat_e7)]
                .map(|(a, b)| i64::from(a) - i64::from(b))
        };
        let vertices = rings.iter().flat_map(|ring| &ring.0);
        let reach = vertices.clone().flat_map(xy).map(i64::abs).max()?;
        if reach as f64 > MAX_SQUARE_DEGREES * 1e7 || vertices.count() > MAX_SQUARE_NODES {
            return None;
        }
        let mut corners = Vec::new();
        for (mut ring, is_on_hole) in rings {
            ring.dedup_by_key(|vertex| vertex.node);
            let (first, count) = (corners.len(), ring.len());
            let edge = |at: usize| orientation([0, 0], xy(&ring[at]), xy(&ring[(at + 1) % count]));
            if ((0..count).map(edge).sum::<i64>() < 0) != is_on_hole {
                ring.reverse();
            }
            corners.extend(ring.iter().enumerate().map(|(at, &vertex)| {
                let (before, after) = (first + (at + count - 1) % count, first + (at + 1) % count);
                Corner { vertex, at: xy(&vertex), before, after, is_on_hole }
            }));
        }
        let unit_m = 1e-7f64.to_radians() * EARTH_RADIUS_M;
        Some(Self { corners, origin, scale: [unit_m * origin.lat().to_radians().cos(), unit_m] })
    }

    pub(super) fn point(&self, [east, north]: Xy) -> Point {
        Point {
            lat_e7: self.origin.lat_e7 + north as i32,
            lon_e7: self.origin.lon_e7 + east as i32,
        }
    }

    pub(super) fn distance_m(&self, a: Xy, b: Xy) -> f32 {
        let [east, north] = [0, 1].map(|axis| (a[axis] - b[axis]) as f64 * self.scale[axis]);
        (east * east + north * north).sqrt() as f32
    }

    /// The corner with the ones before and after it.
    pub(super) fn neighbourhood(&self, corner: usize) -> [Xy; 3] {
        let Corner { at, before, after, .. } = self.corners[corner];
        [self.corners[before].at, at, self.corners[after].at]
    }

    /// Whether a corner sticks into the square, so that a shortest path may bend round it.
    pub(super) fn is_reflex(&self, corner: usize) -> bool {
        let [before, at, after] = self.neighbourhood(corner);
        orientation(before, at, after) < 0
    }

    /// Whether the line from `xy` only touches a corner, with the ring on one side of it.
    pub(super) fn is_tangent(&self, xy: Xy, corner: usize) -> bool {
        let [before, at, after] = self.neighbourhood(corner);
        orientation(xy, at, before).signum() * orientation(xy, at, after).signum() >= 0
    }

    /// Whether the straight line between two corners stays in the square or on its edge.
    pub(super) fn is_visible(&self, from: usize, to: usize) -> bool {
        let (a, b) = (self.corners[from].at, self.corners[to].at);
        if !self.opens_towards(from, b) || !self.opens_towards(to, a) {
            return false;
        }
        let [low, high] = [i64::min, i64::max].map(|pick| [pick(a[0], b[0]), pick(a[1], b[1])]);
        self.corners.iter().enumerate().all(|(index, corner)| {
            if orientation(a, b, corner.at) != 0 {
                return !intersect([a, b], [corner.at, self.corners[corner.after].at]);
            }
            let is_on_line = (0..2).all(|axis| (low[axis]..=high[axis]).contains(&corner.at[axis]));
            !is_on_line || self.opens_towards(index, a) && self.opens_towards(index, b)
        })
    }

    /// Whether the first step from a corner towards `xy` stays in the square or on its edge.
    fn opens_towards(&self, corner: usize, xy: Xy) -> bool {
        let [before, at, after] = self.neighbourhood(corner);
        let is_left = [orientation(before, at, xy) >= 0, orientation(at, after, xy) >= 0];
        if self.is_reflex(corner) { is_left.contains(&true) } else { is_left == [true; 2] }
    }
}
