//! The houses that an interpolation line stands for.

use route_graph::{Interpolation, NONE, OsmType, Point, Pois};

use crate::addresses::Addresses;

/// A longer stretch is a mistake in one of its numbers.
const MOST_BETWEEN: u32 = 1000;

/// A house between two mapped ones.
pub struct Between {
    pub number: u32,
    pub point: Point,
    /// The line's id.
    pub osm_id: i64,
    /// The indexes of those two among the places.
    pub ends: [usize; 2],
}

pub fn houses_along(
    line: &Interpolation,
    places: &Pois,
    addresses: &Addresses<'_>,
) -> Vec<Between> {
    let step = match places.tags.get(line.tags).get("addr:interpolation") {
        Some("odd" | "even") => 2,
        Some("all") => 1,
        other => other.and_then(|step| step.parse().ok()).unwrap_or(0),
    };
    let numbered = line.nodes.iter().enumerate().filter_map(|(at, &(id, _))| {
        let key = (OsmType::Node, id);
        let place = places.items.binary_search_by_key(&key, |at| (at.osm_type, at.osm_id)).ok()?;
        let number = Some(addresses.items[place].number).filter(|&number| number != NONE)?;
        Some((at, place, addresses.text(number)?.parse::<u32>().ok()?))
    });
    let mut houses = Vec::new();
    for pair in Vec::from_iter(numbered).windows(2) {
        let [(start, first, from), (end, last, to)] = [pair[0], pair[1]];
        let width = from.abs_diff(to);
        if step == 0 || width % step != 0 || width / step > MOST_BETWEEN {
            continue;
        }
        let points = Vec::from_iter(line.nodes[start..=end].iter().map(|node| node.1));
        houses.extend((step..width).step_by(step as usize).map(|change| Between {
            number: if from < to { from + change } else { from - change },
            point: along(&points, f64::from(change) / f64::from(width)),
            osm_id: line.osm_id,
            ends: [first, last],
        }));
    }
    houses
}

/// The point at a share of a line's length.
fn along(points: &[Point], share: f64) -> Point {
    let segments = points.windows(2).map(|ends| (ends, ends[0].distance_m(ends[1])));
    let mut left_m = share * segments.clone().map(|(_, length_m)| length_m).sum::<f64>();
    for (ends, length_m) in segments {
        if left_m < length_m {
            return ends[0].towards(ends[1], left_m / length_m);
        }
        left_m -= length_m;
    }
    points[points.len() - 1]
}
