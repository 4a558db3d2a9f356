//! Headings over a few metres, where the Earth is flat. They cost a fraction of a true bearing.

use route_graph::{EARTH_RADIUS_M, Point};

const METRES_PER_UNIT: f32 = (EARTH_RADIUS_M * std::f64::consts::PI / 180.0 / 1e7) as f32;
const UNITS_PER_TURN: i64 = 3_600_000_000;

/// A plane that touches the Earth at one point.
#[derive(Clone, Copy)]
pub(crate) struct Compass {
    origin: Point,
    east_scale: f32,
}

impl Compass {
    pub fn at(origin: Point) -> Self {
        // The cosine's series, which up to the poles is within 0.00003 of it.
        let square = (origin.lat_e7 as f32 * 1e-7).to_radians().powi(2);
        let terms = [1.0 / 40320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];
        Self { origin, east_scale: terms.iter().fold(0.0, |sum, term| sum * square + term) }
    }

    /// Metres east and north of the origin.
    #[inline]
    pub fn offset(self, point: Point) -> [f32; 2] {
        let mut east = i64::from(point.lon_e7) - i64::from(self.origin.lon_e7);
        if east.abs() > UNITS_PER_TURN / 2 {
            east -= east.signum() * UNITS_PER_TURN;
        }
        let north = i64::from(point.lat_e7) - i64::from(self.origin.lat_e7);
        [east as f32 * self.east_scale * METRES_PER_UNIT, north as f32 * METRES_PER_UNIT]
    }

    /// The inverse of [`Compass::offset`].
    pub fn point(self, [east, north]: [f32; 2]) -> Point {
        let degrees = |metres: f32| f64::from(metres / METRES_PER_UNIT) / 1e7;
        let lon = self.origin.lon() + degrees(east / self.east_scale.max(1e-4));
        Point::from_degrees(self.origin.lat() + degrees(north), route_graph::turn_angle(0.0, lon))
    }

    /// The bearing in degrees of the spot `reach_m` along a line from the origin, or of its end.
    #[inline]
    pub fn bearing(self, line: impl Iterator<Item = Point>, reach_m: f32) -> f32 {
        let (mut spot, mut left_m) = ([0.0; 2], reach_m);
        for next in line.map(|point| self.offset(point)) {
            let (east, north) = (next[0] - spot[0], next[1] - spot[1]);
            let metres = (east * east + north * north).sqrt();
            if metres >= left_m {
                spot = [spot[0] + east * left_m / metres, spot[1] + north * left_m / metres];
                break;
            }
            (spot, left_m) = (next, left_m - metres);
        }
        bearing_of(spot)
    }
}

/// Within a tenth of a degree, and several times quicker than `atan2`.
#[inline]
fn bearing_of([east, north]: [f32; 2]) -> f32 {
    let (across, along) = (east.abs(), north.abs());
    let slope = across.min(along) / across.max(along).max(f32::MIN_POSITIVE);
    let octant = slope * (45.0 + (1.0 - slope) * (14.02 + 3.8 * slope));
    let quadrant = if across > along { 90.0 - octant } else { octant };
    (if north < 0.0 { 180.0 - quadrant } else { quadrant }).copysign(east)
}

/// The same direction, from -180 to 180 degrees.
#[inline]
pub(crate) fn wrapped(degrees: f32) -> f32 {
    degrees - 360.0 * ((degrees / 360.0 + 0.5f32.copysign(degrees)) as i32) as f32
}

/// The same direction in whole degrees, from 0 to 359.
pub(crate) fn whole(degrees: f32) -> u16 {
    (wrapped(degrees) + 360.5) as u16 % 360
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bearings_agree_with_the_sphere() {
        for (lat, lon) in [(0.0, 0.0), (60.0, 25.0), (-45.0, 180.0), (78.0, -180.0)] {
            let origin = Point::from_degrees(lat, lon);
            for degrees in (0..360).step_by(7) {
                let (east, north) = f64::from(degrees).to_radians().sin_cos();
                let lon = route_graph::turn_angle(0.0, lon + east * 1e-3);
                let aim = Point::from_degrees(lat + north * 1e-3, lon);
                let flat = Compass::at(origin).bearing([aim].into_iter(), 10.0);
                let error = route_graph::turn_angle(whole(flat).into(), origin.bearing_to(aim));
                assert!(error.abs() < 0.6, "{origin:?} to {aim:?} is out by {error}");
            }
        }
    }
}
