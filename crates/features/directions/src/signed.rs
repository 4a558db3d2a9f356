//! Which signed route each step follows. Where several share a way, it is the one that the leg stays
//! on for longest, so that a traveller has few signs to look out for.

use std::ops::Range;

use crate::guide::Guide;

/// A route is named if the leg follows it this far, or for half of its own length.
const LEAST_M: f32 = 300.0;
/// A route is still followed across a gap of this length, as at a junction that is mapped in detail.
const GAP_M: f32 = 60.0;

impl<'a> Guide<'a> {
    /// The routes that the leg follows, in order, each with its stretches.
    pub fn signed_routes(&self) -> Vec<(Range<usize>, &'a str)> {
        let rules = self.leg.engine.rules();
        if !rules.follows_signs() {
            return Vec::new();
        }
        let names = Vec::from_iter((0..self.end()).map(|stretch| {
            let road = self.road(stretch);
            rules.signed_names(self.network.road_tags(road.road()), road.is_backward())
        }));
        let end_of = |name: &str, start: usize| {
            let mut end = start + 1;
            for (stretch, names) in names.iter().enumerate().skip(end) {
                if self.metres(end, stretch) > GAP_M {
                    break;
                } else if names.contains(&name) {
                    end = stretch + 1;
                }
            }
            end
        };
        let least_m = LEAST_M.min(self.metres(0, self.end()) / 2.0);
        let (mut followed, mut start) = (Vec::new(), 0);
        while start < self.end() {
            // Of those that go equally far, the first is the widest.
            let longest = names[start].iter().rev().map(|&name| (start..end_of(name, start), name));
            let longest = longest.max_by_key(|(stretches, _)| stretches.end);
            let longest = longest.filter(|(on, _)| self.metres(on.start, on.end) >= least_m);
            start = longest.as_ref().map_or(start + 1, |(stretches, _)| stretches.end);
            followed.extend(longest);
        }
        followed
    }

    /// The one among `followed` that has at least half of a step's stretches, by length.
    pub fn signed_route(
        &self,
        followed: &[(Range<usize>, &'a str)],
        step: &Range<usize>,
    ) -> Option<&'a str> {
        let shared_m = |on: &Range<usize>| {
            let (start, end) = (on.start.max(step.start), on.end.min(step.end));
            (start < end).then(|| self.metres(start, end))
        };
        let half_m = self.metres(step.start, step.end) / 2.0;
        followed.iter().find(|(on, _)| shared_m(on).is_some_and(|m| m >= half_m)).map(|it| it.1)
    }
}
