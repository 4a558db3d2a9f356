//! Closes a map's coastlines into the outline of its sea.
//!
//! An extract has only pieces of coast, each with the sea on its right. Their loose ends are led
//! straight to a frame round the whole, and the sea's ring follows that frame from where one piece
//! leaves to where the next comes in:
//!
//! ```text
//!   +------+-------+
//!   |      ^       |     North up. The coast runs north, so the ring goes on
//!   | land )  sea  |     clockwise, round the east side, and back to the coast's start.
//!   |      ^       |
//!   +------+-------+
//! ```
//!
//! The frame lies just outside the map, as nothing is known of what is beyond.

use rustc_hash::FxHashMap;

use crate::extent::bounds;

/// Points of the projected world, whose y runs south.
pub(super) type Line = Vec<[f64; 2]>;

/// The frame lies this share of the map's longer side outside it. Islands are known to have sea all
/// round, so they get more.
const MARGIN: f64 = 0.05;
const MARGIN_OF_ISLANDS: f64 = 0.5;
/// The widest river, as a share of the world's width: 800 m at the equator.
const WIDEST_RIVER: f64 = 2e-5;
/// Piers, bridges and ferries put no more than this share of a map's junctions at sea.
const MOST_AFLOAT: f64 = 0.2;

/// The rings of the sea, clockwise, and of its islands, anticlockwise; and the frame, which also
/// takes in the points of `home`.
pub(super) fn rings(coasts: Vec<Line>, home: &[[f64; 2]]) -> (Vec<Line>, Line) {
    let mut lines = join(coasts);
    let Some([low, high]) = bounds(&lines.concat()) else { return Default::default() };
    let tight = Frame { low, high };
    let [low, high] = bounds(&[&[low, high], home].concat()).unwrap_or_default();
    bridge_holes(&mut lines, tight);
    dam_rivers(&mut lines);
    let (mut rings, open): (Vec<_>, Vec<_>) =
        join(lines).into_iter().partition(|line| !is_open(line));
    let frame = Frame { low, high }.grown(if open.is_empty() { MARGIN_OF_ISLANDS } else { MARGIN });
    if open.is_empty() {
        rings.push(frame.corners().into());
    } else {
        rings.extend(close(&open, tight, frame));
    }
    (rings, frame.corners().into())
}

/// Whether the rings cover much that is known to be land, as they do if the map lacks some coast.
pub(super) fn drowns(rings: &[Line], land: &[[f64; 2]]) -> bool {
    let is_wet = |&&[x, y]: &&[f64; 2]| {
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let crossed = edges.filter(|(a, b)| {
            (a[1] <= y) != (b[1] <= y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
        });
        crossed.map(|(a, b)| if a[1] < b[1] { 1 } else { -1 }).sum::<i32>() != 0
    };
    land.iter().filter(is_wet).count() as f64 > MOST_AFLOAT * land.len() as f64
}

fn is_open(line: &Line) -> bool {
    line.first() != line.last()
}

/// Where one bank of a tidal river ends, leads it across to the other, and drops the rest of that.
/// Beyond there the map does not say how wide the water is.
fn dam_rivers(lines: &mut [Line]) {
    // Reversed, a loose start is a loose end.
    for _each_end in 0..2 {
        for index in 0..lines.len() {
            let Some(&end) = lines[index].last().filter(|_| is_open(&lines[index])) else {
                continue;
            };
            let is_loose = |line: &Line| !lines.iter().any(|other| other.last() == line.first());
            if lines.iter().any(|line| line[0] == end) {
                continue;
            }
            let others = (0..lines.len()).filter(|&at| at != index && is_open(&lines[at]));
            let points = others.filter(|&at| is_loose(&lines[at])).flat_map(|other| {
                let gaps = lines[other].iter().map(|at| (at[0] - end[0]).hypot(at[1] - end[1]));
                gaps.zip(0..lines[other].len() - 1).map(move |(gap, at)| (gap, other, at))
            });
            let nearest = points.min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, other, at)) = nearest.filter(|bank| bank.0 <= WIDEST_RIVER) {
                lines[other].drain(..at);
                let across = lines[other][0];
                lines[index].push(across);
            }
        }
        lines.iter_mut().for_each(|line| line.reverse());
    }
}

