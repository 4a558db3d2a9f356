//! A good tour of many stops, by iterated local search (Martin, Otto and Felten, "Large-Step Markov
//! Chains for the Traveling Salesman Problem", 1991).
//!
//! Three moves improve a tour until none can: two neighbouring runs swap places (3-opt without
//! reversal, which suits one-way streets); a run is reversed (2-opt); one stop moves and changes its
//! pose (Or-opt). Then a random double bridge perturbs it, and the result is kept if it is not much
//! worse. The number of tries is fixed, so that no result depends on the clock or the cores.

use fastrand::Rng;
use rayon::prelude::*;

use super::problem::{NO_ROUTE, Problem};
use super::tour::Cut::{Kept, Posed, Reversed};
use super::tour::{Cut, Tour};

const NEIGHBOURS: usize = 10;
/// Searches from different starts. The best wins.
const SEARCHES: u64 = 4;
const TRIES_PER_STOP: usize = 50;
/// A try takes time in proportion to the stops, so tries times stops is limited too.
const MOST_WORK: usize = 20_000_000;
/// The annealing starts so that a tour that is worse by this share of a usual leg is kept half
/// the time.
const START_TEMPERATURE: f64 = 0.3;

pub(super) fn solve(problem: &Problem, checkpoint: &(dyn Fn() + Sync)) -> Vec<usize> {
    let near: Vec<_> =
        (0..problem.pose_count()).into_par_iter().map(|pose| nearest(problem, pose)).collect();
    let stops = problem.stop_count();
    let tries = (TRIES_PER_STOP * stops).min(MOST_WORK / stops);
    let search = |seed| {
        let mut rng = Rng::with_seed(seed);
        let tour = Tour::new(problem, &greedy(problem, rng.usize(..problem.pose_count())));
        let (waiting, is_waiting) = ((0..stops).collect(), vec![true; stops]);
        let best =
            Search { problem, near: &near, tour, waiting, is_waiting, rng }.run(tries, checkpoint);
        (best.cost, best.poses())
    };
    (0..SEARCHES).into_par_iter().map(search).min().map(|best| best.1).unwrap_or_default()
}

/// The cheapest poses of other stops to go to, cheapest first.
fn nearest(problem: &Problem, from: usize) -> Vec<(i64, usize)> {
    let others =
        (0..problem.pose_count()).filter(|&to| problem.stop_of(to) != problem.stop_of(from));
    let mut near: Vec<_> = others.map(|to| (problem.cost(from, to), to)).collect();
    near.sort_unstable();
    near[..near.len().min(NEIGHBOURS * problem.pose_count().div_ceil(problem.stop_count()))]
        .to_vec()
}

/// The nearest-neighbour tour.
fn greedy(problem: &Problem, first: usize) -> Vec<usize> {
    let mut is_made = vec![false; problem.stop_count()];
    let next = |&last: &usize| {
        is_made[problem.stop_of(last)] = true;
        let left = (0..problem.pose_count()).filter(|&pose| !is_made[problem.stop_of(pose)]);
        left.min_by_key(|&pose| problem.cost(last, pose))
    };
    std::iter::successors(Some(first), next).collect()
}

struct Search<'a> {
    problem: &'a Problem,
    near: &'a [Vec<(i64, usize)>],
    tour: Tour<'a>,
    /// The stops whose links have changed since a move from them was last sought.
    waiting: Vec<usize>,
    is_waiting: Vec<bool>,
    rng: Rng,
}

