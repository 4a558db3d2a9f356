//! Follows the trellis's back pointers from its best last hypothesis.

use crate::keys::KeyFix;
use crate::moves::{Edge, Interval, Moves, RoadShape};
use crate::trellis::{Candidate, Transition, Trellis};

/// In standard deviations of the noise.
const NEAR_JUNCTION: f64 = 3.0;
const NEAR_BEND: f64 = 1.0;

/// One traversal of an edge.
#[derive(Clone, Copy)]
pub(crate) struct EdgeVisit {
    pub edge: Edge,
    /// Where it starts and ends, if by a U-turn and not at the edge's ends.
    pub from: Option<Candidate>,
    pub to: Option<Candidate>,
    /// When it was entered.
    pub interval: Option<Interval>,
}

/// Where a key fix lies on the path.
pub(crate) struct KeyMatch {
    pub sample: usize,
    pub visit: usize,
    pub candidate: Candidate,
}

/// An unbroken path, which may break the rules.
pub(crate) struct ViterbiPath {
    pub visits: Vec<EdgeVisit>,
    pub marks: Vec<KeyMatch>,
}

pub(crate) fn best(moves: Moves<'_>, trellis: &Trellis, keys: &[KeyFix]) -> Vec<ViterbiPath> {
    let chain =
        std::iter::successors(Some(trellis.best()), |t| trellis.all.get(t.previous as usize));
    let chain: Vec<_> = chain.collect();
    let mut paths: Vec<ViterbiPath> = Vec::new();
    for (hypothesis, key) in chain.into_iter().rev().zip(keys) {
        let (moves, interval) = (moves.during(&key.interval), key.interval);
        let whole = |edge| EdgeVisit { edge, from: None, to: None, interval };
        match hypothesis.transition {
            Transition::Lost | Transition::Skipped(_) => continue,
            Transition::Fresh => paths.push(ViterbiPath {
                visits: vec![whole(hypothesis.candidate.edge)],
                marks: Vec::new(),
            }),
            Transition::Onward | Transition::Turned => {}
        }
        let ViterbiPath { visits, marks } =
            paths.last_mut().expect("a path starts with a fresh hypothesis");
        if hypothesis.transition == Transition::Turned
            && let Some(mark) = marks.last_mut()
        {
            mark.candidate = turning_point(moves, mark.candidate);
            let back = mark.candidate.reversed(moves);
            visits[mark.visit].to = Some(mark.candidate);
            visits.push(EdgeVisit { from: Some(back), ..whole(back.edge) });
        }
        visits.extend(trellis.trail(hypothesis).iter().copied().map(whole));
        marks.push(KeyMatch {
            sample: key.sample,
            visit: visits.len() - 1,
            candidate: hypothesis.candidate,
        });
    }
    paths
}

/// Moves a U-turn that is just short of a junction or a bend to it.
fn turning_point(moves: Moves<'_>, candidate: Candidate) -> Candidate {
    let shape = RoadShape::of(moves.network, moves.road(candidate.edge));
    let ahead = [(shape.segment_count() as u32 - 1, NEAR_JUNCTION), (candidate.segment, NEAR_BEND)];
    let near = ahead.into_iter().find_map(|(segment, deviations)| {
        let point = shape.point(segment as usize + 1);
        let is_near = candidate.point.distance_m(point) < deviations * moves.model.noise_m;
        is_near.then_some(Candidate { segment, share: 1.0, point, ..candidate })
    });
    near.unwrap_or(candidate)
}
