//! A matched path as one line, its *course*, and the projection of each fix onto that.

use std::ops::RangeInclusive;

use route_graph::{LocalPlane, Point};

use crate::backtrack::{KeyMatch, ViterbiPath};
use crate::moves::{Moves, RoadShape};
use crate::order::Sample;
use crate::plane::foot;

/// A fix between keys is an outlier beyond this many standard deviations, unless the keys lie as far off.
const STRAY: f64 = 5.0;
/// A fix beyond a path's last key still belongs to it within this many.
const OVERHANG: f64 = 2.0;

/// What the path covers of one segment of a road.
pub(crate) struct CourseSegment {
    pub visit: usize,
    pub segment: u32,
    pub ends: [Point; 2],
    shares: [f64; 2],
    /// Of the whole segment.
    length_m: f64,
    /// Where the whole segment starts along its road, and would start along the course.
    road_m: f64,
    course_m: f64,
}

impl CourseSegment {
    fn at(&self, share: f64) -> f64 {
        self.course_m + share * self.length_m
    }

    fn share_at(&self, course_m: f64) -> f64 {
        ((course_m - self.course_m) / self.length_m.max(1e-9)).clamp(self.shares[0], self.shares[1])
    }

    /// The last point that it covers.
    pub fn end(&self) -> Point {
        if self.shares[1] == 1.0 { self.ends[1] } else { self.point(self.shares[1]) }
    }

    pub fn point(&self, share: f64) -> Point {
        Point::towards(self.ends[0], self.ends[1], share)
    }

    pub fn road_cm(&self, share: f64) -> u32 {
        ((self.road_m + share * self.length_m) * 100.0 + 0.5) as u32
    }

    pub fn span_cm(&self) -> [u32; 2] {
        self.shares.map(|share| self.road_cm(share))
    }
}

/// A sample's place on the course.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    pub sample: usize,
    pub piece: usize,
    pub share: f64,
}

pub(crate) struct Course {
    pub pieces: Vec<CourseSegment>,
    /// For each visit, its first piece.
    firsts: Vec<usize>,
}

impl Course {
    pub fn of(moves: Moves<'_>, path: &ViterbiPath) -> Self {
        let (mut pieces, mut firsts, mut course_m) = (Vec::<CourseSegment>::new(), Vec::new(), 0.0);
        let mut plane = LocalPlane::at(path.marks[0].candidate.point);
        for (index, visit) in path.visits.iter().enumerate() {
            let road = moves.road(visit.edge);
            let shape = RoadShape::of(moves.network, road);
            plane = plane.moved(shape.point(0));
            let first = pieces.len();
            pieces.extend((0..shape.segment_count()).map(|segment| {
                let ends = [shape.point(segment), shape.point(segment + 1)];
                let (segment, length_m) = (segment as u32, plane.between_m(ends[0], ends[1]));
                CourseSegment {
                    visit: index,
                    segment,
                    ends,
                    shares: [0.0, 1.0],
                    length_m,
                    road_m: 0.0,
                    course_m,
                }
            }));
            // Lengths on the plane are stretched to add up to the road's own.
            let flat_m: f64 = pieces[first..].iter().map(|piece| piece.length_m).sum();
            let stretch =
                f64::from(moves.network.road(road.road()).length_cm) / 100.0 / flat_m.max(1e-9);
            let mut road_m = 0.0;
            for piece in &mut pieces[first..] {
                (piece.road_m, piece.length_m) = (road_m, piece.length_m * stretch);
                road_m += piece.length_m;
            }
            if let Some(to) = visit.to {
                pieces.truncate(first + to.segment as usize + 1);
                pieces[first + to.segment as usize].shares[1] = to.share.into();
            }
            if let Some(from) = visit.from {
                pieces.drain(first..first + from.segment as usize);
                pieces[first].shares[0] = pieces[first].shares[1].min(from.share.into());
            }
            for piece in &mut pieces[first..] {
                piece.course_m = course_m - piece.shares[0] * piece.length_m;
                course_m = piece.at(piece.shares[1]);
            }
            firsts.push(first);
        }
        Self { pieces, firsts }
    }

