//! A route from stop to stop, past the places that it passes in silence.

use route_router::{Leg, Route};

pub struct Stages<'a> {
    pub route: &'a Route,
    /// The route's places at which stages start and end.
    pub ends: &'a [usize],
    /// For each stage that has several legs, those merged. Directions made leg by leg would lose
    /// or garble a manoeuvre that is near a silent place.
    merged: Vec<Vec<Leg>>,
}

impl<'a> Stages<'a> {
    pub fn new(route: &'a Route, ends: &'a [usize]) -> Self {
        let merged = ends.windows(2).map(|ends| match &route.legs()[ends[0]..ends[1]] {
            [_] => Vec::new(),
            several => Leg::merged(several),
        });
        Self { route, ends, merged: merged.collect() }
    }

    pub fn count(&self) -> usize {
        self.merged.len()
    }

    /// A stage's legs from place to place.
    pub fn legs(&self, stage: usize) -> &'a [Leg] {
        &self.route.legs()[self.ends[stage]..self.ends[stage + 1]]
    }

    /// The same travel, cut only where it turns round in mid-road.
    pub fn parts(&self, stage: usize) -> &[Leg] {
        if self.merged[stage].is_empty() { self.legs(stage) } else { &self.merged[stage] }
    }

    /// The number of the stop at which a stage ends, unless that is the goal.
    pub fn via(&self, stage: usize) -> Option<usize> {
        Some(stage + 1).filter(|&number| number < self.count())
    }
}
