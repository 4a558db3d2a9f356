//! Cuts the paths into lawful parts, and accounts for every fix.

use std::ops::Range;

use route_graph::{DirectedRoad, Network, Point};
use route_graph::{LatLon, LocalPlane};

use crate::backtrack::ViterbiPath;
use crate::breaks::{is_lawful, offence};
use crate::confidence::Confidence;
use crate::course::{Course, CourseSegment, Projection};
use crate::details::timeline;
use crate::keys::KeyFix;
use crate::line::PartLine;
use crate::matched::{
    Break, Cause, Matched, Part, Placed, RoadSpan, Trip, Unused, mean_confidence,
};
use crate::moves::Moves;
use crate::noise::nearest_road_m;
use crate::order::Sample;

/// Up to this many unmatched fixes at an end of a trace are taken for outliers, and make no break.
const MOST_STRAYS_AT_END: usize = 2;

struct Assembly<'a> {
    moves: Moves<'a>,
    samples: &'a [Sample],
    keys: &'a [KeyFix],
    matched: &'a mut Matched,
    /// The indexes of this trip's first part and break.
    first_part: usize,
    first_break: usize,
}

/// Adds a trip's parts and breaks to `matched`. The parts have no travel time yet.
pub(crate) fn trip(
    moves: Moves<'_>,
    (samples, keys): (&[Sample], &[KeyFix]),
    paths: &[ViterbiPath],
    matched: &mut Matched,
) -> Trip {
    samples.iter().for_each(|sample| matched.fixes[sample.fix] = Err(Unused::Outlier));
    let (first_part, first_break) = (matched.parts.len(), matched.breaks.len());
    let mut assembly = Assembly { moves, samples, keys, matched, first_part, first_break };
    let mut free = 0;
    for (index, path) in paths.iter().enumerate() {
        let course = Course::of(assembly.moves, path);
        let until = paths.get(index + 1).map_or(samples.len(), |next| next.marks[0].sample);
        let projections = course.place(path, samples, free..=until - 1, moves.model.noise_m);
        assembly.add_gap(free..projections[0].sample);
        assembly.add_path(path, &course, &projections);
        free = projections[projections.len() - 1].sample + 1;
    }
    assembly.add_gap(free..samples.len());
    Trip {
        parts: first_part..matched.parts.len(),
        breaks: first_break..matched.breaks.len(),
        confidence: mean_confidence(&matched.parts[first_part..], samples.len()),
        ..Trip::default()
    }
}

