//! A traffic file's contents, indexed for looking up roads.

use route_graph::{DirectedRoad, Network};
use rustc_hash::FxHashMap;

use crate::traffic::file::Contents;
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
    roads: SegmentIndex,
    /// The same for `contents.choices`.
    choices: SegmentIndex,
}

struct SegmentIndex(FxHashMap<[i64; 2], u32>);

impl SegmentIndex {
    fn of<'a>(runs: impl Iterator<Item = &'a Vec<i64>>) -> Self {
        let pairs = |(nodes, index): (&'a Vec<i64>, u32)| {
            nodes.windows(2).map(move |pair| ([pair[0], pair[1]], index))
        };
        Self(runs.zip(0..).flat_map(pairs).collect())
    }

    /// Calls `visit` with the index and the length of each piece of a road that is listed, and
    /// returns the road's whole length.
    ///
    /// A newer extract may have put nodes into a segment, so a segment also counts if it spans a
    /// few of the road's.
    fn along(
        &self,
        network: &Network,
        road: DirectedRoad,
        mut visit: impl FnMut(usize, f32),
    ) -> f32 {
        const MOST_SPANNED: usize = 8;
        let nodes: Vec<_> = network.nodes_along(road).collect();
        let (mut whole_m, mut from) = (0.0, 0);
        while from + 1 < nodes.len() {
            let found = (from + 1..nodes.len())
                .take(MOST_SPANNED)
                .find_map(|to| Some((to, *self.0.get(&[nodes[from].osm_id, nodes[to].osm_id])?)));
            let to = found.map_or(from + 1, |(to, _)| to);
            let length_m = (nodes[from].point.distance_m(nodes[to].point) as f32).max(0.01);
            found.into_iter().for_each(|(_, index)| visit(index as usize, length_m));
            whole_m += length_m;
            from = to;
        }
        whole_m
    }
}

impl Speeds {
    pub fn new(contents: Contents) -> Self {
        let roads = SegmentIndex::of(contents.roads.iter().map(|road| &road.nodes));
        let choices = SegmentIndex::of(contents.choices.iter().map(|choice| &choice.nodes));
        Self { contents, roads, choices }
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
    pub fn pace(&self, network: &Network, road: DirectedRoad) -> Option<(Pace, f32)> {
        let (mut sum, mut known_m) = (Pace::default(), 0.0);
        let whole_m = self.roads.along(network, road, |index, length_m| {
            let learnt = &self.contents.roads[index];
            sum.free_ms_per_cm += length_m * 36.0 / learnt.free_kmh;
            for (sum, kmh) in sum.ms_per_cm.iter_mut().zip(learnt.kmh) {
                *sum += length_m * 36.0 / kmh;
            }
            known_m += length_m;
        });
        (known_m > 0.0).then(|| {
            let ms_per_cm = sum.ms_per_cm.map(|sum| sum / known_m);
            (Pace { free_ms_per_cm: sum.free_ms_per_cm / known_m, ms_per_cm }, known_m / whole_m)
        })
    }

    /// What drivers' choices multiply a road's cost by.
    pub fn cost_factor(&self, network: &Network, road: DirectedRoad) -> f32 {
        let mut extra_m = 0.0;
        let whole_m = self.choices.along(network, road, |index, length_m| {
            extra_m += (self.contents.choices[index].cost - 1.0) * length_m;
        });
        1.0 + extra_m / whole_m.max(0.01)
    }
}
