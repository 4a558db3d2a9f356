//! The cost between stops, for each way of making them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use route_engine::snapping::{Role, Snap};
use route_engine::{Engine, Matrix};
use route_graph::DirectedRoad;
use route_graph::Waypoint;

use crate::ends::Ends;
use crate::order::problem::{NO_ROUTE, Problem};

/// The ways of making a stop. It has one pose for each of its snaps, since the route leaves from
/// where it arrived, and if the route may not turn round, for each direction of arriving there.
fn poses(engine: &Engine, stop: Waypoint, snap: &Snap) -> Vec<Waypoint> {
    let keeps_on = engine.options.no_u_turns || engine.options.continue_straight;
    if !keeps_on && snap.rivals.is_empty() {
        return vec![stop];
    }
    let snap = engine.rescue(stop, snap, Role::Via).unwrap_or(*snap);
    let poses_at = |own: Snap| {
        let facing = if keeps_on { facing(engine, &own) } else { Vec::new() };
        match facing.is_empty() {
            true if snap.rivals.is_empty() => vec![stop],
            true => vec![right_at(&own)],
            false => facing,
        }
    };
    snap.all().flat_map(poses_at).collect()
}

fn right_at(snap: &Snap) -> Waypoint {
    let mut pose = Waypoint::from(snap.point.lat_lon());
    pose.max_snap_m = Some(1.0);
    pose
}

/// A pose for each direction in which a snap may be reached, unless it is at a junction.
fn facing(engine: &Engine, snap: &Snap) -> Vec<Waypoint> {
    let mut points = engine.network().points(snap.road).skip(snap.segment);
    let heading = points.next().zip(points.next()).map_or(0.0, |(a, b)| a.bearing_to(b));
    let mut roads: Vec<_> =
        engine.arrivals(snap).iter().map(|to| engine.graph().road(to.state)).collect();
    roads.dedup();
    let facing = |road: DirectedRoad| {
        let mut pose = right_at(snap);
        pose.bearing =
            Some(((heading + if road.is_backward() { 180.0 } else { 0.0 }) % 360.0, 45.0));
        pose
    };
    roads.into_iter().filter(|_| snap.junction.is_none()).map(facing).collect()
}

pub(crate) struct CostMatrix {
    /// The poses of each stop. One with no road has none.
    spans: Vec<Range<usize>>,
    costs: Vec<Vec<i64>>,
}

impl CostMatrix {
    pub fn new(
        engine: &Arc<Engine>,
        stops: &[Waypoint],
        snaps: &[Option<Snap>],
        ends: Ends,
    ) -> Self {
        let (mut all, mut spans) = (Vec::new(), Vec::new());
        for (index, (&stop, snap)) in stops.iter().zip(snaps).enumerate() {
            let first = all.len();
            match snap {
                Some(_) if [ends.first, ends.home.or(ends.last)].contains(&Some(index)) => {
                    all.push(stop)
                }
                Some(snap) => all.extend(poses(engine, stop, snap)),
                None => {}
            }
            spans.push(first..all.len());
        }

        let matrix = Matrix::new(engine.clone(), &all);
        matrix.expect(all.len());
        let row = |&pose: &Waypoint| {
            let cells = matrix.row(pose).into_iter();
            cells
                .map(|cell| cell.map_or(NO_ROUTE, |totals| (totals.cost * 1000.0).round() as i64))
                .collect()
        };
        Self { spans, costs: all.par_iter().map(row).collect() }
    }

    /// Whether any route leads from one stop to another.
    pub fn joins(&self, from: usize, to: usize) -> bool {
        let mut rows = self.costs[self.spans[from].clone()].iter();
        rows.any(|row| row[self.spans[to].clone()].iter().any(|&cost| cost < NO_ROUTE))
    }

    /// Reduces any trip to a closed tour. Stop 0 is left as the trip's start is, and reached as its
    /// end is; an end that is not fixed costs nothing. The other stops are `free`.
    pub fn problem(&self, ends: Ends, free: &[usize]) -> Problem {
        let spans = || free.iter().map(|&stop| self.spans[stop].clone());
        let first_pose = |stop: usize| self.spans[stop].start;
        let cost = |from: Option<usize>, to| from.map_or(0, |from| self.costs[from][to]);
        let finish = |from| {
            let home = |pose| ends.home.map_or(0, |home| cost(Some(pose), first_pose(home)));
            let poses = ends.last.into_iter().flat_map(|last| self.spans[last].clone());
            poses.map(|pose| cost(from, pose) + home(pose)).min().unwrap_or(0)
        };
        let row = |from| {
            [finish(from)].into_iter().chain(spans().flatten().map(move |to| cost(from, to)))
        };
        let sources = [ends.first.map(first_pose)].into_iter().chain(spans().flatten().map(Some));
        let costs = sources.flat_map(row);
        let counts: Vec<_> = [1].into_iter().chain(spans().map(|span| span.len())).collect();
        Problem::new(&counts, costs.collect())
    }
}
