//! The local equirectangular projection, in which a small part of the Earth is flat.

use crate::point::{EARTH_RADIUS_M, Point, turn_angle, wrapped_lon_e7};

/// The length of 10⁻⁷ degrees of latitude.
const METRES_PER_UNIT: f64 = EARTH_RADIUS_M * std::f64::consts::PI / 180e7;

/// A plane of metres east and north of an origin. It is true to scale at the origin's latitude.
#[derive(Clone, Copy)]
pub struct LocalPlane {
    origin: Point,
    /// The length of 10⁻⁷ degrees of longitude.
    east_scale: f64,
}

impl LocalPlane {
    /// The plane about `origin`.
    #[inline]
    pub fn at(origin: Point) -> Self {
        // The floor keeps the projection invertible at the poles.
        Self { origin, east_scale: METRES_PER_UNIT * origin.lat().to_radians().cos().max(1e-4) }
    }

    /// The plane about another point. Within a kilometre it keeps its scale, which saves a cosine.
    #[inline]
    pub fn moved(self, origin: Point) -> Self {
        const BAND: i32 = 100_000;
        if origin.lat_e7 / BAND == self.origin.lat_e7 / BAND {
            Self { origin, ..self }
        } else {
            Self::at(origin)
        }
    }

    /// Metres east and north of the origin, the short way round the Earth.
    #[inline]
    pub fn project(&self, point: Point) -> [f64; 2] {
        let east = wrapped_lon_e7(i64::from(point.lon_e7) - i64::from(self.origin.lon_e7));
        let north = point.lat_e7 - self.origin.lat_e7;
        [east as f64 * self.east_scale, f64::from(north) * METRES_PER_UNIT]
    }

    /// The longitude and latitude of a position. They may lie beyond their usual ranges.
    pub fn degrees(&self, [east, north]: [f64; 2]) -> [f64; 2] {
        let Self { origin, east_scale } = self;
        [origin.lon() + east / east_scale / 1e7, origin.lat() + north / METRES_PER_UNIT / 1e7]
    }

    /// The inverse of [`LocalPlane::project`].
    pub fn unproject(&self, position: [f64; 2]) -> Point {
        let [lon, lat] = self.degrees(position);
        Point::from_degrees(lat, turn_angle(0.0, lon))
    }

    /// The distance from the origin.
    #[inline]
    pub fn distance_m(&self, point: Point) -> f64 {
        let [east, north] = self.project(point);
        (east * east + north * north).sqrt()
    }

    /// The distance between two points near the origin.
    #[inline]
    pub fn between_m(&self, a: Point, b: Point) -> f64 {
        Self { origin: a, ..*self }.distance_m(b)
    }
}

/// The point of a segment that is nearest to the origin.
pub struct Foot {
    /// How far along the segment, from 0 to 1.
    pub share: f64,
    /// From the origin.
    pub distance_m: f64,
    /// The length of the whole segment.
    pub segment_m: f64,
}

/// Looks only between the two `shares` of the segment from `a` to `b`.
#[inline]
pub fn foot(a: [f64; 2], b: [f64; 2], shares: [f64; 2]) -> Foot {
    let step = [b[0] - a[0], b[1] - a[1]];
    let squared = step[0] * step[0] + step[1] * step[1];
    let free = -(a[0] * step[0] + a[1] * step[1]) / squared.max(1e-12);
    let share = free.min(shares[1]).max(shares[0]);
    let [east, north] = [a[0] + step[0] * share, a[1] + step[1] * share];
    let distance_m = (east * east + north * north).sqrt();
    Foot { share, distance_m, segment_m: squared.sqrt() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_sphere_across_the_antimeridian() {
        let west = Point::from_degrees(-16.8, 179.999);
        let (east, plane) = (Point::from_degrees(-16.801, -179.997), LocalPlane::at(west));
        assert!((plane.distance_m(east) - west.distance_m(east)).abs() < 0.01);
        assert_eq!(plane.unproject(plane.project(east)), east);
        assert_eq!(west.towards(east, 0.5), Point::from_degrees(-16.8005, -179.999));
    }
}
