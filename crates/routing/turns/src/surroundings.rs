//! What a road's own tags do not tell, and those of its neighbours do.

use route_graph::{DirectedRoad, Network};
use route_profile::verdict::Access;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::roads::{Roads, Role};

/// A slip road is at least this much slower than the carriageway that it leaves or joins.
const LINK_SHARE: f64 = 0.9;
/// That holds for this many roads from the carriageway.
const LINK_REACH: u32 = 8;
/// The lanes for a ferry's customers end within this much public road of the quay.
const QUAY_CM: u32 = 30_000;
const QUEUE_CM: u32 = 300_000;

fn directed_roads(network: &Network) -> impl Iterator<Item = DirectedRoad> {
    (0..network.roads.len() as u32 * 2).map(DirectedRoad)
}

/// The most km/h on slip roads. They often carry the general limit where the motorway has a lower
/// one, and nobody drives off and on again to gain seconds.
pub(crate) fn link_speeds(network: &Network, roads: &Roads) -> FxHashMap<DirectedRoad, f64> {
    let speed_as = |role, road| {
        Some(roads.class(road).filter(|class| class.role == role)?.survey.usual?.speed_kmh)
    };
    let links: Vec<_> =
        directed_roads(network).filter(|&r| speed_as(Role::Link, r).is_some()).collect();
    let mut speeds = FxHashMap::<_, f64>::default();
    for is_leaving in [true, false] {
        // For a link that joins, everything is seen against the traffic.
        let seen = |road: DirectedRoad| if is_leaving { road } else { road.reversed() };
        let onward = |junction: u32| network.exits[junction].iter().map(|&exit| seen(exit));
        let mut lowest = FxHashMap::default();
        for &link in &links {
            let beside = onward(network.tail(seen(link))).filter_map(|r| speed_as(Role::Fast, r));
            let Some(most) = beside.reduce(f64::max).map(|kmh| kmh * LINK_SHARE) else { continue };
            let mut pending = vec![(link, LINK_REACH)];
            while let Some((link, reach)) = pending.pop() {
                let known = lowest.entry((link, reach)).or_insert(f64::INFINITY);
                if reach > 0 && most < *known {
                    *known = most;
                    speeds.entry(link).and_modify(|kmh| *kmh = kmh.min(most)).or_insert(most);
                    let next = onward(network.head(seen(link)));
                    let next =
                        next.filter(|&r| r != link.reversed() && speed_as(Role::Link, r).is_some());
                    pending.extend(next.map(|road| (road, reach - 1)));
                }
            }
        }
    }
    speeds
}

/// The junctions by a ferry's quay. Whoever takes the ferry is its customer, so the roads and
/// gates for customers among them are open to through traffic.
pub(crate) fn quays(network: &Network, roads: &Roads) -> FxHashSet<u32> {
    let mut spent = FxHashMap::default();
    let is_ferry = |road: &DirectedRoad| roads.class(*road).is_some_and(|c| c.role == Role::Ferry);
    let ferries = directed_roads(network).filter(is_ferry);
    let mut pending = Vec::new();
    if roads.has(Role::Ferry) {
        pending.extend(ferries.flat_map(|road| [(network.tail(road), 0), (network.head(road), 0)]));
    }
    while let Some((junction, so_far)) = pending.pop() {
        let known = spent.entry(junction).or_insert(u32::MAX);
        if so_far >= *known {
            continue;
        }
        *known = so_far;
        for &exit in network.exits[junction].iter().filter(|exit| !is_ferry(exit)) {
            let mut passages =
                [exit, exit.reversed()].into_iter().filter_map(|r| roads.class(r)?.survey.usual);
            let weight = match passages.next() {
                Some(traversal) if traversal.is_for_customers => 1,
                Some(traversal) if traversal.access == Access::Public => QUEUE_CM / QUAY_CM,
                _ => continue,
            };
            let further =
                network.road(exit.road()).length_cm.saturating_mul(weight).saturating_add(so_far);
            pending.extend((further <= QUEUE_CM).then(|| (network.head(exit), further)));
        }
    }
    spent.into_keys().collect()
}
