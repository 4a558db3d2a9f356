//! The sums of all passes over each road.

use route_engine::traffic::LEVELS;
use route_graph::DirectedRoad;
use rustc_hash::FxHashMap;

use crate::learning::drive::Drive;

#[derive(Clone, Default)]
pub(crate) struct Sums {
    pub free_ms: u32,
    /// At each level, how many times its length was driven.
    pub passes: [f64; LEVELS],
    /// The time that this took.
    pub seconds: [f64; LEVELS],
}

#[derive(Clone, Default)]
pub(crate) struct Tally(FxHashMap<DirectedRoad, Sums>);

impl Tally {
    pub fn add(&mut self, drive: &Drive) {
        for pass in &drive.passes {
            let sums = self.0.entry(pass.road).or_default();
            sums.free_ms = pass.free_ms;
            sums.passes[usize::from(pass.level)] += f64::from(pass.share);
            sums.seconds[usize::from(pass.level)] += f64::from(pass.seconds);
        }
    }

    /// The roads of which some length was driven, in ascending order.
    pub fn roads(&self) -> Vec<(DirectedRoad, &Sums)> {
        let is_driven = |sums: &Sums| sums.passes.iter().sum::<f64>() > 0.05 && sums.free_ms > 0;
        let roads = self.0.iter().filter(|(_, sums)| is_driven(sums));
        let mut roads: Vec<_> = roads.map(|(&road, sums)| (road, sums)).collect();
        roads.sort_unstable_by_key(|&(road, _)| road);
        roads
    }
}
