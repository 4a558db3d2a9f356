//! A traffic file's contents, indexed for looking up roads.

use route_graph::{DirectedRoad, Network};
use rustc_hash::FxHashMap;

use crate::traffic::file::{Contents, LearntRoad};
use crate::traffic::street::Street;
use crate::traffic::week::LEVELS;

/// The mean of the learnt roads that a road lies along.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    pub free_ms_per_cm: f32,
    pub ms_per_cm: [f32; LEVELS],
}

pub(crate) struct Speeds {
    pub contents: Contents,
    /// The index in `contents.roads` for each pair of consecutive nodes.
    by_segment: FxHashMap<[i64; 2], u32>,
}

impl Speeds {
    pub fn new(contents: Contents) -> Self {
        let roads = contents.roads.iter().zip(0..);
        let by_segment = roads
            .flat_map(|(road, index)| road.nodes.windows(2).map(move |n| ([n[0], n[1]], index)))
            .collect();
        Self { contents, by_segment }
    }

    /// The time that streets of this kind take.
    pub fn usual_ms(&self, street: Street, free_ms: f64, level: u8) -> f64 {
        let Contents { table, town_factors, country_factors, .. } = &self.contents;
        let [town, country] = [town_factors, country_factors]
            .map(|factors| factors[street.class() as usize][usize::from(level)]);
        table.time_ms(street, free_ms, level)
            * (country + (town - country) * table.built_up(street))
    }

    /// The learnt pace of a road, and the share of its length that it is known for.
    ///
    /// A newer extract may have put nodes into a segment, so a segment also counts if it spans a
    /// few of the road's.
    pub fn pace(&self, network: &Network, road: DirectedRoad) -> Option<(Pace, f32)> {
        const MOST_SPANNED: usize = 8;
        let nodes: Vec<_> = network.nodes_along(road).collect();
        let (mut sum, mut known_m, mut whole_m, mut from) = (Pace::default(), 0.0, 0.0, 0);
        while from + 1 < nodes.len() {
            let found = (from + 1..nodes.len())
                .take(MOST_SPANNED)
                .find_map(|to| Some((to, self.segment([nodes[from].osm_id, nodes[to].osm_id])?)));
            let to = found.map_or(from + 1, |(to, _)| to);
            let length_m = (nodes[from].point.distance_m(nodes[to].point) as f32).max(0.01);
            if let Some((_, learnt)) = found {
                sum.free_ms_per_cm += length_m * 36.0 / learnt.free_kmh;
                for (sum, kmh) in sum.ms_per_cm.iter_mut().zip(learnt.kmh) {
                    *sum += length_m * 36.0 / kmh;
                }
                known_m += length_m;
            }
            whole_m += length_m;
            from = to;
        }
        (known_m > 0.0).then(|| {
            let ms_per_cm = sum.ms_per_cm.map(|sum| sum / known_m);
            (Pace { free_ms_per_cm: sum.free_ms_per_cm / known_m, ms_per_cm }, known_m / whole_m)
        })
    }

    fn segment(&self, nodes: [i64; 2]) -> Option<&LearntRoad> {
        self.by_segment.get(&nodes).map(|&index| &self.contents.roads[index as usize])
    }
}
