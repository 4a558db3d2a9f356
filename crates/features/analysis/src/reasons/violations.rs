//! Finds the rules in the way, by a search that may break them and breaks as few as it can.

use route_astar::{Search, Space, Zero};
use route_engine::Engine;
use route_engine::snapping::Snap;
use route_graph::DirectedRoad;
use route_profile::BanKind;
use route_turns::Automaton;

use crate::reasons::inspect;
use crate::reasons::obstacle::Obstacle;

/// Outweighs any length in centimetres.
const BREACH: u64 = 1 << 36;

/// The turn graph's states, followed by one node for each directed road that has no state.
struct WithViolations<'a>(&'a Engine);

impl WithViolations<'_> {
    fn state_count(&self) -> u32 {
        self.0.graph().states.len() as u32
    }

    fn node(&self, road: DirectedRoad) -> u32 {
        self.0.graph().plain_state(road).unwrap_or(self.state_count() + road.0)
    }

    fn road(&self, node: u32) -> DirectedRoad {
        node.checked_sub(self.state_count()).map_or_else(|| self.0.graph().road(node), DirectedRoad)
    }

    fn arcs(&self, node: u32) -> std::ops::Range<usize> {
        if node < self.state_count() { self.0.graph().next.range(node) } else { 0..0 }
    }

    /// The cheaper a rule is to break, the sooner it is blamed: first the user's own what-if, and
    /// last a way that is not for this kind of traveller at all.
    fn gravity(&self, road: DirectedRoad) -> u64 {
        if self.0.may_use(road) {
            return 0;
        }
        match inspect::road_obstacle(self.0, road) {
            _ if self.0.graph().has(road) => 1,
            Some(Obstacle::Banned { kind: BanKind::Class, .. }) => 300,
            _ => 100,
        }
    }
}

impl Space for WithViolations<'_> {
    type Cost = u64;

    fn node_count(&self) -> usize {
        self.state_count() as usize + self.0.network().roads.len() * 2
    }

    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, u64)) {
        let (engine, network, graph) = (self.0, self.0.network(), self.0.graph());
        let road = self.road(node);
        let arcs = self.arcs(node);
        engine.checkpoint();
        for &exit in &network.exits[network.head(road)] {
            let arc = arcs.clone().find(|&arc| graph.road(graph.next.items[arc]) == exit);
            let has_states = node < self.state_count() && graph.plain_state(exit).is_some();
            let (next, turning) = match arc {
                Some(arc) => (graph.next.items[arc], u64::from(engine.turn(node, arc).is_none())),
                None if exit == road.reversed() => continue,
                None => (self.node(exit), if has_states { 100 } else { 0 }),
            };
            let way = |road: DirectedRoad| network.road(road.road()).way;
            let is_same_way = way(exit) == way(road) && exit.is_backward() == road.is_backward();
            let entering =
                if is_same_way && !engine.may_use(road) { 0 } else { self.gravity(exit) };
            visit(
                next,
                (turning + entering) * BREACH + u64::from(network.road(exit.road()).length_cm),
            );
        }
    }
}

/// The rules that the least unlawful path breaks, or `None` if no roads join the snaps.
pub fn obstacles(engine: &Engine, from: &Snap, to: &Snap) -> Option<Vec<Obstacle>> {
    let space = WithViolations(engine);
    let (network, graph) = (engine.network(), engine.graph());
    let exits = |snap: &Snap| match snap.junction {
        Some(junction) => network.exits[junction].to_vec(),
        None => DirectedRoad::both(snap.road).to_vec(),
    };
    let (departures, arrivals) = (exits(from), exits(to));
    // Both ends on one road, and no route: it runs the wrong way.
    let mut shared = departures.iter().filter(|r| arrivals.contains(&r.reversed()));
    if let Some(ban) = shared.find_map(|&road| inspect::road_obstacle(engine, road)) {
        return Some(vec![ban]);
    }
    let starts: Vec<_> =
        departures.iter().map(|&r| (space.node(r), space.gravity(r) * BREACH)).collect();
    let ends = arrivals.iter().map(|exit| exit.reversed());
    let goals = ends.flat_map(|road| graph.states_of(road).chain([space.node(road)]));
    let goals: Vec<_> = goals.map(|node| (node, 0)).collect();
    let path = Search::default().shortest_path(&space, Zero, &starts, &goals)?;
    let mut found = breaches(&space, &path.nodes);
    found.dedup();
    Some(found)
}

/// Each rule that travelling through the `nodes` of a space breaks.
fn breaches(space: &WithViolations<'_>, nodes: &[u32]) -> Vec<Obstacle> {
    let (engine, graph) = (space.0, space.0.graph());
    let automaton = Automaton::new(&inspect::restrictions(engine).sequences);
    let mut history = automaton.start(space.road(nodes[0]));
    let mut found = Vec::from_iter(inspect::road_obstacle(engine, space.road(nodes[0])));
    for pair in nodes.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|node| space.road(node));
        found.extend(inspect::node_obstacle(engine, from));
        let arc = space.arcs(pair[0]).find(|&arc| graph.next.items[arc] == pair[1]);
        found.extend(arc.and_then(|arc| inspect::turn_obstacle(engine, pair[0], arc)));
        history = automaton.step(history, to).unwrap_or_else(|index| {
            found.push(inspect::restriction(engine, index, from, to));
            automaton.start(to)
        });
        found.extend(inspect::road_obstacle(engine, to));
    }
    found
}
