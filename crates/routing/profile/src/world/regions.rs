//! The state, canton or other region of a place, as far as holidays depend on it.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use route_graph::Point;

use crate::world::borders::codes_at;

/// The regions that the built-in borders lack.
const OUTLINES: &str = include_str!("../../regions.txt");

/// A closed line of longitudes and latitudes. A place is in a region if an odd number of the
/// region's rings are round it.
struct Ring {
    code: &'static str,
    points: Vec<[f64; 2]>,
    latitudes: RangeInclusive<f64>,
}

static RINGS: LazyLock<Vec<Ring>> = LazyLock::new(|| {
    let ring = |line: &'static str| {
        let (code, steps) = line.split_once(' ')?;
        let steps: Vec<i32> = steps.split(' ').filter_map(|step| step.parse().ok()).collect();
        let points = steps.as_chunks().0.iter().scan([0, 0], |at, &[east, north]| {
            *at = [at[0] + east, at[1] + north];
            Some(at.map(|thousandths| f64::from(thousandths) / 1000.0))
        });
        let points: Vec<[f64; 2]> = points.collect();
        let extreme = |pick: fn(f64, f64) -> f64| points.iter().map(|point| point[1]).reduce(pick);
        Some(Ring { code, latitudes: extreme(f64::min)?..=extreme(f64::max)?, points })
    };
    OUTLINES.lines().filter(|line| !line.starts_with('#')).filter_map(ring).collect()
});

impl Ring {
    /// By counting the sides that a ray to the east crosses.
    fn contains(&self, point: Point) -> bool {
        let (x, y) = (point.lon(), point.lat());
        let crosses = |side: &&[[f64; 2]]| {
            let ([x0, y0], [x1, y1]) = (side[0], side[1]);
            (y0 > y) != (y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
        };
        self.latitudes.contains(&y) && self.points.windows(2).filter(crosses).count() % 2 == 1
    }
}

/// The ISO 3166 codes of the areas round `point`, the smallest first: `DE-BY`, `DE`, `EU`.
pub fn regions_at(point: Point) -> Vec<&'static str> {
    let mut codes = codes_at(point);
    if let Some(country) = codes.first().filter(|code| matches!(**code, "CH" | "DE" | "FR")) {
        let mut regions = RINGS.chunk_by(|a, b| a.code == b.code);
        let region = regions.find(|rings| {
            rings[0].code.starts_with(country)
                && rings.iter().filter(|ring| ring.contains(point)).count() % 2 == 1
        });
        codes.splice(..0, region.map(|rings| rings[0].code));
    }
    codes
}
