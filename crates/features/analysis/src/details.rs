//! What a route's totals hide: its ways one by one, ferries, tolls, and places that moved.

use route_engine::leg::Stretch;
use route_engine::{Route, Weight};
use route_turns::Traits;

/// What a table's figures hide about a route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// How far the route starts from the place asked for, in metres.
    pub from_snap_m: f64,
    /// How far it ends from the place asked for.
    pub to_snap_m: f64,
    /// Whether a place had to leave its nearest road, because that is closed or cut off.
    pub moved: bool,
    /// The metres on ferries and shuttle trains.
    pub ferry_m: f64,
    /// The metres on toll roads.
    pub toll_m: f64,
}

/// The part of a route that follows one way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment<'a> {
    /// The way's OpenStreetMap id.
    pub way_id: i64,
    /// The length travelled, in metres.
    pub distance_m: f64,
    /// The time on it in seconds, with the turn at its end.
    pub duration_s: f64,
    /// The way's name or else its number.
    pub name: Option<&'a str>,
    /// The way's tags that the map has kept.
    pub tags: Vec<(&'a str, &'a str)>,
}

impl Details {
    pub(crate) fn of(route: &Route) -> Self {
        let [from, to] = [0, route.anchors.len() - 1].map(|index| &route.anchors[index]);
        Self {
            from_snap_m: from.snap.distance_m,
            to_snap_m: to.snap.distance_m,
            moved: route.moved() != [false; 2],
            ferry_m: ferry_m(route),
            toll_m: toll_m(route),
        }
    }
}

fn stretches(route: &Route) -> impl Iterator<Item = &Stretch> {
    route.legs.iter().flat_map(|leg| leg.stretches())
}

fn metres_on(route: &Route, kind: Traits) -> f64 {
    let traits = &route.engine.graph().traits;
    let parts = stretches(route).filter(|stretch| traits[stretch.state as usize].has(kind));
    parts.map(|stretch| u64::from(stretch.to_cm - stretch.from_cm)).sum::<u64>() as f64 / 100.0
}

pub fn ferry_m(route: &Route) -> f64 {
    metres_on(route, Traits::FERRY)
}

pub fn toll_m(route: &Route) -> f64 {
    metres_on(route, Traits::TOLL)
}

/// One segment for each of the route's `ways`.
pub fn segments(route: &Route) -> Vec<Segment<'_>> {
    let (engine, network) = (&route.engine, route.engine.network());
    let mut parts: Vec<_> = stretches(route).filter(|s| s.from_cm < s.to_cm).collect();
    if parts.is_empty() {
        parts.extend(stretches(route).next());
    }
    let way = |stretch: &Stretch| network.road(stretch.road.road()).way;
    let segment = |run: &[&Stretch]| {
        let weight =
            run.iter().fold(Weight::ZERO, |sum, part| sum + Weight { key: 0, ..part.weight });
        let (road, totals) = (run[0].road.road(), engine.totals(weight));
        Segment {
            way_id: network.way_id_of(road),
            distance_m: totals.distance_m,
            duration_s: totals.duration_s,
            name: network.road_name(road),
            tags: network.road_tags(road).iter().chain(network.road_labels(road).iter()).collect(),
        }
    };
    parts.chunk_by(|a, b| way(a) == way(b)).map(segment).collect()
}
