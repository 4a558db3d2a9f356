//! Some tours, and the orders that none of them serves.

use crate::model::Model;
use crate::tour::Tour;

/// A whole plan or a part of one. Tours of vehicles that are alike lie together.
#[derive(Default)]
pub(crate) struct Solution {
    pub tours: Vec<Tour>,
    pub unserved: Vec<usize>,
}

/// Less is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Score {
    /// The worth of the orders that are left out.
    pub lost: u64,
    pub cost: f64,
}

impl Clone for Solution {
    fn clone(&self) -> Self {
        Self { tours: self.tours.clone(), unserved: self.unserved.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.tours.clone_from(&source.tours);
        self.unserved.clone_from(&source.unserved);
    }
}

impl Solution {
    pub fn score(&self, model: &Model<'_>) -> Score {
        Score {
            lost: self.unserved.iter().map(|&order| model.worth(order)).sum(),
            cost: self.tours.iter().map(|tour| tour.cost).sum(),
        }
    }

    pub fn served_tasks(&self) -> impl Iterator<Item = usize> {
        self.tours.iter().flat_map(|tour| tour.tasks.iter().copied())
    }

    pub fn sort(&mut self, model: &Model<'_>) {
        self.tours.sort_unstable_by_key(|tour| (model.classes[tour.vehicle], tour.vehicle));
    }

    /// The whole of some parts.
    pub fn join(model: &Model<'_>, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole.tours.extend(part.tours);
            whole.unserved.extend(part.unserved);
        }
        whole.sort(model);
        whole
    }
}
