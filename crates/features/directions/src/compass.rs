//! Bearings over a few metres, where the Earth is flat.

use route_graph::{LocalPlane, Point};

/// A local plane in single precision, which is enough for bearings in whole degrees.
#[derive(Clone, Copy)]
pub(crate) struct Compass(LocalPlane);

impl Compass {
    pub fn at(origin: Point) -> Self {
        Self(LocalPlane::at(origin))
    }

    /// Metres east and north of the origin.
    #[inline]
    pub fn offset(self, point: Point) -> [f32; 2] {
        self.0.project(point).map(|metres| metres as f32)
    }

    /// The inverse of [`Compass::offset`].
    pub fn point(self, offset: [f32; 2]) -> Point {
        self.0.unproject(offset.map(f64::from))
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
