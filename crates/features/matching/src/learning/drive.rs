//! Works out the time that a matched trace spent on each road.

use std::sync::Arc;

use crate::{Fix, Matched, Part, Placed, Stay};
use jiff::tz::TimeZone;
use route_engine::Engine;
use route_engine::traffic::{Delays, Model};
use route_graph::Error;
use route_graph::{DirectedRoad, Point};
use route_profile::Travel;

use crate::learning::parking::parked_steps;
use crate::stays::SHORTEST_STAY_S;
use crate::trace::instant;

/// A match that is less sure may have the wrong roads.
const LEAST_CONFIDENCE: f64 = 0.4;
/// Between fixes further apart, too little is known of where the time went.
const LONGEST_STEP_S: f64 = 330.0;
/// Anything faster is a fault of the clock or the match.
const FASTEST_M_S: f64 = 200.0 / 3.6;

/// The time that one drive spent on one road.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub road: DirectedRoad,
    pub level: u8,
    /// The part of the road's length that was driven.
    pub share: f32,
    /// The profile's time for the whole road when it is empty.
    pub free_ms: u32,
    /// Without the turn at its end, which the profile prices.
    pub seconds: f32,
}

/// An unbroken spell of believable driving.
pub(crate) struct Drive {
    pub elapsed_s: f64,
    /// The profile's time for its turns.
    pub turns_s: f64,
    pub length_m: f64,
    pub passes: Vec<Pass>,
}

/// The drives of one trace, and counts of its fixes.
#[derive(Default)]
pub struct Observed {
    pub(crate) drives: Vec<Drive>,
    pub(crate) fixes: u64,
    pub(crate) untimed: u64,
    pub(crate) parked: u64,
    pub(crate) used: u64,
}

/// Cuts traces into drives, on any thread.
pub struct Observer {
    pub(crate) engine: Arc<Engine>,
    pub(crate) typical: Delays,
    model: Model,
}

/// The part of one span that lies between two fixes.
struct Portion {
    span: usize,
    share: f64,
    typical_s: f64,
}

impl Observer {
    /// Fails unless the engine drives, at no particular time.
    pub fn new(engine: &Arc<Engine>) -> Result<Self, Error> {
        if engine.rules().travel() != Travel::Driving {
            return Err(Error::usage(format_args!(
                "speeds are learnt for motor traffic, which the profile {} does not sit in",
                engine.rules().name()
            )));
        }
        let options = &engine.options;
        if options.depart.or(options.arrive).is_some() || options.traffic.is_some() {
            let message =
                "traces have times of their own, so learning takes no depart, arrive or traffic";
            return Err(Error::usage(message));
        }
        let model = Model::typical();
        let typical = model.on(engine.network());
        Ok(Self { engine: engine.clone(), typical, model })
    }

    /// The drives of a trace, given its match if it has one.
    pub fn observe(&self, fixes: &[Fix], matched: Option<&Matched>) -> Observed {
        let time_of = |fix: &Fix| fix.time_s.filter(|&time| instant(time).is_some());
        let untimed = fixes.iter().filter(|fix| time_of(fix).is_none()).count() as u64;
        let mut observed = Observed { fixes: fixes.len() as u64, untimed, ..Observed::default() };
        let Some(matched) = matched else { return observed };
        for part in matched.parts.iter().filter(|part| part.confidence >= LEAST_CONFIDENCE) {
            let timed = |&fix: &usize| Some((matched.fixes[fix].ok()?, time_of(&fixes[fix])?));
            let mut placed: Vec<_> = part.fixes.iter().filter_map(timed).collect();
            placed.dedup_by(|next, kept| next.1 <= kept.1);
            if placed.len() >= 2 {
                self.cut_into_drives(part, &placed, &matched.stops, &mut observed);
            }
        }
        observed
    }

