//! An R-tree over boxes of neighbouring roads.
//!
//! A tree of single segments takes seconds to load for a large map. The network's roads are sorted
//! along a Hilbert curve, so a run of them has a tight box, and a tree of those loads at once.

use std::io;
use std::ops::Range;

use rayon::prelude::*;
use route_graph::{EARTH_RADIUS_M, Network, Point};
use route_store::{Array, SectionFile, SectionWriter, StoreError};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

const ROADS_PER_BOX: usize = 64;
const SECTION: &str = "index.boxes";

/// The lowest and highest corner, in space, of a part of the unit sphere.
type Corners = [[f64; 3]; 2];

/// Finds the roads near a point.
pub struct RoadIndex {
    boxes: Array<Corners>,
    tree: RTree<GeomWithData<Rectangle<[f64; 3]>, u32>>,
    network: Network,
}

impl RoadIndex {
    /// Indexes every road of a network.
    pub fn build(network: &Network) -> Self {
        let road_count = network.roads.len();
        let runs = (0..road_count.div_ceil(ROADS_PER_BOX)).into_par_iter();
        let boxes: Vec<_> = runs.map(|run| corners(network, roads_of(run, road_count))).collect();
        Self::over(boxes.into(), network)
    }

    fn over(boxes: Array<Corners>, network: &Network) -> Self {
        let leaf = |(&[low, high], run): (&Corners, u32)| {
            GeomWithData::new(Rectangle::from_corners(low, high), run)
        };
        let tree = RTree::bulk_load(boxes.iter().zip(0..).map(leaf).collect());
        Self { boxes, tree, network: network.clone() }
    }

    /// Offers `visit` every road that may lie within a radius of `point`, nearer ones mostly first.
    ///
    /// The radius starts as `radius_m`, a straight line through the Earth. `visit` may shrink it.
    pub fn scan(&self, point: Point, mut radius_m: f64, mut visit: impl FnMut(u32, &mut f64)) {
        for (leaf, squared) in self.tree.nearest_neighbor_iter_with_distance_2(point.unit_vector())
        {
            if squared.sqrt() * EARTH_RADIUS_M > radius_m {
                return;
            }
            let roads = roads_of(leaf.data as usize, self.network.roads.len());
            self.prefetch(roads.clone());
            roads.for_each(|road| visit(road, &mut radius_m));
        }
    }

    fn prefetch(&self, roads: Range<u32>) {
        let network = &self.network;
        roads.clone().for_each(|road| network.roads.prefetch(road as usize));
        roads.for_each(|road| network.junctions.prefetch(network.road(road).from as usize));
    }

    /// Writes the boxes.
    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        file.put(SECTION, &self.boxes)
    }

    /// Loads the boxes that [`RoadIndex::write`] wrote.
    pub fn read(file: &SectionFile, network: &Network) -> Result<Self, StoreError> {
        let boxes: Array<Corners> = file.array(SECTION)?;
        // The tree panics on a NaN.
        if !boxes.as_flattened().as_flattened().iter().all(|part| part.abs() <= 2.0) {
            return Err(StoreError::in_section(SECTION));
        }
        Ok(Self::over(boxes, network))
    }
}

fn roads_of(run: usize, road_count: usize) -> Range<u32> {
    (run * ROADS_PER_BOX) as u32..road_count.min((run + 1) * ROADS_PER_BOX) as u32
}

fn corners(network: &Network, roads: Range<u32>) -> Corners {
    let (mut low, mut high) = ([1f64; 3], [-1f64; 3]);
    for road in roads {
        // An arc bulges beyond its ends by at most this; the constant covers rounding.
        let angle = f64::from(network.road(road).length_cm) / 100.0 / EARTH_RADIUS_M;
        let bulge = (angle * angle / 8.0).min(1.0) + 1e-12;
        for vector in network.nodes(road).map(|node| node.point.unit_vector()) {
            for axis in 0..3 {
                low[axis] = low[axis].min(vector[axis] - bulge);
                high[axis] = high[axis].max(vector[axis] + bulge);
            }
        }
    }
    [low, high]
}
