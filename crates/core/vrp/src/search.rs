//! The search as a whole: rounds that grow cooler, each on all cores.
//!
//! A large plan is cut into parts for each round. A small one has several chains, of which the
//! worst now and then takes the best's solution.

use std::time::Instant;

use fastrand::Rng;
use rayon::prelude::*;

use crate::anneal::Chain;
use crate::model::Model;
use crate::obstacle::Obstacle;
use crate::parts;
use crate::problem::Problem;
use crate::schedule::Scratch;
use crate::solution::Solution;
use crate::tour::Tour;

const ROUNDS: u32 = 300;
/// The first and the last temperature, in the mean cost of a leg.
const TEMPERATURES: [f64; 2] = [1.5, 0.01];
/// With a fixed amount of work the number of chains is fixed too, whatever the machine.
const CHAINS: usize = 4;
/// The chains are compared this often.
const SELECTIONS: f64 = 8.0;
/// The usual work for each task. A problem with fewer or more tasks than these gets less for each.
const WORK_PER_TASK: f64 = 4e6;
const SMALL: f64 = 100.0;
const LARGE: f64 = 1000.0;

#[derive(Clone, Copy)]
pub enum Budget {
    /// This share of the usual work. The same problem then gives the same plan.
    Work(f64),
    Until(Instant),
}

pub struct Effort<'a> {
    pub budget: Budget,
    /// Whether the first plan is nearly right, and only needs polishing.
    pub is_warm: bool,
    /// Once this holds, the best plan so far is the answer.
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Told the share of the search that is done.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

/// The tasks of each vehicle, in order.
///
/// It starts from the tours of `first`, each of whole orders, and is never worse than those of them
/// that have a schedule.
pub fn solve(problem: &Problem, first: &[Vec<usize>], effort: &Effort<'_>) -> Vec<Vec<usize>> {
    let model = &Model::new(problem);
    let mut best = filled(model, starting(model, first));
    if best.served_tasks().next().is_some() && !matches!(effort.budget, Budget::Work(0.0)) {
        best = filled(model, improve(model, best, effort));
    }
    // Of vehicles that are alike, the first ones go out.
    let mut tours = vec![Vec::new(); problem.vehicles.len()];
    for alike in best.tours.chunk_by(|a, b| model.classes[a.vehicle] == model.classes[b.vehicle]) {
        let is_given = |tour: &Tour| first.get(tour.vehicle).is_some_and(|it| !it.is_empty());
        let keeps_places = alike.iter().any(is_given);
        let busy = alike.iter().filter(|tour| keeps_places || !tour.tasks.is_empty());
        alike.iter().zip(busy).for_each(|(own, tour)| tours[own.vehicle].clone_from(&tour.tasks));
    }
    tours
}

fn starting(model: &Model<'_>, first: &[Vec<usize>]) -> Solution {
    let (mut solution, scratch) = (Solution::default(), &mut Scratch::default());
    for vehicle in 0..model.vehicles.len() {
        let tasks = first.get(vehicle).cloned().unwrap_or_default();
        let mut tour = Tour { vehicle, tasks, ..Tour::default() };
        while !tour.refresh(model, scratch) {
            tour.tasks.clear();
        }
        solution.tours.push(tour);
    }
    let mut is_served = vec![false; model.orders.len()];
    solution.served_tasks().for_each(|task| is_served[model.tasks[task].order] = true);
    // One that is too late alone may still be in time where another saves it its setup.
    let has_setup = |order: usize| {
        let tasks = &model.tasks[model.orders[order].tasks.clone()];
        tasks.iter().flat_map(|task| &task.stays).any(|stay| stay.setup > 0)
    };
    let least = |order| if has_setup(order) { Obstacle::Window } else { Obstacle::Room };
    let is_wanted = |&order: &usize| !is_served[order] && model.obstacle(order) >= least(order);
    solution.unserved = (0..model.orders.len()).into_par_iter().filter(is_wanted).collect();
    solution.sort(model);
    solution
}

fn filled(model: &Model<'_>, solution: Solution) -> Solution {
    let mut chain = Chain::new(model, solution, 0);
    chain.fill();
    chain.best
}