    fn cut_into_drives(
        &self,
        part: &Part,
        placed: &[(Placed, f64)],
        stays: &[Stay],
        observed: &mut Observed,
    ) {
        let places: Vec<_> =
            placed.iter().map(|(fix, time_s)| (Point::of(fix.place), *time_s)).collect();
        let zone = route_profile::world::zone_at(places[0].0);
        let (mut drive, mut pieces) = (None::<Drive>, Vec::new());
        let mut last_traversal = usize::MAX;
        for (step, is_parked) in placed.windows(2).zip(parked_steps(&places, stays)) {
            let [(from, from_s), (to, to_s)] = [step[0], step[1]];
            let (elapsed_s, length_m) = (to_s - from_s, to.along_m - from.along_m);
            let usable = self.level_at(from_s, &zone).and_then(|level| {
                let turns_s = self.cut_into_pieces(part, [&from, &to], level, &mut pieces)?;
                Some((level, turns_s.min(elapsed_s / 2.0)))
            });
            let typical_s: f64 = pieces.iter().map(|piece| piece.typical_s).sum();
            // Many devices record nothing while the engine is off.
            let is_parked = is_parked || elapsed_s > SHORTEST_STAY_S + 3.0 * typical_s;
            let is_sound = elapsed_s <= LONGEST_STEP_S && length_m <= FASTEST_M_S * elapsed_s;
            let Some((level, turns_s)) = usable.filter(|_| is_sound && !is_parked) else {
                observed.parked += u64::from(is_parked);
                observed.drives.extend(drive.take());
                last_traversal = usize::MAX;
                continue;
            };
            observed.used += if drive.is_some() { 1 } else { 2 };
            let drive = drive.get_or_insert_with(|| Drive {
                elapsed_s: 0.0,
                turns_s: 0.0,
                length_m: 0.0,
                passes: Vec::new(),
            });
            drive.elapsed_s += elapsed_s;
            drive.turns_s += turns_s;
            drive.length_m += length_m;
            for piece in &pieces {
                // A vehicle that stands has one piece, of no length.
                let portion = if typical_s > 0.0 {
                    piece.typical_s / typical_s
                } else {
                    1.0 / pieces.len() as f64
                };
                if piece.span != std::mem::replace(&mut last_traversal, piece.span) {
                    let span = part.spans[piece.span];
                    let free_ms = self.engine.graph().states[span.state as usize].duration_ms;
                    drive.passes.push(Pass {
                        road: span.road,
                        level,
                        share: 0.0,
                        free_ms,
                        seconds: 0.0,
                    });
                }
                let last = drive.passes.len() - 1;
                drive.passes[last].share += piece.share as f32;
                drive.passes[last].seconds += ((elapsed_s - turns_s) * portion) as f32;
            }
        }
        observed.drives.extend(drive);
    }

    fn level_at(&self, time_s: f64, zone: &TimeZone) -> Option<u8> {
        let instant = instant(time_s)?;
        Some(self.model.level_at(zone.to_datetime(instant)))
    }

    /// Fills `pieces` with the path between two fixes, and gives the profile's time for its turns.
    /// None if a ferry is part of it.
    fn cut_into_pieces(
        &self,
        part: &Part,
        [from, to]: [&Placed; 2],
        level: u8,
        pieces: &mut Vec<Portion>,
    ) -> Option<f64> {
        let (graph, mut turns_s) = (self.engine.graph(), 0.0);
        pieces.clear();
        for index in from.span..=to.span {
            let span = part.spans[index];
            self.typical.street(span.road)?;
            let from_cm = if index == from.span { from.road_cm } else { span.from_cm };
            let to_cm = if index == to.span { to.road_cm } else { span.to_cm };
            let length_cm = self.engine.length_cm(span.state).max(1);
            let share = f64::from(to_cm.saturating_sub(from_cm)) / f64::from(length_cm);
            let free_ms = graph.states[span.state as usize].duration_ms;
            let typical_ms = self.typical.road_ms(span.road, free_ms, level);
            pieces.push(Portion {
                span: index,
                share,
                typical_s: share * f64::from(typical_ms) / 1000.0,
            });
            if index < to.span {
                let next = part.spans[index + 1].state;
                let arc = graph.next.range(span.state).find(|&arc| graph.next.items[arc] == next);
                turns_s +=
                    arc.map_or(0.0, |arc| f64::from(graph.turns[arc].duration_ms()) / 1000.0);
            }
        }
        Some(turns_s)
    }
}
