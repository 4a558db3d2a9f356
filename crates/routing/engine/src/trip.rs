//! Joins the places of a trip, and moves those that lie on a scrap of road.

use std::sync::Arc;

use route_graph::{DirectedRoad, Point};
use route_hierarchy::Weight;

use route_graph::{ErrorKind, Waypoint};

use crate::anchor::{Anchor, Failure};
use crate::engine::Engine;
use crate::path::{Path, Stats, elapsed};
use crate::request::Schedule;
use crate::route::Route;
use crate::snapping::{Position, Role, Snap};
use crate::weight::{ENTRY, key_only};

/// Turning round at a via where that is not wanted is worse than any detour or private road.
const UNWANTED_TURN: u64 = 8 * ENTRY;

pub fn route(engine: &Arc<Engine>, waypoints: &[Waypoint]) -> Result<Route, Failure> {
    route_at(engine, waypoints, None)
}

/// The route on its own schedule, or else on the options'.
pub fn route_at(
    engine: &Arc<Engine>,
    waypoints: &[Waypoint],
    schedule: Option<Schedule>,
) -> Result<Route, Failure> {
    route_staying(engine, waypoints, &[], schedule)
}

/// The same, with a stop of some seconds at each via point for which `stays_s` has a figure.
pub fn route_staying(
    engine: &Arc<Engine>,
    waypoints: &[Waypoint],
    stays_s: &[u32],
    schedule: Option<Schedule>,
) -> Result<Route, Failure> {
    let ends = [0, waypoints.len() - 1].map(|end| Point::of(waypoints[end].place));
    let engine = &engine.scheduled(ends, schedule);
    match engine.runs_backward() {
        true => engine.latest_route(ends[0], |engine| join(engine, waypoints, stays_s)),
        false => join(engine, waypoints, stays_s),
    }
}

fn join(engine: &Arc<Engine>, waypoints: &[Waypoint], stays_s: &[u32]) -> Result<Route, Failure> {
    let mut anchors = Vec::with_capacity(waypoints.len());
    for (index, &waypoint) in waypoints.iter().enumerate() {
        let role = match index {
            0 => Role::Start,
            _ if index + 1 == waypoints.len() => Role::Goal,
            _ => Role::Via,
        };
        let snap =
            if role == Role::Goal { engine.snap_goal(waypoint) } else { engine.snap(waypoint) };
        let snap =
            snap.ok_or_else(|| Failure::NoRoadNearby { index, waypoint: waypoint.into(), role })?;
        let stay_s = stays_s.get(index).copied().filter(|_| role == Role::Via).unwrap_or(0);
        anchors.push(Anchor {
            stay_ms: stay_s.saturating_mul(1000),
            ..Anchor::new(waypoint, role, snap)
        });
    }
    let has_choice = |anchor: &Anchor| anchor.role == Role::Via && !anchor.snap.rivals.is_empty();
    if anchors.iter().any(has_choice) {
        if let Ok(route) = join_anchors(engine, anchors.clone()) {
            return Ok(route);
        }
        // A via may be reached only at one snap and left only at another. Alone, it can be moved.
        let vias = anchors.iter_mut().filter(|anchor| has_choice(anchor));
        vias.for_each(|via| via.snap = via.snap.alone());
    }
    join_anchors(engine, anchors)
}

fn join_anchors(engine: &Arc<Engine>, mut anchors: Vec<Anchor>) -> Result<Route, Failure> {
    let mut stats = Stats::default();
    let mut paths = engine.separate_legs(&mut anchors, &mut stats)?;
    let keeps_on = engine.options.continue_straight || engine.options.no_u_turns;
    let vias = &anchors[1..anchors.len() - 1];
    if vias.iter().any(|via| keeps_on || engine.has_rules_at(&via.snap)) {
        let straight = keeps_on.then(|| engine.continuous_legs(&anchors, None, &mut stats).ok());
        let turning = if keeps_on { key_only(UNWANTED_TURN) } else { Weight::ZERO };
        let turning = || engine.continuous_legs(&anchors, Some(turning), &mut stats);
        paths = straight.flatten().map_or_else(turning, Ok).map_err(|stuck| {
            // Each leg alone is possible, so the obstacle lies at the via before this place.
            let first = stuck.saturating_sub(2);
            Failure::no_route(
                stuck,
                &anchors[first],
                &anchors[stuck],
                paths[first].started_ms.unwrap_or(0),
            )
        })?;
        for (via, legs) in anchors[1..].iter_mut().zip(paths.windows(2)) {
            via.has_to_turn = keeps_on && legs[0].to != legs[1].from;
        }
    }
    if let Some(index) = paths.iter().position(|path| path.weight.sums.contains(&u32::MAX)) {
        return Err(Failure::TooLong { index: index + 1 });
    }
    Ok(Route::new(engine, anchors, paths, stats))
}

