//! Finds what a user should know about a what-if, a place and a route.

use route_engine::anchor::Anchor;
use route_engine::leg::Stretch;
use route_engine::path::Stats;
use route_engine::request::area;
use route_engine::snapping::Snap;
use route_engine::weight::ENTRY;
use route_engine::{Engine, Leg, Route, Weight};
use route_profile::{Access, When};

use crate::notice::Notice;
use crate::reasons::failures::{cause, place, what_closes};
use crate::reasons::finding::Finding;
use crate::reasons::inspect;
use crate::reasons::obstacle::Obstacle;
use crate::reasons::reason::Hindrance;
use crate::reasons::riding;

/// Farther than across a park or a factory.
pub(crate) const FAR_AWAY_M: f64 = 500.0;
/// This many unknown ways have a notice each, and the rest share one.
const MOST_UNKNOWN_WAYS: usize = 10;

/// The parts of a what-if that change nothing: unknown ways, and idle areas.
pub fn of_what_if(engine: &Engine) -> Vec<Notice> {
    let (areas, unknown) = (&engine.options.what_if.areas, &engine.scenario.unknown_ways);
    let mut notices: Vec<_> =
        unknown.iter().take(MOST_UNKNOWN_WAYS).map(|&id| Finding::UnknownWay(id)).collect();
    if unknown.len() > MOST_UNKNOWN_WAYS {
        notices.push(Finding::MoreUnknownWays(unknown[MOST_UNKNOWN_WAYS..].into()));
    }
    notices.extend(engine.scenario.idle_areas.iter().map(|&index| {
        Finding::IdleArea {
            number: (areas.len() > 1).then_some(index + 1),
            looks_swapped: !area::roads_in(
                &area::swapped(&areas[index]),
                engine.network(),
                engine.map.index(),
            )
            .is_empty(),
        }
    }));
    notices.into_iter().map(Notice::from).collect()
}

/// Says so if a place is not on its nearest road.
pub fn of_place(engine: &Engine, anchor: &Anchor) -> Vec<Finding> {
    let (place, nearest) = (place(anchor), anchor.moved_from.as_ref().unwrap_or(&anchor.snap));
    let (way, away_m) = (|snap: &Snap| inspect::way(engine, snap.road), anchor.snap.distance_m);
    let mut notices = Vec::new();
    if let Some(usual) = engine.displaced_from(anchor.waypoint, nearest) {
        let (to, by) = (way(nearest), what_closes(engine, &usual));
        notices.push(Finding::Displaced { place, to, away_m: nearest.distance_m, by });
    }
    if let Some(from) = &anchor.moved_from {
        let (to, from) = (way(&anchor.snap), way(from));
        notices.push(Finding::CutOff { place, to, away_m, from, cause: None });
    }
    if away_m > FAR_AWAY_M && notices.is_empty() {
        notices.push(Finding::FarAway { place, to: way(&anchor.snap), away_m });
    }
    notices
}

/// Places that were moved, and roads that are restricted or sometimes closed.
pub fn of_route(route: &Route) -> Vec<Notice> {
    let (engine, mut notices) = (&*route.engine, Vec::new());
    for (index, anchor) in route.anchors.iter().enumerate() {
        let turn = anchor.has_to_turn.then(|| Finding::TurnsRound(place(anchor)));
        for mut finding in of_place(engine, anchor).into_iter().chain(turn) {
            if let Finding::CutOff { cause, .. } = &mut finding {
                *cause = what_cuts_off(route, index);
            }
            notices.push(Notice::from(finding).at_place(index));
        }
    }
    notices.extend(of_roads(route));
    notices.extend(route.legs.iter().filter_map(quicker_at_times).map(Notice::from));
    notices.extend(riding::hardships(route).into_iter().map(Notice::from));
    if let Some(climb) = route.climb().filter(|climb| climb.unknown_m >= 1.0) {
        notices.push(Finding::NoHeights(climb.unknown_m).into());
    }
    notices
}

/// What the driver of one leg among many should know of it, and of the stop at its end.
pub fn of_leg_to_stop(route: &Route) -> Vec<Notice> {
    let of_stop = of_place(&route.engine, &route.anchors[1]).into_iter().map(Notice::from);
    of_stop.chain(of_roads(route)).collect()
}

/// The roads of a route that are restricted or sometimes closed. It takes no search.
pub fn of_roads(route: &Route) -> Vec<Notice> {
    let (engine, mut notices) = (&*route.engine, Vec::new());
    for leg in &route.legs {
        if leg.weight().key >= ENTRY {
            notices
                .extend(restricted_crossing(engine, leg).map(|at| Finding::NoOtherWay(at).into()));
        }
        for caution in cautions(engine, leg).into_iter().map(Notice::from) {
            if !notices.contains(&caution) {
                notices.push(caution);
            }
        }
    }
    notices
}

/// Why a place could not stay on its nearest road.
#[cold]
fn what_cuts_off(route: &Route, index: usize) -> Option<Hindrance> {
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

fn cautions(engine: &Engine, leg: &Leg) -> Vec<Finding> {
    if !leg.may_be_closed() {
        return Vec::new();
    }
    let stretches = leg.stretches();
    let timed = (0..stretches.len()).filter(|&at| engine.is_timed(stretches[at].state));
    let cautions =
        timed.flat_map(|at| inspect::cautions(engine, &stretches[at], stretches.get(at + 1)));
    cautions.chain(inspect::doubts(engine, leg)).collect()
}

/// What a leg for an ordinary working day keeps off, if that costs it much time.
fn quicker_at_times(leg: &Leg) -> Option<Finding> {
    /// Much time is at least this long, and this share of the leg's.
    const MUCH_S: f64 = 120.0;
    const MUCH_SHARE: f64 = 0.2;
    /// A leg that is less than this many times as long as the straight line makes no great detour.
    const DIRECT: f64 = 1.7;
    let (engine, totals) = (&leg.engine, leg.totals());
    let may_be_a_detour = matches!(engine.when(), When::Daytime(_))
        && engine.has_timed_states()
        && leg.from.door != leg.to.door
        && totals.duration_s > MUCH_S
        && totals.distance_m > DIRECT * leg.from.point.distance_m(leg.to.point);
    // Live speeds have no hierarchy at their best, so they only time the path that is found.
    let at_best = may_be_a_detour.then(|| engine.at_best().without_live())?;
    let (departures, arrivals) = (engine.departures(&leg.from), engine.arrivals(&leg.to));
    let best = at_best.best_path(&departures, &arrivals, leg.to.point, &mut Stats::default())?;
    // By day it is closed outright only if it never opens, as under a permit that has run out.
    let by_day = || engine.follow((best.from, Weight::ZERO), best.to, at_best.states_on(&best));
    let weight = if engine.options.live.is_some() { by_day()?.weight } else { best.weight };
    let saved_s = totals.duration_s - engine.totals(weight).duration_s;
    if saved_s < MUCH_S.max(MUCH_SHARE * totals.duration_s) {
        return None;
    }
    let by_day = by_day()?;
    let (subject, rule) =
        inspect::longest_closed(engine, &Leg::new(engine, by_day, leg.from, leg.to))?;
    Some(Finding::QuickerAtTimes { subject, rule, saved_s })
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
