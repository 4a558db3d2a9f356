//! The Viterbi trellis: for each key fix, a column of hypotheses that point back to the column before.

use std::ops::Range;

use route_graph::{NONE, Point};

use crate::moves::{Edge, Moves};

/// A point of an edge, at which a fix may have been taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub edge: Edge,
    /// In the order of travel.
    pub segment: u32,
    /// How far along that segment, from 0 to 1.
    pub share: f32,
    pub point: Point,
}

impl Candidate {
    /// The same point, facing the other way.
    pub fn reversed(self, moves: Moves<'_>) -> Self {
        let road = moves.road(self.edge);
        let segment = moves.network.shapes.range(road.road()).len() as u32 - self.segment;
        Self { edge: moves.edge(road.reversed()), segment, share: 1.0 - self.share, ..self }
    }
}

/// How a hypothesis follows from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transition {
    /// By going on along its edge, and then along the edges of the trail.
    Onward,
    /// The same, after turning round on the spot.
    Turned,
    /// By staying put, and leaving this many keys in a row unexplained.
    Skipped(u8),
    /// Not at all: a new path starts.
    Fresh,
    /// It is on no road, and its candidate means nothing.
    Lost,
}

/// The end of the cheapest path to one candidate.
#[derive(Clone, Debug)]
pub(crate) struct Hypothesis {
    pub candidate: Candidate,
    /// Of its path so far, less that of a straight line through the keys that the path matches.
    pub cost: f64,
    /// Its index in [`Trellis::all`], or `NONE`.
    pub previous: u32,
    pub transition: Transition,
    /// The edges entered since the hypothesis before, in [`Trellis::trails`].
    pub trail: Range<u32>,
}

impl Hypothesis {
    /// What comes before the first key.
    pub const ORIGIN: Self = Self {
        candidate: Candidate {
            edge: Edge(NONE),
            segment: 0,
            share: 0.0,
            point: Point { lat_e7: 0, lon_e7: 0 },
        },
        cost: 0.0,
        previous: NONE,
        transition: Transition::Lost,
        trail: 0..0,
    };

    pub fn skipped(&self) -> u8 {
        if let Transition::Skipped(count) = self.transition { count } else { 0 }
    }
}

/// A column of hypotheses for each key so far, each with its cheapest hypothesis first.
#[derive(Default)]
pub(crate) struct Trellis {
    pub all: Vec<Hypothesis>,
    pub trails: Vec<Edge>,
    /// The lengths of those two after each column.
    ends: Vec<(usize, usize)>,
}

impl Trellis {
    pub fn column_count(&self) -> usize {
        self.ends.len()
    }

    /// The indexes of the last column's hypotheses.
    pub fn last_column(&self) -> Range<usize> {
        let end = |back| self.ends.len().checked_sub(back).map_or(0, |column| self.ends[column].0);
        end(2)..end(1)
    }

    pub fn best(&self) -> &Hypothesis {
        self.all[self.last_column()].first().unwrap_or(&Hypothesis::ORIGIN)
    }

    pub fn end_column(&mut self) {
        self.ends.push((self.all.len(), self.trails.len()));
    }

    pub fn rewind(&mut self, column_count: usize) {
        self.ends.truncate(column_count);
        let (trellis, trails) = self.ends.last().copied().unwrap_or_default();
        self.all.truncate(trellis);
        self.trails.truncate(trails);
    }

    pub fn trail(&self, hypothesis: &Hypothesis) -> &[Edge] {
        &self.trails[hypothesis.trail.start as usize..hypothesis.trail.end as usize]
    }
}
