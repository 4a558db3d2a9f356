//! BoxIndex in metres about the Earth's centre, which need no care at the poles or longitude 180.

use route_graph::{EARTH_RADIUS_M, Point};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, PointDistance, RTree, RTreeObject};

/// With fewer boxes, a scan of all is quicker than a search of the tree.
const FEW: usize = 12;

pub type Bounds = AABB<[f64; 3]>;

pub fn position(point: Point) -> [f64; 3] {
    point.unit_vector().map(|part| part * EARTH_RADIUS_M)
}

pub fn bounds(points: impl IntoIterator<Item = Point>) -> Bounds {
    let boxes = points.into_iter().map(|point| AABB::from_point(position(point)));
    boxes.fold(AABB::new_empty(), |all, one| all.merged(&one))
}

/// Numbered boxes.
pub struct BoxIndex(RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>);

impl BoxIndex {
    pub fn new(boxes: impl IntoIterator<Item = (usize, Bounds)>) -> Self {
        let leaf = |(number, bounds)| GeomWithData::new(Rectangle::from_aabb(bounds), number);
        Self(RTree::bulk_load(boxes.into_iter().map(leaf).collect()))
    }

    pub fn nearest_within(&self, point: Point, most_m: f64) -> Option<usize> {
        let at = position(point);
        let leaf = match self.0.size() {
            ..FEW => self.0.iter().min_by_key(|leaf| leaf.distance_2(&at).to_bits()),
            _ => self.0.nearest_neighbor(at),
        }?;
        (leaf.distance_2(&at) <= most_m * most_m).then_some(leaf.data)
    }

    /// The boxes' numbers and the metres to them, nearest first.
    pub fn nearest_with_distances(&self, point: Point) -> impl Iterator<Item = (usize, f64)> {
        let leaves = self.0.nearest_neighbor_iter_with_distance_2(position(point));
        leaves.map(|(leaf, square)| (leaf.data, square.sqrt()))
    }

    /// The boxes' numbers, nearest first.
    pub fn nearest(&self, point: Point) -> impl Iterator<Item = usize> {
        self.0.nearest_neighbor_iter(position(point)).map(|leaf| leaf.data)
    }
}

/// The indexes of `boxes`, in groups whose members are chained by gaps of at most `gap_m`.
pub fn clusters(boxes: impl ExactSizeIterator<Item = Bounds>, gap_m: f64) -> Vec<Vec<usize>> {
    if boxes.len() <= 1 {
        return vec![vec![0]; boxes.len()];
    }
    let boxes = Vec::from_iter(boxes);
    let mut left = BoxIndex::new(boxes.iter().copied().enumerate()).0;
    let mut is_taken = vec![false; boxes.len()];
    let mut clusters = Vec::new();
    for seed in 0..boxes.len() {
        if is_taken[seed] {
            continue;
        }
        let (mut members, mut to_visit) = (Vec::new(), vec![boxes[seed]]);
        while let Some(bounds) = to_visit.pop().filter(|_| left.size() > 0) {
            let low = bounds.lower().map(|part| part - gap_m);
            let high = bounds.upper().map(|part| part + gap_m);
            for leaf in left.drain_in_envelope_intersecting(AABB::from_corners(low, high)) {
                is_taken[leaf.data] = true;
                members.push(leaf.data);
                to_visit.push(leaf.envelope());
            }
        }
        members.sort_unstable();
        clusters.push(members);
    }
    clusters
}
