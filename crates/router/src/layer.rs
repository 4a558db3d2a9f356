//! Everything that is derived from the network for one profile.

use std::sync::OnceLock;

use route_graph::Network;
use route_hierarchy::Hierarchy;
use route_profile::{Reach, TurnGraph};
use route_store::Array;

use crate::directions::Memory;
use crate::map::init_in_parallel;
use crate::{Optimize, Profile};

pub(crate) struct Layer {
    pub graph: TurnGraph,
    pub reach: OnceLock<Reach>,
    /// The contraction order, which serves every metric and what-if.
    pub order: OnceLock<Array<u32>>,
    pub hierarchies: [OnceLock<Hierarchy>; Optimize::ALL.len()],
    pub directions: OnceLock<Memory>,
}

impl Layer {
    pub fn build(network: &Network, profile: Profile) -> Self {
        Self::of(TurnGraph::build(network, profile))
    }

    pub fn of(graph: TurnGraph) -> Self {
        Self {
            graph,
            reach: OnceLock::new(),
            order: OnceLock::new(),
            hierarchies: Default::default(),
            directions: OnceLock::new(),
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
