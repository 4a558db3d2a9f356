//! Computes one column of the trellis from the one before, with a single search.
//!
//! A path's cost is a sum along it. So one A* from all of a column's hypotheses at once finds the
//! best predecessor for each edge, in place of a table of shortest paths. It heads for the fix and
//! measures each edge that it settles, so it finds the candidates without a spatial index.

use route_graph::{DirectedRoad, LocalPlane, NONE};
use route_snap::Probe;

use crate::corridor::Corridor;
use crate::keys::KeyFix;
use crate::labels::{Label, Labels};
use crate::model::{BREAK, Emission, MOST_SKIPPED, OFFENCE, OUTLIER, per_turn_m};
use crate::moves::Moves;
use crate::trellis::{Candidate, Hypothesis, Transition, Trellis};
use crate::view::View;

/// No path is sought between keys farther apart than this.
const LONGEST_STEP_M: f64 = 100_000.0;
/// The width of the beam, as the length of path that costs as much.
const QUICK_BEAM_M: f64 = 250.0;
const CAREFUL_BEAM_M: f64 = 700.0;
/// Wide enough to keep a path that starts afresh.
const WIDEST_BEAM: f64 = BREAK + 2.0;
/// While the best path breaks a rule. A lawful one must then live on from a fresh start, however
/// far from the fixes, or a trace would stay on the wrong carriageway to the end of the motorway.
const OFFENDING_BEAM: f64 = BREAK + OUTLIER;
/// A quick search gives up if the key costs more than this.
const PATIENCE: f64 = 18.0;
/// A receiver that has just been switched on is still settling, so its first fix gets this too.
const LENIENT_TRUST: f64 = 0.5;

/// How widely a search looks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Breadth {
    /// Only lawful paths that explain the key, and nearly as well as the best.
    Quick,
    /// Also offences, outliers and breaks. This always finds something.
    Thorough,
    /// The same, but trusting the fixes less. An error can last for a kilometre, and lie nearer to a
    /// parallel road all the way.
    Lenient,
}

struct Start {
    hypothesis: u32,
    transition: Transition,
    candidate: Candidate,
}

/// Memory that is reused, so that no search does work in proportion to the map.
#[derive(Default)]
pub(crate) struct Scratch {
    labels: Labels,
    starts: Vec<Start>,
    /// Each with the label on whose edge it lies, or `NONE`.
    found: Vec<(Hypothesis, u32)>,
}

struct Expansion<'a> {
    moves: Moves<'a>,
    scratch: &'a mut Scratch,
    key: &'a KeyFix,
    corridor: Option<&'a Corridor>,
    breadth: Breadth,
    view: View<'a>,
    per_m: f64,
    u_turn: f64,
    per_turn_m: f64,
    beam: f64,
    /// Nothing that costs more is of interest.
    bound: f64,
}

/// Adds a column for the last of `keys`, and tells whether it could.
pub(crate) fn advance(
    moves: Moves<'_>,
    scratch: &mut Scratch,
    trellis: &mut Trellis,
    (keys, corridor): (&[KeyFix], Option<&Corridor>),
    breadth: Breadth,
) -> bool {
    scratch.starts.clear();
    scratch.found.clear();
    let (key, best) = (&keys[keys.len() - 1], trellis.best().cost);
    let moves = moves.during(&key.interval);
    scratch.labels.reset(moves.edge_count(), best);
    let Hypothesis { candidate, transition, .. } = *trellis.best();
    let is_offending = transition != Transition::Lost && moves.state(candidate.edge).is_none();
    let (beam, patience) = match breadth {
        Breadth::Quick => ((QUICK_BEAM_M / key.scale_m).clamp(3.0, 9.0), PATIENCE),
        _ if is_offending => (OFFENDING_BEAM, f64::INFINITY),
        _ => ((CAREFUL_BEAM_M / key.scale_m).clamp(6.0, WIDEST_BEAM), f64::INFINITY),
    };
    let trust = if breadth == Breadth::Lenient || keys.len() == 1 { LENIENT_TRUST } else { 1.0 };
    let mut step = Expansion {
        moves,
        scratch,
        key,
        corridor,
        breadth,
        view: View {
            moves,
            plane: LocalPlane::at(key.point),
            emission: Emission::new(key.noise_m, trust),
        },
        per_m: 1.0 / key.scale_m,
        u_turn: moves.model.u_turn(key.scale_m),
        per_turn_m: per_turn_m(key.scale_m),
        beam,
        bound: best + patience,
    };
    if breadth != Breadth::Quick {
        step.offer_without_path(trellis);
    }
    step.seed(trellis, keys);
    step.search();
    step.keep(trellis)
}

