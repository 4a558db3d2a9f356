//! Everything that is derived from the network for one profile.

use std::sync::OnceLock;

use route_graph::Network;
use route_profile::{Reach, Rules, TurnGraph};
use route_store::Array;

use route_request::Optimize;

use crate::fast::Fast;
use crate::shelf::{Shelf, init_in_parallel};

pub struct Layer {
    pub rules: Rules,
    pub graph: TurnGraph,
    pub reach: OnceLock<Reach>,
    /// The contraction order, which serves every metric and what-if.
    pub order: OnceLock<Array<u32>>,
    pub hierarchies: [OnceLock<Fast>; Optimize::ALL.len()],
    /// What other crates have worked out about these states.
    pub shelf: Shelf,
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
            shelf: Shelf::default(),
        }
    }

    pub fn reach(&self, network: &Network) -> &Reach {
        self.reach.get_or_init(|| Reach::find(network, &self.graph, |_, _| true))
    }

    pub fn order(&self, network: &Network) -> &Array<u32> {
        init_in_parallel(&self.order, || {
            let states = self.graph.states.iter();
            let ends: Vec<_> =
                states.map(|s| [network.tail(s.road), network.head(s.road)]).collect();
            route_hierarchy::order(&ends, &flat_positions(network)).into()
        })
    }
}

/// The junctions on a plane, with about the same scale along both axes.
fn flat_positions(network: &Network) -> Vec<[f32; 2]> {
    let points = network.junctions.iter().map(|junction| junction.node.point);
    let Some(origin) = points.clone().next() else { return Vec::new() };
    let east_scale = origin.lat().to_radians().cos().max(0.05);
    let flatten = |point: route_graph::Point| {
        let east = route_graph::turn_angle(origin.lon(), point.lon());
        [(east * east_scale) as f32, (point.lat() - origin.lat()) as f32]
    };
    points.map(flatten).collect()
}
