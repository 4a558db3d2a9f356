//! Positions on a spherical Earth.

use bytemuck::{Pod, Zeroable};

/// The mean radius of the Earth.
pub const EARTH_RADIUS_M: f64 = 6_371_008.8;

/// Within this angle, about 300 m, Pythagoras is within a micrometre of the haversine formula.
const FLAT_RADIANS: f64 = 5e-5;

/// A position in units of 10⁻⁷ degrees, the precision of OpenStreetMap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// Latitude × 10⁷.
    pub lat_e7: i32,
    /// Longitude × 10⁷.
    pub lon_e7: i32,
}

impl Point {
    /// The nearest point to a latitude and longitude in degrees.
    pub fn from_degrees(lat: f64, lon: f64) -> Self {
        Self { lat_e7: (lat * 1e7).round() as i32, lon_e7: (lon * 1e7).round() as i32 }
    }

    /// Latitude in degrees.
    #[inline]
    pub fn lat(self) -> f64 {
        f64::from(self.lat_e7) / 1e7
    }

    /// Longitude in degrees.
    #[inline]
    pub fn lon(self) -> f64 {
        f64::from(self.lon_e7) / 1e7
    }

    /// The great-circle distance in metres.
    pub fn distance_m(self, other: Self) -> f64 {
        let (lat, other_lat) = (self.lat().to_radians(), other.lat().to_radians());
        let (north, east) = (other_lat - lat, (other.lon() - self.lon()).to_radians());
        if north.abs().max(east.abs()) < FLAT_RADIANS {
            let east = east * lat.midpoint(other_lat).cos();
            return EARTH_RADIUS_M * (north * north + east * east).sqrt();
        }
        haversine_m([lat, other_lat], east)
    }

    /// The initial compass bearing towards `other`, in degrees from 0 up to 360.
    pub fn bearing_to(self, other: Self) -> f64 {
        let (sin_lat, cos_lat) = self.lat().to_radians().sin_cos();
        let (sin_other, cos_other) = other.lat().to_radians().sin_cos();
        let (sin_east, cos_east) = (other.lon() - self.lon()).to_radians().sin_cos();
        let north = cos_lat * sin_other - sin_lat * cos_other * cos_east;
        ((sin_east * cos_other).atan2(north).to_degrees() + 360.0) % 360.0
    }

    /// The position on the unit sphere.
    pub fn unit_vector(self) -> [f64; 3] {
        let (sin_lat, cos_lat) = self.lat().to_radians().sin_cos();
        let (sin_lon, cos_lon) = self.lon().to_radians().sin_cos();
        [cos_lat * cos_lon, cos_lat * sin_lon, sin_lat]
    }

    /// The mean position of some points, the short way round the Earth from the first.
    pub fn middle(points: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut points = points.into_iter();
        let first = points.next()?;
        let (mut count, mut lat, mut east) = (1.0, first.lat(), 0.0);
        for point in points {
            (count, lat) = (count + 1.0, lat + point.lat());
            east += turn_angle(first.lon(), point.lon());
        }
        Some(Self::from_degrees(lat / count, turn_angle(0.0, first.lon() + east / count)))
    }

    /// The point a `share` of the way to `other`, evenly in latitude and longitude.
    #[inline]
    pub fn towards(self, other: Self, share: f64) -> Self {
        let part = |whole: i64| {
            let exact = whole as f64 * share;
            (exact + 0.5f64.copysign(exact)) as i64
        };
        let east = part(wrapped_lon_e7(i64::from(other.lon_e7) - i64::from(self.lon_e7)));
        Self {
            lat_e7: self.lat_e7 + part(i64::from(other.lat_e7 - self.lat_e7)) as i32,
            lon_e7: wrapped_lon_e7(i64::from(self.lon_e7) + east) as i32,
        }
    }

    /// The point that a vector from the Earth's centre points at.
    pub fn from_vector([x, y, z]: [f64; 3]) -> Self {
        Self::from_degrees(z.atan2(x.hypot(y)).to_degrees(), y.atan2(x).to_degrees())
    }
}

/// The same longitude within half a turn of zero.
#[inline]
pub(crate) fn wrapped_lon_e7(lon_e7: i64) -> i64 {
    const HALF_TURN: i64 = 1_800_000_000;
    if lon_e7.abs() > HALF_TURN { lon_e7 - 2 * HALF_TURN * lon_e7.signum() } else { lon_e7 }
}

/// Not inlined, since few segments are long enough to need it.
#[inline(never)]
fn haversine_m([lat, other_lat]: [f64; 2], east: f64) -> f64 {
    let (north, east) = (((other_lat - lat) / 2.0).sin(), (east / 2.0).sin());
    let haversine = north * north + lat.cos() * other_lat.cos() * east * east;
    2.0 * EARTH_RADIUS_M * haversine.sqrt().min(1.0).asin()
}

/// The change of heading from one bearing to another: -180 to 180 degrees, positive to the right.
pub fn turn_angle(before: f64, after: f64) -> f64 {
    let change = after - before;
    if change.abs() < 180.0 { change } else { (change + 180.0).rem_euclid(360.0) - 180.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_and_bearing_cross_the_antimeridian() {
        let (west, east) = (Point::from_degrees(0.0, 179.5), Point::from_degrees(0.0, -179.5));
        assert!((west.distance_m(east) - 111_195.08).abs() < 0.01);
        assert!((west.bearing_to(east) - 90.0).abs() < 1e-9);
        assert_eq!(Point::from_vector(east.unit_vector()), east);
        let middle = Point::middle([west, east, Point::from_degrees(3.0, -178.5)]);
        assert_eq!(middle, Some(Point::from_degrees(1.0, -179.5)));
        assert_eq!(turn_angle(350.0, 20.0), 30.0);
    }

    #[test]
    fn short_distances_agree_with_the_chord_at_every_latitude() {
        for lat in -89..=89 {
            let start = Point::from_degrees(f64::from(lat) * 1.011, 179.999);
            for [north, east] in [[0, 1], [28_000, 28_000], [-28_000, 900], [70, -29_000]] {
                let end = Point { lat_e7: start.lat_e7 + north, lon_e7: start.lon_e7 - east };
                let (a, b) = (start.unit_vector(), end.unit_vector());
                let chord = (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2]);
                let arc_m = 2.0 * EARTH_RADIUS_M * (chord / 2.0).asin();
                assert!((start.distance_m(end) - arc_m).abs() < 1e-6, "{start:?} to {end:?}");
            }
        }
    }
}