impl Expansion<'_> {
    /// Offers the hypotheses that need no path to this key: that it is off the map, that it is an
    /// outlier, or that a new path starts at it.
    fn offer_without_path(&mut self, trellis: &Trellis) {
        let column = || trellis.last_column().map(|index| (index as u32, &trellis.all[index]));
        let freed = |hypothesis: &Hypothesis| {
            hypothesis.cost + if hypothesis.transition == Transition::Lost { 0.0 } else { BREAK }
        };
        let cheapest = column().map(|(index, hypothesis)| (freed(hypothesis), index));
        let (cost, previous) = cheapest.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, NONE));
        self.offer(Hypothesis { cost: cost + OUTLIER, previous, ..Hypothesis::ORIGIN }, NONE);
        for (previous, hypothesis) in
            column().filter(|(_, hypothesis)| hypothesis.transition != Transition::Lost)
        {
            if hypothesis.skipped() < MOST_SKIPPED {
                let (cost, transition) =
                    (hypothesis.cost + OUTLIER, Transition::Skipped(hypothesis.skipped() + 1));
                self.offer(
                    Hypothesis {
                        candidate: hypothesis.candidate,
                        cost,
                        previous,
                        transition,
                        trail: 0..0,
                    },
                    NONE,
                );
            }
        }
        let (moves, probe) = (self.moves, Probe::new(self.key.point));
        moves.engine.map.index().scan(
            self.key.point,
            self.view.emission.radius_m,
            |road, radius_m| {
                if probe.is_beyond(moves.network, road, *radius_m) {
                    return;
                }
                for edge in DirectedRoad::both(road).map(|road| moves.edge(road)) {
                    let cost = cost + if moves.state(edge).is_some() { 0.0 } else { OFFENCE };
                    if let Some((candidate, emission)) = self.view.best_candidate(
                        edge,
                        (0, 0.0),
                        0.0,
                        self.bound + BREAK - cost,
                        f64::MAX,
                    ) {
                        let (cost, transition) = (cost + emission, Transition::Fresh);
                        self.offer(
                            Hypothesis { candidate, cost, previous, transition, trail: 0..0 },
                            NONE,
                        );
                    }
                }
            },
        );
    }

    fn seed(&mut self, trellis: &Trellis, keys: &[KeyFix]) {
        for index in trellis.last_column() {
            let hypothesis = &trellis.all[index];
            if hypothesis.transition == Transition::Lost {
                continue;
            }
            let since = &keys[keys.len() - 2 - usize::from(hypothesis.skipped())..];
            let straight_m = self.view.plane.distance_m(since[0].point);
            let reach_m: f64 = since[1..].iter().map(|key| key.reach_m).sum();
            if straight_m > reach_m.min(LONGEST_STEP_M) {
                continue;
            }
            let cost = hypothesis.cost - straight_m * self.per_m;
            let rest = self
                .view
                .emission
                .least(self.view.plane.distance_m(hypothesis.candidate.point), self.per_m);
            let (hypothesis_index, candidate) = (index as u32, hypothesis.candidate);
            self.start(
                Start { hypothesis: hypothesis_index, transition: Transition::Onward, candidate },
                cost,
                rest,
                reach_m,
            );
            // The U-turn is worked out only if the search settles it, which it seldom does.
            let turned =
                Start { hypothesis: hypothesis_index, transition: Transition::Turned, candidate };
            self.start(turned, cost + self.u_turn, rest, reach_m);
        }
    }

    fn start(&mut self, start: Start, cost: f64, rest: f64, reach_m: f64) {
        let (edge, index) = (start.candidate.edge, self.scratch.starts.len() as u32);
        self.scratch.starts.push(start);
        self.scratch.labels.push(
            Label { edge, parent: NONE, start: index, is_settled: false, cost, reach_m },
            rest,
        );
    }

    fn search(&mut self) {
        while let Some(index) = self.scratch.labels.next(self.bound) {
            self.settle(index);
        }
    }

    /// Looks for the key along a label's edge, and goes on to the edges that follow.
    fn settle(&mut self, index: u32) -> Option<()> {
        let (moves, network) = (self.moves, self.moves.network);
        let mut label = self.scratch.labels.get(index);
        let Start { hypothesis, transition, mut candidate } =
            self.scratch.starts[label.start as usize];
        if label.parent == NONE && transition == Transition::Turned {
            candidate = self.view.turned(candidate)?;
            label.edge = candidate.edge;
        }
        // Whoever is on a road when it closes may go on along it.
        let per_m = self.per_m * moves.rate(label.edge).or((label.parent == NONE).then_some(1.0))?;
        let road = moves.road(label.edge);
        let mut length_m = f64::from(network.road(road.road()).length_cm) / 100.0;
        let head = network.point(network.head(road));
        let head_m = self.view.plane.distance_m(head);
        let mut from = (0, 0.0);
        if label.parent == NONE {
            from = (candidate.segment as usize, f64::from(candidate.share));
            length_m = self.view.rest_of_road_m(road, candidate, length_m);
        }
        if head_m <= length_m + self.view.emission.radius_m
            && let Some((candidate, more)) = self.view.best_candidate(
                label.edge,
                from,
                per_m,
                self.bound - label.cost,
                label.reach_m,
            )
        {
            let cost = label.cost + more;
            self.offer(
                Hypothesis { candidate, cost, previous: hypothesis, transition, trail: 0..0 },
                index,
            );
        }
        let rest = self.view.emission.least(head_m, self.per_m);
        let (cost, reach_m) = (label.cost + length_m * per_m, label.reach_m - length_m);
        if cost + rest <= self.bound
            && head_m - self.view.emission.radius_m <= reach_m
            && reach_m >= 0.0
            && self.corridor.is_none_or(|corridor| corridor.holds(road.road(), head))
        {
            let next = |edge, cost| Label {
                edge,
                parent: index,
                cost,
                reach_m,
                is_settled: false,
                ..label
            };
            moves.for_each_lawful(label.edge, self.u_turn, |edge, metres, nats| {
                self.relax(next(edge, cost + metres * self.per_turn_m + nats), rest);
            });
            if self.breadth != Breadth::Quick {
                moves.for_each_unlawful(label.edge, self.bound - cost - rest, |edge, nats| {
                    self.relax(next(edge, cost + nats), rest)
                });
            }
        }
        Some(())
    }

    #[inline]
    fn relax(&mut self, label: Label, rest: f64) {
        if label.cost + rest <= self.bound {
            self.scratch.labels.relax(label, rest);
        }
    }

    #[inline]
    fn offer(&mut self, hypothesis: Hypothesis, label: u32) {
        self.bound = self.bound.min(hypothesis.cost + self.beam);
        self.scratch.found.push((hypothesis, label));
    }

    /// Makes a column of the best that was found, with one hypothesis of each sort for each edge.
    fn keep(self, trellis: &mut Trellis) -> bool {
        let Scratch { found, labels, .. } = self.scratch;
        let most = self.bound - self.beam
            + if self.breadth == Breadth::Quick { self.beam } else { self.beam.max(WIDEST_BEAM) };
        found.retain(|(hypothesis, _)| {
            hypothesis.cost <= most || hypothesis.transition == Transition::Lost
        });
        found.sort_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
        let (first, most) =
            (trellis.all.len(), if self.breadth == Breadth::Quick { 16 } else { 96 });
        for (mut hypothesis, label) in found.drain(..) {
            let kept = &trellis.all[first..];
            let is_same = |other: &Hypothesis| {
                other.candidate.edge == hypothesis.candidate.edge
                    && other.skipped() == hypothesis.skipped()
            };
            if hypothesis.transition != Transition::Lost
                && (kept.len() >= most || kept.iter().any(is_same))
            {
                continue;
            }
            let start = trellis.trails.len();
            trellis.trails.extend(labels.edges_back_from(label));
            trellis.trails[start..].reverse();
            hypothesis.trail = start as u32..trellis.trails.len() as u32;
            trellis.all.push(hypothesis);
        }
        let is_found = trellis.all.len() > first;
        if is_found {
            trellis.end_column();
        }
        is_found
    }
}
