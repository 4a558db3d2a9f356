//! How much of a route is on each surface, on each kind of road, and on signed routes.

use route_engine::Route;
use route_graph::{DirectedRoad, Tags};
use route_profile::surface;

/// Metres by kind, the longest first. They add up to the route's length.
pub type Lengths<'a> = Vec<(&'a str, f64)>;

/// Each part of a road that the route travels, with its way's tags and its centimetres.
fn parts(route: &Route) -> impl Iterator<Item = (DirectedRoad, Tags<'_>, u64)> {
    let stretches = route.legs.iter().flat_map(|leg| leg.stretches());
    stretches.filter(|stretch| stretch.from_cm < stretch.to_cm).map(|stretch| {
        let tags = route.engine.network().road_tags(stretch.road.road());
        (stretch.road, tags, u64::from(stretch.to_cm - stretch.from_cm))
    })
}

/// The walks to and from the roads count as `off_road`.
fn lengths<'a>(
    route: &'a Route,
    off_road: &'a str,
    kind: impl Fn(DirectedRoad, Tags<'a>) -> &'a str,
) -> Lengths<'a> {
    let mut sums = std::collections::BTreeMap::<&str, u64>::new();
    for (road, tags, length_cm) in parts(route) {
        let carrier = tags.get("route").filter(|value| matches!(*value, "ferry" | "shuttle_train"));
        *sums.entry(carrier.unwrap_or_else(|| kind(road, tags))).or_default() += length_cm;
    }
    let whole_cm: u64 = route.legs.iter().map(|leg| u64::from(leg.weight().sums[0])).sum();
    let walked_cm = whole_cm.saturating_sub(sums.values().sum());
    if walked_cm > 0 {
        *sums.entry(off_road).or_default() += walked_cm;
    }
    let mut lengths = Vec::from_iter(sums.into_iter().map(|(kind, cm)| (kind, cm as f64 / 100.0)));
    lengths.sort_by(|a, b| b.1.total_cmp(&a.1));
    lengths
}

pub fn surfaces(route: &Route) -> Lengths<'_> {
    let (travel, graph) = (route.engine.rules().travel(), route.engine.graph());
    lengths(route, "unknown", |road, tags| {
        let keeps_left = graph.country(road.road()).drives_on_left();
        surface::name_of(tags, travel, road.is_backward(), keeps_left).unwrap_or("unknown")
    })
}

pub fn road_classes(route: &Route) -> Lengths<'_> {
    let keys = ["highway", "railway", "public_transport", "man_made"];
    lengths(route, "off_road", |_, tags| {
        keys.iter().find_map(|key| tags.get(key)).unwrap_or("road")
    })
}

/// `None` if the map was prepared without signed routes.
pub fn signed_m(route: &Route) -> Option<f64> {
    let rules = route.engine.rules();
    let signed = parts(route).filter(|(road, tags, _)| rules.is_signed(*tags, road.is_backward()));
    let is_known = route.engine.network().manifest.has_signed_routes();
    is_known.then(|| signed.map(|(.., length_cm)| length_cm).sum::<u64>() as f64 / 100.0)
}
