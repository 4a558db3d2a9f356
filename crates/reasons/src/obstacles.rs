//! Finds the rules in the way, by a search that may break them and breaks as few as it can.

use route_astar::{Search, Space, Zero};
use route_graph::DirectedRoad;
use route_profile::{Automaton, Ban, BanKind, Restrictions, Traits, node_rule, way_rule};

use crate::Reasons;
use route_engine::scenario::Closure;
use route_engine::snapping::Snap;
use route_values::words::printable;

/// Outweighs any length in centimetres.
const BREACH: u64 = 1 << 36;
const MOST_NAMED: usize = 3;

/// The turn graph's states, followed by one node for each directed road that has no state.
struct Lawless<'a>(Reasons<'a>);

impl Lawless<'_> {
    fn state_count(&self) -> u32 {
        self.0.graph().states.len() as u32
    }

    fn node(&self, road: DirectedRoad) -> u32 {
        self.0.graph().plain_state(road).unwrap_or(self.state_count() + road.0)
    }

    fn road(&self, node: u32) -> DirectedRoad {
        node.checked_sub(self.state_count()).map_or_else(|| self.0.graph().road(node), DirectedRoad)
    }

    /// The user's own what-if is the likeliest story, and a path for others the least likely.
    fn gravity(&self, road: DirectedRoad) -> u64 {
        let tags = self.0.network().road_tags(road.road());
        match self.0.graph().plain_state(road) {
            Some(state) => u64::from(!self.0.is_open(state)),
            None => match way_rule(self.0.options.profile, tags, road.is_backward()) {
                Err(Ban { kind: BanKind::Class, .. }) => 300,
                _ => 100,
            },
        }
    }
}

impl Space for Lawless<'_> {
    type Cost = u64;

    fn node_count(&self) -> usize {
        self.state_count() as usize + self.0.network().roads.len() * 2
    }

    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, u64)) {
        let (engine, network, graph) = (self.0, self.0.network(), self.0.graph());
        let road = self.road(node);
        let arcs = if node < self.state_count() { graph.next.range(node) } else { 0..0 };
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

impl Reasons<'_> {
    /// The rules that the least unlawful path breaks, or `None` if no roads join the snaps.
    pub(crate) fn obstacles(&self, from: &Snap, to: &Snap) -> Option<String> {
        let space = Lawless(*self);
        let (network, graph) = (self.network(), self.graph());
        let exits = |snap: &Snap| match snap.junction {
            Some(junction) => network.exits[junction].to_vec(),
            None => DirectedRoad::both(snap.road).to_vec(),
        };
        let (departures, arrivals) = (exits(from), exits(to));
        // Both ends on one road, and no route: it runs the wrong way.
        let mut shared = departures.iter().filter(|r| arrivals.contains(&r.reversed()));
        if let Some(ban) = shared.find_map(|&road| self.road_obstacle(road)) {
            return Some(ban);
        }
        let starts: Vec<_> =
            departures.iter().map(|&r| (space.node(r), space.gravity(r) * BREACH)).collect();
        let ends = arrivals.iter().map(|exit| exit.reversed());
        let goals = ends.flat_map(|road| graph.states_of(road).chain([space.node(road)]));
        let goals: Vec<_> = goals.map(|node| (node, 0)).collect();
        let path = Search::default().shortest_path(&space, Zero, &starts, &goals)?;
        let roads: Vec<_> = path.nodes.into_iter().map(|node| space.road(node)).collect();
        let mut found = self.breaches(&roads);
        found.dedup();
        let more = found.len().saturating_sub(MOST_NAMED);
        found.truncate(MOST_NAMED);
        found.extend((more > 0).then(|| format!("and {more} more")));
        Some(if found.is_empty() {
            "there is no place to turn round".into()
        } else {
            found.join("; ")
        })
    }

    /// Each rule that travelling along `roads` breaks.
    fn breaches(&self, roads: &[DirectedRoad]) -> Vec<String> {
        let automaton = Automaton::new(&self.restrictions().sequences);
        let mut history = automaton.start(roads[0]);
        let mut found = Vec::from_iter(self.road_obstacle(roads[0]));
        for pair in roads.windows(2) {
            found.extend(self.node_obstacle(pair[0]));
            history = automaton.step(history, pair[1]).unwrap_or_else(|index| {
                found.push(self.restriction_text(index, pair[0], pair[1]));
                automaton.start(pair[1])
            });
            found.extend(self.road_obstacle(pair[1]));
        }
        found
    }

    pub(crate) fn restrictions(&self) -> Restrictions {
        let exists = |road| self.graph().has(road);
        Restrictions::resolve(self.network(), self.options.profile, &exists)
    }

    pub(crate) fn restriction_text(
        &self,
        index: u32,
        from: DirectedRoad,
        to: DirectedRoad,
    ) -> String {
        let relation = self.network().restrictions[index as usize];
        let value =
            Restrictions::value(self.options.profile, self.network().tags.get(relation.tags));
        format!(
            "turn restriction {} ({}) forbids going from {} to {}",
            { relation.osm_id },
            value.unwrap_or_default(),
            self.way_text(from.road()),
            self.way_text(to.road()),
        )
    }

    /// What forbids a directed road.
    pub(crate) fn road_obstacle(&self, road: DirectedRoad) -> Option<String> {
        let (network, way) = (self.network(), self.way_text(road.road()));
        if let Some(state) = self.graph().plain_state(road) {
            return self
                .scenario
                .apply(network, self.graph(), state)
                .err()
                .map(|c| closure_text(&way, c));
        }
        let rule =
            way_rule(self.options.profile, network.road_tags(road.road()), road.is_backward());
        rule.err().map(|ban| self.ban_text(&way, ban))
    }

    /// What forbids passing the node at the end of a directed road.
    pub(crate) fn node_obstacle(&self, road: DirectedRoad) -> Option<String> {
        let (network, graph) = (self.network(), self.graph());
        let (junction, tags) = (network.head(road), network.junction_tags(network.head(road)));
        let barrier =
            tags.get("barrier").map(|kind| format!(", a {} barrier,", kind.replace('_', " ")));
        let node = format!("node {}", network.node(junction).osm_id);
        if let Err(ban) = node_rule(self.options.profile, tags) {
            let barrier = barrier.filter(|_| ban.kind != BanKind::Barrier).unwrap_or_default();
            return Some(self.ban_text(&format!("{node}{barrier}"), ban));
        }
        let turns = graph.next.range(graph.plain_state(road)?).map(|arc| graph.turns[arc].traits());
        let traits = turns.fold(Traits::default(), Traits::with);
        self.scenario
            .pass_node(network, road, traits)
            .err()
            .map(|closure| closure_text(&node, closure))
    }

    fn ban_text(&self, subject: &str, ban: Ban<'_>) -> String {
        let users = self.users();
        printable(&match ban.kind {
            BanKind::Class => format!("{subject} is no road for {users} ({ban})"),
            BanKind::OneWay => format!("{subject} is one-way ({ban})"),
            BanKind::Barrier => format!("{subject} is a barrier to {users} ({ban})"),
            _ => format!("{subject} is closed to {users} ({ban})"),
        })
    }
}

fn closure_text(subject: &str, closure: Closure<'_>) -> String {
    match closure {
        Closure::Closed => format!("{subject} is closed by the what-if"),
        Closure::InArea => format!("{subject} enters an avoided area"),
        Closure::Avoided(kind) => format!("{subject} is avoided ({})", kind.name()),
        Closure::TooLarge(ban) => {
            printable(&format!("{subject} does not take the vehicle ({ban})"))
        }
    }
}
