//! Joins the places of a trip, and moves those that lie on a scrap of road.

use std::sync::Arc;

use route_graph::DirectedRoad;
use route_hierarchy::Weight;

use route_input::time::Time;
use route_values::{ErrorKind, Waypoint};

use crate::anchor::{Anchor, Failure};
use crate::engine::Engine;
use crate::path::{Path, Stats, elapsed};
use crate::route::Route;
use crate::snapping::{Position, Role, Snap};
use crate::weight::key_only;

pub fn route(engine: &Arc<Engine>, waypoints: &[Waypoint]) -> Result<Route, Failure> {
    route_at(engine, waypoints, None)
}

/// The route that leaves at `time`, or else at the options' time.
pub fn route_at(
    engine: &Arc<Engine>,
    waypoints: &[Waypoint],
    time: Option<Time>,
) -> Result<Route, Failure> {
    let engine = &engine.starting(waypoints[0].place.0, time);
    let mut anchors = Vec::new();
    for (index, &waypoint) in waypoints.iter().enumerate() {
        let role = match index {
            0 => Role::Start,
            _ if index + 1 == waypoints.len() => Role::Goal,
            _ => Role::Via,
        };
        let snap = engine.snap(waypoint);
        let snap = snap.ok_or(Failure::NoRoadNearby { index, waypoint, role })?;
        anchors.push(Anchor { waypoint, role, snap, moved_from: None });
    }
    let mut stats = Stats::default();
    let mut paths = engine.separate_legs(&mut anchors, &mut stats)?;
    let may_turn = !engine.options.continue_straight;
    let vias = &anchors[1..anchors.len() - 1];
    if vias.iter().any(|via| !may_turn || engine.has_rules_at(&via.snap)) {
        let straight =
            (!may_turn).then(|| engine.continuous_legs(&anchors, false, &mut stats).ok());
        let turning = || engine.continuous_legs(&anchors, true, &mut stats);
        paths = straight.flatten().map_or_else(turning, Ok).map_err(|stuck| {
            // Each leg alone is possible, so the obstacle lies at the via before this place.
            Failure::no_route(stuck, &anchors[stuck.saturating_sub(2)], &anchors[stuck])
        })?;
    }
    Ok(Route::new(engine, anchors, paths, stats))
}

impl Engine {
    fn separate_legs(
        &self,
        anchors: &mut [Anchor],
        stats: &mut Stats,
    ) -> Result<Vec<Path>, Failure> {
        let mut paths = Vec::new();
        while let Some([from, to]) = anchors.get_mut(paths.len()..paths.len() + 2) {
            let (mut departures, arrivals) = (self.departures(&from.snap), self.arrivals(&to.snap));
            let so_far = elapsed(paths.last().map_or(0, Path::ended_ms));
            departures.iter_mut().for_each(|departure| departure.1 = departure.1 + so_far);
            if let Some(path) = self.best_path(&departures, &arrivals, &to.snap, stats) {
                paths.push(path);
                continue;
            }
            match (self.move_off_scrap(from), self.move_off_scrap(to)) {
                (false, false) => return Err(Failure::no_route(paths.len() + 1, from, to)),
                // The leg before ended where this one no longer starts.
                (true, _) => drop(paths.pop()),
                (false, true) => {}
            }
        }
        Ok(paths)
    }

    fn move_off_scrap(&self, anchor: &mut Anchor) -> bool {
        let unmoved = Some(&anchor.snap).filter(|_| anchor.moved_from.is_none());
        let better = unmoved.and_then(|snap| self.rescue(anchor.waypoint, snap, anchor.role));
        if let Some(better) = better {
            anchor.moved_from = Some(std::mem::replace(&mut anchor.snap, better));
        }
        better.is_some()
    }

    /// Whether the way on from a via depends on how it was reached, as it does at a junction and
    /// in the middle of a restriction.
    fn has_rules_at(&self, via: &Snap) -> bool {
        let has_copies = |road| self.graph().states_of(road).nth(1).is_some();
        via.junction.is_some() || DirectedRoad::both(via.road).into_iter().any(has_copies)
    }

