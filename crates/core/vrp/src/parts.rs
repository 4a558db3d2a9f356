//! Cuts a large plan into groups of tours that lie together, so that each is improved on its own.

use fastrand::Rng;

use crate::model::Model;
use crate::solution::Solution;
use crate::tour::Tour;

/// A part has about this many tasks, and at least this many tours.
const TASKS: usize = 200;
const TOURS: usize = 6;

/// How many parts a solution is worth cutting into.
pub(crate) fn count(solution: &Solution) -> usize {
    let busy = solution.tours.iter().filter(|tour| !tour.tasks.is_empty()).count();
    (solution.served_tasks().count() / TASKS).min(busy / TOURS)
}

/// Each part grows round a task that is drawn at random, so the borders differ every time.
pub(crate) fn split(
    model: &Model<'_>,
    whole: Solution,
    count: usize,
    rng: &mut Rng,
) -> Vec<Solution> {
    let mut tasks_left = whole.served_tasks().count();
    let (mut idle, mut busy): (Vec<_>, Vec<_>) =
        whole.tours.into_iter().partition(|tour| tour.tasks.is_empty());
    let (mut parts, mut centres) = (Vec::new(), Vec::new());
    while !busy.is_empty() {
        let centre =
            *rng.choice(&busy).and_then(|tour| rng.choice(&tour.tasks)).expect("it is busy");
        busy.sort_by_cached_key(|tour: &Tour| {
            let apart = tour.tasks.iter().map(|&task| u64::from(model.apart(centre, task)));
            let mean = apart.clone().sum::<u64>() / tour.tasks.len() as u64;
            u64::MAX - mean - apart.min().unwrap_or_default()
        });
        let (mut part, enough) =
            (Solution::default(), tasks_left - tasks_left / (count - parts.len()));
        while let Some(tour) = busy.pop_if(|_| tasks_left > enough || part.tours.is_empty()) {
            tasks_left -= tour.tasks.len();
            part.tours.push(tour);
        }
        parts.push(part);
        centres.push(centre);
    }
    // Vehicles that are alike lie together, so each part gets some of each.
    let first = rng.usize(..parts.len());
    for (turn, tour) in idle.drain(..).enumerate() {
        parts[(first + turn) % centres.len()].tours.push(tour);
    }
    for order in whole.unserved {
        let apart = |&part: &usize| model.apart(centres[part], model.orders[order].tasks.start);
        // The nearest part may have no vehicle that suits it.
        let nearest = (0..parts.len()).min_by_key(apart).filter(|_| rng.bool());
        parts[nearest.unwrap_or_else(|| rng.usize(..centres.len()))].unserved.push(order);
    }
    parts.iter_mut().for_each(|part| part.sort(model));
    parts
}
