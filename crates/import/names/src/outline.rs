//! A boundary, as it is stored.

use geo::{Coord, LineString, Simplify};
use route_graph::Point;

/// How far an outline may stray from the map's: about 5 m.
const TOLERANCE_E7: f64 = 450.0;
/// Douglas-Peucker simplification takes quadratic time at worst, so it is done in pieces.
const PIECE_POINTS: usize = 1000;

/// The south-western and north-eastern corners, and then one closed path along all rings. It goes
/// to each further ring and back by the same line, which so has no effect on what is inside.
#[derive(Clone, Copy)]
pub struct Outline<'a>(pub &'a [Point]);

impl Outline<'_> {
    /// The points of an outline. There are none for no rings.
    pub fn of_rings(rings: &[Vec<Point>]) -> Vec<Point> {
        let Some(&first) = rings.iter().flatten().next() else { return Vec::new() };
        let corner = |pick: fn(i32, i32) -> i32| {
            rings.iter().flatten().fold(first, |a, b| Point {
                lat_e7: pick(a.lat_e7, b.lat_e7),
                lon_e7: pick(a.lon_e7, b.lon_e7),
            })
        };
        let mut points = vec![corner(i32::min), corner(i32::max)];
        for ring in rings {
            for piece in ring.chunks(PIECE_POINTS) {
                let flat =
                    piece.iter().map(|at| Coord { x: at.lon_e7.into(), y: at.lat_e7.into() });
                let kept = LineString::<f64>::from_iter(flat).simplify_idx(TOLERANCE_E7);
                points.extend(kept.into_iter().map(|at| piece[at]));
            }
            points.push(first);
        }
        points
    }

    /// The point of its bounding box that is nearest to `point`.
    pub fn nearest_in_box(self, point: Point) -> Point {
        let [low, high, ..] = self.0 else { return point };
        Point {
            lat_e7: point.lat_e7.max(low.lat_e7).min(high.lat_e7),
            lon_e7: point.lon_e7.max(low.lon_e7).min(high.lon_e7),
        }
    }

    /// By the even-odd rule, in exact arithmetic.
    pub fn contains(self, point: Point) -> bool {
        let [low, high, path @ ..] = self.0 else { return false };
        let crosses = |edge: &&[Point]| {
            let [a, b] = [edge[0], edge[1]];
            let (a, b) = if a.lat_e7 < b.lat_e7 { (a, b) } else { (b, a) };
            let north = |to: Point| i64::from(to.lat_e7) - i64::from(a.lat_e7);
            let east = |to: Point| i64::from(to.lon_e7) - i64::from(a.lon_e7);
            (a.lat_e7..b.lat_e7).contains(&point.lat_e7)
                && east(point) * north(b) < east(b) * north(point)
        };
        (low.lat_e7..=high.lat_e7).contains(&point.lat_e7)
            && (low.lon_e7..=high.lon_e7).contains(&point.lon_e7)
            && path.windows(2).filter(crosses).count() % 2 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_and_exclaves_count() {
        let at = |north: i32, east: i32| Point { lat_e7: north * 10_000, lon_e7: east * 10_000 };
        let square = |low, high| {
            vec![at(low, low), at(low, high), at(high, high), at(high, low), at(low, low)]
        };
        let points = Outline::of_rings(&[square(0, 20), square(6, 12), square(30, 40)]);
        for (north, east) in (-1..21).flat_map(|a| (-1..21).map(move |b| (2 * a + 1, 2 * b + 1))) {
            let within = |low, high| (low..high).contains(&north) && (low..high).contains(&east);
            let is_inside = within(0, 20) && !within(6, 12) || within(30, 40);
            assert_eq!(Outline(&points).contains(at(north, east)), is_inside, "{north} {east}");
        }
    }
}
