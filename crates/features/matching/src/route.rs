//! A matched part as a route, for its directions and legs.

use std::sync::Arc;

use route_engine::anchor::Anchor;
use route_engine::search::{Path, Stats};
use route_engine::snapping::{Position, Role, Snap};
use route_engine::weight::ENTRY;
use route_engine::{Engine, Route, Weight};
use route_graph::Point;

use crate::matched::{Matched, Part, Placed, RoadSpan};

/// The weight of consecutive spans, with the turns between them.
pub(crate) fn weigh(engine: &Engine, spans: &[RoadSpan]) -> Weight {
    let next = &engine.graph().next;
    let roads = spans.iter().filter_map(|p| engine.along(p.state, p.from_cm, p.to_cm));
    let turns = spans.windows(2).filter(|pair| !pair[0].turns_round).filter_map(|pair| {
        let arc = next.range(pair[0].state).find(|&arc| next.items[arc] == pair[1].state)?;
        engine.turn(pair[0].state, arc)
    });
    // Entries into restricted roads are no part of the figures, and a long trace's would overflow.
    let add = |sum: Weight, weight: Weight| sum + Weight { key: weight.key % ENTRY, ..weight };
    roads.chain(turns).fold(Weight::ZERO, add)
}

/// Gives each part the profile's time for it.
pub(crate) fn add_travel_times(matched: &mut Matched) {
    // A trace may take a road that opened after it set out.
    let is_passable = |part: &Part| is_open(&matched.engine, &part.spans);
    if matched.is_dated && !matched.parts.iter().all(is_passable) {
        matched.engine = Arc::new(matched.engine.at_best());
    }
    for part in &mut matched.parts {
        part.duration_s = matched.engine.totals(weigh(&matched.engine, &part.spans)).duration_s;
    }
}

/// Whether the engine's fixed weights let one travel these spans.
fn is_open(engine: &Engine, spans: &[RoadSpan]) -> bool {
    let turns = |pair: &[RoadSpan]| {
        let arc = engine.graph().arc(pair[0].state, pair[1].state);
        pair[0].turns_round || arc.is_some_and(|arc| engine.turn(pair[0].state, arc).is_some())
    };
    spans.iter().all(|span| !engine.is_timed(span.state) || engine.is_open(span.state))
        && spans.windows(2).all(|pair| !engine.is_timed(pair[0].state) || turns(pair))
}

/// A part as a route, with the index of the fix at each of its stops.
///
/// The stops are the part's ends, the fixes that `is_stop` chooses, and any at which it turns
/// round, since a leg cannot.
pub fn part_as_route(
    matched: &Matched,
    part: usize,
    is_stop: impl Fn(usize) -> bool,
) -> (Route, Vec<usize>) {
    let (engine, part) = (&matched.engine, &matched.parts[part]);
    let placed: Vec<_> =
        part.fixes.iter().flat_map(|&fix| Some((fix, matched.fixes[fix].ok()?))).collect();
    let is_wanted = |&index: &usize| {
        let (fix, here) = placed[index];
        placed.get(index + 1).filter(|_| index > 0).is_none_or(|(_, next)| {
            is_stop(fix) || next.span > here.span && part.spans[here.span].turns_round
        })
    };
    let stops: Vec<_> = (0..placed.len()).filter(is_wanted).map(|index| placed[index]).collect();
    let anchor = |(index, (_, placed)): (usize, &(usize, Placed))| {
        let role = match index {
            0 => Role::Start,
            _ if index + 1 == stops.len() => Role::Goal,
            _ => Role::Via,
        };
        let snap = snap(engine, &part.spans[placed.span], placed);
        Anchor::new(placed.place.into(), role, snap)
    };
    let anchors = stops.iter().enumerate().map(anchor).collect();
    let paths = stops.windows(2).map(|ends| path(engine, &part.spans, [&ends[0].1, &ends[1].1]));
    let route = Route::new(engine, anchors, paths.collect(), Stats::default());
    (route, stops.iter().map(|stop| stop.0).collect())
}

fn path(engine: &Engine, spans: &[RoadSpan], [from, to]: [&Placed; 2]) -> Path {
    let mut spans = spans[from.span..=to.span].to_vec();
    if spans.len() > 1 && spans[0].turns_round {
        spans.remove(0);
    } else {
        spans[0].from_cm = from.road_cm;
    }
    let last = spans.len() - 1;
    spans[last].to_cm = to.road_cm.max(spans[last].from_cm);
    Path::listed(
        weigh(engine, &spans),
        Position::new(spans[0].state, spans[0].from_cm),
        Position::new(spans[last].state, spans[last].to_cm),
        spans[1..].iter().map(|span| span.state).collect(),
    )
}

fn snap(engine: &Engine, span: &RoadSpan, placed: &Placed) -> Snap {
    let (network, road) = (engine.network(), span.road.road());
    let mut snap = Snap::somewhere_on(network, road);
    (snap.point, snap.distance_m) = (Point::of(placed.place), placed.snap_m);
    snap.door = snap.point;
    (snap.offset_cm, snap.segment) = (placed.road_cm, placed.segment as usize);
    if span.road.is_backward() {
        snap.offset_cm = network.road(road).length_cm - snap.offset_cm;
        snap.segment = network.shapes[road].len() - snap.segment;
    }
    snap
}
