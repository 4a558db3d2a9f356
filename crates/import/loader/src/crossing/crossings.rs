//! Turns the lines across a square into roads that meet where they cross.
//!
//! A walk that starts in the open joins the nearest line. Without the meetings it would have to
//! follow that line to the square's edge.

use route_graph::Point;
use route_graph::limits::MAX_SQUARE_MEETINGS;

use crate::crossing::polygon::{Polygon, Spot, intersect, side};
use crate::crossing::spanner;

/// Lines that cross this near to a meeting share it, so that no road is too short for a bearing.
const SAME_MEETING_M: f32 = 1.5;
/// This near to a line's end, the end serves as well.
const NEAR_END_M: f32 = 6.0;

/// An end of a road across a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// A node of the map.
    Mapped(u32),
    /// An index among the meetings.
    Added(usize),
}

/// The meetings, and the roads.
pub fn plan(polygon: &Polygon) -> (Vec<Point>, Vec<[End; 2]>) {
    let lines = spanner::lines(polygon);
    let spots = |line: usize| lines[line].map(|corner| polygon.corners[corner].at);
    let mut meetings: Vec<Spot> = Vec::new();
    let mut on_line = vec![Vec::new(); lines.len()];
    for (a, b) in (0..lines.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if meetings.len() == MAX_SQUARE_MEETINGS {
            break;
        }
        let Some(spot) = meeting(spots(a), spots(b)) else { continue };
        let is_within = |other, metres| polygon.distance_m(spot, other) < metres;
        if spots(a).into_iter().chain(spots(b)).any(|end| is_within(end, NEAR_END_M)) {
            continue;
        }
        let known = on_line[a].iter().chain(&on_line[b]).copied();
        let known = known.into_iter().find(|&known| is_within(meetings[known], SAME_MEETING_M));
        let index = known.unwrap_or(meetings.len());
        meetings.extend(known.is_none().then_some(spot));
        on_line[a].push(index);
        on_line[b].push(index);
    }
    let mut roads = Vec::new();
    for (line, mut stops) in on_line.into_iter().enumerate() {
        stops.sort_by_key(|&at| (polygon.distance_m(spots(line)[0], meetings[at]).to_bits(), at));
        let [first, last] = lines[line].map(|at| End::Mapped(polygon.corners[at].vertex.node));
        let ends: Vec<_> =
            [first].into_iter().chain(stops.into_iter().map(End::Added)).chain([last]).collect();
        let pairs = ends.windows(2).filter(|pair| pair[0] != pair[1]);
        roads.extend(pairs.map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]));
    }
    roads.sort_unstable();
    roads.dedup();
    (meetings.into_iter().map(|spot| polygon.point(spot)).collect(), roads)
}

fn meeting([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> Option<Spot> {
    intersect([a, b], [c, d]).then(|| {
        let share = side(c, d, a) as f64 / (side(c, d, a) - side(c, d, b)) as f64;
        [0, 1].map(|axis| a[axis] + ((b[axis] - a[axis]) as f64 * share).round() as i64)
    })
}
