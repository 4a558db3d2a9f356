//! The nearest of a set of points on a plane.

use rstar::RTree;
use rstar::primitives::GeomWithData;

/// An R-tree of `[x, y]` points, numbered in the order given.
#[derive(Clone, Debug)]
pub struct PlanarIndex(RTree<GeomWithData<[f64; 2], u32>>);

impl PlanarIndex {
    /// Indexes points whose squared distances are finite.
    pub fn new(points: &[[f64; 2]]) -> Self {
        let entries = points.iter().zip(0..).map(|(&point, i)| GeomWithData::new(point, i));
        Self(RTree::bulk_load(entries.collect()))
    }

    /// The number of the nearest point; of several equally near, the lowest.
    pub fn nearest(&self, to: [f64; 2]) -> Option<u32> {
        let mut by_distance = self.0.nearest_neighbor_iter_with_distance_2(to).peekable();
        let least = by_distance.peek()?.1;
        by_distance.take_while(|entry| entry.1 == least).map(|entry| entry.0.data).min()
    }
}

#[cfg(test)]
mod tests {
    use super::PlanarIndex;

    #[test]
    fn agrees_with_a_scan_of_all_points() {
        let scattered = |i: u32| [f64::from(i * 37 % 23), f64::from(i * i % 29)];
        let points: Vec<_> = (0..400).map(scattered).collect();
        let index = PlanarIndex::new(&points);
        for (x, y) in (-4..60).flat_map(|x| (-4..60).map(move |y| (x, y))) {
            let to = [f64::from(x) / 2.0, f64::from(y) / 2.0];
            let squared = |[x, y]: [f64; 2]| (x - to[0]).powi(2) + (y - to[1]).powi(2);
            let scan =
                (0..400).min_by(|&a, &b| squared(scattered(a)).total_cmp(&squared(scattered(b))));
            assert_eq!(index.nearest(to), scan);
        }
        assert_eq!(PlanarIndex::new(&[]).nearest([0.0; 2]), None);
    }
}
