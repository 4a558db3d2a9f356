//! Stops in their best order, as a route.

use std::sync::Arc;

use rayon::prelude::*;
use route_engine::anchor::Failure;
use route_engine::snapping::Role;
use route_engine::{Engine, Route};
use route_graph::{ErrorKind, Point, Waypoint};

use crate::ends::{Ends, TripOptions};
use crate::order;
use crate::table::CostMatrix;

/// The most stops of a trip.
pub const MAX_STOPS: usize = 1000;

/// A route through stops in the best order found.
pub struct Trip {
    /// The route. A round trip has its start as its first and last stop.
    pub route: Route,
    /// For each stop of the route, its index as given.
    pub order: Vec<usize>,
    /// The indexes of the stops that it cannot make, in ascending order, each with the reason.
    pub left_out: Vec<(usize, ErrorKind)>,
}

/// Orders at least one stop, each with its stay. It fails only if a fixed start or end cannot be served, or no stop
/// can; the failure's index is then that of the stop as given.
pub fn trip(
    engine: &Arc<Engine>,
    stops: &[Waypoint],
    stays_s: &[u32],
    options: &TripOptions,
) -> Result<Trip, Failure> {
    engine.in_pool(|| plan(engine, stops, stays_s, Ends::of(options, stops.len())))
}

fn plan(
    engine: &Arc<Engine>,
    stops: &[Waypoint],
    stays_s: &[u32],
    ends: Ends,
) -> Result<Trip, Failure> {
    let snaps: Vec<_> = stops.par_iter().map(|&stop| engine.snap(stop)).collect();
    let is_hopeless = snaps.iter().all(Option::is_none);
    let mut needed = ends.first.into_iter().chain(ends.last).chain(is_hopeless.then_some(0));
    if let Some(index) = needed.find(|&index| snaps[index].is_none()) {
        return Err(Failure::NoRoadNearby {
            index,
            waypoint: Box::new(stops[index]),
            role: role(ends, index),
        });
    }
    let on_roads = (0..stops.len()).filter(|&stop| snaps[stop].is_some() && !ends.fixes(stop));
    let on_roads: Vec<_> = on_roads.collect();
    // When a leg will be driven depends on the order, so the order goes by the times at departure.
    let at_departure = Arc::new(engine.local_to(Point::of(stops[0].place)).frozen());
    let table = CostMatrix::new(&at_departure, stops, &snaps, ends);
    let free = servable(&table, ends, &on_roads);
    let problem = table.problem(ends, &free);
    let round = order::solve(&problem, &|| engine.checkpoint());
    let between = round[1..].iter().map(|&pose| free[problem.stop_of(pose) - 1]);
    let order = ends.first.into_iter().chain(between).chain(ends.last).chain(ends.home).collect();
    let (route, order) = drive(engine, stops, stays_s, order, ends)?;
    let why = |stop: usize| {
        if snaps[stop].is_some() { ErrorKind::NoRoute } else { ErrorKind::NoRoadNearby }
    };
    let left_out =
        (0..stops.len()).filter(|stop| !order.contains(stop)).map(|stop| (stop, why(stop)));
    Ok(Trip { route, left_out: left_out.collect(), order })
}

fn role(ends: Ends, stop: usize) -> Role {
    match [ends.first, ends.home.or(ends.last)].map(|end| end == Some(stop)) {
        [true, false] => Role::Start,
        [false, true] => Role::Goal,
        _ => Role::Via,
    }
}

/// Those of `stops` that one trip can make. Two can both be made only if a route leads from one to
/// the other. If none does, the one that has routes to or from fewer stops is dropped.
fn servable(table: &CostMatrix, ends: Ends, stops: &[usize]) -> Vec<usize> {
    let is_on_the_way = |&stop: &usize| {
        ends.first.is_none_or(|first| table.joins(first, stop))
            && ends.last.is_none_or(|last| table.joins(stop, last))
    };
    let stops: Vec<_> = stops.iter().copied().filter(is_on_the_way).collect();
    let are_joined = |a: usize, b: usize| a == b || table.joins(a, b) || table.joins(b, a);
    let mut ranked = stops.clone();
    ranked.sort_by_cached_key(|&stop| {
        stops.iter().filter(|&&other| !are_joined(stop, other)).count()
    });
    let mut kept: Vec<usize> = Vec::new();
    for stop in ranked {
        if kept.iter().all(|&other| are_joined(stop, other)) {
            kept.push(stop);
        }
    }
    kept.sort_unstable();
    kept
}

/// The route in this order. The table does not know every rule that joins one leg to the next, or
/// the hour, so a stop may still have to be dropped.
fn drive(
    engine: &Arc<Engine>,
    stops: &[Waypoint],
    stays_s: &[u32],
    mut order: Vec<usize>,
    ends: Ends,
) -> Result<(Route, Vec<usize>), Failure> {
    loop {
        order.resize(order.len().max(2), order[0]);
        let waypoints: Vec<_> = order.iter().map(|&stop| stops[stop]).collect();
        let stays_s: Vec<_> = order.iter().map(|&stop| stays_s[stop]).collect();
        let mut failure =
            match route_engine::trip::route_staying(engine, &waypoints, &stays_s, None) {
                Ok(route) => return Ok((route, order)),
                Err(failure) => failure,
            };
        let (Failure::NoRoadNearby { index, .. }
        | Failure::NoRoute { index, .. }
        | Failure::TooLong { index }) = &mut failure;
        let suspects = [*index, index.saturating_sub(1)];
        let Some(place) =
            suspects.into_iter().find(|&place| !ends.fixes(order[place]) && order[0] != order[1])
        else {
            *index = order[*index];
            return Err(failure);
        };
        order.remove(place);
    }
}
