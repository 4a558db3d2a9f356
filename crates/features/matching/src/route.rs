//! A matched part as a route, for its directions and legs.

use route_engine::anchor::Anchor;
use route_engine::search::{Path, Stats};
use route_engine::snapping::{Position, Role, Snap};
use route_engine::weight::ENTRY;
use route_engine::{Engine, Route, Weight};

use crate::matched::{Matched, Passage, Placed};

/// The weight of consecutive passages, with the turns between them.
pub(crate) fn weigh(engine: &Engine, passages: &[Passage]) -> Weight {
    let next = &engine.graph().next;
    let roads = passages.iter().filter_map(|p| engine.along(p.state, p.from_cm, p.to_cm));
    let turns = passages.windows(2).filter(|pair| !pair[0].turns_round).filter_map(|pair| {
        let arc = next.range(pair[0].state).find(|&arc| next.items[arc] == pair[1].state)?;
        engine.turn(pair[0].state, arc)
    });
    // Entries into restricted roads are no part of the figures, and a long trace's would overflow.
    let add = |sum: Weight, weight: Weight| sum + Weight { key: weight.key % ENTRY, ..weight };
    roads.chain(turns).fold(Weight::ZERO, add)
}

impl Matched {
    /// A part as a route, with the index of the fix at each of its stops.
    ///
    /// The stops are the part's ends, the fixes that `is_stop` chooses, and any at which it turns
    /// round, since a leg cannot.
    #[doc(hidden)]
    pub fn route(&self, part: usize, is_stop: impl Fn(usize) -> bool) -> (Route, Vec<usize>) {
        let (engine, part) = (&self.engine, &self.parts[part]);
        let placed: Vec<_> =
            part.fixes.iter().flat_map(|&fix| Some((fix, self.fixes[fix].ok()?))).collect();
        let is_wanted = |&index: &usize| {
            let (fix, here) = placed[index];
            placed.get(index + 1).filter(|_| index > 0).is_none_or(|(_, next)| {
                is_stop(fix)
                    || next.passage > here.passage && part.passages[here.passage].turns_round
            })
        };
        let stops: Vec<_> =
            (0..placed.len()).filter(is_wanted).map(|index| placed[index]).collect();
        let anchor = |(index, (_, placed)): (usize, &(usize, Placed))| {
            let role = match index {
                0 => Role::Start,
                _ if index + 1 == stops.len() => Role::Goal,
                _ => Role::Via,
            };
            let snap = snap(engine, &part.passages[placed.passage], placed);
            Anchor::new(placed.place.into(), role, snap)
        };
        let anchors = stops.iter().enumerate().map(anchor).collect();
        let paths =
            stops.windows(2).map(|ends| path(engine, &part.passages, [&ends[0].1, &ends[1].1]));
        let route = Route::new(engine, anchors, paths.collect(), Stats::default());
        (route, stops.iter().map(|stop| stop.0).collect())
    }
}

fn path(engine: &Engine, passages: &[Passage], [from, to]: [&Placed; 2]) -> Path {
    let mut passages = passages[from.passage..=to.passage].to_vec();
    if passages.len() > 1 && passages[0].turns_round {
        passages.remove(0);
    } else {
        passages[0].from_cm = from.road_cm;
    }
    let last = passages.len() - 1;
    passages[last].to_cm = to.road_cm.max(passages[last].from_cm);
    Path::listed(
        weigh(engine, &passages),
        Position { state: passages[0].state, offset_cm: passages[0].from_cm },
        Position { state: passages[last].state, offset_cm: passages[last].to_cm },
        passages[1..].iter().map(|passage| passage.state).collect(),
    )
}

fn snap(engine: &Engine, passage: &Passage, placed: &Placed) -> Snap {
    let (network, road) = (engine.network(), passage.road.road());
    let mut snap = Snap::somewhere_on(network, road);
    (snap.point, snap.distance_m) = (placed.place.0, placed.snap_m);
    (snap.offset_cm, snap.segment) = (placed.road_cm, placed.segment as usize);
    if passage.road.is_backward() {
        snap.offset_cm = network.road(road).length_cm - snap.offset_cm;
        snap.segment = network.shapes[road].len() - snap.segment;
    }
    snap
}
