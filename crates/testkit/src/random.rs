//! Seeded random street grids with gaps, one-ways and overlapping restrictions.

use fastrand::Rng;
use route_router::{LatLon, Map};

use crate::osm;

const BLOCK_M: f64 = 200.0;
const ORIGINS: [(f64, f64); 4] = [(48.0, 11.0), (-16.8, 179.996), (78.2, 15.6), (0.002, -0.004)];
const KINDS: [&str; 8] = [
    "highway=residential",
    "highway=residential",
    "highway=tertiary, maxspeed=30",
    "highway=primary, toll=yes",
    "highway=secondary, tunnel=yes, maxheight=3",
    "highway=unclassified, surface=gravel",
    "highway=primary, maxspeed=50 mph, maxweight=7.5",
    "highway=service, maxwidth=2",
];

/// A way of a [`RandomMap`]. Its id is its index plus one.
pub struct RandomWay {
    /// Indexes into [`RandomMap::nodes`].
    pub nodes: Vec<usize>,
    /// Whether cars must follow the nodes' order.
    pub one_way: bool,
    kind: &'static str,
}

/// A restriction of a [`RandomMap`].
pub struct RandomRestriction {
    /// `only_*` rather than `no_*`.
    pub only: bool,
    /// The last two nodes of `from`, those of the via ways, and the second of `to`.
    pub nodes: Vec<usize>,
    ways: Vec<usize>,
}

/// A random map, in a form that an oracle can read without the product's help.
pub struct RandomMap {
    /// A node's id is its index plus one.
    pub nodes: Vec<LatLon>,
    /// Its ways.
    pub ways: Vec<RandomWay>,
    /// Its restrictions.
    pub restrictions: Vec<RandomRestriction>,
}

impl RandomMap {
    /// A grid of `side` by `side` junctions. Seeds lie in turn in Europe, across the antimeridian,
    /// in the Arctic, and across the equator and the prime meridian.
    pub fn new(seed: u64, side: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let origin = ORIGINS[seed as usize % ORIGINS.len()];
        let jittered = |rng: &mut Rng, x: f64, y: f64| {
            osm::offset(origin, (x + rng.f64() * 0.2) * BLOCK_M, -(y + rng.f64() * 0.2) * BLOCK_M)
        };
        let mut nodes: Vec<_> = (0..side * side)
            .map(|i| jittered(&mut rng, (i % side) as f64, (i / side) as f64))
            .collect();
        let mut ways = Vec::new();
        for (line, across) in (0..side).flat_map(|line| [(line, true), (line, false)]) {
            let junction =
                |along: usize| if across { line * side + along } else { along * side + line };
            let mut along = 0;
            while along + 1 < side {
                let end = (along + rng.usize(1..=2)).min(side - 1);
                let mut way = vec![junction(along)];
                for next in along + 1..=end {
                    for back in [0.65, 0.35].into_iter().take(rng.usize(0..=2)) {
                        let (a, b) = (next as f64 - back, line as f64);
                        nodes.push(if across {
                            jittered(&mut rng, a, b)
                        } else {
                            jittered(&mut rng, b, a)
                        });
                        way.push(nodes.len() - 1);
                    }
                    way.push(junction(next));
                }
                if rng.bool() {
                    way.reverse();
                }
                if rng.f64() < 0.88 {
                    ways.push(RandomWay {
                        nodes: way,
                        one_way: rng.f64() < 0.25,
                        kind: KINDS[rng.usize(..KINDS.len())],
                    });
                }
                along = end;
            }
        }
        let restrictions = (0..side * side).filter_map(|_| restriction(&mut rng, &ways)).collect();
        Self { nodes, ways, restrictions }
    }

    /// The index of a random node of a way: a junction, or a point in the middle of a road.
    pub fn node_on_road(&self, rng: &mut Rng) -> usize {
        let nodes = &self.ways[rng.usize(..self.ways.len())].nodes;
        nodes[rng.usize(..nodes.len())]
    }

    /// A random place within 60 m or so of a road.
    pub fn place_near_road(&self, rng: &mut Rng) -> LatLon {
        let node = self.nodes[self.node_on_road(rng)];
        osm::offset((node.lat(), node.lon()), rng.f64() * 120.0 - 60.0, rng.f64() * 120.0 - 60.0)
    }

    /// The map as an `.osm` file.
    pub fn xml(&self) -> String {
        let id = |index: &usize| *index as i64 + 1;
        let nodes = self.nodes.iter().zip(1..).map(|(&place, id)| osm::node(id, place, ""));
        let ways = self.ways.iter().zip(1..).map(|(way, way_id)| {
            let tags = format!("{}, oneway={}", way.kind, if way.one_way { "yes" } else { "no" });
            osm::way(way_id, way.nodes.iter().map(id), &tags)
        });
        let restrictions = self.restrictions.iter().zip(1..).map(|(restriction, relation_id)| {
            let [from, via @ .., to] = &restriction.ways[..] else {
                unreachable!("two ways or more")
            };
            let mut members = vec![("way", id(from), "from"), ("way", id(to), "to")];
            members.extend(via.iter().map(|way| ("way", id(way), "via")));
            members.extend(via.is_empty().then(|| ("node", id(&restriction.nodes[1]), "via")));
            let kind = if restriction.only { "only" } else { "no" };
            osm::relation(relation_id, &members, &format!("restriction={kind}_straight_on"))
        });
        osm::document(nodes.chain(ways).chain(restrictions))
    }

    /// The map, loaded.
    pub fn map(&self) -> Map {
        osm::load(&self.xml())
    }
}

/// A walk of two to five whole ways, each in a direction that it allows.
fn restriction(rng: &mut Rng, ways: &[RandomWay]) -> Option<RandomRestriction> {
    let directed = ways.iter().enumerate().flat_map(|(index, way)| {
        let backward = (!way.one_way).then(|| way.nodes.iter().rev().copied().collect());
        [way.nodes.clone()].into_iter().chain(backward).map(move |nodes| (index, nodes))
    });
    let (first, nodes) = rng.choice(directed.clone().collect::<Vec<_>>())?;
    let (mut walked, mut nodes) = (vec![first], nodes[nodes.len() - 2..].to_vec());
    let count = rng.usize(1..=4);
    for step in 1..=count {
        let fits = |(way, next): &(usize, Vec<usize>)| {
            next.first() == nodes.last() && !walked.contains(way)
        };
        let (way, next) = rng.choice(directed.clone().filter(fits).collect::<Vec<_>>())?;
        walked.push(way);
        nodes.extend(&next[1..if step == count { 2 } else { next.len() }]);
    }
    Some(RandomRestriction { only: rng.f64() < 0.2, nodes, ways: walked })
}
