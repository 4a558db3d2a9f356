//! The Web Mercator projection (EPSG:3857), on a world of width 1 with `[0, 0]` in the north-west.

use std::f64::consts::TAU;

use crate::point::Point;

/// The position of a longitude and latitude. The polar caps fall on the top and bottom edges.
pub fn project(lon: f64, lat: f64) -> [f64; 2] {
    let y = 0.5 - lat.to_radians().sin().atanh() / TAU;
    [lon / 360.0 + 0.5, y.clamp(0.0, 1.0)]
}

/// The inverse of [`project`].
pub fn unproject([x, y]: [f64; 2]) -> Point {
    Point::from_degrees(((0.5 - y) * TAU).sinh().atan().to_degrees(), x * 360.0 - 180.0)
}

/// The world repeats sideways: of the copies of `x`, the one nearest to `near`.
pub fn nearest_copy(x: f64, near: f64) -> f64 {
    x + (near - x).round()
}