impl<'a> Search<'a> {
    fn run(mut self, tries: usize, checkpoint: &dyn Fn()) -> Tour<'a> {
        self.descend();
        let (mut best, mut kept) = (self.tour.clone(), self.tour.clone());
        let usual_leg = (best.cost % NO_ROUTE) as f64 / best.len() as f64;
        for left in (0..tries).rev() {
            checkpoint();
            self.perturb();
            self.descend();
            let slack =
                START_TEMPERATURE * usual_leg * left as f64 / tries as f64 * 2.0 * self.rng.f64();
            if self.tour.cost > kept.cost + slack as i64 {
                self.tour.copy_from(&kept);
                continue;
            }
            kept.copy_from(&self.tour);
            if kept.cost < best.cost {
                best.copy_from(&kept);
            }
        }
        best
    }

    fn apply(&mut self, origin: usize, cuts: &[Cut]) {
        self.tour.rejoin(origin, cuts, |stop| {
            if !std::mem::replace(&mut self.is_waiting[stop], true) {
                self.waiting.push(stop);
            }
        });
    }

    /// A double bridge: cuts at four nearby stops, and puts the runs between in the opposite order.
    fn perturb(&mut self) {
        let (count, origin) = (self.tour.len(), self.rng.usize(..self.tour.len()));
        let mut pose = self.tour.pose(origin, 0);
        let mut cuts = [(); 3].map(|()| {
            for _ in 0..self.rng.usize(1..=4) {
                pose = self.near[pose][self.rng.usize(..self.near[pose].len())].1;
            }
            self.tour.steps_to(origin, pose)
        });
        cuts.sort_unstable();
        let [a, b, c] = cuts;
        let middle = if self.rng.bool() { Kept(a, b) } else { Reversed(a, b) };
        self.apply(origin, &[Kept(b, c), middle, Kept(0, a), Kept(c, count)]);
    }

    fn descend(&mut self) {
        while let Some(stop) = self.waiting.pop() {
            self.is_waiting[stop] = false;
            let origin = self.tour.place_of(stop);
            let _ = self.relink(origin) || self.move_stop(origin);
        }
    }

    /// Tries to go from `origin` to a nearer stop than the next, by a swap or a reversal.
    fn relink(&mut self, origin: usize) -> bool {
        let (problem, tour, count) = (self.problem, &self.tour, self.tour.len());
        let (pose, onward) = (|steps| tour.pose(origin, steps), |steps| tour.onward(origin, steps));
        for &(cost, to) in self.near[pose(0)].iter().take_while(|near| near.0 < onward(0)) {
            let (gain, b) = (onward(0) - cost, tour.steps_to(origin, to));
            if problem.opposite(to) == pose(b) {
                let closing = problem.cost(problem.opposite(pose(1)), pose(b + 1));
                if gain + onward(b) - closing - tour.turning(origin, 1, b) > 0 {
                    self.apply(origin, &[Kept(0, 1), Reversed(1, b + 1), Kept(b + 1, count)]);
                    return true;
                }
            }
            if to != pose(b) {
                continue;
            }
            let gain = gain + onward(b - 1);
            for &(cost, to) in self.near[pose(b - 1)].iter().take_while(|near| near.0 < gain) {
                let c = Some(tour.steps_to(origin, to)).filter(|&steps| steps > 0).unwrap_or(count);
                if c > b
                    && to == pose(c)
                    && gain - cost + onward(c - 1) > problem.cost(pose(c - 1), pose(1))
                {
                    self.apply(origin, &[Kept(0, 1), Kept(b, c), Kept(1, b), Kept(c, count)]);
                    return true;
                }
            }
        }
        false
    }

    /// Tries the stop at `origin` in each pose, where it is and before each stop near it.
    fn move_stop(&mut self, origin: usize) -> bool {
        let (problem, tour, count) = (self.problem, &self.tour, self.tour.len());
        let (pose, onward) = (|steps| tour.pose(origin, steps), |steps| tour.onward(origin, steps));
        let (before, after) = (pose(count - 1), pose(1));
        let freed = onward(count - 1) + onward(0) - problem.cost(before, after);
        for new in problem.poses(problem.stop_of(pose(0))) {
            let nearby = self.near[new].iter().map(|near| tour.steps_to(origin, near.1));
            for place in [1].into_iter().chain(nearby) {
                let (from, to) = (if place == 1 { before } else { pose(place - 1) }, pose(place));
                if problem.cost(from, new) + problem.cost(new, to) - problem.cost(from, to) < freed
                {
                    self.apply(origin, &[Kept(1, place), Posed(new), Kept(place, count)]);
                    return true;
                }
            }
        }
        false
    }
}
