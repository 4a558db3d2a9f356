//! Estimates speeds from the tally, by hierarchical shrinkage.
//!
//! Every estimate starts from typical traffic and is corrected in turn by ever narrower groups: all
//! roads, the level, the kind of street, the way, the road, and the road at one level. Each
//! correction counts for as much as the group has evidence, so thin data falls back smoothly.

use std::array::from_fn;
use std::hash::Hash;

use route_engine::traffic::{Class, Contents, Delays, LEVELS, LearntRoad, SPEEDS_KMH, Table};
use route_graph::{DirectedRoad, Network};
use rustc_hash::FxHashMap;

use crate::learning::tally::Tally;

/// The kilometres of different roads at which a kind of street gets half its correction. One jammed
/// road, however often it is driven, says little of the others.
const KIND_KM: f64 = 30.0;
/// The passes at which a mean gets half the weight: a way's, a road's, and a road's at one level.
const WAY_PASSES: f64 = 5.0;
const ROAD_PASSES: f64 = 3.0;
const LEVEL_PASSES: f64 = 4.0;
/// However often a road is driven at one level, that is worth at most this many passes at another,
/// and less by a factor of e for each `LOAD_SCALE` between their loads.
const SHARED_PASSES: f64 = 12.0;
const LOAD_SCALE: f64 = 0.8;
/// No road is taken to be more than twice as quick as the profile has it.
const LEAST_RATIO: f64 = 0.5;

/// A road that was driven, and its estimate so far.
struct RoadEstimate {
    road: DirectedRoad,
    class: Class,
    is_in_town: bool,
    km: f64,
    free_s: f64,
    passes: [f64; LEVELS],
    seconds: [f64; LEVELS],
    estimate_s: [f64; LEVELS],
}

pub(crate) fn estimate(network: &Network, typical: &Delays, tally: &Tally) -> Contents {
    let mut entries: Vec<_> = (tally.roads().into_iter())
        .filter_map(|(road, sums)| {
            let street = typical.street(road)?;
            let typical_ms = |level| Table::TYPICAL.time_ms(street, sums.free_ms.into(), level);
            Some(RoadEstimate {
                road,
                class: street.class(),
                is_in_town: Table::TYPICAL.built_up(street) >= 0.5,
                km: f64::from(network.road(road.road()).length_cm) / 1e5,
                free_s: f64::from(sums.free_ms) / 1000.0,
                passes: sums.passes,
                seconds: sums.seconds,
                estimate_s: from_fn(|level| typical_ms(level as u8) / 1000.0),
            })
        })
        .collect();
    let mut contents = Contents::typical();
    let overall = correct_kinds(&mut entries, |_, in_town, _| in_town);
    let by_level = correct_kinds(&mut entries, |_, _, level| level);
    let by_class = correct_kinds(&mut entries, |class, in_town, _| (class as u8, in_town));
    let by_all = correct_kinds(&mut entries, |class, in_town, level| (class as u8, in_town, level));
    let factors = |in_town| {
        Class::ALL.map(|class| {
            from_fn(|level| {
                let corrections = [&overall, &by_level, &by_class, &by_all];
                let factor: f64 = corrections.iter().map(|of| of(class, in_town, level)).product();
                (factor.clamp(0.1, 20.0) * 1000.0).round() / 1000.0
            })
        })
    };
    (contents.town_factors, contents.country_factors) = (factors(true), factors(false));
    correct_ways(network, &mut entries);
    entries.iter_mut().for_each(RoadEstimate::correct_by_its_own_passes);
    contents.least_ratio = LEAST_RATIO;
    contents.roads = entries.iter().map(|entry| entry.learnt(network)).collect();
    contents.roads.sort_by(|a, b| (a.way, &a.nodes).cmp(&(b.way, &b.nodes)));
    contents
}

type Factor = Box<dyn Fn(Class, bool, usize) -> f64>;

