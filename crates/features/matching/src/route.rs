//! A matched part as a route, for its directions and legs.

use route_engine::anchor::Anchor;
use route_engine::search::{Path, Stats};
use route_engine::snapping::{Position, Role, Snap};
use route_engine::weight::ENTRY;
use route_engine::{Engine, Route, Weight};

use crate::matched::{Matched, Placed, Traversal};

/// The weight of consecutive traversals, with the turns between them.
pub(crate) fn weigh(engine: &Engine, traversals: &[Traversal]) -> Weight {
    let next = &engine.graph().next;
    let roads = traversals.iter().filter_map(|p| engine.along(p.state, p.from_cm, p.to_cm));
    let turns = traversals.windows(2).filter(|pair| !pair[0].turns_round).filter_map(|pair| {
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
                    || next.traversal > here.traversal
                        && part.traversals[here.traversal].turns_round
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
            let snap = snap(engine, &part.traversals[placed.traversal], placed);
            Anchor::new(placed.place.into(), role, snap)
        };
        let anchors = stops.iter().enumerate().map(anchor).collect();
        let paths =
            stops.windows(2).map(|ends| path(engine, &part.traversals, [&ends[0].1, &ends[1].1]));
        let route = Route::new(engine, anchors, paths.collect(), Stats::default());
        (route, stops.iter().map(|stop| stop.0).collect())
    }
}

fn path(engine: &Engine, traversals: &[Traversal], [from, to]: [&Placed; 2]) -> Path {
    let mut traversals = traversals[from.traversal..=to.traversal].to_vec();
    if traversals.len() > 1 && traversals[0].turns_round {
        traversals.remove(0);
    } else {
        traversals[0].from_cm = from.road_cm;
    }
    let last = traversals.len() - 1;
    traversals[last].to_cm = to.road_cm.max(traversals[last].from_cm);
    Path::listed(
        weigh(engine, &traversals),
        Position { state: traversals[0].state, offset_cm: traversals[0].from_cm },
        Position { state: traversals[last].state, offset_cm: traversals[last].to_cm },
        traversals[1..].iter().map(|traversal| traversal.state).collect(),
    )
}

fn snap(engine: &Engine, traversal: &Traversal, placed: &Placed) -> Snap {
    let (network, road) = (engine.network(), traversal.road.road());
    let mut snap = Snap::somewhere_on(network, road);
    (snap.point, snap.distance_m) = (placed.place.0, placed.snap_m);
    (snap.offset_cm, snap.segment) = (placed.road_cm, placed.segment as usize);
    if traversal.road.is_backward() {
        snap.offset_cm = network.road(road).length_cm - snap.offset_cm;
        snap.segment = network.shapes[road].len() - snap.segment;
    }
    snap
}
