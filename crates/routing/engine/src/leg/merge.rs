//! Consecutive legs as one, for via points that are passed without a stop.

use route_graph::Point;
use route_hierarchy::Weight;

use super::{Leg, Stretch};
use crate::path::Path;
use crate::weight::ENTRY;

/// Legs that lead on from one another, and their stretches.
struct Run<'a> {
    /// The first that moves, and the last.
    ends: [&'a Leg; 2],
    /// The place at which the very first was asked to start.
    asked: Point,
    stretches: Vec<Stretch>,
    weight: Weight,
}

impl Leg {
    /// The same travel in as few legs as can be. A leg cannot turn round in mid-road, so one still
    /// ends there. The figures add up to those of `legs`.
    pub fn merged(legs: &[Leg]) -> Vec<Leg> {
        let mut runs: Vec<Run<'_>> = Vec::new();
        for leg in legs {
            if !runs.last_mut().is_some_and(|run| run.take(leg)) {
                let stretches = leg.stretches().iter().map(counted).collect();
                let (asked, weight) = (leg.asked[0], figures(leg.weight()));
                runs.push(Run { ends: [leg; 2], asked, stretches, weight });
            }
        }
        runs.into_iter().map(Run::into_leg).collect()
    }
}

/// Entries into restricted roads are no part of the figures, and those of many legs would overflow.
fn figures(weight: Weight) -> Weight {
    Weight { key: weight.key % ENTRY, ..weight }
}

fn counted(stretch: &Stretch) -> Stretch {
    Stretch { weight: figures(stretch.weight), ..*stretch }
}

fn stands_still(stretches: &[Stretch]) -> bool {
    stretches.iter().all(|stretch| stretch.from_cm == stretch.to_cm)
}

impl<'a> Run<'a> {
    /// Adds a leg, if it leads on from the last.
    fn take(&mut self, leg: &'a Leg) -> bool {
        let (engine, weight) = (&leg.engine, self.weight + figures(leg.weight()));
        let mut added = Vec::from_iter(leg.stretches().iter().map(counted));
        let (is_standing, first) = (stands_still(&self.stretches), added[0]);
        let last = self.stretches.last_mut().expect("a leg has a stretch");
        let is_at_junction = last.to_cm == engine.length_cm(last.state) && first.from_cm == 0;
        let turn = engine.graph().arc(last.state, first.state).filter(|_| is_at_junction);
        if weight.sums.contains(&u32::MAX) {
            return false;
        } else if stands_still(&added) {
            last.weight = last.weight + figures(leg.weight());
            added.clear();
        } else if is_standing {
            added[0].weight = first.weight + self.weight;
            (self.ends[0], self.stretches) = (leg, Vec::new());
        } else if last.road == first.road && last.to_cm == first.from_cm {
            let (weight, road_ms) = (last.weight + first.weight, last.road_ms + first.road_ms);
            *last = Stretch { from_cm: last.from_cm, weight, road_ms, ..added.remove(0) };
        } else if let Some(arc) = turn {
            last.arc = arc as u32;
        } else {
            return false;
        }
        self.stretches.append(&mut added);
        (self.ends[1], self.weight) = (leg, weight);
        true
    }

    fn into_leg(self) -> Leg {
        let Self { ends: [first, last], asked, stretches, weight } = self;
        let states = stretches[1..].iter().map(|stretch| stretch.state).collect();
        let path = Path::listed(weight, first.path.from, last.path.to, states);
        let path = Path { started_ms: first.path.started_ms, ..path };
        Leg {
            asked: [asked, last.asked[1]],
            via: last.via,
            goal_name: last.goal_name.clone(),
            stretches: stretches.into(),
            ..Leg::new(&first.engine, path, first.from, last.to)
        }
    }
}
