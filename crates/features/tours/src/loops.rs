//! Round routes of a given length or time.
//!
//! A *draft* goes from the start to a corner or two of some [`Shape`], each time by the best roads
//! that keep away from those that it has taken. Then it grows one tree of best paths onwards and one
//! back from the start. Every state in both trees closes a loop, so there are thousands of loops,
//! and some have just the right length. The idea of joining trees is from Gemsa, Pajor, Wagner and
//! Zündorf, *Efficient Computation of Jogging Routes* (2013).
//!
//! ```text
//!        corner ---- corner
//!       /                  \  onward tree
//!   start                   x
//!       \__________________/  homeward tree
//! ```

mod draft;
mod ground;
mod judge;
mod options;
mod region;
mod shape;
mod tree;

use std::sync::Arc;

use rayon::prelude::*;
use route_engine::anchor::{Anchor, Failure};
use route_engine::path::Stats;
use route_engine::snapping::{Role, Snap};
use route_engine::{Engine, Route};
use route_graph::{Point, Waypoint};

use crate::alternatives::names;
use draft::Draft;
use judge::{Candidate, Grade};
pub use options::{LoopLength, LoopOptions, Shortfall};
use region::Region;
use shape::Shape;

/// A loop is another one if at most this share of it is on any of those before.
const MOST_SHARED: f32 = 0.6;
/// If no loop at all passes the start's road, so many others within this distance are tried.
const OTHER_STARTS: usize = 8;
const OTHER_START_M: f64 = 100.0;

/// One of the loops from a place.
pub struct Loop {
    /// It has one leg, from the place to itself.
    pub route: Route,
    /// The name or number of the road that best sets it apart from the others.
    pub name: Option<String>,
    /// How it falls short of what was asked, if the map has no better.
    pub shortfalls: Vec<Shortfall>,
}

/// The best loop from a place, and as many others as are wanted and found. There may be none.
pub fn loops(
    engine: &Arc<Engine>,
    start: Waypoint,
    options: &LoopOptions,
) -> Result<Vec<Loop>, Failure> {
    let engine = engine.local_to(Point::of(start.place));
    let no_road = || Failure::NoRoadNearby { index: 0, waypoint: start.into(), role: Role::Start };
    let nearest = engine.snap(start).ok_or_else(no_road)?;
    let frozen = engine.frozen();
    let around = |snap: Snap| Some((snap, Region::around(&frozen, &snap, options.length)?));
    // A one-way street at the edge of the map may be one that only a U-turn leads to.
    let beside = || {
        let others = engine.nearest_snaps(start, OTHER_STARTS).into_iter();
        let is_near = |snap: &Snap| snap.distance_m <= nearest.distance_m + OTHER_START_M;
        others.filter(|snap| snap.road != nearest.road && is_near(snap)).find_map(around)
    };
    let search_from = |(snap, region): (Snap, Region<'_>)| {
        let moved_from = (snap.road != nearest.road).then_some(nearest);
        let anchor = Anchor { moved_from, ..Anchor::new(start, Role::Start, snap) };
        Some(search(&engine, anchor, &region, options)).filter(|found| !found.is_empty())
    };
    let found = (around(nearest).or_else(|| engine.scenario.changes_nothing().then(beside)?))
        .and_then(search_from)
        .or_else(|| search_from(around(engine.rescue(start, &nearest, Role::Via)?)?))
        .unwrap_or_default();
    let (candidates, routes): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let names = if routes.len() > 1 { names::of(&routes) } else { vec![None] };
    let loops = candidates.iter().zip(routes).zip(names).map(|((candidate, route), name)| Loop {
        shortfalls: candidate.shortfalls(route.totals(), options),
        route,
        name,
    });
    Ok(loops.collect())
}

/// Tries ever less round shapes until there are enough good loops. Asking for more loops changes
/// none of the earlier ones.
fn search(
    engine: &Arc<Engine>,
    anchor: Anchor,
    region: &Region<'_>,
    options: &LoopOptions,
) -> Vec<(Candidate, Route)> {
    let (mut candidates, mut chosen) = (Vec::new(), Vec::<(Candidate, Route)>::new());
    let rounds = Shape::rounds(options);
    for (round, shapes) in rounds.iter().enumerate() {
        let drafts = shapes.par_iter().with_max_len(1);
        let draft = |draft: &mut Draft<'_>, shape| draft.loops(shape, options.heading);
        candidates.extend(engine.in_pool(|| {
            drafts.map_init(|| Draft::new(region), draft).flatten_iter().collect::<Vec<_>>()
        }));
        candidates.sort_by(|a, b| a.grade.cmp(&b.grade).then(a.score.total_cmp(&b.score)));
        for candidate in std::mem::take(&mut candidates) {
            let worst = match round {
                0 => Grade::Good,
                _ if round + 1 == rounds.len() && chosen.is_empty() => Grade::Poor,
                _ => Grade::Fair,
            };
            if candidate.grade > worst || chosen.len() > options.alternatives {
                candidates.push(candidate);
            } else if chosen.iter().all(|(other, _)| candidate.share_on(other) <= MOST_SHARED) {
                chosen.extend(route(engine, anchor, region, &candidate).map(|it| (candidate, it)));
            }
        }
        if chosen.len() > options.alternatives {
            break;
        }
    }
    chosen
}

/// The route along a candidate, unless by the clock a road of it is closed when it gets there.
fn route(
    engine: &Arc<Engine>,
    start: Anchor,
    region: &Region<'_>,
    candidate: &Candidate,
) -> Option<Route> {
    let (departure, arrival) = region.ends_of(&candidate.nodes)?;
    let states = Vec::from_iter(candidate.nodes.iter().map(|&node| region.node(node).state));
    let goal = Anchor { role: Role::Goal, moved_from: None, ..start };
    let follow = |engine: &Arc<Engine>| {
        let path = engine.follow(departure, arrival, states.clone());
        let path = path.ok_or_else(|| Failure::no_route(1, &start, &goal, 0))?;
        Ok(Route::new(engine, vec![start, goal], vec![path], Stats::default()))
    };
    match engine.runs_backward() {
        true => engine.latest_route(start.snap.point, follow).ok(),
        false => follow(engine).ok(),
    }
}
