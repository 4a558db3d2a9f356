//! The explanations of a trace so far. Each token ends one, and points to the token before it.

use std::ops::Range;

use route_graph::{NONE, Point};

use crate::moves::{Lane, Moves};

/// A point of a lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub lane: Lane,
    /// In the order of travel.
    pub segment: u32,
    /// How far along that segment, from 0 to 1.
    pub share: f32,
    pub point: Point,
}

impl Spot {
    /// The same point, facing the other way.
    pub fn reversed(self, moves: Moves<'_>) -> Self {
        let road = moves.road(self.lane);
        let segment = moves.network.shapes.range(road.road()).len() as u32 - self.segment;
        Self { lane: moves.lane(road.reversed()), segment, share: 1.0 - self.share, ..self }
    }
}

/// How a token follows from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    /// By going on along its lane, and then through the trail.
    Onward,
    /// The same, after turning round on the spot.
    Turned,
    /// By staying put, and leaving this many keys in a row unexplained.
    Skipped(u8),
    /// Not at all: a new path starts.
    Fresh,
    /// It is on no road, and its spot means nothing.
    Lost,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub spot: Spot,
    /// Less the cost of a straight line through the keys that it explains.
    pub cost: f64,
    /// Its index in [`Tokens::all`], or `NONE`.
    pub previous: u32,
    pub link: Link,
    /// The lanes entered since the token before, in [`Tokens::trails`].
    pub trail: Range<u32>,
}

impl Token {
    /// The state of things before the first key.
    pub const ORIGIN: Self = Self {
        spot: Spot {
            lane: Lane(NONE),
            segment: 0,
            share: 0.0,
            point: Point { lat_e7: 0, lon_e7: 0 },
        },
        cost: 0.0,
        previous: NONE,
        link: Link::Lost,
        trail: 0..0,
    };

    pub fn skipped(&self) -> u8 {
        if let Link::Skipped(count) = self.link { count } else { 0 }
    }
}

/// A layer of tokens for each key so far, each with its cheapest token first.
#[derive(Default)]
pub(crate) struct Tokens {
    pub all: Vec<Token>,
    pub trails: Vec<Lane>,
    /// The lengths of those two after each layer.
    ends: Vec<(usize, usize)>,
}

impl Tokens {
    pub fn layer_count(&self) -> usize {
        self.ends.len()
    }

    /// The indexes of the last layer's tokens.
    pub fn last_layer(&self) -> Range<usize> {
        let end = |back| self.ends.len().checked_sub(back).map_or(0, |layer| self.ends[layer].0);
        end(2)..end(1)
    }

    pub fn best(&self) -> &Token {
        self.all[self.last_layer()].first().unwrap_or(&Token::ORIGIN)
    }

    pub fn end_layer(&mut self) {
        self.ends.push((self.all.len(), self.trails.len()));
    }

    pub fn rewind(&mut self, layer_count: usize) {
        self.ends.truncate(layer_count);
        let (tokens, trails) = self.ends.last().copied().unwrap_or_default();
        self.all.truncate(tokens);
        self.trails.truncate(trails);
    }

    pub fn trail(&self, token: &Token) -> &[Lane] {
        &self.trails[token.trail.start as usize..token.trail.end as usize]
    }
}
