//! Each source's nearest destinations, and the share of the sources that are within some minutes.

use std::sync::Arc;

use route_engine::Engine;
use route_graph::digits::tenths;
use route_input::places::Places;

use crate::figures::Figures;

/// The limits of the shares that results give.
pub const LIMITS_MIN: [f64; 3] = [5.0, 10.0, 15.0];

/// Nearest destinations, with the places that they were found for.
#[derive(Clone)]
pub struct Coverage {
    pub engine: Arc<Engine>,
    pub sources: Places,
    pub destinations: Places,
    /// The cells of `figures` that each source has.
    pub count: usize,
    pub figures: Figures,
    /// What the sources are weighted by, and each one's weight. Without, each counts 1.
    pub weights: Option<(String, Vec<f64>)>,
}

impl Coverage {
    pub fn weight(&self, source: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |(_, weights)| weights[source])
    }

    /// The index of a source's first destination, and the seconds to it as they are written.
    pub fn first(&self, source: usize) -> Option<(usize, f64)> {
        let cell = source * self.count;
        Some((self.figures.destinations[cell]? as usize, tenths(self.figures.duration_s[cell])))
    }

    /// The weight of the sources that are `chosen`, over that of all. It is 0 if they have none.
    pub fn share(&self, chosen: impl Fn(usize) -> bool) -> f64 {
        let weigh = |[part, all]: [f64; 2], source| {
            let weight = self.weight(source);
            [part + if chosen(source) { weight } else { 0.0 }, all + weight]
        };
        let [part, all] = (0..self.sources.entries.len()).fold([0.0; 2], weigh);
        if all > 0.0 { part / all } else { 0.0 }
    }

    /// A source with no route, for whatever reason, is not within any limit.
    pub fn share_within(&self, minutes: f64) -> f64 {
        self.share(|source| self.first(source).is_some_and(|(_, time_s)| time_s <= 60.0 * minutes))
    }

    /// How many of [`LIMITS_MIN`] a source is beyond, or one more than all if it has no route.
    pub fn band(&self, source: usize) -> usize {
        let beyond = |(_, time_s)| LIMITS_MIN.partition_point(|limit| 60.0 * limit < time_s);
        self.first(source).map_or(LIMITS_MIN.len() + 1, beyond)
    }
}