    /// The best legs that each go on in the very state in which the last arrived, or, if they
    /// `may_turn`, back the way it came. Fails with the index of the place that is out of reach.
    fn continuous_legs(
        &self,
        anchors: &[Anchor],
        may_turn: bool,
        stats: &mut Stats,
    ) -> Result<Vec<Path>, usize> {
        // For each leg and each way of ending it: the path, and the way before.
        let mut stages: Vec<Vec<(Path, usize)>> = Vec::new();
        let mut onward: Vec<_> =
            self.departures(&anchors[0].snap).into_iter().map(|d| (d, 0)).collect();
        for (index, anchor) in anchors.iter().enumerate().skip(1) {
            let departures: Vec<_> = onward.iter().map(|&(departure, _)| departure).collect();
            let arrivals = self.arrivals(&anchor.snap);
            let ways_in = arrivals.chunks(if anchor.role == Role::Goal { usize::MAX } else { 1 });
            let (mut stage, mut keys) = (Vec::new(), Vec::new());
            for mut path in
                ways_in.filter_map(|way| self.best_path(&departures, way, &anchor.snap, stats))
            {
                let before = onward.iter().filter(|((from, _), _)| *from == path.from);
                let &((_, so_far), before) =
                    before.min_by_key(|((_, weight), _)| weight.key).ok_or(index)?;
                keys.push(path.weight.key);
                path.weight.key -= so_far.key;
                stage.push((path, before));
            }
            // Only differences matter, and a long round of private drives would overflow.
            let least = keys.iter().min().ok_or(index)?;
            onward.clear();
            for (way, (path, _)) in stage.iter().enumerate() {
                let back = self.turned_round(path.to, &anchor.snap).filter(|_| may_turn);
                let weight = key_only(keys[way] - least) + elapsed(path.ended_ms());
                onward.extend([path.to].into_iter().chain(back).map(|from| ((from, weight), way)));
            }
            stages.push(stage);
        }
        let (mut paths, mut chosen) = (Vec::new(), 0);
        for mut stage in stages.into_iter().rev() {
            let (path, before) = stage.swap_remove(chosen);
            paths.push(path);
            chosen = before;
        }
        paths.reverse();
        Ok(paths)
    }

    /// The position after turning round at a snap. There is none on a road that has only just been
    /// entered, which would be a way round any restriction.
    fn turned_round(&self, arrival: Position, at: &Snap) -> Option<Position> {
        let back = self.graph().road(arrival.state).reversed();
        let state = self.graph().plain_state(back).filter(|_| arrival.offset_cm > 0)?;
        let position = Position { state, offset_cm: self.length_cm(state) - arrival.offset_cm };
        self.arrivals(at).contains(&position).then_some(position)
    }

    /// The weight of what [`route`] finds between two places. Sets which of them it `moved`.
    pub fn measure(
        &self,
        from: Waypoint,
        to: Waypoint,
        moved: &mut [bool; 2],
    ) -> Result<Weight, ErrorKind> {
        let (start, goal) = self.snap(from).zip(self.snap(to)).ok_or(ErrorKind::NoRoadNearby)?;
        *moved = [(from, start), (to, goal)]
            .map(|(place, snap)| self.displaced_from(place, &snap).is_some());
        let weight = self.best_weight(&start, &goal).or_else(|| {
            match (self.rescue(from, &start, Role::Start), self.rescue(to, &goal, Role::Goal)) {
                (None, None) => None,
                (new_start, new_goal) => {
                    *moved = [moved[0] || new_start.is_some(), moved[1] || new_goal.is_some()];
                    self.best_weight(&new_start.unwrap_or(start), &new_goal.unwrap_or(goal))
                }
            }
        });
        weight.ok_or(ErrorKind::NoRoute)
    }
}
