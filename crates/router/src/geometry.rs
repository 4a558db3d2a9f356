//! Work on a route's line, bearings and lengths.

use geo::{LineString, Simplify};
pub use route_graph::imperial::{FOOT_M, KM_PER_MILE};
pub use route_graph::turn_angle;
use route_graph::{LatLon, LocalPlane, Point};

/// The points of a line that show when all of it is on a screen so many `pixels` across, by the
/// algorithm of Douglas and Peucker (1973).
///
/// The points at the indexes `kept` stay too. Those rise from the line's start to its end.
///
/// # Panics
/// If the line is empty, or `kept` does not rise within it.
pub fn simplify(line: &[LatLon], kept: &[usize], pixels: f64) -> Vec<LatLon> {
    let plane = LocalPlane::at(Point::of(line[0]));
    let flat: LineString = line.iter().map(|place| plane.project(Point::of(*place))).collect();
    let extent = flat.coords().map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max);
    let parts = kept.windows(2).flat_map(|ends| {
        let part = LineString::new(flat.0[ends[0]..=ends[1]].to_vec());
        part.simplify_idx(extent / pixels).into_iter().skip(1).map(|at| line[ends[0] + at])
    });
    [line[0]].into_iter().chain(parts).collect()
}

/// The compass bearing from one place to another, in degrees from 0 to 360.
pub fn bearing(from: LatLon, to: LatLon) -> f64 {
    Point::of(from).bearing_to(Point::of(to)).rem_euclid(360.0)
}
