//! What matches are ordered by.

use route_graph::Point;

use crate::costs::{self, Cost};

#[derive(Clone, Copy, Debug)]
pub struct Rank {
    pub text_cost: Cost,
    pub importance: u8,
    pub point: Point,
    /// From the nearest of the places that the search is near; 0 without any.
    pub away_m: f64,
    /// Whether it was asked for by its kind, so that the nearest will do.
    pub is_any: bool,
}

impl Rank {
    pub fn new(text_cost: Cost, importance: u8, point: Point, near: &[Point]) -> Self {
        let away_m = near.iter().map(|near| near.distance_m(point)).min_by(f64::total_cmp);
        Self { text_cost, importance, point, away_m: away_m.unwrap_or(0.0), is_any: false }
    }

    /// The cost, apart from nearness.
    pub fn fit(&self) -> Cost {
        self.text_cost - Cost::from(self.importance)
    }

    pub fn total(&self) -> f64 {
        f64::from(self.fit()) + costs::remoteness(self.away_m)
    }
}
