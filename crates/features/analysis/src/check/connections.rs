//! Islands and one-way traps: roads that are not joined both ways to a large network.

use crate::notice::distance_text;
use rayon::prelude::*;
use route_engine::Engine;
use route_graph::{DirectedRoad, Network};

use super::fault::{Fault, FaultKind, middle, way_text};

/// How a road fails to be joined to the network.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Island,
    NoWayOut,
    NoWayIn,
}

pub(super) fn faults(engine: &Engine) -> Vec<Fault> {
    let (network, graph, reach) = (engine.network(), engine.graph(), engine.changed_components());
    let cut = |road: u32| {
        let open = || DirectedRoad::both(road).into_iter().filter(|&road| engine.may_use(road));
        let states = || open().flat_map(|road| graph.states_of(road));
        open().next()?;
        match (states().any(|s| reach.can_reach(s)), states().any(|s| reach.can_leave(s))) {
            (true, true) => None,
            (true, false) => Some(Cut::NoWayOut),
            (false, true) => Some(Cut::NoWayIn),
            (false, false) => Some(Cut::Island),
        }
    };
    let mut cuts: Vec<_> = (0..network.roads.len() as u32).into_par_iter().map(cut).collect();
    let mut groups = Vec::new();
    for road in 0..cuts.len() {
        if let Some(cut) = cuts[road] {
            groups.push((cut, take_group(network, &mut cuts, road as u32)));
        }
    }
    groups.sort_by_cached_key(|(_, roads)| std::cmp::Reverse(length_cm(network, roads)));
    groups.par_iter().map(|(cut, roads)| fault(engine, *cut, roads)).collect()
}

/// The roads that touch `first`, or each other, and are cut off as it is. It clears their cuts.
fn take_group(network: &Network, cuts: &mut [Option<Cut>], first: u32) -> Vec<u32> {
    let cut = cuts[first as usize].take();
    let (mut roads, mut done) = (vec![first], 0);
    while let Some(&road) = roads.get(done) {
        let ends = DirectedRoad::both(road).map(|road| network.tail(road));
        for next in ends.into_iter().flat_map(|end| &network.exits[end]).map(|exit| exit.road()) {
            if cuts[next as usize] == cut {
                cuts[next as usize] = None;
                roads.push(next);
            }
        }
        done += 1;
    }
    roads
}

fn length_cm(network: &Network, roads: &[u32]) -> u64 {
    roads.iter().map(|&road| u64::from(network.road(road).length_cm)).sum()
}

fn fault(engine: &Engine, cut: Cut, roads: &[u32]) -> Fault {
    let network = engine.network();
    // A trap is mended where it ends: at a road that nothing follows, or that follows nothing.
    let dead_end = |road: DirectedRoad| {
        let (junction, arrives) = match cut {
            Cut::NoWayOut => (network.head(road), false),
            Cut::NoWayIn => (network.tail(road), true),
            Cut::Island => return None,
        };
        let mut exits = network.exits[junction].iter();
        let goes_on =
            exits.any(|&exit| engine.may_use(if arrives { exit.reversed() } else { exit }));
        let place = network.point(junction).lat_lon();
        (engine.may_use(road) && !goes_on).then_some((road.road(), place))
    };
    let end = roads.iter().flat_map(|&road| DirectedRoad::both(road)).find_map(dead_end);
    let (road, place) = end.unwrap_or_else(|| {
        let longest = roads.iter().max_by_key(|&&road| network.road(road).length_cm);
        let road = *longest.expect("a group has a road");
        (road, middle(network, road))
    });
    let mut ways: Vec<_> = roads.iter().map(|&road| network.road(road).way).collect();
    ways.sort_unstable();
    ways.dedup();
    let others = match ways.len() - 1 {
        0 => String::new(),
        1 => " and 1 other way".into(),
        count => format!(" and {count} other ways"),
    };
    let (kind, what) = match cut {
        Cut::Island => (FaultKind::Island, "is cut off from the rest of the roads"),
        Cut::NoWayOut => (FaultKind::OneWayTrap, "can be entered but not left"),
        Cut::NoWayIn => (FaultKind::OneWayTrap, "can be left but not entered"),
    };
    let length = distance_text(length_cm(network, roads) as f64 / 100.0);
    let message = format!("{length} of {}{others} {what}", way_text(network, road));
    Fault::new(kind, ("way", network.way_id_of(road)), place, message).noting_edge(engine)
}
