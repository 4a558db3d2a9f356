//! From the tokens of one key to those of the next, with a single search.
//!
//! A path's cost is a sum along it. So one A* from all the tokens at once finds, for each lane, the
//! best token to come from. It heads for the fix and measures each lane that it settles, and thus
//! needs no spatial index.

use route_graph::{DirectedRoad, LocalPlane, NONE};
use route_snap::Probe;

use crate::keys::Key;
use crate::labels::{Label, Labels};
use crate::model::{BREAK, MOST_SKIPPED, Misfit, OFFENCE, OUTLIER, per_turn_m};
use crate::moves::Moves;
use crate::token::{Link, Spot, Token, Tokens};
use crate::view::View;

/// No path is sought between keys farther apart than this.
const LONGEST_STEP_M: f64 = 100_000.0;
/// The search goes on for what costs as much as this length of path more than the best.
const QUICK_BEAM_M: f64 = 250.0;
const CAREFUL_BEAM_M: f64 = 700.0;
/// Wide enough to keep a path that starts afresh.
const WIDEST_BEAM: f64 = BREAK + 2.0;
/// A quick step gives up if the key costs more than this.
const PATIENCE: f64 = 18.0;
const LENIENT_TRUST: f64 = 0.5;

/// How hard a step looks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    /// Only lawful paths that explain the key, and nearly as well as the best.
    Quick,
    /// Also offences, outliers and breaks. This always finds something.
    Thorough,
    /// The same, but trusting the fixes less. An error can last for a kilometre, and lie nearer to a
    /// parallel road all the way.
    Lenient,
}

struct Start {
    token: u32,
    link: Link,
    spot: Spot,
}

/// The memory of a step, kept so that none does work in proportion to the map.
#[derive(Default)]
pub(crate) struct Scratch {
    labels: Labels,
    starts: Vec<Start>,
    /// Each with the label on whose lane it lies, or `NONE`.
    found: Vec<(Token, u32)>,
}

struct Step<'a> {
    moves: Moves<'a>,
    scratch: &'a mut Scratch,
    key: &'a Key,
    care: Care,
    view: View<'a>,
    per_m: f64,
    u_turn: f64,
    per_turn_m: f64,
    beam: f64,
    /// Nothing that costs more is of interest.
    bound: f64,
}

/// Adds a layer for the last of `keys`, and tells whether it could.
pub(crate) fn advance(
    moves: Moves<'_>,
    scratch: &mut Scratch,
    tokens: &mut Tokens,
    keys: &[Key],
    care: Care,
) -> bool {
    scratch.starts.clear();
    scratch.found.clear();
    let (key, best) = (&keys[keys.len() - 1], tokens.best().cost);
    scratch.labels.reset(moves.lane_count(), best);
    let (beam, patience) = match care {
        Care::Quick => ((QUICK_BEAM_M / key.scale_m).clamp(3.0, 9.0), PATIENCE),
        _ => ((CAREFUL_BEAM_M / key.scale_m).clamp(6.0, WIDEST_BEAM), f64::INFINITY),
    };
    let trust = if care == Care::Lenient { LENIENT_TRUST } else { 1.0 };
    let mut step = Step {
        moves,
        scratch,
        key,
        care,
        view: View {
            moves,
            plane: LocalPlane::at(key.point),
            misfit: Misfit::new(key.noise_m, trust),
        },
        per_m: 1.0 / key.scale_m,
        u_turn: moves.model.u_turn(key.scale_m),
        per_turn_m: per_turn_m(key.scale_m),
        beam,
        bound: best + patience,
    };
    if care != Care::Quick {
        step.give_up(tokens);
    }
    step.seed(tokens, keys);
    step.search();
    step.keep(tokens)
}

