//! Reads the best path out of the tokens.

use crate::keys::Key;
use crate::moves::{Lane, Moves, Shape};
use crate::token::{Link, Spot, Tokens};

/// In deviations of the noise.
const NEAR_JUNCTION: f64 = 3.0;
const NEAR_BEND: f64 = 1.0;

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
            Link::Fresh => {
                journeys.push(Journey { visits: vec![whole(token.spot.lane)], marks: Vec::new() })
            }
            Link::Onward | Link::Turned => {}
        }
        let Journey { visits, marks } =
            journeys.last_mut().expect("a path starts with a fresh token");
        if token.link == Link::Turned
            && let Some(mark) = marks.last_mut()
        {
            mark.spot = turning_point(moves, mark.spot);
            let back = mark.spot.reversed(moves);
            visits[mark.visit].to = Some(mark.spot);
            visits.push(Visit { lane: back.lane, from: Some(back), to: None });
        }
        visits.extend(tokens.trail(token).iter().copied().map(whole));
        marks.push(Mark { sample: key.sample, visit: visits.len() - 1, spot: token.spot });
    }
    journeys
}

/// Those who turn round just short of a junction or a bend are taken to do so at it.
fn turning_point(moves: Moves<'_>, spot: Spot) -> Spot {
    let shape = Shape::of(moves.network, moves.road(spot.lane));
    let ahead = [(shape.segment_count() as u32 - 1, NEAR_JUNCTION), (spot.segment, NEAR_BEND)];
    let near = ahead.into_iter().find_map(|(segment, deviations)| {
        let point = shape.point(segment as usize + 1);
        let is_near = spot.point.distance_m(point) < deviations * moves.model.noise_m;
        is_near.then_some(Spot { segment, share: 1.0, point, ..spot })
    });
    near.unwrap_or(spot)
}