    /// Places the samples of `free` that belong to the path, in order. None is behind another.
    pub fn place(
        &self,
        path: &ViterbiPath,
        samples: &[Sample],
        free: RangeInclusive<usize>,
        noise_m: f64,
    ) -> Vec<Projection> {
        let marks: Vec<_> = path.marks.iter().map(|mark| self.projection(mark)).collect();
        let (first, last) = (marks[0], marks[marks.len() - 1]);
        let start = Projection { piece: 0, share: 0.0, ..first };
        let last_piece = self.pieces.len() - 1;
        let end = Projection { piece: last_piece, share: 1.0, ..last };
        let plane = LocalPlane::at(samples[first.sample].point);
        let mut placer = Placer { pieces: &self.pieces, samples, plane, found: Vec::new() };
        let mut projections = Vec::new();

        let leading = (*free.start()..first.sample).rev();
        leading
            .take_while(|&sample| placer.add(sample, [start, first], OVERHANG * noise_m))
            .count();
        placer.found.reverse();
        placer.flush([start, first], &mut projections);
        for pair in marks.windows(2).map(|pair| [pair[0], pair[1]]) {
            projections.push(pair[0]);
            if pair[0].sample + 1 < pair[1].sample {
                let [before_m, after_m] = pair.map(|mark| placer.off_m(mark));
                let limit_m = (STRAY * noise_m).max(before_m.max(after_m) + OVERHANG * noise_m);
                (pair[0].sample + 1..pair[1].sample).for_each(|s| _ = placer.add(s, pair, limit_m));
                placer.flush(pair, &mut projections);
            }
        }
        projections.push(last);
        let trailing = last.sample + 1..=*free.end();
        trailing.take_while(|&sample| placer.add(sample, [last, end], OVERHANG * noise_m)).count();
        placer.flush([last, end], &mut projections);
        projections
    }

    fn projection(&self, mark: &KeyMatch) -> Projection {
        let first = self.firsts[mark.visit];
        let piece = first + (mark.candidate.segment - self.pieces[first].segment) as usize;
        let [least, most] = self.pieces[piece].shares;
        Projection {
            sample: mark.sample,
            piece,
            share: f64::from(mark.candidate.share).clamp(least, most),
        }
    }
}

/// Places the samples between two projections.
struct Placer<'a> {
    pieces: &'a [CourseSegment],
    samples: &'a [Sample],
    plane: LocalPlane,
    /// Samples, with the place along the course that is nearest to each.
    found: Vec<(usize, f64)>,
}

impl Placer<'_> {
    fn off_m(&self, projection: Projection) -> f64 {
        let place = self.pieces[projection.piece].point(projection.share);
        self.plane.between_m(place, self.samples[projection.sample].point)
    }

    /// Tells whether the sample is within the limit.
    fn add(&mut self, sample: usize, [from, to]: [Projection; 2], mut limit_m: f64) -> bool {
        self.plane = self.plane.moved(self.samples[sample].point);
        let mut best = None;
        for (piece, index) in self.pieces[from.piece..=to.piece].iter().zip(from.piece..) {
            let least = if index == from.piece { from.share } else { piece.shares[0] };
            let most = if index == to.piece { to.share } else { piece.shares[1] };
            let foot = foot(
                self.plane.project(piece.ends[0]),
                self.plane.project(piece.ends[1]),
                [least, most],
            );
            if foot.distance_m < limit_m {
                (best, limit_m) = (Some(piece.at(foot.share)), foot.distance_m);
            }
        }
        self.found.extend(best.map(|course_m| (sample, course_m)));
        best.is_some()
    }

    fn flush(&mut self, [from, to]: [Projection; 2], projections: &mut Vec<Projection>) {
        make_ascending(&mut self.found);
        let mut index = from.piece;
        for (sample, course_m) in self.found.drain(..) {
            while index < to.piece && self.pieces[index].at(self.pieces[index].shares[1]) < course_m
            {
                index += 1;
            }
            let mut share = self.pieces[index].share_at(course_m);
            if index == to.piece {
                share = share.min(to.share);
            }
            if index == from.piece {
                share = share.max(from.share);
            }
            projections.push(Projection { sample, piece: index, share });
        }
    }
}

/// Isotonic regression, by pooling adjacent violators: moves the places as little as will make
/// them ascend. Each run that descends takes its mean.
fn make_ascending(places: &mut [(usize, f64)]) {
    if places.is_sorted_by(|a, b| a.1 <= b.1) {
        return;
    }
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for &(_, place) in &*places {
        let (mut mean, mut count) = (place, 1);
        while let Some((other, more)) = pools.pop_if(|pool| pool.0 > mean) {
            mean = (mean * count as f64 + other * more as f64) / (count + more) as f64;
            count += more;
        }
        pools.push((mean, count));
    }
    let means = pools.into_iter().flat_map(|(mean, count)| std::iter::repeat_n(mean, count));
    places.iter_mut().zip(means).for_each(|(place, mean)| place.1 = mean);
}
