//! What a person means by a road, when they point at one of the ways that it is mapped as.
//!
//! ```text
//!   ------------------  a pavement
//!   <<<<<<<<x<<<<<<<<<  the carriageway pointed at     All that run through the road's
//!   >>>>>>>>>>>>>>>>>>  the other carriageway          cross-section at x are meant.
//! ```

use std::collections::BTreeSet;

use route_engine::Map;
use route_graph::LatLon;
use route_graph::{DirectedRoad, Network, Point, turn_angle};
use route_profile::Travel;
use route_snap::Probe;

/// The widest that a road is, from one carriageway to the other and to its pavements.
const ROAD_M: f64 = 50.0;
const PAVEMENT_M: f64 = 25.0;
/// In degrees: how far from parallel the parts of a road run, and from square to each other they lie.
const SLACK: f64 = 30.0;
/// Ends the walk along a road that is cut into very many ways.
const MOST_ROADS: usize = 200;

/// One way's line through a cross-section.
#[derive(Clone, Copy)]
struct Strand {
    road: u32,
    point: Point,
    bearing: f64,
}

/// The ids of the ways that make up a road where the way `way_id` passes `place`, that one first.
///
/// Pavements and cycle paths count by bike and on foot, and on a bridge or in a tunnel.
pub fn whole_road(map: &Map, way_id: i64, place: LatLon, travel: Travel) -> Option<Vec<i64>> {
    let (network, probe) = (map.network(), Probe::new(Point::of(place)));
    let roads = network.way_roads[network.find_way(way_id)?].iter();
    let strands = roads.map(|&road| strand(network, &probe, road));
    let meant = strands.min_by(|a, b| probe.chord_m(a.point).total_cmp(&probe.chord_m(b.point)))?;
    let (probe, mut roads) = (Probe::new(meant.point), vec![meant.road]);
    map.index().scan(meant.point, ROAD_M, |road, _| {
        if !probe.is_beyond(network, road, ROAD_M) {
            let other = strand(network, &probe, road);
            if is_abeam(meant, other) && belongs(network, meant, other, travel != Travel::Driving) {
                roads.push(road);
            }
        }
    });
    let stretches = roads.into_iter().flat_map(DirectedRoad::both);
    let ways = stretches.flat_map(|road| unbranched(network, road));
    let others: BTreeSet<_> = ways.map(|road| network.way_id_of(road.road())).collect();
    Some([way_id].into_iter().chain(others.into_iter().filter(|&id| id != way_id)).collect())
}

fn strand(network: &Network, probe: &Probe, road: u32) -> Strand {
    let hit = probe.hit(network, road);
    let mut points = network.points(road).skip(hit.segment);
    let bearing = points.next().zip(points.next()).map_or(0.0, |(from, to)| from.bearing_to(to));
    Strand { road, point: probe.locate(&hit), bearing }
}

fn is_abeam(meant: Strand, other: Strand) -> bool {
    let off_axis = |bearing: f64| 90.0 - (turn_angle(meant.bearing, bearing).abs() - 90.0).abs();
    (1.0..ROAD_M).contains(&meant.point.distance_m(other.point))
        && off_axis(other.bearing) < SLACK
        && off_axis(meant.point.bearing_to(other.point)) > 90.0 - SLACK
}

fn belongs(network: &Network, meant: Strand, other: Strand, is_unmotorised: bool) -> bool {
    let both = [meant.road, other.road];
    let [a, b] = both.map(|road| network.road_tags(road));
    let [name, other_name] = both.map(|road| network.road_name(road));
    let [number, other_number] = both.map(|road| network.road_labels(road).get("ref"));
    let is_twin = a.get("highway") == b.get("highway")
        && [a, b]
            .iter()
            .all(|tags| tags.is("oneway", &["yes"]) || tags.is("highway", &["motorway"]))
        && turn_angle(meant.bearing, other.bearing).abs() > 90.0;
    let is_named_alike = name.is_some() && name == other_name;
    let is_pair = is_twin && number == other_number && (number.is_some() || name == other_name);
    let is_built = structure(network, meant.road) != [false; 2];
    let has_path = [a, b].iter().any(|tags| tags.is("highway", &["footway", "cycleway", "path"]));
    let is_beside = meant.point.distance_m(other.point) < PAVEMENT_M
        && (is_built || is_unmotorised && has_path && (name.is_none() || other_name.is_none()));
    structure(network, meant.road) == structure(network, other.road)
        && (!is_built || a.get("layer") == b.get("layer"))
        && (is_named_alike || is_pair || is_beside)
}

/// Whether a road is a bridge, and whether a tunnel.
fn structure(network: &Network, road: u32) -> [bool; 2] {
    ["bridge", "tunnel"].map(|key| !matches!(network.road_tags(road).get(key), None | Some("no")))
}

/// A road and those that follow it with no branch, while the name and the structure last.
fn unbranched(network: &Network, start: DirectedRoad) -> impl Iterator<Item = DirectedRoad> {
    let kind =
        |road: DirectedRoad| (network.road_name(road.road()), structure(network, road.road()));
    let next = move |&road: &DirectedRoad| match network.exits[network.head(road)] {
        [a, b] => Some(if a == road.reversed() { b } else { a })
            .filter(|&next| next != start && kind(next) == kind(start)),
        _ => None,
    };
    std::iter::successors(Some(start), next).take(MOST_ROADS)
}
