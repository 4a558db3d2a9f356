//! Finds what a user should know about a what-if, a place and a route.

use route_engine::anchor::Anchor;
use route_engine::leg::Stretch;
use route_engine::snapping::Snap;
use route_engine::weight::ENTRY;
use route_engine::{Engine, Leg, Route};
use route_profile::Access;

use crate::reasons::failures::{cause, place, what_closes};
use crate::reasons::inspect;
use crate::reasons::notice::Notice;
use crate::reasons::obstacle::Obstacle;
use crate::reasons::reason::Cause;

/// Farther than across a park or a factory.
const FAR_AWAY_M: f64 = 500.0;

/// The parts of a what-if that change nothing: up to `most_ways` unknown ways, and idle areas.
pub fn of_what_if(engine: &Engine, most_ways: usize) -> Vec<Notice> {
    let (areas, unknown) = (&engine.options.what_if.areas, &engine.scenario.unknown_ways);
    let mut notices: Vec<_> =
        unknown.iter().take(most_ways).map(|&id| Notice::UnknownWay(id)).collect();
    if (1..unknown.len()).contains(&most_ways) {
        notices.push(Notice::MoreUnknownWays(unknown.len() - most_ways));
    }
    notices.extend(engine.scenario.idle_areas.iter().map(|&index| Notice::IdleArea {
        number: (areas.len() > 1).then_some(index + 1),
        looks_swapped:
            !areas[index].swapped().roads(engine.network(), engine.map.index()).is_empty(),
    }));
    notices
}

/// Says so if a place is not on its nearest road.
pub fn of_place(engine: &Engine, anchor: &Anchor) -> Vec<Notice> {
    let (place, nearest) = (place(anchor), anchor.moved_from.as_ref().unwrap_or(&anchor.snap));
    let (way, away_m) = (|snap: &Snap| inspect::way(engine, snap.road), anchor.snap.distance_m);
    let mut notices = Vec::new();
    if let Some(usual) = engine.displaced_from(anchor.waypoint, nearest) {
        let (to, by) = (way(nearest), what_closes(engine, &usual));
        notices.push(Notice::Displaced { place, to, away_m: nearest.distance_m, by });
    }
    if let Some(from) = &anchor.moved_from {
        let (to, from) = (way(&anchor.snap), way(from));
        notices.push(Notice::CutOff { place, to, away_m, from, cause: None });
    }
    if away_m > FAR_AWAY_M && notices.is_empty() {
        notices.push(Notice::FarAway { place, to: way(&anchor.snap), away_m });
    }
    notices
}

/// Places that were moved, and roads that are restricted or sometimes closed. They are found once.
pub fn of_route(route: &Route) -> &[Notice] {
    route.extensions.get_or_add(|| {
        let engine = &*route.engine;
        let mut notices = Vec::new();
        for (index, anchor) in route.anchors.iter().enumerate() {
            for mut notice in of_place(engine, anchor) {
                if let Notice::CutOff { cause, .. } = &mut notice {
                    *cause = what_cuts_off(route, index);
                }
                notices.push(notice);
            }
            if anchor.has_to_turn {
                notices.push(Notice::TurnsRound(place(anchor)));
            }
        }
        for leg in &route.legs {
            if leg.weight().key >= ENTRY {
                notices.extend(restricted_crossing(engine, leg).map(Notice::NoOtherWay));
            }
            for caution in cautions(engine, leg) {
                if !notices.contains(&caution) {
                    notices.push(caution);
                }
            }
        }
        if let Some(climb) = route.climb().filter(|climb| climb.unknown_m >= 1.0) {
            notices.push(Notice::NoHeights(climb.unknown_m));
        }
        notices
    })
}

/// Why a place could not stay on its nearest road.
#[cold]
fn what_cuts_off(route: &Route, index: usize) -> Option<Cause> {
    let (engine, anchors) = (&route.engine, &route.anchors);
    let nearest = anchors[index].moved_from.filter(|_| engine.options.explain)?;
    let before = index.checked_sub(1).map(|before| (anchors[before].snap, nearest));
    let after = anchors.get(index + 1).map(|after| (nearest, after.snap));
    let (from, to) = before
        .into_iter()
        .chain(after)
        .find(|(from, to)| engine.best_weight(from, to).is_none())?;
    Some(cause(engine, &from, &to, 0))
}

/// A caller who wants only figures, and no explanations, does not pay for following the leg.
fn cautions(engine: &Engine, leg: &Leg) -> Vec<Notice> {
    if engine.timed_states().is_empty() || !(engine.options.explain || leg.is_followed()) {
        return Vec::new();
    }
    let stretches = leg.stretches();
    let timed = (0..stretches.len()).filter(|&at| engine.is_timed(stretches[at].state));
    timed.flat_map(|at| inspect::cautions(engine, &stretches[at], stretches.get(at + 1))).collect()
}

/// The first restricted road or gate that lies between two public roads of a leg.
#[cold]
fn restricted_crossing(engine: &Engine, leg: &Leg) -> Option<Obstacle> {
    let stretches = leg.stretches();
    let is_public = |stretch: &Stretch| inspect::access(engine, stretch.state) == Access::Public;
    let between = stretches.iter().position(is_public)?..stretches.iter().rposition(is_public)?;
    stretches[between].iter().find_map(|stretch| match is_public(stretch) {
        true if stretch.weight.key < ENTRY => None,
        true => inspect::restricted_gate(engine, stretch),
        false => Some(inspect::restricted_road(engine, stretch.road)),
    })
}
