//! The points of a part, drawn as its fixes are placed.

use route_graph::LatLon;
use route_graph::Point;

use crate::course::{Course, CourseSegment, Projection};

pub(crate) struct PartLine<'a> {
    pieces: &'a [CourseSegment],
    /// The first piece whose end has not been drawn.
    next: usize,
    points: Vec<LatLon>,
}

impl<'a> PartLine<'a> {
    pub fn from(course: &'a Course, start: Projection) -> Self {
        let points = vec![course.pieces[start.piece].point(start.share).lat_lon()];
        Self { pieces: &course.pieces, next: start.piece, points }
    }

    /// Draws up to a piece, and returns the index of the first point that is not behind `place`.
    pub fn reach(&mut self, piece: usize, place: Point) -> usize {
        for index in std::mem::replace(&mut self.next, piece)..piece {
            self.push(self.pieces[index].end());
        }
        self.points.len() - usize::from(self.points.last() == Some(&place.lat_lon()))
    }

    pub fn end(mut self, end: Projection) -> Vec<LatLon> {
        self.push(self.pieces[end.piece].point(end.share));
        self.points.resize(self.points.len().max(2), self.points[0]);
        self.points
    }

    fn push(&mut self, point: Point) {
        if self.points.last() != Some(&point.lat_lon()) {
            self.points.push(point.lat_lon());
        }
    }
}
