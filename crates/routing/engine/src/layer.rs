//! Everything that is derived from the network for one profile.

use std::sync::OnceLock;

use route_graph::Network;
use route_hierarchy::Checkpoint;
use route_profile::{Rules, Travel};
use route_store::{Extensions, init_in_parallel};
use route_turns::{Components, TurnGraph};

use crate::request::Optimize;

use crate::fast::{Fast, Order};

/// A graph of up to this many states, as a large city has, makes a small file whatever its cells.
const CITY_STATES: usize = 500_000;

/// About the most states that a query searches before it reaches the hierarchy. Twice as many make
/// the hierarchy a quarter smaller, and that part of a query twice as slow. A driver's hierarchy is
/// small anyway, and a cyclist's the largest.
fn cell_size(rules: &Rules, state_count: usize) -> u32 {
    match rules.travel() {
        _ if state_count <= CITY_STATES => 52,
        Travel::Driving => 64,
        Travel::Cycling => 160,
        _ => 112,
    }
}

pub struct Layer {
    pub rules: Rules,
    pub graph: TurnGraph,
    pub reach: OnceLock<Components>,
    /// The contraction order, which serves every metric and what-if.
    pub order: OnceLock<Order>,
    pub hierarchies: [OnceLock<Fast>; Optimize::ALL.len()],
    /// What other crates have worked out about these states.
    pub extensions: Extensions,
}

impl Layer {
    pub fn build(network: &Network, rules: &Rules) -> Self {
        Self::of(rules.clone(), TurnGraph::build(network, rules.clone()))
    }

    pub fn of(rules: Rules, graph: TurnGraph) -> Self {
        Self {
            rules,
            graph,
            reach: OnceLock::new(),
            order: OnceLock::new(),
            hierarchies: Default::default(),
            extensions: Extensions::default(),
        }
    }

    pub fn reach(&self, network: &Network) -> &Components {
        self.reach.get_or_init(|| Components::usual(network, &self.graph))
    }

    pub fn order(&self, network: &Network) -> &Order {
        self.order_with(network, &|| {})
    }

    /// `checkpoint` is called now and then, and may end the work by unwinding.
    pub fn order_with(&self, network: &Network, checkpoint: Checkpoint) -> &Order {
        init_in_parallel(&self.order, || {
            let road = |state| self.graph.road(state);
            let ends = |state| [network.tail(road(state)), network.head(road(state))];
            let (count, positions) = (self.graph.states.len(), flat_positions(network));
            let metres_a_second = |state| {
                let cost_ms = self.graph.states[state as usize].cost_ms;
                network.road(road(state).road()).length_cm.saturating_mul(10) / cost_ms.max(1)
            };
            let cell_size = cell_size(&self.rules, count);
            route_hierarchy::order(count, ends, metres_a_second, positions, cell_size, checkpoint)
        })
    }
}

/// The junctions on a plane, with about the same scale along both axes.
fn flat_positions(network: &Network) -> Vec<[f32; 2]> {
    let points = network.junctions.iter().map(|junction| junction.point);
    let Some(origin) = points.clone().next() else { return Vec::new() };
    let east_scale = origin.lat().to_radians().cos().max(0.05);
    let flatten = |point: route_graph::Point| {
        let east = route_graph::turn_angle(origin.lon(), point.lon());
        [(east * east_scale) as f32, (point.lat() - origin.lat()) as f32]
    };
    points.map(flatten).collect()
}
