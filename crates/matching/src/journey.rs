//! Reads the best path out of the tokens.

use crate::keys::Key;
use crate::moves::{Lane, Moves, Shape};
use crate::token::{Link, Spot, Tokens};

/// A time on one lane.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub lane: Lane,
    /// Where it starts and ends, if by a U-turn and not at the lane's ends.
    pub from: Option<Spot>,
    pub to: Option<Spot>,
}

/// Where the path explains a key.
pub(crate) struct Mark {
    pub sample: usize,
    pub visit: usize,
    pub spot: Spot,
}

/// An unbroken path, which may offend against the rules.
pub(crate) struct Journey {
    pub visits: Vec<Visit>,
    pub marks: Vec<Mark>,
}

pub(crate) fn best(moves: Moves<'_>, tokens: &Tokens, keys: &[Key]) -> Vec<Journey> {
    let chain = std::iter::successors(Some(tokens.best()), |t| tokens.all.get(t.previous as usize));
    let chain: Vec<_> = chain.collect();
    let whole = |lane| Visit { lane, from: None, to: None };
    let mut journeys: Vec<Journey> = Vec::new();
    for (token, key) in chain.into_iter().rev().zip(keys) {
        match token.link {
            Link::Lost | Link::Skipped(_) => continue,
            Link::Fresh => journeys.push(Journey { visits: vec![whole(token.spot.lane)], marks: Vec::new() }),
            Link::Onward | Link::Turned => {}
        }
        let Journey { visits, marks } = journeys.last_mut().expect("a path starts with a fresh token");
        if token.link == Link::Turned
            && let Some(&Mark { spot, visit, .. }) = marks.last()
        {
            let road = moves.road(spot.lane);
            let segment = Shape::of(moves.network, road).segment_count() as u32 - 1 - spot.segment;
            let lane = moves.lane(road.reversed());
            visits[visit].to = Some(spot);
            let from = Some(Spot { lane, segment, share: 1.0 - spot.share, ..spot });
            visits.push(Visit { lane, from, to: None });
        }
        visits.extend(tokens.trail(token).iter().copied().map(whole));
        marks.push(Mark { sample: key.sample, visit: visits.len() - 1, spot: token.spot });
    }
    journeys
}
