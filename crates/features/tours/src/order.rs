//! The cheapest tour of some stops: an asymmetric, generalised travelling salesman problem.
//!
//! A stop may be made in several *poses*, such as facing either way along a street, and a tour takes
//! one of each. Stop 0 has one pose, which is pose 0.

mod exact;
mod improve;
pub(crate) mod problem;
mod tour;

use problem::Problem;

/// The poses of a tour in order, from pose 0. The same problem gives the same tour.
pub(crate) fn solve(problem: &Problem, checkpoint: &(dyn Fn() + Sync)) -> Vec<usize> {
    if problem.stop_count() <= exact::MOST_STOPS {
        exact::solve(problem)
    } else {
        improve::solve(problem, checkpoint)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Points on a plane, with a random extra for each direction and pair of poses.
    fn random(stops: usize, most_poses: usize, rng: &mut Rng) -> Problem {
        let counts: Vec<_> =
            (0..stops).map(|stop| rng.usize(1..=if stop == 0 { 1 } else { most_poses })).collect();
        let points = counts.iter().flat_map(|&count| vec![[rng.f64(), rng.f64()]; count]);
        let points: Vec<_> = points.collect();
        let pairs = points
            .iter()
            .flat_map(|a| points.iter().map(move |b| (a[0] - b[0]).hypot(a[1] - b[1])));
        Problem::new(
            &counts,
            pairs.map(|length| (length * 1000.0) as i64 + rng.i64(0..300)).collect(),
        )
    }

    fn cost_of(problem: &Problem, tour: &[usize]) -> i64 {
        let mut stops: Vec<_> = tour.iter().map(|&pose| problem.stop_of(pose)).collect();
        stops.sort_unstable();
        assert!(tour[0] == 0 && stops.into_iter().eq(0..problem.stop_count()));
        (0..tour.len()).map(|at| problem.cost(tour[at], tour[(at + 1) % tour.len()])).sum()
    }

    fn every_order(problem: &Problem, last: usize, left: &[usize]) -> i64 {
        let onward = left.iter().flat_map(|&stop| {
            let rest: Vec<_> = left.iter().copied().filter(|&other| other != stop).collect();
            problem
                .poses(stop)
                .map(move |pose| problem.cost(last, pose) + every_order(problem, pose, &rest))
        });
        onward.min().unwrap_or(problem.cost(last, 0))
    }

    #[test]
    fn few_stops_are_ordered_as_well_as_by_trying_every_order() {
        let mut rng = Rng::with_seed(1);
        for stops in (1..=7).cycle().take(28) {
            let problem = random(stops, 2, &mut rng);
            let best = every_order(&problem, 0, &Vec::from_iter(1..stops));
            assert_eq!(cost_of(&problem, &solve(&problem, &|| {})), best);
        }
    }

    #[test]
    fn the_search_for_many_stops_finds_the_optimum_of_a_dozen() {
        let mut rng = Rng::with_seed(2);
        for most_poses in [1, 1, 2, 2, 4] {
            let problem = random(12, most_poses, &mut rng);
            let found = improve::solve(&problem, &|| {});
            assert_eq!(cost_of(&problem, &found), cost_of(&problem, &exact::solve(&problem)));
            assert_eq!(found, improve::solve(&problem, &|| {}));
        }
    }
}
