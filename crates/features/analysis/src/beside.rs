//! Open ways that run right beside a closed one.
//!
//! A bridge is often several ways: two carriageways, and a path on each side. Closing only some of
//! them changes little, which is seldom what was meant.

use route_engine::{Engine, Route};
use route_graph::{DirectedRoad, Network, Point, turn_angle};
use route_snap::Probe;
use route_turns::Traits;
use rustc_hash::FxHashSet;

use crate::notice::{Notice, NoticeKind};

/// How far to the side, and how far from parallel, a way still runs beside another.
const WIDEST_GAP_M: f64 = 20.0;
const WIDEST_ANGLE: f64 = 20.0;
/// A closed way is looked at in this many places, and must have a neighbour at more than half.
const SAMPLES: usize = 9;
/// A shorter way is a part of a junction, with everything beside it.
const SHORTEST_M: f64 = 25.0;
/// A longer list of closures is no single bridge or street, and its rest is not looked at.
const MOST_CLOSED_WAYS: usize = 200;
const MOST_LISTED: usize = 12;

/// Closed ways, and open ones right beside them.
#[derive(Default)]
struct Beside {
    closed: Vec<i64>,
    open: Vec<i64>,
}

impl Beside {
    fn notice(&self, what_runs: &str) -> Notice {
        let ways = |ids: &[i64]| {
            let listed: Vec<_> = ids.iter().take(MOST_LISTED).map(i64::to_string).collect();
            let more = if ids.len() > MOST_LISTED { " and more" } else { "" };
            format!("way{} {}{more}", if ids.len() > 1 { "s" } else { "" }, listed.join(","))
        };
        let message = format!(
            "{what_runs} right beside closed {}, on {}; close {} too if the whole road is meant",
            ways(&self.closed),
            ways(&self.open),
            if self.open.len() > 1 { "those" } else { "that" },
        );
        Notice::new(NoticeKind::BesideClosure, message)
    }
}

/// The ways on which a route runs beside a closed way.
pub fn route(route: &Route) -> Option<Notice> {
    if route.engine.options.what_if.close.is_empty() {
        return None;
    }
    let roads: FxHashSet<u32> = route.roads().map(DirectedRoad::road).collect();
    used(&route.engine, |road| roads.contains(&road))
}

/// Of the roads that a result uses, the ways beside a closed way.
pub fn used(engine: &Engine, is_used: impl Fn(u32) -> bool) -> Option<Notice> {
    find(engine, is_used).map(|beside| beside.notice("the result runs"))
}

/// Every open way beside a closed way, for results whose routes are not unpacked.
pub fn open(engine: &Engine) -> Option<Notice> {
    find(engine, |_| true).map(|beside| beside.notice("routes can still run"))
}

fn find(engine: &Engine, is_used: impl Fn(u32) -> bool) -> Option<Beside> {
    let network = engine.network();
    let mut beside = Beside::default();
    for &id in engine.options.what_if.close.iter().take(MOST_CLOSED_WAYS) {
        let Some(way) = network.find_way(id) else { continue };
        let ways_at = |(road, point, bearing)| {
            let roads =
                neighbours(engine, road, point, bearing).into_iter().filter(|&r| is_used(r));
            roads.map(|road| network.way_id_of(road)).collect::<Vec<_>>()
        };
        let found = samples(network, way).into_iter().map(ways_at);
        let found: Vec<_> = found.filter(|ways| !ways.is_empty()).collect();
        if 2 * found.len() > SAMPLES {
            beside.closed.push(id);
            beside.open.extend(found.concat());
        }
    }
    for ids in [&mut beside.closed, &mut beside.open] {
        ids.sort_unstable();
        ids.dedup();
    }
    (!beside.closed.is_empty()).then_some(beside)
}

/// Evenly spaced points of a way, each with its road and its bearing.
fn samples(network: &Network, way: u32) -> Vec<(u32, Point, f64)> {
    let pieces = network.way_roads[way].iter().flat_map(|&road| {
        let points = network.points(road);
        points.clone().zip(points.skip(1)).map(move |(a, b)| (road, a, b, a.distance_m(b)))
    });
    let length_m: f64 = pieces.clone().map(|piece| piece.3).sum();
    let (mut samples, mut passed_m) = (Vec::new(), 0.0);
    for (road, from, to, piece_m) in pieces.filter(|_| length_m >= SHORTEST_M) {
        let next_m = |taken: usize| length_m * (taken as f64 + 0.5) / SAMPLES as f64;
        while next_m(samples.len()) < passed_m + piece_m {
            let share = (next_m(samples.len()) - passed_m) / piece_m;
            let (a, b) = (from.unit_vector(), to.unit_vector());
            let point = Point::from_vector([0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * share));
            samples.push((road, point, from.bearing_to(to)));
        }
        passed_m += piece_m;
    }
    samples
}

/// The open roads that pass a point of a closed road, level with it and in its direction.
fn neighbours(engine: &Engine, closed: u32, point: Point, bearing: f64) -> Vec<u32> {
    let (network, graph, probe) = (engine.network(), engine.graph(), Probe::new(point));
    let is_parallel = |other: f64| {
        let angle = turn_angle(bearing, other % 360.0).abs();
        angle.min(180.0 - angle) <= WIDEST_ANGLE
    };
    let in_tunnel = |road| {
        let mut states = DirectedRoad::both(road).into_iter().filter_map(|r| graph.plain_state(r));
        states.any(|state| graph.traits[state as usize].has(Traits::TUNNEL))
    };
    let mut roads = Vec::new();
    engine.map.index().scan(point, WIDEST_GAP_M, |road, _| {
        let is_open = || DirectedRoad::both(road).into_iter().any(|road| engine.may_use(road));
        if probe.is_beyond(network, road, WIDEST_GAP_M) || !is_open() {
            return;
        }
        let hit = probe.hit(network, road);
        let mut ends = network.points(road).skip(hit.segment);
        let heading = ends.next().zip(ends.next()).map_or(0.0, |(a, b)| a.bearing_to(b));
        // The road that carries on from the closed one is parallel too, but lies ahead.
        let is_abreast = || is_parallel(point.bearing_to(probe.locate(&hit)) + 90.0);
        if hit.chord_m <= WIDEST_GAP_M
            && is_parallel(heading)
            && is_abreast()
            && (in_tunnel(closed) || !in_tunnel(road))
        {
            roads.push(road);
        }
    });
    roads
}
