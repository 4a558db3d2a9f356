//! Chooses few straight lines that make every walk across a square nearly as short as it can be.
//!
//! A shortest path in a polygon bends only at reflex corners, so the visibility graph holds them
//! all, but it is far too dense to keep. This is a greedy spanner of it (Althöfer, Das, Dobkin and
//! Joseph, "Generating sparse spanners for weighted graphs", 1990): pairs of terminals are taken from
//! near to far, and a pair's shortest path is added only if the lines so far make it a detour.
//!
//! The terminals are the entries, and *rim points* spaced along the outer rings.

use route_graph::limits::MAX_SQUARE_CORNERS;

use super::polygon::Polygon;

/// The detour that is allowed: a factor on the shortest walk's length, and metres on top of that.
type Stretch = (f32, f32);
const BETWEEN_ENTRIES: Stretch = (1.06, 4.0);
/// Lines to the outer corners serve only walks that start or end on the square.
const TO_RIM_POINTS: Stretch = (1.2, 20.0);
/// A corner is a rim point if it lies this far along the ring from the last terminal.
const RIM_SPACING_M: f32 = 25.0;

/// The lines, as pairs of corners. The outer rings are roads already.
pub(super) fn lines(polygon: &Polygon) -> Vec<[usize; 2]> {
    let (stops, is_rim) = stops(polygon);
    let count = stops.len();
    if count > MAX_SQUARE_CORNERS || !stops.iter().any(|&at| polygon.corners[at].vertex.is_entry) {
        return Vec::new();
    }
    let xy = |stop: usize| polygon.corners[stops[stop]].at;
    let length = |a, b| polygon.distance_m(xy(a), xy(b));
    let is_entry = |stop: usize| polygon.corners[stops[stop]].vertex.is_entry;
    let is_terminal = |stop: usize| is_entry(stop) || is_rim[stop];

    let mut shortest = Distances::new(count);
    let mut visible = vec![Vec::new(); count];
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let may_end = |from, to| is_terminal(to) || polygon.is_tangent(xy(from), stops[to]);
        if may_end(a, b) && may_end(b, a) && polygon.is_visible(stops[a], stops[b]) {
            shortest.set(a, b, length(a, b));
            visible[a].push(b);
            visible[b].push(a);
        }
    }
    shortest.floyd_warshall((0..count).filter(|&stop| polygon.is_reflex(stops[stop])));

    let mut walked = along_outer_rings(polygon, &stops);
    let terminals: Vec<_> = (0..count).filter(|&stop| is_terminal(stop)).collect();
    let mut pairs = Vec::new();
    for (index, &a) in terminals.iter().enumerate() {
        let reachable = terminals[..index].iter().filter(|&&b| shortest.get(a, b).is_finite());
        let key = |b| (!(is_entry(a) && is_entry(b)), shortest.get(a, b).to_bits(), a, b);
        pairs.extend(reachable.map(|&b| key(b)));
    }
    pairs.sort_unstable();
    let mut lines = Vec::new();
    for (has_rim_point, _, from, to) in pairs {
        let (ratio, slack_m) = if has_rim_point { TO_RIM_POINTS } else { BETWEEN_ENTRIES };
        let (limit_m, mut at) = (shortest.get(from, to) * ratio + slack_m, from);
        while at != to && walked.get(from, to) > limit_m {
            let onward = visible[at].iter().copied().filter(|&next| {
                next == to
                    || polygon.is_reflex(stops[next])
                        && shortest.get(next, to) < shortest.get(at, to)
            });
            let through = |&next: &usize| (length(at, next) + shortest.get(next, to)).to_bits();
            let Some(next) = onward.min_by_key(through) else { break };
            if walked.get(at, next) > length(at, next) * 1.02 + 0.01 {
                walked.add(at, next, length(at, next));
                lines.push([stops[at], stops[next]]);
            }
            at = next;
        }
    }
    lines
}

/// The corners at which a line may end, and which of them are rim points.
fn stops(polygon: &Polygon) -> (Vec<usize>, Vec<bool>) {
    let mut since_terminal_m = f32::INFINITY;
    let stops = polygon.corners.iter().enumerate().filter_map(|(index, corner)| {
        since_terminal_m += polygon.distance_m(polygon.corners[corner.before].at, corner.at);
        let is_rim = !corner.is_on_hole && since_terminal_m > RIM_SPACING_M;
        if is_rim || corner.vertex.is_entry {
            since_terminal_m = 0.0;
        }
        (is_rim || corner.vertex.is_entry || polygon.is_reflex(index)).then_some((index, is_rim))
    });
    stops.unzip()
}

fn along_outer_rings(polygon: &Polygon, stops: &[usize]) -> Distances {
    let mut distances = Distances::new(stops.len());
    for (stop, &start) in stops.iter().enumerate() {
        let (mut at, mut metres) = (start, 0.0);
        while !polygon.corners[at].is_on_hole && polygon.corners[at].after != start {
            let [_, here, next] = polygon.neighbourhood(at);
            (at, metres) = (polygon.corners[at].after, metres + polygon.distance_m(here, next));
            if let Ok(other) = stops.binary_search(&at) {
                distances.set(stop, other, distances.get(stop, other).min(metres));
            }
        }
    }
    distances
}

/// Metres between each two stops.
struct Distances {
    count: usize,
    metres: Vec<f32>,
}

impl Distances {
    fn new(count: usize) -> Self {
        let mut distances = Self { count, metres: vec![f32::INFINITY; count * count] };
        (0..count).for_each(|stop| distances.set(stop, stop, 0.0));
        distances
    }

    fn get(&self, a: usize, b: usize) -> f32 {
        self.metres[a * self.count + b]
    }

    fn set(&mut self, a: usize, b: usize, metres: f32) {
        self.metres[a * self.count + b] = metres;
        self.metres[b * self.count + a] = metres;
    }

    /// Lets paths pass through these stops.
    fn floyd_warshall(&mut self, stops: impl Iterator<Item = usize>) {
        for via in stops {
            self.relax_through(via, 0.0, via);
        }
    }

    fn add(&mut self, a: usize, b: usize, metres: f32) {
        self.relax_through(a, metres, b);
        self.relax_through(b, metres, a);
    }

    /// Lets every path to `a` go on by a line of this length, and then by any path from `b`.
    fn relax_through(&mut self, a: usize, metres: f32, b: usize) {
        let onward = self.metres[b * self.count..][..self.count].to_vec();
        for row in self.metres.chunks_mut(self.count) {
            let to_b = row[a] + metres;
            if to_b <= row[b] && to_b.is_finite() {
                for (known, rest) in row.iter_mut().zip(&onward) {
                    *known = if to_b + rest < *known { to_b + rest } else { *known };
                }
            }
        }
    }
}