/// Corrects each group of kinds and levels by its roads, and gives the factor for any kind.
fn correct_kinds<K: Hash + Eq + 'static>(
    entries: &mut [RoadEstimate],
    group: fn(Class, bool, usize) -> K,
) -> Factor {
    let mut groups: FxHashMap<K, [f64; 3]> = FxHashMap::default();
    for entry in &*entries {
        let all: f64 = entry.passes.iter().sum();
        for level in (0..LEVELS).filter(|&level| entry.passes[level] > 0.0) {
            // A road counts once, however often it was driven.
            let weight = 1.0 / (all + ROAD_PASSES);
            let [seconds, expected_s, km] =
                groups.entry(group(entry.class, entry.is_in_town, level)).or_default();
            *seconds += weight * entry.seconds[level];
            *expected_s += weight * entry.passes[level] * entry.estimate_s[level];
            *km += weight * entry.passes[level] * entry.km;
        }
    }
    let factor = move |class, in_town, level| {
        groups.get(&group(class, in_town, level)).map_or(1.0, |&[seconds, expected_s, km]| {
            (seconds / expected_s).max(0.01).powf(km / (km + KIND_KM))
        })
    };
    for entry in entries {
        for (level, estimate_s) in entry.estimate_s.iter_mut().enumerate() {
            *estimate_s *= factor(entry.class, entry.is_in_town, level);
        }
    }
    Box::new(factor)
}

/// Corrects the roads of each way, in each direction, by their common sums.
fn correct_ways(network: &Network, entries: &mut [RoadEstimate]) {
    let way =
        |entry: &RoadEstimate| (network.road(entry.road.road()).way, entry.road.is_backward());
    let mut ways: FxHashMap<_, [[f64; 3]; LEVELS]> = FxHashMap::default();
    for entry in &*entries {
        let sums = ways.entry(way(entry)).or_default();
        for (level, [seconds, expected_s, passes]) in sums.iter_mut().enumerate() {
            *seconds += entry.seconds[level];
            *expected_s += entry.passes[level] * entry.estimate_s[level];
            *passes = passes.max(entry.passes[level]);
        }
    }
    for entry in entries {
        let evidence = ways[&way(entry)].map(|[seconds, expected_s, passes]| Evidence {
            passes,
            ratio: if expected_s > 0.0 { seconds / expected_s } else { 1.0 },
        });
        for (level, estimate_s) in entry.estimate_s.iter_mut().enumerate() {
            *estimate_s *= shared_ratio(&evidence, level, WAY_PASSES);
        }
    }
}

/// What the passes at one level say: the time taken over the time expected.
struct Evidence {
    passes: f64,
    ratio: f64,
}

/// The ratio for one level from those of all, the more the nearer their load, drawn towards 1.
fn shared_ratio(evidence: &[Evidence; LEVELS], level: usize, doubt_passes: f64) -> f64 {
    let load = Table::TYPICAL.load;
    let (mut ratios, mut weights) = (doubt_passes, doubt_passes);
    for (other, Evidence { passes, ratio }) in evidence.iter().enumerate() {
        let likeness = (-(load[level] - load[other]).abs() / LOAD_SCALE).exp();
        let weight = likeness * passes * SHARED_PASSES / (passes + SHARED_PASSES);
        ratios += weight * ratio;
        weights += weight;
    }
    ratios / weights
}

impl RoadEstimate {
    fn correct_by_its_own_passes(&mut self) {
        let evidence = from_fn(|level| {
            let expected_s = self.passes[level] * self.estimate_s[level];
            let ratio = if expected_s > 0.0 { self.seconds[level] / expected_s } else { 1.0 };
            Evidence { passes: self.passes[level], ratio }
        });
        self.estimate_s = from_fn(|level| {
            let shared_s = self.estimate_s[level] * shared_ratio(&evidence, level, ROAD_PASSES);
            (self.seconds[level] + LEVEL_PASSES * shared_s) / (self.passes[level] + LEVEL_PASSES)
        });
    }

    fn learnt(&self, network: &Network) -> LearntRoad {
        let kmh = |seconds: f64, per_kmh: f64| {
            let kmh = (self.km / seconds * 3600.0 * per_kmh).round() / per_kmh;
            (kmh as f32).max(*SPEEDS_KMH.start()).min(*SPEEDS_KMH.end())
        };
        LearntRoad {
            way: network.way_id_of(self.road.road()),
            nodes: network.nodes_along(self.road).map(|node| node.osm_id).collect(),
            passes: self.passes.iter().sum::<f64>().round().max(1.0) as u32,
            free_kmh: kmh(self.free_s, 10.0),
            kmh: self.estimate_s.map(|seconds| kmh(seconds.max(self.free_s * LEAST_RATIO), 10.0)),
        }
    }
}
