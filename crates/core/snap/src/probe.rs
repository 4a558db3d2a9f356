//! The distance from one point to roads, exact on the sphere.

use route_graph::{EARTH_RADIUS_M, Network, Point};

type Vector = [f64; 3];

const RADIANS_PER_UNIT: f64 = std::f64::consts::PI / 180e7;
const SMALL_ANGLE: f64 = 0.01;

/// The point of a road that is nearest to a probe.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The road.
    pub road: u32,
    /// The straight-line distance from the probe.
    pub chord_m: f64,
    /// Which of the road's segments, counted in the way's direction.
    pub segment: usize,
    foot: Vector,
}

/// A point from which roads are measured.
///
/// It works on the unit sphere, turned so that the point is at `[1, 0, 0]` with east along y and
/// north along z, and measures from that point, which keeps centimetres apart. Nearby nodes differ
/// from it by small angles, whose sines need no library call.
pub struct Probe {
    point: Point,
    sin_lat: f64,
    cos_lat: f64,
}

impl Probe {
    /// A probe at `point`.
    pub fn new(point: Point) -> Self {
        let (sin_lat, cos_lat) = point.lat().to_radians().sin_cos();
        Self { point, sin_lat, cos_lat }
    }

    /// The straight-line distance to `point`, which is never more than that over the surface.
    #[inline]
    pub fn chord_m(&self, point: Point) -> f64 {
        squared_chord(self.vector(point)).sqrt() * EARTH_RADIUS_M
    }

    /// The nearest point of `road`.
    pub fn hit(&self, network: &Network, road: u32) -> Hit {
        let ends = network.road(road);
        let mut previous = self.vector(network.point(ends.from));
        let mut best = (f64::INFINITY, 0, previous);
        let mut measure = |segment, point| {
            let next = self.vector(point);
            let foot = nearest_on_arc(previous, next);
            let squared = squared_chord(foot);
            if squared < best.0 {
                best = (squared, segment, foot);
            }
            previous = next;
        };
        let shape = &network.shapes[road];
        shape.iter().enumerate().for_each(|(segment, &point)| measure(segment, point));
        measure(shape.len(), network.point(ends.to));
        Hit { road, chord_m: best.0.sqrt() * EARTH_RADIUS_M, segment: best.1, foot: best.2 }
    }

    /// A quick test that no point of `road` is within `radius_m`. It may miss some that are not.
    #[inline]
    pub fn is_beyond(&self, network: &Network, road: u32, radius_m: f64) -> bool {
        let road = network.road(road);
        let [north, east] = self.angles(network.point(road.from));
        let (north, east) = (north.abs(), east.abs());
        // A lower bound on the haversine formula, whose sines shrink these angles by under 0.001%.
        let squared = north * north + self.cos_lat * (self.cos_lat - north) * east * east;
        let reach = (radius_m + f64::from(road.length_cm) / 100.0) * (1.0001 / EARTH_RADIUS_M);
        north.max(east) <= SMALL_ANGLE && squared > reach * reach
    }

    /// The start of `road`, or its end.
    pub fn hit_end(&self, network: &Network, road: u32, end: bool) -> Hit {
        let ends = network.road(road);
        let foot = self.vector(network.point(if end { ends.to } else { ends.from }));
        let segment = if end { network.shapes[road].len() } else { 0 };
        Hit { road, chord_m: squared_chord(foot).sqrt() * EARTH_RADIUS_M, segment, foot }
    }

    /// Where a hit of this probe is.
    pub fn locate(&self, hit: &Hit) -> Point {
        let [out, east, north] = [1.0 + hit.foot[0], hit.foot[1], hit.foot[2]];
        let x = out * self.cos_lat - north * self.sin_lat;
        let z = out * self.sin_lat + north * self.cos_lat;
        let lon = self.point.lon() + east.atan2(x).to_degrees();
        let lon = if lon.abs() > 180.000_000_01 { lon - 360f64.copysign(lon) } else { lon };
        Point::from_degrees(z.atan2(x.hypot(east)).to_degrees(), lon)
    }

    /// The differences in latitude and longitude, in radians.
    #[inline]
    fn angles(&self, point: Point) -> [f64; 2] {
        let angle = |to: i32, from: i32| (f64::from(to) - f64::from(from)) * RADIANS_PER_UNIT;
        [angle(point.lat_e7, self.point.lat_e7), angle(point.lon_e7, self.point.lon_e7)]
    }

    #[inline]
    fn vector(&self, point: Point) -> Vector {
        let [north, east] = self.angles(point);
        let (sin_north, vers_north) = sine_and_versine(north);
        let (sin_east, vers_east) = sine_and_versine(east);
        let cos_lat = self.cos_lat * (1.0 - vers_north) - self.sin_lat * sin_north;
        let sag = cos_lat * vers_east;
        [-vers_north - sag * self.cos_lat, cos_lat * sin_east, sin_north + sag * self.sin_lat]
    }
}

/// Gives [`Point::unit_vector`] for the points near one, with no library call.
pub(crate) fn unit_vectors_near(origin: Point) -> impl Fn(Point) -> Vector {
    let (probe, (sin_lon, cos_lon)) = (Probe::new(origin), origin.lon().to_radians().sin_cos());
    move |point| {
        let [out, east, north] = probe.vector(point);
        let x = (1.0 + out) * probe.cos_lat - north * probe.sin_lat;
        let z = (1.0 + out) * probe.sin_lat + north * probe.cos_lat;
        [x * cos_lon - east * sin_lon, x * sin_lon + east * cos_lon, z]
    }
}

/// `sin` and `1 - cos`. Within 60 km the series is exact to a micrometre.
#[inline]
fn sine_and_versine(angle: f64) -> (f64, f64) {
    if angle.abs() > SMALL_ANGLE {
        return of_wide_angle(angle);
    }
    let square = angle * angle;
    (
        angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0))),
        square * (0.5 - square * (1.0 / 24.0)),
    )
}

/// Not inlined, or the compiler would compute these for every angle and discard the result.
#[cold]
#[inline(never)]
fn of_wide_angle(angle: f64) -> (f64, f64) {
    (angle.sin(), 1.0 - angle.cos())
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn squared_chord(vector: Vector) -> f64 {
    dot(vector, vector)
}

/// The point of the great-circle arc from `a` to `b` that is nearest to the probe.
#[inline]
fn nearest_on_arc(a: Vector, b: Vector) -> Vector {
    let step = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
    let versine = dot(step, step) / 2.0;
    // The probe's projection on the arc's plane is a sum of `a` and `b` with these weights.
    let (of_a, of_b) = ((1.0 + b[0]) * versine - step[0], (1.0 + a[0]) * versine + step[0]);
    if of_a <= 0.0 || of_b <= 0.0 {
        return if step[0] > 0.0 { b } else { a };
    }
    let share = of_b / (of_a + of_b);
    let on_chord: Vector = std::array::from_fn(|axis| a[axis] + step[axis] * share);
    let lift = 1.0 / (1.0 - 2.0 * share * (1.0 - share) * versine).sqrt();
    [on_chord[0] * lift + (lift - 1.0), on_chord[1] * lift, on_chord[2] * lift]
}
