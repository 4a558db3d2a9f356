//! One chain of simulated annealing: ruin a solution, recreate it, and keep that or go back.

use crate::insertion::{Inserter, Insertion};
use crate::model::Model;
use crate::solution::{Score, Solution};
use crate::tour::Tour;

/// A task that no tour of this solution has.
pub(crate) const NOWHERE: u32 = u32::MAX;
/// One step tries no more of the orders that were left out before it.
const MOST_RETRIED: usize = 8;
/// How often a recreate sorts by each of [`Model::keys`], and how often not at all.
const SORTINGS: [u32; 6] = [4, 2, 1, 2, 2, 4];

pub(crate) struct Chain<'a> {
    pub model: &'a Model<'a>,
    pub current: Solution,
    pub score: Score,
    pub best: Solution,
    pub best_score: Score,
    pub inserter: Inserter,
    /// For each task of the problem, its tour as it was before this step.
    pub tour_of: Vec<u32>,
    /// The tasks from which a ruin may start.
    pub seeds: Vec<usize>,
    /// The orders that this step has yet to place.
    pub removed: Vec<usize>,
    /// The tours that this step has changed, and how they were.
    pub changed: Vec<usize>,
    saved: Vec<Tour>,
    /// What this step could not place.
    dropped: Vec<usize>,
}

impl<'a> Chain<'a> {
    pub fn new(model: &'a Model<'a>, current: Solution, seed: u64) -> Self {
        let mut tour_of = vec![NOWHERE; model.tasks.len()];
        for (index, tour) in current.tours.iter().enumerate() {
            tour.tasks.iter().for_each(|&task| tour_of[task] = index as u32);
        }
        let unserved = current.unserved.iter().flat_map(|&order| model.orders[order].tasks.clone());
        let (seeds, score) =
            (current.served_tasks().chain(unserved).collect(), current.score(model));
        let (removed, changed, saved, dropped) = Default::default();
        let (best, best_score, inserter) = (current.clone(), score, Inserter::new(seed));
        Self {
            model,
            current,
            score,
            best,
            best_score,
            inserter,
            tour_of,
            seeds,
            removed,
            changed,
            saved,
            dropped,
        }
    }

    /// Puts each order that is left out where it costs least, if it fits anywhere.
    pub fn fill(&mut self) {
        self.inserter.blinks = false;
        self.removed.clone_from(&self.current.unserved);
        let (model, count) = (self.model, self.removed.len());
        self.removed.sort_by(|&a, &b| model.keys[a][1].total_cmp(&model.keys[b][1]));
        self.removed.sort_by_key(|&order| u32::MAX - model.orders[order].priority);
        self.recreate(count, Score { cost: f64::INFINITY, ..self.score });
        self.inserter.blinks = true;
    }

    /// Takes steps until it has done this much more work, or is stopped.
    pub fn run(&mut self, work: u64, temperature: f64, is_stopped: impl Fn() -> bool) {
        const STEPS_PER_LOOK: usize = 16;
        let end = self.inserter.work + work;
        while self.inserter.work < end && !self.seeds.is_empty() && !is_stopped() {
            (0..STEPS_PER_LOOK).for_each(|_| self.step(temperature));
        }
    }

    fn step(&mut self, temperature: f64) {
        self.inserter.work += 100;
        self.removed.clear();
        if !self.ruin() {
            return self.undo();
        }
        let (rng, unserved) = (&mut self.inserter.rng, &mut self.current.unserved);
        let retried = unserved.len().min(MOST_RETRIED);
        for at in 0..retried {
            let other = rng.usize(at..unserved.len());
            unserved.swap(at, other);
        }
        self.removed.extend(&unserved[..retried]);
        let cost = self.score.cost - temperature * (1.0 - rng.f64()).ln();
        self.sort_removed(retried > 0);
        self.recreate(retried, Score { cost, ..self.score });
    }

