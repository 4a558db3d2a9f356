//! Flat geometry about one point, which is true enough within sight of it.

use route_graph::{EARTH_RADIUS_M, Point};

const METRES_PER_UNIT: f64 = EARTH_RADIUS_M * std::f64::consts::PI / 180e7;
const HALF_TURN: i64 = 1_800_000_000;

/// Metres east and north.
pub(crate) type Xy = [f64; 2];

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    origin: Point,
    east_scale: f64,
}

impl Plane {
    pub fn at(origin: Point) -> Self {
        Self { origin, east_scale: METRES_PER_UNIT * origin.lat().to_radians().cos() }
    }

    /// The same about another point. It keeps the scale within a kilometre, which saves a cosine.
    #[inline]
    pub fn moved(self, origin: Point) -> Self {
        const BAND: i32 = 100_000;
        if origin.lat_e7 / BAND == self.origin.lat_e7 / BAND {
            Self { origin, ..self }
        } else {
            Self::at(origin)
        }
    }

    #[inline]
    pub fn xy(&self, point: Point) -> Xy {
        let east = wrapped(i64::from(point.lon_e7) - i64::from(self.origin.lon_e7));
        let north = point.lat_e7 - self.origin.lat_e7;
        [east as f64 * self.east_scale, f64::from(north) * METRES_PER_UNIT]
    }

    #[inline]
    pub fn distance_m(&self, point: Point) -> f64 {
        norm(self.xy(point))
    }

    /// The distance between two points near the origin.
    #[inline]
    pub fn between_m(&self, a: Point, b: Point) -> f64 {
        Self { origin: a, ..*self }.distance_m(b)
    }
}

#[inline]
fn wrapped(lon_e7: i64) -> i64 {
    if lon_e7.abs() > HALF_TURN { lon_e7 - 2 * HALF_TURN * lon_e7.signum() } else { lon_e7 }
}

#[inline]
pub(crate) fn norm([x, y]: Xy) -> f64 {
    (x * x + y * y).sqrt()
}

/// The point of a segment that is nearest to the origin.
pub(crate) struct Foot {
    /// How far along the segment, from 0 to 1.
    pub share: f64,
    pub distance_m: f64,
    pub segment_m: f64,
}

/// Looks only between the two `shares` of the segment from `a` to `b`.
#[inline]
pub(crate) fn foot(a: Xy, b: Xy, shares: [f64; 2]) -> Foot {
    let step = [b[0] - a[0], b[1] - a[1]];
    let squared = step[0] * step[0] + step[1] * step[1];
    let free = -(a[0] * step[0] + a[1] * step[1]) / squared.max(1e-12);
    let share = free.min(shares[1]).max(shares[0]);
    let distance_m = norm([a[0] + step[0] * share, a[1] + step[1] * share]);
    Foot { share, distance_m, segment_m: squared.sqrt() }
}

#[inline]
pub(crate) fn between(a: Point, b: Point, share: f64) -> Point {
    let part = |whole: i64| {
        let exact = whole as f64 * share;
        (exact + 0.5f64.copysign(exact)) as i64
    };
    let east = part(wrapped(i64::from(b.lon_e7) - i64::from(a.lon_e7)));
    Point {
        lat_e7: a.lat_e7 + part(i64::from(b.lat_e7 - a.lat_e7)) as i32,
        lon_e7: wrapped(i64::from(a.lon_e7) + east) as i32,
    }
}

/// The middle value, found by reordering `values`.
pub(crate) fn median(values: &mut [f64]) -> Option<f64> {
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1)
}

/// The median of an even spread of a few hundred of the values.
pub(crate) fn typical(count: usize, value: impl Fn(usize) -> Option<f64>) -> Option<f64> {
    // An odd stride does not fall in step with fixes that come in pairs.
    median(&mut (0..count).step_by((count / 128) | 1).filter_map(value).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_sphere_across_the_antimeridian() {
        let west = Point::from_degrees(-16.8, 179.999);
        let east = Point::from_degrees(-16.801, -179.997);
        assert!((Plane::at(west).distance_m(east) - west.distance_m(east)).abs() < 0.01);
        assert_eq!(between(west, east, 0.5), Point::from_degrees(-16.8005, -179.999));
    }
}
