//! Says why a line breaks.

use route_graph::Point;

use crate::backtrack::EdgeVisit;
use crate::matched::Cause;
use crate::moves::Moves;

/// The offence that starts with `visit`, and where.
pub(crate) fn offence(
    moves: Moves<'_>,
    before: Option<&EdgeVisit>,
    visit: &EdgeVisit,
) -> Option<(Cause, Point)> {
    let moves = moves.during(&visit.interval);
    let (network, road) = (moves.network, moves.road(visit.edge));
    let (way_id, node) = (network.way_id_of(road.road()), network.node(network.tail(road)));
    let from = before.and_then(|before| moves.state(before.edge));
    if moves.state(visit.edge).is_none() {
        let is_one_way = !moves.engine.graph().has(road) && moves.engine.may_use(road.reversed());
        let cause =
            if is_one_way { Cause::WrongWay { way_id } } else { Cause::ClosedRoad { way_id } };
        return (before.is_none() || from.is_some()).then_some((cause, node.point));
    }
    let from = from.filter(|&from| visit.from.is_none() && !moves.allows(from, road))?;
    let (from_road, junction) = (moves.engine.graph().road(from), network.tail(road));
    let mut onward = network.exits[junction].iter().filter(|&&exit| exit != from_road.reversed());
    let is_barred = network.junction_tags(junction).get("barrier").is_some()
        && !onward.any(|&exit| moves.allows(from, exit));
    let (node_id, from_way_id) = (node.osm_id, network.way_id_of(from_road.road()));
    let banned = Cause::BannedTurn { from_way_id, node_id, to_way_id: way_id };
    Some((if is_barred { Cause::Barrier { node_id } } else { banned }, node.point))
}

/// Whether the path goes lawfully from one visit to the next.
pub(crate) fn is_lawful(moves: Moves<'_>, before: &EdgeVisit, visit: &EdgeVisit) -> bool {
    let states = moves.state(before.edge).zip(moves.state(visit.edge));
    states.is_some_and(|(from, to)| {
        let mut is_open = visit.from.is_some();
        moves.during(&visit.interval).for_each_turn(from, |next, _| is_open |= next == to);
        is_open
    })
}
