//! Joins the places of a trip, and moves those that lie on a scrap of road.

use std::sync::Arc;

use route_hierarchy::Weight;

use crate::engine::Engine;
use crate::search::Path;
use crate::snapping::{Role, Snap};
use crate::{Error, ErrorKind, Leg, Route, Stats, Waypoint};

/// A place with its snap.
pub(crate) struct Anchor {
    pub waypoint: Waypoint,
    pub role: Role,
    pub snap: Snap,
    /// The nearest snap, if the place had to leave it.
    pub moved_from: Option<Snap>,
}

pub(crate) fn route(engine: &Arc<Engine>, waypoints: &[Waypoint]) -> Result<Route, Error> {
    let mut anchors = Vec::new();
    for (index, &waypoint) in waypoints.iter().enumerate() {
        let role = match index {
            0 => Role::Start,
            _ if index + 1 == waypoints.len() => Role::Goal,
            _ => Role::Via,
        };
        let snap = engine.snap(waypoint);
        let snap = snap.ok_or_else(|| engine.no_road_nearby(waypoint, role).at_place(index))?;
        anchors.push(Anchor { waypoint, role, snap, moved_from: None });
    }
    let mut stats = Stats::default();
    let mut paths = engine.separate_legs(&mut anchors, &mut stats)?;
    if engine.options.continue_straight && anchors.len() > 2 {
        paths = engine.continuous_legs(&anchors, &mut stats).unwrap_or(paths);
    }
    let legs = paths.iter().zip(anchors.windows(2));
    let legs =
        legs.map(|(path, ends)| Leg::new(engine, path, ends[0].snap, ends[1].snap)).collect();
    Ok(Route { engine: engine.clone(), anchors, legs, stats })
}

impl Engine {
    fn separate_legs(&self, anchors: &mut [Anchor], stats: &mut Stats) -> Result<Vec<Path>, Error> {
        let mut paths = Vec::new();
        while let Some([from, to]) = anchors.get_mut(paths.len()..paths.len() + 2) {
            let (departures, arrivals) = (self.departures(&from.snap), self.arrivals(&to.snap));
            if let Some(path) = self.best_path(&departures, &arrivals, &to.snap, stats) {
                paths.push(path);
                continue;
            }
            match (self.move_off_scrap(from), self.move_off_scrap(to)) {
                (false, false) => return Err(self.no_route(from, to).at_place(paths.len() + 1)),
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

    /// The best legs that each go on in the very state in which the last arrived.
    fn continuous_legs(&self, anchors: &[Anchor], stats: &mut Stats) -> Option<Vec<Path>> {
        // For each leg and each way of ending it: the path, weighing all so far, and the way before.
        let mut stages: Vec<Vec<(Path, usize)>> = Vec::new();
        let mut departures = self.departures(&anchors[0].snap);
        for anchor in &anchors[1..] {
            let stage: Vec<_> = (self.arrivals(&anchor.snap).into_iter())
                .filter_map(|arrival| self.best_path(&departures, &[arrival], &anchor.snap, stats))
                .map(|path| {
                    let before = departures.iter().position(|d| d.0 == path.from).unwrap_or(0);
                    (path, before)
                })
                .collect();
            departures = stage.iter().map(|(path, _)| (path.to, path.weight)).collect();
            stages.push(stage);
        }
        let (mut chosen, _) =
            stages.last()?.iter().enumerate().min_by_key(|(_, way)| way.0.weight.key)?;
        let mut paths = Vec::new();
        for mut stage in stages.into_iter().rev() {
            let (path, before) = stage.swap_remove(chosen);
            paths.push(path);
            chosen = before;
        }
        paths.reverse();
        Some(paths)
    }

    /// The weight of what [`route`] finds between two places. Sets which of them it `moved`.
    pub fn measure(
        &self,
        from: Waypoint,
        to: Waypoint,
        moved: &mut [bool; 2],
    ) -> Result<Weight, ErrorKind> {
        let (start, goal) = self.snap(from).zip(self.snap(to)).ok_or(ErrorKind::NoRoadNearby)?;
        let weight = self.best_weight(&start, &goal).or_else(|| {
            match (self.rescue(from, &start, Role::Start), self.rescue(to, &goal, Role::Goal)) {
                (None, None) => None,
                (new_start, new_goal) => {
                    *moved = [new_start.is_some(), new_goal.is_some()];
                    self.best_weight(&new_start.unwrap_or(start), &new_goal.unwrap_or(goal))
                }
            }
        });
        weight.ok_or(ErrorKind::NoRoute)
    }
}