impl Step<'_> {
    /// The explanations that have no path to this key.
    fn give_up(&mut self, tokens: &Tokens) {
        let layer = || tokens.last_layer().map(|index| (index as u32, &tokens.all[index]));
        let freed = |token: &Token| token.cost + if token.link == Link::Lost { 0.0 } else { BREAK };
        let cheapest = layer().map(|(index, token)| (freed(token), index));
        let (cost, previous) = cheapest.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, NONE));
        self.offer(Token { cost: cost + OUTLIER, previous, ..Token::ORIGIN }, NONE);
        for (previous, token) in layer().filter(|(_, token)| token.link != Link::Lost) {
            if token.skipped() < MOST_SKIPPED {
                let (cost, link) = (token.cost + OUTLIER, Link::Skipped(token.skipped() + 1));
                self.offer(Token { spot: token.spot, cost, previous, link, trail: 0..0 }, NONE);
            }
        }
        let (moves, probe) = (self.moves, Probe::new(self.key.point));
        moves.engine.map.index().scan(
            self.key.point,
            self.view.misfit.radius_m,
            |road, radius_m| {
                if probe.is_beyond(moves.network, road, *radius_m) {
                    return;
                }
                for lane in DirectedRoad::both(road).map(|road| moves.lane(road)) {
                    let cost = cost + if moves.state(lane).is_some() { 0.0 } else { OFFENCE };
                    if let Some((spot, misfit)) =
                        self.view.sight(lane, (0, 0.0), 0.0, self.bound + BREAK - cost, f64::MAX)
                    {
                        let (cost, link) = (cost + misfit, Link::Fresh);
                        self.offer(Token { spot, cost, previous, link, trail: 0..0 }, NONE);
                    }
                }
            },
        );
    }

    fn seed(&mut self, tokens: &Tokens, keys: &[Key]) {
        for index in tokens.last_layer() {
            let token = &tokens.all[index];
            if token.link == Link::Lost {
                continue;
            }
            let since = &keys[keys.len() - 2 - usize::from(token.skipped())..];
            let straight_m = self.view.plane.distance_m(since[0].point);
            let reach_m: f64 = since[1..].iter().map(|key| key.reach_m).sum();
            if straight_m > reach_m.min(LONGEST_STEP_M) {
                continue;
            }
            let cost = token.cost - straight_m * self.per_m;
            let rest =
                self.view.misfit.least(self.view.plane.distance_m(token.spot.point), self.per_m);
            let (token_index, spot) = (index as u32, token.spot);
            self.start(Start { token: token_index, link: Link::Onward, spot }, cost, rest, reach_m);
            // The turn itself waits until the search gets to it, which it seldom does.
            let turned = Start { token: token_index, link: Link::Turned, spot };
            self.start(turned, cost + self.u_turn, rest, reach_m);
        }
    }

    fn start(&mut self, start: Start, cost: f64, rest: f64, reach_m: f64) {
        let (lane, index) = (start.spot.lane, self.scratch.starts.len() as u32);
        self.scratch.starts.push(start);
        self.scratch.labels.push(
            Label { lane, parent: NONE, start: index, is_settled: false, cost, reach_m },
            rest,
        );
    }

    fn search(&mut self) {
        while let Some(index) = self.scratch.labels.next(self.bound) {
            self.settle(index);
        }
    }

    /// Looks for the key along a label's lane, and goes on to the lanes that follow.
    fn settle(&mut self, index: u32) -> Option<()> {
        let (moves, network) = (self.moves, self.moves.network);
        let mut label = self.scratch.labels.get(index);
        let Start { token, link, mut spot } = self.scratch.starts[label.start as usize];
        if label.parent == NONE && link == Link::Turned {
            spot = self.view.turned(spot)?;
            label.lane = spot.lane;
        }
        let per_m = self.per_m * moves.rate(label.lane)?;
        let road = moves.road(label.lane);
        let mut length_m = f64::from(network.road(road.road()).length_cm) / 100.0;
        let head_m = self.view.plane.distance_m(network.point(network.head(road)));
        let mut from = (0, 0.0);
        if label.parent == NONE {
            from = (spot.segment as usize, f64::from(spot.share));
            length_m = self.view.rest_of_road_m(road, spot, length_m);
        }
        if head_m <= length_m + self.view.misfit.radius_m
            && let Some((spot, more)) =
                self.view.sight(label.lane, from, per_m, self.bound - label.cost, label.reach_m)
        {
            let cost = label.cost + more;
            self.offer(Token { spot, cost, previous: token, link, trail: 0..0 }, index);
        }
        let rest = self.view.misfit.least(head_m, self.per_m);
        let (cost, reach_m) = (label.cost + length_m * per_m, label.reach_m - length_m);
        if cost + rest <= self.bound
            && head_m - self.view.misfit.radius_m <= reach_m
            && reach_m >= 0.0
        {
            let next = |lane, cost| Label {
                lane,
                parent: index,
                cost,
                reach_m,
                is_settled: false,
                ..label
            };
            moves.for_each_lawful(label.lane, self.u_turn, |lane, metres, nats| {
                self.relax(next(lane, cost + metres * self.per_turn_m + nats), rest);
            });
            if self.care != Care::Quick {
                moves.for_each_unlawful(label.lane, self.bound - cost - rest, |lane, nats| {
                    self.relax(next(lane, cost + nats), rest)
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
    fn offer(&mut self, token: Token, label: u32) {
        self.bound = self.bound.min(token.cost + self.beam);
        self.scratch.found.push((token, label));
    }

    /// Makes a layer of the best that was found, with one token of each sort for each lane.
    fn keep(self, tokens: &mut Tokens) -> bool {
        let Scratch { found, labels, .. } = self.scratch;
        let most =
            self.bound - self.beam + if self.care == Care::Quick { self.beam } else { WIDEST_BEAM };
        found.retain(|(token, _)| token.cost <= most || token.link == Link::Lost);
        found.sort_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
        let (first, most) = (tokens.all.len(), if self.care == Care::Quick { 16 } else { 96 });
        for (mut token, label) in found.drain(..) {
            let kept = &tokens.all[first..];
            let is_same = |other: &Token| {
                other.spot.lane == token.spot.lane && other.skipped() == token.skipped()
            };
            if token.link != Link::Lost && (kept.len() >= most || kept.iter().any(is_same)) {
                continue;
            }
            let start = tokens.trails.len();
            tokens.trails.extend(labels.lanes_back_from(label));
            tokens.trails[start..].reverse();
            token.trail = start as u32..tokens.trails.len() as u32;
            tokens.all.push(token);
        }
        let is_found = tokens.all.len() > first;
        if is_found {
            tokens.end_layer();
        }
        is_found
    }
}