impl Engine {
    fn separate_legs(
        &self,
        anchors: &mut [Anchor],
        stats: &mut Stats,
    ) -> Result<Vec<Path>, Failure> {
        let mut paths = Vec::with_capacity(anchors.len() - 1);
        while let Some([from, to]) = anchors.get_mut(paths.len()..paths.len() + 2) {
            let (mut departures, arrivals) = (self.departures(&from.snap), self.arrivals(&to.snap));
            let so_far = elapsed(paths.last().map_or(0, Path::ended_ms)) + self.stay_at(from);
            departures.iter_mut().for_each(|departure| departure.1 = departure.1 + so_far);
            if let Some(path) = self.best_path(&departures, &arrivals, to.snap.point, stats) {
                paths.push(path);
                continue;
            }
            match (self.move_off_scrap(from), self.move_off_scrap(to)) {
                (false, false) => {
                    return Err(Failure::no_route(paths.len() + 1, from, to, so_far.sums[1]));
                }
                // The leg before ended where this one no longer starts.
                (true, _) => drop(paths.pop()),
                (false, true) => {}
            }
        }
        Ok(paths)
    }

    fn stay_at(&self, anchor: &Anchor) -> Weight {
        elapsed(if self.clock.is_some() { anchor.stay_ms } else { 0 })
    }

    #[cold]
    fn move_off_scrap(&self, anchor: &mut Anchor) -> bool {
        let unmoved = Some(&anchor.snap).filter(|_| anchor.moved_from.is_none());
        let better = unmoved.and_then(|snap| self.rescue(anchor.waypoint, snap, anchor.role));
        if let Some(better) = better {
            anchor.moved_from = Some(std::mem::replace(&mut anchor.snap, better));
        }
        better.is_some()
    }

    /// Whether the way on from a via depends on how it was reached, as it does at a junction, in
    /// the middle of a restriction, and where it has a choice of roads.
    fn has_rules_at(&self, via: &Snap) -> bool {
        let has_copies = |road| self.graph().states_of(road).nth(1).is_some();
        via.junction.is_some()
            || !via.rivals.is_empty()
            || DirectedRoad::both(via.road).into_iter().any(has_copies)
    }

    /// The best legs that each go on in the very state in which the last arrived, or back the way
    /// it came if `turning` has a weight. Fails with the index of the place that is out of reach.
    ///
    /// Take `A`, `V`, `B`, where `V` lies on a street that runs east and west. The quickest way to
    /// `V` may arrive heading west, with `B` far behind. So the first stage keeps the best path
    /// for *each* way of arriving: say 60 s heading west and 70 s heading east. The next stage
    /// departs from both at once, with head starts of 0 s and 10 s, and each of its paths
    /// remembers which it took. From the last stage, those links lead back to the best whole.
    #[inline(never)]
    fn continuous_legs(
        &self,
        anchors: &[Anchor],
        turning: Option<Weight>,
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
                ways_in.filter_map(|way| self.best_path(&departures, way, anchor.snap.point, stats))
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
                let weight =
                    key_only(keys[way] - least) + elapsed(path.ended_ms()) + self.stay_at(anchor);
                onward.push(((path.to, weight), way));
                let back = self.turned_round(path.to, &anchor.snap).zip(turning);
                onward.extend(back.map(|(from, turning)| ((from, weight + turning), way)));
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
        let position =
            Position { state, offset_cm: self.length_cm(state) - arrival.offset_cm, ..arrival };
        self.passages(&at.taken_at(arrival))
            .contains(&(back, position.offset_cm))
            .then_some(position)
    }

    /// Those of two places' snaps that the best path between them takes.
    pub(crate) fn taken(&self, ends @ [from, to]: [Snap; 2]) -> [Snap; 2] {
        let (departures, arrivals) = (self.departures(&from), self.arrivals(&to));
        let path = self.best_path(&departures, &arrivals, to.point, &mut Stats::default());
        path.map_or(ends, |path| [from.taken_at(path.from), to.taken_at(path.to)])
    }

    /// The weight of what [`route`] finds between two places. Sets which of them it `moved`.
    pub fn measure(
        self: &Arc<Self>,
        ends @ [from, to]: [Waypoint; 2],
        schedule: Option<Schedule>,
        moved: &mut [bool; 2],
    ) -> Result<Weight, ErrorKind> {
        let engine = self.scheduled([Point::of(from.place), Point::of(to.place)], schedule);
        if !engine.runs_backward() {
            return engine.measure_forward(from, to, moved);
        }
        // The places snap by the rules of a departure that is not yet known.
        let route = engine.latest_route(Point::of(from.place), |engine| join(engine, &ends, &[]));
        let route = route.map_err(|failure| failure.kind())?;
        *moved = route.moved();
        Ok(route.legs[0].weight())
    }

    fn measure_forward(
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
        let weight = weight.ok_or(ErrorKind::NoRoute)?;
        if weight.sums.contains(&u32::MAX) { Err(ErrorKind::TooLong) } else { Ok(weight) }
    }
}
