//! Says why a route does not use a way.

use route_astar::{Search, Space, Zero};
use route_engine::Weight;
use route_graph::DirectedRoad;
use route_profile::Level;
use rustc_hash::FxHashSet;

use crate::{Reasons, RouteReasons};
use route_engine::search::as_costs;
use route_engine::snapping::Snap;
use route_engine::weight::{Cost, ENTRY};
use route_engine::{Engine, Leg, Totals};
use route_values::words::{distance_text, duration_text};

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
        for departure in engine.departures(&leg.from) {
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
        path.map(|path| path.cost.0)
    }
}

impl Space for Through<'_> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.engine.node_count() * 2
    }

    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, Cost)) {
        let state = node % self.engine.node_count() as u32;
        let used = node != state || self.is_on_way(state);
        self.engine.for_each_neighbour(state, |next, cost| {
            visit(if used { self.after(next) } else { next }, cost);
        });
    }
}

impl RouteReasons<'_> {
    /// Names the rule that forbids the way with this OpenStreetMap id, or says how much longer
    /// the best route through it is.
    pub fn why_not(&self, way_id: i64) -> String {
        let (engine, network) = (Reasons(&self.engine), self.engine.network());
        let Some(way) = network.find_way(way_id) else {
            return format!("way {way_id} is not a road of this map");
        };
        let first = network.way_roads[way][0];
        let name = engine.way_text(first);
        if self.ways().contains(&way_id) {
            return format!("the route does use {name}");
        }
        let roads = network.way_roads[way].iter().flat_map(|&road| DirectedRoad::both(road));
        let Some(open) = roads.clone().find(|&road| engine.may_use(road)) else {
            let exists = roads.clone().find(|&road| engine.graph().has(road));
            return engine
                .road_obstacle(exists.unwrap_or(DirectedRoad::new(first, false)))
                .unwrap_or(name);
        };
        let through = Through { engine: &engine, way };
        let detours =
            self.legs.iter().filter_map(|leg| Some((leg.weight(), through.best_weight(leg)?)));
        let Some((usual, detour)) =
            detours.min_by_key(|(usual, detour)| detour.key.saturating_sub(usual.key))
        else {
            return format!("no route can pass along {name}: {}", self.what_cuts_off(open));
        };
        let state = engine.graph().plain_state(open);
        let is_public = state.is_some_and(|s| engine.graph().level(s) == Level::Public);
        let comparison = comparison(engine.totals(usual), engine.totals(detour));
        match (detour.key / ENTRY > usual.key / ENTRY, is_public) {
            (true, false) => {
                format!("{}, so it serves only the ends of a trip", engine.restricted_text(open))
            }
            (true, true) => {
                format!("a route through {name} would cut through a private road or gate")
            }
            (false, _) => {
                let verdict = format!("the best route through {name} {comparison}");
                [vec![verdict], self.rules_on(way)].concat().join("; ")
            }
        }
    }

    /// The one-ways and barriers of a usable way, and the restrictions between it and the route.
    fn rules_on(&self, way: u32) -> Vec<String> {
        let (engine, network) = (Reasons(&self.engine), self.engine.network());
        let roads = network.way_roads[way].iter().flat_map(|&road| DirectedRoad::both(road));
        let mut rules: Vec<_> =
            roads.clone().filter_map(|road| engine.road_obstacle(road)).collect();
        rules.extend(roads.filter_map(|road| engine.node_obstacle(road)));
        let travelled: FxHashSet<_> = self.roads().collect();
        let is_on_way = |road: &DirectedRoad| network.road(road.road()).way == way;
        for (roads, index) in engine.restrictions().sequences {
            if roads.iter().any(is_on_way) && roads.iter().any(|road| travelled.contains(road)) {
                rules.push(engine.restriction_text(index, roads[0], roads[roads.len() - 1]));
            }
        }
        let mut seen = FxHashSet::default();
        rules.retain(|rule| seen.insert(rule.clone()));
        rules
    }

    /// What keeps the start from a road, or the road from the goal.
    fn what_cuts_off(&self, road: DirectedRoad) -> String {
        let engine = Reasons(&self.engine);
        let (start, goal) = (self.anchors[0].snap, self.anchors[self.anchors.len() - 1].snap);
        let on_road = Snap::somewhere_on(engine.network(), road.road());
        match engine.best_weight(&start, &on_road) {
            None => engine.why_apart(&start, &on_road),
            Some(_) => engine.why_apart(&on_road, &goal),
        }
    }
}

fn comparison(usual: Totals, detour: Totals) -> String {
    let (metres, seconds) =
        (detour.distance_m - usual.distance_m, detour.duration_s - usual.duration_s);
    let length = if metres < 0.0 { "shorter" } else { "longer" };
    let pace = if seconds < 0.0 { "less" } else { "longer" };
    let (distance, duration) = (distance_text(metres.abs()), duration_text(seconds.abs()));
    format!(
        "is {distance} {length} and takes {duration} {pace}, at a cost {:.1} higher",
        detour.cost - usual.cost
    )
}