/// Joins lines where one ends at the start of another.
fn join(mut lines: Vec<Line>) -> Vec<Line> {
    lines.retain(|line| line.len() > 1);
    let key = |point: &[f64; 2]| point.map(f64::to_bits);
    let mut starts: FxHashMap<_, _> = lines.iter().map(|line| key(&line[0])).zip(0..).collect();
    for index in 0..lines.len() {
        let mut line = std::mem::take(&mut lines[index]);
        while let Some(end) = line.last().filter(|&end| *end != line[0])
            && let Some(next) = starts.remove(&key(end))
        {
            line.extend(std::mem::take::<Line>(&mut lines[next]).into_iter().skip(1));
        }
        lines[index] = line;
    }
    lines.retain(|line| line.len() > 1);
    lines
}

/// Leads each loose end on to the nearest loose start, if that is nearer than the map's edge.
fn bridge_holes(lines: &mut [Line], frame: Frame) {
    let mut starts: Vec<_> =
        lines.iter().filter(|line| is_open(line)).map(|line| line[0]).collect();
    for line in lines.iter_mut().filter(|line| is_open(line)) {
        let end = line[line.len() - 1];
        let gaps = starts.iter().map(|start| (start[0] - end[0]).hypot(start[1] - end[1]));
        let nearest = gaps.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0));
        let hole = nearest.filter(|&(gap, _)| gap <= frame.nearest_side(end).1);
        line.extend(hole.map(|(_, index)| starts.swap_remove(index)));
    }
}

/// A loose end goes to the side of `outer` that matches its nearest side of `frame`.
fn close(open: &[Line], frame: Frame, outer: Frame) -> Vec<Line> {
    let on_frame = |point| outer.round(frame.nearest_side(point).0, point);
    let mut unused: Vec<&Line> = open.iter().collect();
    let mut rings = Vec::new();
    while let Some(first) = unused.pop() {
        let mut ring = first.clone();
        loop {
            let leaves = on_frame(ring[ring.len() - 1]);
            // The first piece is last among the starts, and ends the ring.
            let starts = unused.iter().chain([&first]).map(|line| on_frame(line[0]));
            let ways_round = starts.map(|comes| (comes - leaves).rem_euclid(4.0)).zip(0..);
            let (way_round, next) =
                ways_round.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            let corners = leaves as usize + 1..=(leaves + way_round) as usize;
            ring.push(outer.at(leaves));
            ring.extend(corners.map(|corner| outer.corners()[corner % 4]));
            ring.push(outer.at(leaves + way_round));
            if next == unused.len() {
                break;
            }
            ring.extend(unused.remove(next));
        }
        rings.push(ring);
    }
    rings
}

/// A rectangle. A position on it counts sides clockwise from its top left corner, from 0 to 4.
#[derive(Clone, Copy)]
struct Frame {
    low: [f64; 2],
    high: [f64; 2],
}

impl Frame {
    /// With so many times its longer side added all round.
    fn grown(self, times: f64) -> Self {
        let by = (self.high[0] - self.low[0]).max(self.high[1] - self.low[1]) * times;
        let by = by.min(0.1);
        Self { low: self.low.map(|low| low - by), high: self.high.map(|high| high + by) }
    }

    fn corners(self) -> [[f64; 2]; 4] {
        [self.low, [self.high[0], self.low[1]], self.high, [self.low[0], self.high[1]]]
    }

