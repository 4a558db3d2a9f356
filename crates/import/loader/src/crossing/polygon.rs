//! A square on the plane, and which of its corners see each other.

use route_graph::limits::{MAX_SQUARE_DEGREES, MAX_SQUARE_NODES};
use route_graph::{EARTH_RADIUS_M, Point};

/// East and north of a square's first node, in 10⁻⁷ degrees. Whole numbers keep the tests exact.
pub(crate) type Spot = [i64; 2];

/// A node of a ring.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// The caller's number for it.
    pub node: u32,
    /// Its position.
    pub point: Point,
    /// Whether another road meets the square here.
    pub is_entry: bool,
}

/// A vertex in its place on a ring that has the square on its left.
pub(crate) struct Corner {
    pub vertex: Vertex,
    pub at: Spot,
    pub before: usize,
    pub after: usize,
    pub is_on_hole: bool,
}

/// The rings of one square.
pub struct Polygon {
    pub(crate) corners: Vec<Corner>,
    origin: Point,
    /// Metres in a unit along each axis.
    scale: [f64; 2],
}

/// Positive if `c` lies to the left of the line from `a` to `b`.
pub(crate) fn side(a: Spot, b: Spot, c: Spot) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether each of two lines passes strictly between the ends of the other.
pub(crate) fn intersect([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> bool {
    side(a, b, c).signum() * side(a, b, d).signum() < 0
        && side(c, d, a).signum() * side(c, d, b).signum() < 0
}

impl Polygon {
    /// Each ring comes with whether it is a hole. `None` for what is too large to be a square.
    pub fn new(rings: Vec<(Vec<Vertex>, bool)>) -> Option<Self> {
        let origin = rings.first()?.0.first()?.point;
        let spot = |vertex: &Vertex| {
            let Point { lat_e7, lon_e7 } = vertex.point;
            [(lon_e7, origin.lon_e7), (lat_e7, origin.lat_e7)]
                .map(|(a, b)| i64::from(a) - i64::from(b))
        };
        let vertices = rings.iter().flat_map(|ring| &ring.0);
        let reach = vertices.clone().flat_map(spot).map(i64::abs).max()?;
        if reach as f64 > MAX_SQUARE_DEGREES * 1e7 || vertices.count() > MAX_SQUARE_NODES {
            return None;
        }
        let mut corners = Vec::new();
        for (mut ring, is_on_hole) in rings {
            ring.dedup_by_key(|vertex| vertex.node);
            let (first, count) = (corners.len(), ring.len());
            let edge = |at: usize| side([0, 0], spot(&ring[at]), spot(&ring[(at + 1) % count]));
            if ((0..count).map(edge).sum::<i64>() < 0) != is_on_hole {
                ring.reverse();
            }
            corners.extend(ring.iter().enumerate().map(|(at, &vertex)| {
                let (before, after) = (first + (at + count - 1) % count, first + (at + 1) % count);
                Corner { vertex, at: spot(&vertex), before, after, is_on_hole }
            }));
        }
        let unit_m = 1e-7f64.to_radians() * EARTH_RADIUS_M;
        Some(Self { corners, origin, scale: [unit_m * origin.lat().to_radians().cos(), unit_m] })
    }

    pub(crate) fn point(&self, [east, north]: Spot) -> Point {
        Point {
            lat_e7: self.origin.lat_e7 + north as i32,
            lon_e7: self.origin.lon_e7 + east as i32,
        }
    }

    pub(crate) fn distance_m(&self, a: Spot, b: Spot) -> f32 {
        let [east, north] = [0, 1].map(|axis| (a[axis] - b[axis]) as f64 * self.scale[axis]);
        (east * east + north * north).sqrt() as f32
    }

    /// The corner with the ones before and after it.
    pub(crate) fn bend(&self, corner: usize) -> [Spot; 3] {
        let Corner { at, before, after, .. } = self.corners[corner];
        [self.corners[before].at, at, self.corners[after].at]
    }

    /// Whether a corner sticks into the square, so that a shortest path may bend round it.
    pub(crate) fn juts(&self, corner: usize) -> bool {
        let [before, at, after] = self.bend(corner);
        side(before, at, after) < 0
    }

    /// Whether the line from `spot` only brushes a corner, with the ring on one side of it.
    pub(crate) fn brushes(&self, spot: Spot, corner: usize) -> bool {
        let [before, at, after] = self.bend(corner);
        side(spot, at, before).signum() * side(spot, at, after).signum() >= 0
    }

    /// Whether the straight line between two corners stays in the square or on its edge.
    pub(crate) fn sees(&self, from: usize, to: usize) -> bool {
        let (a, b) = (self.corners[from].at, self.corners[to].at);
        if !self.opens_towards(from, b) || !self.opens_towards(to, a) {
            return false;
        }
        let [low, high] = [i64::min, i64::max].map(|pick| [pick(a[0], b[0]), pick(a[1], b[1])]);
        self.corners.iter().enumerate().all(|(index, corner)| {
            if side(a, b, corner.at) != 0 {
                return !intersect([a, b], [corner.at, self.corners[corner.after].at]);
            }
            let is_on_line = (0..2).all(|axis| (low[axis]..=high[axis]).contains(&corner.at[axis]));
            !is_on_line || self.opens_towards(index, a) && self.opens_towards(index, b)
        })
    }

    /// Whether the first step from a corner towards `spot` stays in the square or on its edge.
    fn opens_towards(&self, corner: usize, spot: Spot) -> bool {
        let [before, at, after] = self.bend(corner);
        let is_left = [side(before, at, spot) >= 0, side(at, after, spot) >= 0];
        if self.juts(corner) { is_left.contains(&true) } else { is_left == [true; 2] }
    }
}
