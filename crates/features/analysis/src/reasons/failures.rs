//! Finds why a trip has no route.

use route_engine::Engine;
use route_engine::anchor::{Anchor, Failure};
use route_engine::path::Stats;
use route_engine::snapping::Snap;
use route_graph::DirectedRoad;
use route_graph::{Error, Waypoint};

use crate::reasons::obstacle::{Obstacle, Subject};
use crate::reasons::reason::{Hindrance, Reason, Surroundings, TripPlace};
use crate::reasons::{gap, inspect, violations};

/// The error of a failure, with the index of its place.
pub fn error(engine: &Engine, failure: &Failure) -> Error {
    let (&Failure::NoRoadNearby { index, .. }
    | &Failure::NoRoute { index, .. }
    | &Failure::TooLong { index }) = failure;
    Error::from(reason(engine, failure)).at_place(index)
}

pub fn reason(engine: &Engine, failure: &Failure) -> Reason {
    let (users, explains) = (engine.rules().users(), engine.options.explain);
    match *failure {
        Failure::NoRoadNearby { ref waypoint, role, .. } => Reason::NoRoadNearby {
            place: TripPlace(role, waypoint.place),
            users,
            limit_m: waypoint.max_snap_m.unwrap_or(engine.options.max_snap_m),
            surroundings: if explains {
                surroundings(engine, **waypoint)
            } else {
                Surroundings::NotSearched
            },
        },
        Failure::NoRoute { ref ends, elapsed_ms, .. } => Reason::NoRoute {
            from: place(&ends[0]),
            to: place(&ends[1]),
            users,
            cause: explains.then(|| cause(engine, &ends[0].snap, &ends[1].snap, elapsed_ms)),
        },
        Failure::TooLong { .. } => Reason::TooLong,
    }
}

pub fn place(anchor: &Anchor) -> TripPlace {
    TripPlace(anchor.role, anchor.waypoint.place)
}

fn surroundings(engine: &Engine, waypoint: Waypoint) -> Surroundings {
    let mut anywhere = waypoint;
    anywhere.max_snap_m = Some(f64::INFINITY);
    let Some((nearest, bounds)) = engine.snap(anywhere).zip(engine.map.bounds()) else {
        return Surroundings::NoOpenRoad;
    };
    let has_road = |&place: &_| {
        let mut other = waypoint;
        other.place = place;
        engine.snap(other).is_some()
    };
    Surroundings::Road {
        away_m: nearest.distance_m,
        bounds,
        nearer: engine.usual_snap(waypoint).map(|usual| what_closes(engine, &usual)),
        swapped: waypoint.place.swapped().filter(has_road),
    }
}

/// What closes the road that a place usually snaps to.
pub fn what_closes(engine: &Engine, usual: &Snap) -> Obstacle {
    let mut roads =
        DirectedRoad::both(usual.road).into_iter().filter(|&road| engine.graph().has(road));
    let found = roads.find_map(|road| inspect::road_obstacle(engine, road));
    found.unwrap_or_else(|| Obstacle::Closed(Subject::Way(inspect::way(engine, usual.road))))
}

/// What keeps a route from joining two snaps, once its journey has lasted `elapsed_ms`.
pub fn cause(engine: &Engine, from: &Snap, to: &Snap, elapsed_ms: u32) -> Hindrance {
    let obstacles = closing_on_the_way(engine, from, to, elapsed_ms).map(|obstacle| vec![obstacle]);
    let obstacles =
        obstacles.or_else(|| violations::obstacles(&engine.frozen_after(elapsed_ms), from, to));
    obstacles.map_or_else(
        || Hindrance::NotConnected(gap::narrowest(engine, from, to)),
        Hindrance::Obstacles,
    )
}

/// The first rule that comes into force too soon, along a path that is open as it is begun.
fn closing_on_the_way(
    engine: &Engine,
    from: &Snap,
    to: &Snap,
    mut elapsed_ms: u32,
) -> Option<Obstacle> {
    let begun = engine
        .clock
        .as_ref()
        .filter(|clock| !clock.is_backward)
        .map(|_| engine.frozen_after(elapsed_ms))?;
    let path = begun.best_path(
        &begun.departures(from),
        &begun.arrivals(to),
        to.point,
        &mut Stats::default(),
    )?;
    let (graph, mut state, mut from_cm) = (engine.graph(), path.from.state, path.from.offset_cm);
    for next in begun.states_on(&path) {
        let road = graph.road(state);
        let Some(along) = engine.along_after(state, from_cm, engine.length_cm(state), elapsed_ms)
        else {
            break;
        };
        elapsed_ms = elapsed_ms.saturating_add(along.sums[1]);
        let arc = graph.next.range(state).find(|&arc| graph.next.items[arc] == next)?;
        let Some(turn) = engine.turn_after(state, arc, elapsed_ms) else {
            let then = engine.frozen_after(elapsed_ms);
            return inspect::node_obstacle(&then, road)
                .or_else(|| inspect::turn_obstacle(&then, state, arc));
        };
        (state, from_cm, elapsed_ms) = (next, 0, elapsed_ms.saturating_add(turn.sums[1]));
    }
    inspect::road_obstacle(&engine.frozen_after(elapsed_ms), graph.road(state))
}
