//! A packed Hilbert R-tree of the roads (Kamel and Faloutsos, "On Packing R-trees", 1993), searched
//! best first (Hjaltason and Samet, "Distance Browsing in Spatial Databases", 1999).
//!
//! The network's roads are sorted along a Hilbert curve, so a run of them has a tight bounding box,
//! and so has a run of such runs. The tree therefore needs no pointers, and is used as the file has
//! it. Its boxes are in three dimensions, so the poles and the antimeridian are no special cases.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::io;
use std::ops::Range;

use rayon::prelude::*;
use route_graph::{EARTH_RADIUS_M, Network, Point};
use route_store::{Array, SectionFile, SectionWriter, StoreError};
use smallvec::SmallVec;

use crate::probe::unit_vectors_near;
use crate::tree_node::{ChildDistance, Corners, FANOUT, TreeNode, around, measure, next_nearest};

const ROADS_PER_BOX: usize = 4;
/// How many roads lie under a lowest node.
const ROADS_PER_GROUP: usize = FANOUT * ROADS_PER_BOX;
const SECTION: &str = "index.tree";

/// Finds the roads near a point.
pub struct RoadIndex {
    /// Level by level, from the one over the roads to the root.
    nodes: Array<TreeNode>,
    /// Where each level lies in `nodes`.
    levels: Vec<Range<usize>>,
    road_count: usize,
}

impl RoadIndex {
    /// Indexes every road of a network.
    pub fn build(network: &Network) -> Self {
        let road_count = network.roads.len();
        let over_roads = |node: usize| {
            let first = network.road((node * ROADS_PER_GROUP) as u32);
            let vector = unit_vectors_near(network.point(first.from));
            let runs = (node * FANOUT..(node + 1) * FANOUT).map(|run| roads_of(run, road_count));
            let runs = runs.filter(|roads| !roads.is_empty());
            let corners =
                runs.map(|roads| around(roads.map(|road| corners(network, road, &vector))));
            TreeNode::of(&Vec::from_iter(corners))
        };
        let lowest = (0..road_count.div_ceil(ROADS_PER_GROUP)).into_par_iter();
        let (mut nodes, mut wholes): (Vec<_>, Vec<_>) = lowest.map(over_roads).unzip();
        while wholes.len() > 1 {
            let (level, above): (Vec<_>, _) = wholes.chunks(FANOUT).map(TreeNode::of).unzip();
            nodes.extend(level);
            wholes = above;
        }
        Self { nodes: nodes.into(), levels: levels(road_count), road_count }
    }

    /// Offers `visit` every road that may lie within a radius of `point`, nearer ones mostly first.
    ///
    /// The radius starts as `radius_m`, a straight line through the Earth. `visit` may shrink it.
    pub fn scan(&self, point: Point, mut radius_m: f64, mut visit: impl FnMut(u32, &mut f64)) {
        let place = point.unit_vector();
        // The boxes of each node that has been opened, and a queue of those nodes by the nearest left.
        let mut opened = SmallVec::<[(usize, usize, [ChildDistance; FANOUT]); 12]>::new();
        let mut queue = BinaryHeap::with_capacity(12);
        let mut next = self.levels.len().checked_sub(1).map(|root| (root, 0));
        loop {
            if let Some((level, node)) = next.take() {
                let at = self.levels[level].start + node;

                let index = opened.len();
                opened.push((level, node, [ChildDistance::NONE; FANOUT]));
                queue.push(Reverse((measure(&self.nodes[at], place, &mut opened[index].2), index)));
            }
            let Some(mut first) = queue.peek_mut() else { return };
            let Reverse((nearest, index)) = *first;
            // A negative radius keeps its sign, and so reaches nothing.
            if nearest.squared_chord() * EARTH_RADIUS_M.powi(2) > radius_m * radius_m.abs() {
                return;
            }
            let (level, node, boxes) = &opened[index];
            match next_nearest(boxes, nearest) {
                ChildDistance::NONE => drop(PeekMut::pop(first)),
                least => first.0.0 = least,
            }
            let child = node * FANOUT + nearest.slot();
            match level.checked_sub(1) {
                Some(below) => next = Some((below, child)),
                None => {
                    roads_of(child, self.road_count).for_each(|road| visit(road, &mut radius_m))
                }
            }
        }
    }

    /// Writes the tree.
    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        file.put(SECTION, &self.nodes)
    }

    /// Maps what [`RoadIndex::write`] wrote.
    pub fn read(file: &SectionFile, network: &Network) -> Result<Self, StoreError> {
        let (nodes, road_count) = (file.array(SECTION)?, network.roads.len());
        let read = Self { nodes, levels: levels(road_count), road_count };
        let is_whole = read.nodes.len() == read.levels.last().map_or(0, |root| root.end);
        is_whole.then_some(read).ok_or_else(|| StoreError::in_section(SECTION))
    }
}

fn levels(road_count: usize) -> Vec<Range<usize>> {
    let lowest = Some(0..road_count.div_ceil(ROADS_PER_GROUP)).filter(|level| !level.is_empty());
    let above = |level: &Range<usize>| {
        (level.len() > 1).then(|| level.end..level.end + level.len().div_ceil(FANOUT))
    };
    std::iter::successors(lowest, above).collect()
}

fn roads_of(run: usize, road_count: usize) -> Range<u32> {
    (run * ROADS_PER_BOX) as u32..road_count.min((run + 1) * ROADS_PER_BOX) as u32
}

fn corners(network: &Network, road: u32, vector: impl Fn(Point) -> [f64; 3]) -> Corners {
    // An arc bulges beyond its ends by at most this; the constant covers rounding.
    let angle = f64::from(network.road(road).length_cm) / 100.0 / EARTH_RADIUS_M;
    let bulge = (angle * angle / 8.0).min(1.0) + 1e-12;
    let [low, high] = around(network.points(road).map(|point| [vector(point); 2]));
    [low.map(|part| part - bulge), high.map(|part| part + bulge)]
}
