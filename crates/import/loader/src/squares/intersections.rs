//! Turns the lines across a square into roads that meet where they cross.
//!
//! A walk that starts in the open joins the nearest line. Without the intersections it would have to
//! follow that line to the square's edge.

use route_graph::Point;
use route_graph::limits::MAX_SQUARE_MEETINGS;

use super::polygon::{Polygon, Xy, intersect, orientation};
use super::spanner;

/// Lines that cross this near to an intersection share it, so that no road is too short for a bearing.
const MERGE_DISTANCE_M: f32 = 1.5;
/// No junction is added this near to a line's end, where the end serves as well.
const NEAR_END_M: f32 = 6.0;

/// An end of a road across a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// A node of the map.
    Mapped(u32),
    /// An index among the intersections.
    Added(usize),
}

/// The junctions to add inside a square, and the roads across it.
pub fn split_lines(polygon: &Polygon) -> (Vec<Point>, Vec<[End; 2]>) {
    let lines = spanner::lines(polygon);
    let ends_of = |line: usize| lines[line].map(|corner| polygon.corners[corner].at);
    let mut intersections: Vec<Xy> = Vec::new();
    let mut on_line = vec![Vec::new(); lines.len()];
    for (a, b) in (0..lines.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if intersections.len() == MAX_SQUARE_MEETINGS {
            break;
        }
        let Some(xy) = intersection(ends_of(a), ends_of(b)) else { continue };
        let is_within = |other, metres| polygon.distance_m(xy, other) < metres;
        if ends_of(a).into_iter().chain(ends_of(b)).any(|end| is_within(end, NEAR_END_M)) {
            continue;
        }
        let known = on_line[a].iter().chain(&on_line[b]).copied();
        let known =
            known.into_iter().find(|&known| is_within(intersections[known], MERGE_DISTANCE_M));
        let index = known.unwrap_or(intersections.len());
        intersections.extend(known.is_none().then_some(xy));
        on_line[a].push(index);
        on_line[b].push(index);
    }
    let mut roads = Vec::new();
    for (line, mut stops) in on_line.into_iter().enumerate() {
        stops.sort_by_key(|&at| {
            (polygon.distance_m(ends_of(line)[0], intersections[at]).to_bits(), at)
        });
        let [first, last] = lines[line].map(|at| End::Mapped(polygon.corners[at].vertex.node));
        let ends: Vec<_> =
            [first].into_iter().chain(stops.into_iter().map(End::Added)).chain([last]).collect();
        let pairs = ends.windows(2).filter(|pair| pair[0] != pair[1]);
        roads.extend(pairs.map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]));
    }
    roads.sort_unstable();
    roads.dedup();
    (intersections.into_iter().map(|xy| polygon.point(xy)).collect(), roads)
}

fn intersection([a, b]: [Xy; 2], [c, d]: [Xy; 2]) -> Option<Xy> {
    intersect([a, b], [c, d]).then(|| {
        let share =
            orientation(c, d, a) as f64 / (orientation(c, d, a) - orientation(c, d, b)) as f64;
        [0, 1].map(|axis| a[axis] + ((b[axis] - a[axis]) as f64 * share).round() as i64)
    })
}
