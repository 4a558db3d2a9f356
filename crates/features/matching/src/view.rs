//! The roads as they lie round one key fix.

use route_graph::{DirectedRoad, LocalPlane, Point};

use crate::model::Misfit;
use crate::moves::{Lane, Moves, Shape};
use crate::plane::foot;
use crate::token::Spot;

/// Turning round at the very mouth of a road would be a way round any restriction.
const ROOM_TO_TURN_M: f64 = 10.0;

pub(crate) struct View<'a> {
    pub moves: Moves<'a>,
    /// About the key.
    pub plane: LocalPlane,
    pub misfit: Misfit,
}

impl View<'_> {
    /// The spot of a lane, at or after a segment and share, that explains the key best. With it
    /// comes the cost of the way there and the misfit, which is less than `allowed`.
    #[inline]
    pub fn sight(
        &self,
        lane: Lane,
        (first, mut least_share): (usize, f64),
        per_m: f64,
        mut allowed: f64,
        reach_m: f64,
    ) -> Option<(Spot, f64)> {
        let shape = Shape::of(self.moves.network, self.moves.road(lane));
        let (mut best, mut start, mut metres) = (None, self.plane.project(shape.point(first)), 0.0);
        for segment in first..shape.segment_count() {
            let end = self.plane.project(shape.point(segment + 1));
            let foot = foot(start, end, [least_share, 1.0]);
            let along_m = metres + (foot.share - least_share) * foot.segment_m;
            if foot.distance_m <= self.misfit.radius_m && along_m <= reach_m {
                let more = along_m * per_m + self.misfit.at(foot.distance_m);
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
        Some((Spot { lane, segment: segment as u32, share: share as f32, point }, allowed))
    }

    /// The spot after turning round on it, if that may be done.
    pub fn turned(&self, spot: Spot) -> Option<Spot> {
        let tail = Shape::of(self.moves.network, self.moves.road(spot.lane)).point(0);
        let has_room = self.plane.between_m(spot.point, tail) >= ROOM_TO_TURN_M;
        Some(spot.reversed(self.moves))
            .filter(|back| has_room && self.moves.state(back.lane).is_some())
    }

    /// Measures whichever side of the spot has fewer segments.
    pub fn rest_of_road_m(&self, road: DirectedRoad, spot: Spot, whole_m: f64) -> f64 {
        let (shape, segment) = (Shape::of(self.moves.network, road), spot.segment as usize);
        let walk = |(metres, last), index| {
            let point = shape.point(index);
            (metres + self.plane.between_m(last, point), point)
        };
        if 2 * segment >= shape.segment_count() {
            (segment + 1..=shape.segment_count()).fold((0.0, spot.point), walk).0
        } else {
            (whole_m - (0..=segment).rev().fold((0.0, spot.point), walk).0).max(0.0)
        }
    }
}
