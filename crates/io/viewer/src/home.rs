//! Where the map page opens.

use route_engine::Map;
use route_graph::turn_angle;

/// Enough junctions to stand for all.
const SAMPLE: usize = 10_000;
/// The share of junctions on each side that may be stragglers: the far end of a ferry, or of a
/// long road that the extract's edge did not cut.
const STRAGGLERS: f64 = 0.01;

/// West, south, east and north of where the roads are. East is over 180 past the antimeridian.
pub fn home(map: &Map) -> Option<[f64; 4]> {
    let junctions = &map.network().junctions;
    let sample = (0..junctions.len()).step_by(junctions.len().div_ceil(SAMPLE).max(1));
    let points: Vec<_> = sample.map(|junction| junctions[junction].point).collect();
    let middle = points.get(points.len() / 2)?.lon();
    let lons = points.iter().map(|point| middle + turn_angle(middle, point.lon()));
    let [west, east] = bulk(lons.collect());
    let [south, north] = bulk(points.iter().map(|point| point.lat()).collect());
    Some([west, south, east, north])
}

/// The least and greatest values that are near the bulk of them.
fn bulk(mut values: Vec<f64>) -> [f64; 2] {
    values.sort_unstable_by(f64::total_cmp);
    let cut = (values.len() as f64 * STRAGGLERS) as usize;
    let (low, high) = (values[cut], values[values.len() - 1 - cut]);
    let slack = (high - low) / 4.0;
    values.retain(|value| (low - slack..=high + slack).contains(value));
    [values[0], values[values.len() - 1]]
}