fn improve(model: &Model<'_>, mut best: Solution, effort: &Effort<'_>) -> Solution {
    let (started, mut rng, leg) = (Instant::now(), Rng::with_seed(1), mean_leg(model, &best));
    let tasks = model.tasks.len() as f64;
    let (width, mut round_work) = match effort.budget {
        Budget::Work(share) => {
            let less = (tasks / SMALL).powf(1.5).min((LARGE / tasks).sqrt()).min(1.0);
            (CHAINS, share * WORK_PER_TASK * tasks * less / f64::from(ROUNDS))
        }
        Budget::Until(_) => (rayon::current_num_threads(), 1e5),
    };
    let is_stopped = || {
        matches!(effort.budget, Budget::Until(end) if Instant::now() >= end)
            || (effort.is_stopped)()
    };
    let (mut chains, mut done) = (Vec::<Chain<'_>>::new(), 0.0);
    let mut whole = (parts::count(&best) >= 2).then(|| best.clone());
    if whole.is_none() {
        chains.extend((0..width).map(|_| Chain::new(model, best.clone(), rng.u64(..))));
    }
    while done < 1.0 && !is_stopped() {
        (effort.progress)(done);
        let cooled = if effort.is_warm { 0.7 + 0.3 * done } else { done };
        let [hot, cold] = TEMPERATURES;
        let temperature = leg * hot * (cold / hot).powf(cooled);
        if let Some(whole) = whole.as_mut() {
            let count = match (effort.budget, parts::count(whole).max(2)) {
                (Budget::Until(_), count) if count > width => count - count % width,
                (_, count) => count,
            };
            let parts = parts::split(model, std::mem::take(whole), count, &mut rng);
            chains = parts.into_iter().map(|part| Chain::new(model, part, rng.u64(..))).collect();
        }
        let (work, round) = ((round_work / chains.len() as f64).ceil() as u64, Instant::now());
        chains
            .par_iter_mut()
            .with_max_len(1)
            .for_each(|chain| chain.run(work, temperature, is_stopped));
        let before = done;
        match effort.budget {
            Budget::Work(_) => done += 1.0 / f64::from(ROUNDS),
            Budget::Until(end) => {
                let all = end.saturating_duration_since(started);
                done = started.elapsed().div_duration_f64(all);
                round_work *= (all / ROUNDS).div_duration_f64(round.elapsed()).clamp(0.5, 2.0);
            }
        }
        match whole.as_mut() {
            Some(whole) => {
                let (now, bests): (Vec<_>, Vec<_>) =
                    chains.drain(..).map(|it| (it.current, it.best)).unzip();
                *whole = Solution::join(model, now);
                keep_better(model, &mut best, &Solution::join(model, bests));
            }
            None => {
                chains.iter().for_each(|chain| keep_better(model, &mut best, &chain.best));
                if (done * SELECTIONS) as u32 > (before * SELECTIONS) as u32 && done > 0.5 {
                    select(&mut chains, &mut rng);
                }
            }
        }
    }
    best
}

fn keep_better(model: &Model<'_>, best: &mut Solution, other: &Solution) {
    if other.score(model) < best.score(model) {
        best.clone_from(other);
    }
}

/// Starts the worst chain again from the best one's best.
fn select(chains: &mut [Chain<'_>], rng: &mut Rng) {
    chains.sort_by(|a, b| a.best_score.partial_cmp(&b.best_score).expect("costs are finite"));
    if let [best, .., worst] = chains {
        *worst = Chain::new(best.model, best.best.clone(), rng.u64(..));
    }
}

/// What a leg between two tasks costs, which sets the scale of the temperature. The legs to and
/// from a depot may be far longer, and change little.
fn mean_leg(model: &Model<'_>, solution: &Solution) -> f64 {
    let inner =
        solution.tours.iter().flat_map(|tour| tour.gaps.iter().take(tour.tasks.len()).skip(1));
    let (sum, count) = inner.fold((0.0, 0.0), |(sum, count), gap| (sum + gap.price, count + 1.0));
    if sum > 0.0 { sum / count } else { solution.score(model).cost / model.tasks.len() as f64 }
}