impl Assembly<'_> {
    /// Accounts for the samples between two paths, or beyond the first or last.
    fn add_gap(&mut self, gap: Range<usize>) {
        let lost = || self.samples[gap.clone()].iter().filter(|sample| !sample.is_in_spike);
        let ends = usize::from(gap.start == 0) + usize::from(gap.end == self.samples.len());
        let is_few =
            lost().count() <= MOST_STRAYS_AT_END.min(self.samples.len().saturating_sub(1) / 2);
        if ends == 1 && is_few || self.samples.is_empty() {
            return;
        }
        let near_m = 3.0 * self.matched.noise_m;
        let astray =
            lost().find(|s| nearest_road_m(self.moves.engine, s.point, near_m, true).is_none());
        let why = if astray.is_some() { Unused::OffMap } else { Unused::Isolated };
        lost().for_each(|sample| self.matched.fixes[sample.fix] = Err(why));
        let keys = &self.keys[self.keys.partition_point(|key| key.sample < gap.start)..];
        let mut keys = keys.iter().take_while(|key| key.sample <= gap.end);
        match (astray, keys.find(|key| key.follows_gap)) {
            (Some(first), _) => self.add_break(Cause::OffMap, first.point),
            (None, Some(key)) => self.add_break(Cause::TimeGap, key.point),
            (None, None) => {
                let next = lost().next().unwrap_or_else(|| &self.samples[gap.end]);
                self.add_break(Cause::NoPath, next.point);
            }
        }
    }

    fn add_break(&mut self, cause: Cause, place: Point) {
        let after_fix = self.matched.parts[self.first_part..]
            .last()
            .and_then(|part| part.fixes.last().copied());
        let last = self.matched.breaks[self.first_break..].last();
        if last.is_none_or(|last| (last.cause, last.after_fix) != (cause, after_fix)) {
            self.matched.breaks.push(Break {
                cause,
                place: place.lat_lon(),
                after_fix,
                before_fix: None,
            });
        }
    }

    fn add_path(&mut self, path: &ViterbiPath, course: &Course, mut projections: &[Projection]) {
        let (moves, mut first) = (self.moves, 0usize);
        for run in path.visits.chunk_by(|before, visit| is_lawful(moves, before, visit)) {
            let count =
                projections.partition_point(|f| course.pieces[f.piece].visit < first + run.len());
            let own = projections.split_off(..count).unwrap_or_default();
            let before = first.checked_sub(1).map(|before| &path.visits[before]);
            if let Some((cause, place)) = offence(moves, before, &run[0]) {
                let start = own.first().filter(|_| first == 0);
                self.add_break(
                    cause,
                    start.map_or(place, |f| course.pieces[f.piece].point(f.share)),
                );
            }
            match (moves.state(run[0].edge), own.len()) {
                (None, _) => self.leave_out(own, Unused::Forbidden),
                (_, 0 | 1) => self.leave_out(own, Unused::Isolated),
                _ => self.add_part(path, course, own),
            }
            first += run.len();
        }
    }

    fn leave_out(&mut self, projections: &[Projection], why: Unused) {
        projections.iter().for_each(|f| self.matched.fixes[self.samples[f.sample].fix] = Err(why));
    }

    fn add_part(&mut self, path: &ViterbiPath, course: &Course, projections: &[Projection]) {
        let network = self.moves.network;
        let (first, last) = (projections[0], projections[projections.len() - 1]);
        let spans = spans(self.moves, path, course, [first, last]);
        let (line, confidence) = self.place_fixes(course, projections, &spans);
        let length_cm: u64 = spans.iter().map(|span| u64::from(span.to_cm - span.from_cm)).sum();

        let travelled = spans.iter().filter(|span| span.from_cm < span.to_cm);
        let standing = spans.iter().take(usize::from(length_cm == 0));
        let mut ways: Vec<_> =
            travelled.chain(standing).map(|span| network.way_id_of(span.road.road())).collect();
        ways.dedup();

        let fixes: Vec<_> =
            projections.iter().map(|projection| self.samples[projection.sample].fix).collect();
        let timed = projections.iter().map(|projection| &self.samples[projection.sample]);
        let timeline = timeline(timed.filter_map(|sample| {
            Some([sample.time_s?, self.matched.fixes[sample.fix].ok()?.along_m])
        }));
        let waiting = self.matched.breaks[self.first_break..]
            .iter_mut()
            .rev()
            .take_while(|b| b.before_fix.is_none());
        waiting.for_each(|waiting| waiting.before_fix = Some(fixes[0]));
        self.matched.parts.push(Part {
            line,
            fixes,
            ways,
            distance_m: length_cm as f64 / 100.0,
            duration_s: 0.0,
            elapsed_s: self.samples[last.sample].since(&self.samples[first.sample]),
            confidence: confidence.value(),
            too_fast_m: confidence.too_fast_m,
            timeline,
            spans,
        });
    }

    /// Returns the part's line and confidence.
    fn place_fixes(
        &mut self,
        course: &Course,
        projections: &[Projection],
        spans: &[RoadSpan],
    ) -> (Vec<LatLon>, Confidence) {
        let network = self.moves.network;
        let first_visit = course.pieces[projections[0].piece].visit;
        let mut plane = LocalPlane::at(self.samples[projections[0].sample].point);
        let (mut confidence, mut before_cm) = (Confidence::default(), 0);
        let (mut passed, mut passed_cm) = (0, 0);
        let mut line = PartLine::from(course, projections[0]);
        let visit = |projection: &Projection| course.pieces[projection.piece].visit;
        for group in projections.chunk_by(|a, b| visit(a) == visit(b)) {
            let index = visit(&group[0]) - first_visit;
            passed_cm +=
                spans[passed..index].iter().map(|p| u64::from(p.to_cm - p.from_cm)).sum::<u64>();
            passed = index;
            let RoadSpan { road, from_cm, to_cm, .. } = spans[index];
            let (way_id, tail_m) = (network.way_id_of(road.road()), tail_offset_m(network, road));
            for projection in group {
                let (piece, sample) =
                    (&course.pieces[projection.piece], &self.samples[projection.sample]);
                let place = piece.point(projection.share);
                let road_cm = piece.road_cm(projection.share).clamp(from_cm, to_cm);
                let along_cm = (passed_cm + u64::from(road_cm - from_cm)).max(before_cm);
                let straight_m = plane.distance_m(sample.point);
                plane = plane.moved(sample.point);
                let (snap_m, road_m) = (plane.distance_m(place), f64::from(road_cm) / 100.0);
                let path_m = (along_cm - before_cm) as f64 / 100.0;
                confidence.add(snap_m, path_m, straight_m, self.matched.noise_m);
                if let Some(time_s) = sample.time_s {
                    let is_last = projection.sample == projections[projections.len() - 1].sample;
                    confidence.add_time(time_s, is_last, self.moves.model);
                }
                before_cm = along_cm;
                self.matched.fixes[sample.fix] = Ok(Placed {
                    place: place.lat_lon(),
                    snap_m,
                    way_id,
                    offset_m: if road.is_backward() {
                        (tail_m - road_m).max(0.0)
                    } else {
                        tail_m + road_m
                    },
                    is_forward: !road.is_backward(),
                    part: self.matched.parts.len(),
                    along_m: along_cm as f64 / 100.0,
                    span: index,
                    road_cm,
                    line_index: line.reach(projection.piece, place),
                    segment: piece.segment,
                });
            }
        }
        (line.end(projections[projections.len() - 1]), confidence)
    }
}

