//! Reads the best path out of the tokens.

use crate::keys::Key;
use crate::moves::{Lane, Moves, Shape};
use crate::token::{Link, Spot, Tokens};

/// In deviations of the noise.
const NEAR_JUNCTION: f64 = 3.0;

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
            && let Some(mark) = marks.last_mut()
        {
            let road = moves.road(mark.spot.lane);
            let shape = Shape::of(moves.network, road);
            let (last, head) = (shape.segment_count() as u32 - 1, shape.point(shape.segment_count()));
            // Those who turn round near a junction do so at it.
            if mark.spot.point.distance_m(head) < NEAR_JUNCTION * moves.model.noise_m {
                mark.spot = Spot { segment: last, share: 1.0, point: head, ..mark.spot };
            } else if let bend = shape.point(mark.spot.segment as usize + 1) && mark.spot.point.distance_m(bend) < moves.model.noise_m {
                mark.spot = Spot { share: 1.0, point: bend, ..mark.spot };
            }
            let (spot, lane) = (mark.spot, moves.lane(road.reversed()));
            visits[mark.visit].to = Some(spot);
            let from = Some(Spot { lane, segment: last - spot.segment, share: 1.0 - spot.share, ..spot });
            visits.push(Visit { lane, from, to: None });
        }
        visits.extend(tokens.trail(token).iter().copied().map(whole));
        marks.push(Mark { sample: key.sample, visit: visits.len() - 1, spot: token.spot });
    }
    journeys
}
