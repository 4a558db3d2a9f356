//! How far each sample is from a known height, to bridge small voids and leave large ones unknown.
//!
//! Only the length in voids counts: a bridge or a tunnel carries a height however long it is, and
//! none is carried where no raster covers the road.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use route_graph::{DirectedRoad, Network};

use crate::samples::{Ground, Samples};

/// The farthest from a known height that a void is filled.
const REACH_CM: u32 = 100_000;
const FAR: u32 = u32::MAX;

pub(crate) struct Voids<'a> {
    network: &'a Network,
    samples: &'a Samples,
    /// For each junction, the length of void between it and a known height.
    junctions_cm: Vec<u32>,
}

impl<'a> Voids<'a> {
    /// By Dijkstra's algorithm. A road gives no height to the junction that it leaves as a branch.
    pub fn measure(
        network: &'a Network,
        samples: &'a Samples,
        branches: &HashSet<DirectedRoad>,
    ) -> Self {
        let mut voids = Self { network, samples, junctions_cm: vec![FAR; network.junctions.len()] };
        let mut queue = BinaryHeap::new();
        let follow = |voids: &mut Self, queue: &mut BinaryHeap<_>, road: DirectedRoad| {
            let (head, cm) = (network.head(road), voids.along(road).last().unwrap_or(FAR));
            if cm < voids.junctions_cm[head as usize] && !branches.contains(&road.reversed()) {
                voids.junctions_cm[head as usize] = cm;
                queue.push(Reverse((cm, head)));
            }
        };
        for road in (0..network.roads.len() as u32).flat_map(DirectedRoad::both) {
            follow(&mut voids, &mut queue, road);
        }
        while let Some(Reverse((_, junction))) = queue.pop() {
            for &exit in &network.exits[junction] {
                if !matches!(voids.end_of(exit), Ground::At { .. }) {
                    follow(&mut voids, &mut queue, exit);
                }
            }
        }
        voids
    }

    pub fn is_junction_known(&self, junction: u32) -> bool {
        self.junctions_cm[junction as usize] != FAR
    }

    /// For each of a road's samples, whether it gets a height.
    pub fn known_samples(&self, road: u32) -> Vec<bool> {
        let [ahead, behind] = DirectedRoad::both(road).map(|road| Vec::from_iter(self.along(road)));
        ahead.into_iter().zip(behind.into_iter().rev()).map(|(a, b)| a.min(b) != FAR).collect()
    }

    fn end_of(&self, road: DirectedRoad) -> Ground {
        let ground = self.samples.of(road.road());
        ground[if road.is_backward() { 0 } else { ground.len() - 1 }]
    }

    /// For each sample in the order of travel, the length of void back to a known height.
    fn along(&self, road: DirectedRoad) -> impl Iterator<Item = u32> {
        let ground = self.samples.of(road.road());
        let last = ground.len() - 1;
        let step_cm = self.network.road(road.road()).length_cm / last as u32;
        let mut cm = self.junctions_cm[self.network.tail(road) as usize];
        (0..=last).map(move |step| {
            cm = match ground[if road.is_backward() { last - step } else { step }] {
                Ground::At { .. } => 0,
                Ground::Void if step > 0 => cm.saturating_add(step_cm),
                Ground::Void | Ground::Untouched => cm,
                Ground::Uncovered => FAR,
            };
            cm = if cm > REACH_CM { FAR } else { cm };
            cm
        })
    }
}