fn spans(
    moves: Moves<'_>,
    path: &ViterbiPath,
    course: &Course,
    [first, last]: [Projection; 2],
) -> Vec<RoadSpan> {
    let visits = course.pieces[first.piece..=last.piece].chunk_by(|a, b| a.visit == b.visit);
    let span = |pieces: &[CourseSegment]| {
        let visit = path.visits[pieces[0].visit];
        let road = moves.road(visit.edge);
        let length_cm = moves.network.road(road.road()).length_cm;
        let from_cm = visit.from.map_or(0, |_| pieces[0].span_cm()[0].min(length_cm));
        let to_cm = visit.to.map_or(length_cm, |_| pieces[pieces.len() - 1].span_cm()[1]);
        let to_cm = to_cm.clamp(from_cm, length_cm);
        RoadSpan { state: visit.edge.0, road, from_cm, to_cm, turns_round: visit.to.is_some() }
    };
    let mut spans: Vec<_> = visits.map(span).collect();
    let cut = |projection: Projection, span: &RoadSpan| {
        course.pieces[projection.piece].road_cm(projection.share).clamp(span.from_cm, span.to_cm)
    };
    spans[0].from_cm = cut(first, &spans[0]);
    if let Some(span) = spans.last_mut() {
        (span.to_cm, span.turns_round) = (cut(last, span), false);
    }
    spans
}

/// How far along its way a directed road starts.
fn tail_offset_m(network: &Network, road: DirectedRoad) -> f64 {
    let roads = &network.way_roads[network.road(road.road()).way];
    let before = roads.iter().take_while(|&&other| other != road.road()).count();
    let passed = roads.iter().take(before + usize::from(road.is_backward()));
    passed.fold(0.0, |sum, &road| sum + f64::from(network.road(road).length_cm)) / 100.0
}
