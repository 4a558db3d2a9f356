//! Says why a route does not use a way.

use route_astar::{Search, Space, Zero};
use route_engine::path::elapsed;
use route_engine::search::as_costs;
use route_engine::snapping::Snap;
use route_engine::weight::{Cost, ENTRY};
use route_engine::{Engine, Leg, Route, Weight};
use route_graph::DirectedRoad;
use route_graph::Waypoint;
use route_profile::Access;
use rustc_hash::FxHashSet;

use crate::reasons::failures::cause;
use crate::reasons::inspect;
use crate::reasons::obstacle::Obstacle;
use crate::reasons::reason::Hindrance;
use crate::reasons::verdict::Verdict;

/// Every state twice: before the way has been travelled, and after.
struct Through<'a> {
    engine: &'a Engine,
    way: u32,
}

impl Through<'_> {
    fn after(&self, state: u32) -> u32 {
        state + self.engine.node_count() as u32
    }

    fn is_on_way(&self, state: u32) -> bool {
        self.engine.network().road(self.engine.graph().road(state).road()).way == self.way
    }

    fn best_weight(&self, leg: &Leg) -> Option<Weight> {
        let engine = self.engine;
        let mut seeds = Vec::new();
        let started_ms = leg.started_ms().unwrap_or(0);
        for (position, initial) in engine.departures(&leg.from) {
            let departure = (position, initial + elapsed(started_ms));
            let state = departure.0.state;
            let used = self.is_on_way(state) && departure.0.offset_cm < engine.length_cm(state);
            let own = engine.seeds(&[departure]).into_iter();
            seeds.extend(
                own.map(|(next, weight)| (if used { self.after(next) } else { next }, weight)),
            );
        }
        let mut goals = Vec::new();
        for (state, rest) in engine.goals(&engine.arrivals(&leg.to)) {
            goals.push((self.after(state), rest));
            goals.extend((self.is_on_way(state) && rest.sums[0] > 0).then_some((state, rest)));
        }
        let path =
            Search::default().shortest_path(self, Zero, &as_costs(&seeds), &as_costs(&goals));
        let mut weight = path?.cost.0;
        weight.sums[1] -= started_ms;
        Some(weight)
    }
}

impl Space for Through<'_> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.engine.node_count() * 2
    }

    fn for_each_neighbour(&self, node: u32, visit: impl FnMut(u32, Cost)) {
        self.for_each_neighbour_after(node, Cost::default(), visit);
    }

    fn for_each_neighbour_after(&self, node: u32, so_far: Cost, mut visit: impl FnMut(u32, Cost)) {
        let state = node % self.engine.node_count() as u32;
        let used = node != state || self.is_on_way(state);
        self.engine.for_each_neighbour_after(state, so_far, |next, cost| {
            visit(if used { self.after(next) } else { next }, cost);
        });
    }
}

/// Names the rule that forbids the way with this OpenStreetMap id, or says how much longer the
/// best route through it is.
pub fn why_not(route: &Route, way_id: i64) -> Verdict {
    let engine = &*route.engine;
    let Some(way) = engine.network().find_way(way_id) else { return Verdict::NoSuchWay(way_id) };
    let name = inspect::way(engine, engine.network().way_roads[way][0]);
    if route.ways().contains(&way_id) {
        return Verdict::IsUsed(name);
    }
    let [start, goal] = [0, route.anchors.len() - 1].map(|index| route.anchors[index].snap);
    let then = on_arrival(engine, &start, way);
    let open = match open_road(&then, way) {
        Ok(open) => open,
        Err(verdict) => return *verdict,
    };
    let through = Through { engine, way };
    let detours =
        route.legs.iter().filter_map(|leg| Some((leg.weight(), through.best_weight(leg)?)));
    let Some((usual, detour)) =
        detours.min_by_key(|(usual, detour)| detour.key.saturating_sub(usual.key))
    else {
        return Verdict::OutOfReach(name, what_cuts_off(engine, &start, open, &goal));
    };
    let state = engine.graph().plain_state(open);
    let is_public = state.is_some_and(|state| inspect::access(&then, state) == Access::Public);
    match (detour.key / ENTRY > usual.key / ENTRY, is_public) {
        (true, false) => Verdict::ServesOnlyEnds(inspect::restricted_road(&then, open)),
        (true, true) => Verdict::BehindPrivateRoad(name),
        (false, _) => {
            let [usual, detour] = [usual, detour].map(|weight| engine.totals(weight));
            Verdict::Detour { way: name, usual, detour, rules: rules_on(&then, route, way) }
        }
    }
}

