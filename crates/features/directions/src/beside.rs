//! Finds the street that a pavement or cycle path runs beside.
//!
//! From a few spots along the path, look square to the left and right. The first street in sight
//! that runs the same way is that spot's, and the path's is the one that most spots agree on.
//!
//! ```text
//!   ======= High Street =======+======
//!        ^     ^     ^         |
//!   -----1-----2-----3-----    | Mill Lane crosses the path's line, so it is never seen.
//! ```

use route_graph::{Network, Point};
use route_snap::{Probe, RoadIndex};

use crate::compass::Compass;

/// How far from a street's middle a way may lie: if it is tagged as part of a street, and if not.
const PAVEMENT_M: f32 = 30.0;
const PATH_M: f32 = 18.0;
/// The cosine of the greatest angle between the two.
const PARALLEL: f32 = 0.87;
/// A path shorter than this is judged at its middle alone.
const SHORT_M: f32 = 30.0;

/// One road of the street beside `path`, among the roads that are streets.
pub(crate) fn street_beside(
    network: &Network,
    index: &RoadIndex,
    path: u32,
    is_street: impl Fn(u32) -> bool,
) -> Option<u32> {
    let tags = network.road_tags(path);
    if tags.is("is_sidepath", &["no"]) || tags.is("service", &["driveway", "parking_aisle"]) {
        return None;
    }
    let is_part = ["footway", "cycleway", "path"]
        .iter()
        .any(|key| tags.is(key, &["sidewalk", "sidepath", "crossing", "traffic_island"]))
        || tags.is("is_sidepath", &["yes"]);
    let reach_m = if is_part { PAVEMENT_M } else { PATH_M };
    let layer = |road| network.road_tags(road).get("layer").unwrap_or("0");
    let is_in_sight = |road| is_street(road) && (is_part || layer(road) == layer(path));
    let seen_from = |share: f32| {
        let (spot, heading) = spot_along(network, path, share)?;
        nearest_abeam(network, index, spot, heading, reach_m, is_in_sight)
    };
    let middle = seen_from(0.5);
    if (network.road(path).length_cm as f32) < SHORT_M * 100.0 {
        return middle;
    }
    let (first, last) = (seen_from(0.2), seen_from(0.8));
    let agreed = |a: Option<u32>, b: Option<u32>| {
        a.filter(|&a| b.is_some_and(|b| network.road_name(a) == network.road_name(b)))
    };
    agreed(middle, first).or(agreed(middle, last)).or(agreed(first, last))
}

/// The point a share of the way along a road, and the unit vector of the road there.
fn spot_along(network: &Network, road: u32, share: f32) -> Option<(Point, [f32; 2])> {
    let points = network.points(road);
    let mut left_m = network.road(road).length_cm as f32 / 100.0 * share;
    points.clone().zip(points.skip(1)).find_map(|(from, to)| {
        let compass = Compass::at(from);
        let step = compass.offset(to);
        let metres = step[0].hypot(step[1]);
        let spot = (metres > left_m).then(|| {
            (compass.point(step.map(|part| part * left_m / metres)), step.map(|part| part / metres))
        });
        left_m -= metres;
        spot
    })
}

/// The nearest road that runs along `heading` where it passes square to the side of a spot.
fn nearest_abeam(
    network: &Network,
    index: &RoadIndex,
    spot: Point,
    heading: [f32; 2],
    reach_m: f32,
    is_wanted: impl Fn(u32) -> bool,
) -> Option<u32> {
    let (probe, compass) = (Probe::new(spot), Compass::at(spot));
    // Metres ahead of the spot, and to its side.
    let frame = |point| {
        let [east, north] = compass.offset(point);
        [east * heading[0] + north * heading[1], east * heading[1] - north * heading[0]]
    };
    let mut nearest = None;
    index.scan(spot, reach_m.into(), |road, radius_m| {
        if probe.is_beyond(network, road, *radius_m) || !is_wanted(road) {
            return;
        }
        let points = network.points(road).map(&frame);
        for (a, b) in points.clone().zip(points.skip(1)) {
            let [ahead, aside] = [b[0] - a[0], b[1] - a[1]];
            if a[0] * b[0] <= 0.0 && ahead.abs() > PARALLEL * ahead.hypot(aside) {
                let gap_m = f64::from((a[1] - a[0] * aside / ahead).abs());
                if gap_m < *radius_m {
                    (nearest, *radius_m) = (Some(road), gap_m);
                }
            }
        }
    });
    nearest
}