    /// The side that is nearest to a point within, and how near.
    fn nearest_side(self, [x, y]: [f64; 2]) -> (usize, f64) {
        let gaps = [y - self.low[1], self.high[0] - x, self.high[1] - y, x - self.low[0]];
        gaps.into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// The position on one side that is square to a point.
    fn round(self, side: usize, point: [f64; 2]) -> f64 {
        let ([from, to], axis) = ([side, (side + 1) % 4].map(|at| self.corners()[at]), side % 2);
        side as f64 + (point[axis] - from[axis]) / (to[axis] - from[axis])
    }

    fn at(self, position: f64) -> [f64; 2] {
        let [from, to] = [0, 1].map(|more| self.corners()[(position as usize + more) % 4]);
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * position.fract())
    }
}

#[cfg(test)]
mod tests {
    use geo::{LineString, Point, Polygon, Winding, prelude::Contains};

    use super::*;

    /// The coasts are drawn in thousandths of the world.
    fn is_sea(coasts: &[&[[i32; 2]]], point: [i32; 2]) -> bool {
        let scaled = |point: &[i32; 2]| point.map(|part| 0.5 + f64::from(part) / 1000.0);
        let coasts = coasts.iter().map(|coast| coast.iter().map(scaled).collect()).collect();
        let turns = rings(coasts, &[]).0.into_iter().map(|ring| {
            let polygon = Polygon::new(LineString::from(ring), Vec::new());
            // With y running south, what geo calls anticlockwise is clockwise.
            let turn = if polygon.exterior().is_ccw() { 1 } else { -1 };
            turn * i32::from(polygon.contains(&Point::from(scaled(&point))))
        });
        turns.sum::<i32>() != 0
    }

    #[test]
    fn the_sea_lies_right_of_a_coast_in_pieces() {
        let whole: [&[_]; 2] = [&[[0, 5], [2, 0]], &[[1, 10], [0, 5]]];
        let with_hole: [&[_]; 2] = [&[[20, 20], [10, 11]], &[[10, 10], [0, 0]]];
        assert!(is_sea(&whole, [2, 5]) && is_sea(&whole, [2, 9]) && !is_sea(&whole, [0, 2]));
        assert!(is_sea(&with_hole, [15, 5]) && !is_sea(&with_hole, [5, 15]));
    }

    #[test]
    fn a_strait_has_land_on_both_sides_and_an_island_has_sea_all_round() {
        let island: &[_] = &[[3, 3], [3, 7], [7, 7], [7, 3], [3, 3]];
        assert!(is_sea(&[island], [8, 8]) && !is_sea(&[island], [5, 5]));
        let strait = [&[[1, 10], [0, 5], [1, 0]][..], &[[9, 0], [10, 5], [9, 10]], island];
        assert_eq!(
            [-3, 2, 5, 8, 13].map(|x| is_sea(&strait, [x, 5])),
            [false, true, false, true, false]
        );
    }

    #[test]
    fn there_is_no_sea_where_nothing_is_known() {
        let coast: &[_] = &[[0, 10], [4, 5], [0, 0]];
        assert!(
            is_sea(&[coast], [3, 1]) && !is_sea(&[coast], [9, 5]) && !is_sea(&[coast], [3, -4])
        );
    }

    #[test]
    fn a_river_ends_with_its_shorter_bank() {
        // In tenths of the widest river. It flows south, and the east bank is mapped far inland.
        let scaled =
            |point: [i32; 2]| point.map(|part| 0.5 + f64::from(part) * WIDEST_RIVER / 10.0);
        let west = [[-90, 100], [0, 90], [0, 0]].map(scaled).to_vec();
        let east = [[80, -1], [2, -1], [2, 1], [2, 90], [90, 100]].map(scaled).to_vec();
        let (rings, _) = rings(vec![west, east], &[scaled([0, -50])]);
        let wet = [[1, 50], [0, 95], [40, -20], [40, 50]].map(|at| drowns(&rings, &[scaled(at)]));
        assert_eq!(wet, [true, true, false, false]);
    }
}
