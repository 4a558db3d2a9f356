//! Finds candidates on the roads around one key fix.

use route_graph::{DirectedRoad, LocalPlane, Point};

use crate::model::Emission;
use crate::moves::{Edge, Moves, RoadShape};
use crate::plane::foot;
use crate::trellis::Candidate;

/// A U-turn right at the start of a road would evade any turn restriction.
const ROOM_TO_TURN_M: f64 = 10.0;

pub(crate) struct View<'a> {
    pub moves: Moves<'a>,
    /// Centred on the key fix.
    pub plane: LocalPlane,
    pub emission: Emission,
}

impl View<'_> {
    /// The best candidate on an edge, at or after a segment and share. With it comes the cost of
    /// the way there plus its emission cost, which must be less than `allowed`.
    #[inline]
    pub fn best_candidate(
        &self,
        edge: Edge,
        (first, mut least_share): (usize, f64),
        per_m: f64,
        mut allowed: f64,
        reach_m: f64,
    ) -> Option<(Candidate, f64)> {
        let shape = RoadShape::of(self.moves.network, self.moves.road(edge));
        let (mut best, mut start, mut metres) = (None, self.plane.project(shape.point(first)), 0.0);
        for segment in first..shape.segment_count() {
            let end = self.plane.project(shape.point(segment + 1));
            let foot = foot(start, end, [least_share, 1.0]);
            let along_m = metres + (foot.share - least_share) * foot.segment_m;
            if foot.distance_m <= self.emission.radius_m && along_m <= reach_m {
                let more = along_m * per_m + self.emission.at(foot.distance_m);
                if more < allowed {
                    (best, allowed) = (Some((segment, foot.share)), more);
                }
            }
            metres += (1.0 - least_share) * foot.segment_m;
            if metres * per_m > allowed {
                break;
            }
            (start, least_share) = (end, 0.0);
        }
        let (segment, share) = best?;
        let point = Point::towards(shape.point(segment), shape.point(segment + 1), share);
        Some((Candidate { edge, segment: segment as u32, share: share as f32, point }, allowed))
    }

    /// The candidate after a U-turn there, if that may be done.
    pub fn turned(&self, candidate: Candidate) -> Option<Candidate> {
        let tail = RoadShape::of(self.moves.network, self.moves.road(candidate.edge)).point(0);
        let has_room = self.plane.between_m(candidate.point, tail) >= ROOM_TO_TURN_M;
        Some(candidate.reversed(self.moves))
            .filter(|back| has_room && self.moves.state(back.edge).is_some())
    }

    /// The distance to the end of the road. It measures whichever side has fewer segments.
    pub fn rest_of_road_m(&self, road: DirectedRoad, candidate: Candidate, whole_m: f64) -> f64 {
        let (shape, segment) =
            (RoadShape::of(self.moves.network, road), candidate.segment as usize);
        let walk = |(metres, last), index| {
            let point = shape.point(index);
            (metres + self.plane.between_m(last, point), point)
        };
        if 2 * segment >= shape.segment_count() {
            (segment + 1..=shape.segment_count()).fold((0.0, candidate.point), walk).0
        } else {
            (whole_m - (0..=segment).rev().fold((0.0, candidate.point), walk).0).max(0.0)
        }
    }
}