    fn sort_removed(&mut self, is_crowded: bool) {
        let (model, rng) = (self.model, &mut self.inserter.rng);
        rng.shuffle(&mut self.removed);
        let mut draw = rng.u32(..SORTINGS.iter().sum::<u32>());
        let key = SORTINGS
            .iter()
            .position(|&odds| draw.checked_sub(odds).map(|left| draw = left).is_none());
        if let Some(key) = key.filter(|&key| key < model.keys[0].len()) {
            self.removed.sort_by(|&a, &b| model.keys[a][key].total_cmp(&model.keys[b][key]));
        }
        if is_crowded && model.has_priorities && rng.bool() {
            self.removed.sort_by_key(|&order| u32::MAX - model.orders[order].priority);
        }
    }

    /// Places the removed orders, among which are the first `retried` that were left out. The result
    /// is kept if it is no worse than `limit`.
    fn recreate(&mut self, retried: usize, limit: Score) {
        let model = self.model;
        let hoped: u64 = self.current.unserved[..retried].iter().map(|&it| model.worth(it)).sum();
        let changes = self.changed.iter().zip(&self.saved);
        let saving: f64 =
            changes.map(|(&tour, old)| old.cost - self.current.tours[tour].cost).sum();
        let mut score = Score { lost: self.score.lost - hoped, cost: self.score.cost - saving };
        self.dropped.clear();
        for at in 0..self.removed.len() {
            let order = self.removed[at];
            // Once no more can be served than before, only a cost within the limit is of use.
            let room =
                if score.lost < limit.lost { f64::INFINITY } else { limit.cost - score.cost };
            let opens_tour = at == 0 && self.inserter.blinks && self.inserter.rng.u32(..20) == 0;
            match self.insert(order, room, opens_tour) {
                Some(cost) => score.cost += cost,
                None => {
                    score.lost += model.worth(order);
                    self.dropped.push(order);
                }
            }
            if score > limit {
                return self.undo();
            }
        }
        if score > limit { self.undo() } else { self.keep(retried) }
    }

    /// Gives what it added to the cost. If it `opens_tour`, only an idle vehicle may take the order.
    fn insert(&mut self, order: usize, mut bound: f64, opens_tour: bool) -> Option<f64> {
        let (model, mut best, mut idle_class) =
            (self.model, None::<(usize, Insertion)>, usize::MAX);
        let suited = model.suited(order);
        for (index, tour) in self.current.tours.iter().enumerate() {
            let is_tried = match tour.tasks.is_empty() {
                true => {
                    std::mem::replace(&mut idle_class, model.classes[tour.vehicle]) != idle_class
                }
                false => !opens_tour,
            };
            if is_tried
                && suited[tour.vehicle]
                && let Some(found) = self.inserter.best(model, tour, order, bound)
            {
                (best, bound) = (Some((index, found)), found.cost);
            }
        }
        let (index, insertion) = best?;
        self.save(index);
        let (tour, tasks) = (&mut self.current.tours[index], model.orders[order].tasks.clone());
        let before = tour.cost;
        insertion.apply(tasks.clone(), &mut tour.tasks);
        if self.inserter.refresh(model, tour) {
            return Some(tour.cost - before);
        }
        // Where a road closes on the way, the quick test can be wrong.
        tour.tasks.retain(|task| !tasks.contains(task));
        let is_as_before = self.inserter.refresh(model, tour);
        debug_assert!(is_as_before);
        None
    }

    /// Call it before changing a tour.
    pub fn save(&mut self, tour: usize) {
        if !self.changed.contains(&tour) {
            self.saved.resize_with(self.saved.len().max(self.changed.len() + 1), Tour::default);
            self.saved[self.changed.len()].clone_from(&self.current.tours[tour]);
            self.changed.push(tour);
        }
    }

    fn undo(&mut self) {
        for (tour, old) in self.changed.drain(..).zip(&mut self.saved) {
            std::mem::swap(&mut self.current.tours[tour], old);
        }
    }

    fn keep(&mut self, retried: usize) {
        for tour in self.changed.drain(..) {
            self.current.tours[tour]
                .tasks
                .iter()
                .for_each(|&task| self.tour_of[task] = tour as u32);
        }
        let tasks = self.dropped.iter().flat_map(|&order| self.model.orders[order].tasks.clone());
        tasks.for_each(|task| self.tour_of[task] = NOWHERE);
        self.current.unserved.splice(..retried, self.dropped.drain(..));
        self.score = self.current.score(self.model);
        if self.score < self.best_score {
            self.best_score = self.score;
            self.best.clone_from(&self.current);
        }
    }
}
