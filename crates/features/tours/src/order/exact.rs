//! The optimal tour, by dynamic programming over sets of stops (Held and Karp, "A Dynamic Programming
//! Approach to Sequencing Problems", 1962).

use super::problem::Problem;

/// Counting the start. The work doubles with each one more.
pub(super) const MOST_STOPS: usize = 15;

pub(super) fn solve(problem: &Problem) -> Vec<usize> {
    let (count, all) = (problem.pose_count(), (1usize << (problem.stop_count() - 1)) - 1);
    let bit = |pose| 1 << (problem.stop_of(pose) - 1);
    let members = |set: usize| (1..count).filter(move |&pose| set & bit(pose) != 0);
    // For each set and pose in it, the least cost from the start through the set to that pose.
    let mut least = vec![0; (all + 1) * count];
    let best_before = |least: &[i64], set: usize, next: usize| {
        let ways =
            members(set).map(|last| (least[set * count + last] + problem.cost(last, next), last));
        ways.min().unwrap_or((problem.cost(0, next), 0))
    };
    for set in 1..=all {
        for pose in members(set) {
            least[set * count + pose] = best_before(&least, set & !bit(pose), pose).0;
        }
    }
    let (mut tour, mut set, mut next) = (Vec::new(), all, 0);
    while set != 0 {
        next = best_before(&least, set, next).1;
        set &= !bit(next);
        tour.push(next);
    }
    tour.push(0);
    tour.reverse();
    tour
}
