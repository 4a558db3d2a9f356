//! Map matching.

mod days;
mod devices;
mod files;
mod recovery;
mod situations;

use fastrand::Rng;
use route_router::{Fix, LatLon};
use route_testkit::haversine_m;

/// A Unix time in 2026.
const NOON: f64 = 1_782_907_200.0;

fn shifted(place: LatLon, east_m: f64, north_m: f64) -> LatLon {
    let lon = place.lon() + east_m / 111_195.0 / place.lat().to_radians().cos();
    LatLon::new(place.lat() + north_m / 111_195.0, (lon + 540.0) % 360.0 - 180.0).unwrap()
}

/// Fixes along a line at a steady speed, with one at its very end.
fn travel(line: &[LatLon], speed: f64, every_s: f64) -> Vec<Fix> {
    let (mut fixes, mut passed_m) = (Vec::new(), 0.0);
    for pair in line.windows(2) {
        let (from, to, length_m) = (pair[0], pair[1], haversine_m(pair[0], pair[1]));
        let east = (to.lon() - from.lon() + 540.0) % 360.0 - 180.0;
        while let seconds = fixes.len() as f64 * every_s
            && seconds * speed < passed_m + length_m
        {
            let share = (seconds * speed - passed_m) / length_m;
            let lon = (from.lon() + east * share + 540.0) % 360.0 - 180.0;
            let place = LatLon::new(from.lat() + (to.lat() - from.lat()) * share, lon).unwrap();
            fixes.push(Fix::at(place, NOON + seconds));
        }
        passed_m += length_m;
    }
    fixes.push(Fix::at(line[line.len() - 1], NOON + (passed_m / speed).ceil()));
    fixes
}

/// Adds a normal error along each axis.
fn blur(fixes: &mut [Fix], deviation_m: f64, rng: &mut Rng) {
    for fix in fixes {
        let size = deviation_m * (-2.0 * (1.0 - rng.f64()).ln()).sqrt();
        let (east, north) = (rng.f64() * std::f64::consts::TAU).sin_cos();
        fix.place = shifted(fix.place, east * size, north * size);
    }
}