/// As [`why_not`], for two places that no route joins.
pub fn why_not_between(engine: &Engine, ends: [Waypoint; 2], way_id: i64) -> Verdict {
    let Some(way) = engine.network().find_way(way_id) else { return Verdict::NoSuchWay(way_id) };
    let name = inspect::way(engine, engine.network().way_roads[way][0]);
    let [start, goal] = ends.map(|end| engine.snap(end));
    let then = start.map_or_else(|| engine.frozen(), |start| on_arrival(engine, &start, way));
    match (open_road(&then, way), start.zip(goal)) {
        (Err(verdict), _) => *verdict,
        (Ok(_), None) => Verdict::NoEnds(name),
        (Ok(open), Some((start, goal))) => {
            Verdict::OutOfReach(name, what_cuts_off(engine, &start, open, &goal))
        }
    }
}

fn roads_of(engine: &Engine, way: u32) -> impl Iterator<Item = DirectedRoad> + Clone {
    engine.network().way_roads[way].iter().flat_map(|&road| DirectedRoad::both(road))
}

/// The engine as it is when a journey from `start` could first reach a way.
fn on_arrival(engine: &Engine, start: &Snap, way: u32) -> Engine {
    let reach_ms = |road: DirectedRoad| {
        let mouth = Snap::at_start_of(engine.network(), road);
        Some(engine.best_weight(start, &mouth)?.sums[1])
    };
    let roads = engine.clock.iter().flat_map(|_| roads_of(engine, way));
    engine.frozen_after(roads.filter_map(reach_ms).min().unwrap_or(0))
}

/// A road of a way that is open, or else what forbids the way.
fn open_road(engine: &Engine, way: u32) -> Result<DirectedRoad, Box<Verdict>> {
    let roads = roads_of(engine, way);
    roads.clone().find(|&road| engine.may_use(road)).ok_or_else(|| {
        // A direction that has a state is closed for a rarer reason than one that has none.
        let mut likeliest = roads.clone().filter(|&road| engine.graph().has(road)).chain(roads);
        let name = || inspect::way(engine, engine.network().way_roads[way][0]);
        let obstacle = likeliest.find_map(|road| inspect::road_obstacle(engine, road));
        Box::new(obstacle.map_or_else(
            || Verdict::OutOfReach(name(), Hindrance::NotConnected(None)),
            Verdict::Forbidden,
        ))
    })
}

/// The one-ways and barriers of a usable way, and the restrictions between it and the route.
fn rules_on(engine: &Engine, route: &Route, way: u32) -> Vec<Obstacle> {
    let (graph, roads) = (engine.graph(), roads_of(engine, way));
    let mut found: Vec<_> =
        roads.clone().filter_map(|road| inspect::road_obstacle(engine, road)).collect();
    found.extend(roads.clone().filter_map(|road| inspect::node_obstacle(engine, road)));
    let travelled: FxHashSet<_> = route.roads().collect();
    let is_on_way = |road: &DirectedRoad| engine.network().road(road.road()).way == way;
    let joins = |roads: &[DirectedRoad]| {
        roads.iter().any(is_on_way) && roads.iter().any(|road| travelled.contains(road))
    };
    for (roads, index) in inspect::restrictions(engine).sequences {
        if joins(&roads) {
            found.push(inspect::restriction(engine, index, roads[0], roads[roads.len() - 1]));
        }
    }
    for state in route.roads().chain(roads).flat_map(|road| graph.states_of(road)) {
        let arcs = graph.next.range(state);
        let arcs =
            arcs.filter(|&arc| joins(&[graph.road(state), graph.road(graph.next.items[arc])]));
        found.extend(arcs.filter_map(|arc| inspect::turn_obstacle(engine, state, arc)));
    }
    let mut rules = Vec::new();
    for rule in found {
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    rules
}

/// What keeps the start from a road, or the road from the goal.
fn what_cuts_off(engine: &Engine, start: &Snap, road: DirectedRoad, goal: &Snap) -> Hindrance {
    let on_road = Snap::somewhere_on(engine.network(), road.road());
    match engine.best_weight(start, &on_road) {
        None => cause(engine, start, &on_road, 0),
        Some(weight) => cause(engine, &on_road, goal, weight.sums[1]),
    }
}
