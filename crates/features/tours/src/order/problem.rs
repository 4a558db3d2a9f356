//! Stops, their poses, and the cost from each pose to each other.

use std::ops::Range;

/// The cost where there is no route: more than any whole tour of routes.
pub(crate) const NO_ROUTE: i64 = 1 << 45;

pub(crate) struct Problem {
    /// The first pose of each stop, and then the number of poses.
    firsts: Vec<usize>,
    stops: Vec<usize>,
    /// Row by row.
    costs: Vec<i64>,
}

impl Problem {
    /// Takes the number of poses of each stop, which is at least one.
    pub fn new(counts: &[usize], costs: Vec<i64>) -> Self {
        let stops: Vec<_> =
            counts.iter().enumerate().flat_map(|(stop, &count)| vec![stop; count]).collect();
        let firsts = (0..=counts.len()).map(|stop| stops.partition_point(|&s| s < stop)).collect();
        Self { firsts, stops, costs }
    }

    pub fn stop_count(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    pub fn pose_count(&self) -> usize {
        self.stops.len()
    }

    #[inline]
    pub fn stop_of(&self, pose: usize) -> usize {
        self.stops[pose]
    }

    #[inline]
    pub fn poses(&self, stop: usize) -> Range<usize> {
        self.firsts[stop]..self.firsts[stop + 1]
    }

    /// The pose that a stop takes when its part of the tour is reversed.
    #[inline]
    pub fn opposite(&self, pose: usize) -> usize {
        let poses = self.poses(self.stop_of(pose));
        poses.end - 1 - (pose - poses.start)
    }

    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> i64 {
        self.costs[from * self.pose_count() + to]
    }
}
