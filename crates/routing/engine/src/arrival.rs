//! The latest departure that arrives by a time.
//!
//! A path that is followed backwards from the deadline says when to leave by it. The best route at
//! that departure is nearly always the same path, and then it is the answer. Where a road opens or
//! closes on the way, the path says when it was last open, and failing that, bisection finds the
//! last second that is early enough.

use std::sync::Arc;

use jiff::tz::TimeZone;
use route_graph::Point;
use route_hierarchy::Weight;
use route_profile::world::zone_at;

use crate::anchor::Failure;
use crate::customisation::LARGE_GRAPH;
use crate::engine::Engine;
use crate::parts::Part;
use crate::path::{Departure, Path, Stats, elapsed};
use crate::route::Route;
use crate::scenario::When;
use crate::snapping::Position;
use crate::traffic::DAY_LEVEL;

/// While no departure has a route, each is this much earlier than the last, for at most a day.
const STEP_S: u32 = 30 * 60;
const MOST_STEPS: usize = 48;

/// What came of leaving at some time.
struct Attempt<T> {
    result: T,
    duration_ms: u64,
    /// How long before the deadline its path has to be begun, to be open and in time.
    lead_ms: Option<u64>,
}

impl Engine {
    /// The route that `find` gives at the latest departure. Its start is at `start`.
    pub fn latest_route(
        self: &Arc<Self>,
        start: Point,
        find: impl Fn(&Arc<Self>) -> Result<Route, Failure>,
    ) -> Result<Route, Failure> {
        let attempt = |engine: &Arc<Self>| {
            let route = find(engine)?;
            let parts = route.legs.iter().zip(&route.anchors).rev();
            let parts = Vec::from_iter(parts.map(|(leg, from)| (from.stay_ms, leg.listed_parts())));
            let legs_ms: u64 = route.legs.iter().map(|leg| u64::from(leg.weight().sums[1])).sum();
            let duration_ms = legs_ms + route.stays_ms();
            Ok(Attempt { lead_ms: self.least_lead_ms(&parts), duration_ms, result: route })
        };
        self.latest(zone_at(start), attempt)
    }

    /// As [`Engine::best_path`], for an engine whose clock runs backwards.
    pub(crate) fn latest_path(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        goal: Point,
        stats: &mut Stats,
    ) -> Option<Path> {
        let attempt = |engine: &Arc<Self>| {
            let path = engine.best_path(departures, arrivals, goal, stats).ok_or(())?;
            let parts = Part::all(path.from, path.to, &engine.states_on(&path));
            let (lead_ms, duration_ms) =
                (self.least_lead_ms(&[(0, parts)]), path.weight.sums[1].into());
            Ok::<_, ()>(Attempt { result: path, duration_ms, lead_ms })
        };
        let zone = self.clock.as_ref()?.zone.clone();
        Arc::new(self.clone()).latest(zone, attempt).ok()
    }

    /// The path that enters these states, by this engine's clock. If that clock's departure was
    /// chosen for an arrival, the path gets a departure of its own, and an engine to go with it.
    pub fn follow_in_time(
        self: &Arc<Self>,
        departure: Departure,
        to: Position,
        states: Vec<u32>,
    ) -> Option<(Arc<Self>, Path)> {
        let Some((deadline, clock)) = self.deadline.as_ref().zip(self.clock.as_ref()) else {
            return Some((self.clone(), self.follow(departure, to, states)?));
        };
        let lead_s = seconds(deadline.lead_ms(&[(0, Part::all(departure.0, to, &states))], 0)?);
        // Forwards, the roads at a change of traffic may round the other way.
        (lead_s..lead_s.saturating_add(2)).find_map(|lead_s| {
            let engine = deadline.leaving(lead_s, clock.zone.clone());
            let path = engine.follow(departure, to, states.clone())?;
            (seconds(path.weight.sums[1].into()) <= lead_s).then_some((engine, path))
        })
    }

    /// The engine that leaves this long before the deadline.
    fn leaving(self: &Arc<Self>, lead_s: u32, zone: TimeZone) -> Arc<Self> {
        let clock = self.clock.as_ref().expect("a deadline has a clock").leaving(lead_s, zone);
        let mut engine = Self::clone(self).with_clock(clock);
        engine.deadline = Some(self.clone());
        Arc::new(engine)
    }

    /// How long before the deadline some legs, the last first, have to be begun to end `early_ms`
    /// before it. Each comes with the stay before it.
    fn lead_ms(&self, legs: &[(u32, Vec<Part>)], early_ms: u32) -> Option<u64> {
        let pass = |so_far: Weight, &part: &Part| {
            Some(so_far + Weight { key: 0, ..self.pass(part, so_far.sums[1])? })
        };
        let leg = |so_far, (stay_ms, parts): &(u32, Vec<Part>)| {
            Some(parts.iter().try_rfold(so_far, pass)? + elapsed(*stay_ms))
        };
        Some(legs.iter().try_fold(elapsed(early_ms), leg)?.sums[1].into())
    }

    /// The same, for legs that end as late as they can while they are open.
    fn least_lead_ms(&self, legs: &[(u32, Vec<Part>)]) -> Option<u64> {
        let open_at = |early_ms| Some((early_ms, self.lead_ms(legs, early_ms)?));
        let mut steps_ms = (0..MOST_STEPS as u32).map(|step| step * STEP_S * 1000);
        let (mut open_ms, mut lead_ms) = steps_ms.find_map(open_at)?;
        let mut closed_ms = open_ms.saturating_sub(STEP_S * 1000);
        while open_ms - closed_ms > 100 {
            let middle_ms = open_ms.midpoint(closed_ms);
            match open_at(middle_ms) {
                Some(open) => (open_ms, lead_ms) = open,
                None => closed_ms = middle_ms,
            }
        }
        Some(lead_ms)
    }

    fn latest<T, E>(
        self: &Arc<Self>,
        zone: TimeZone,
        mut attempt: impl FnMut(&Arc<Self>) -> Result<Attempt<T>, E>,
    ) -> Result<T, E> {
        // With every road at its best, a failure is one at any time. A large graph has a hierarchy
        // only for the day's typical traffic, which is near enough for a guess.
        let is_large = self.state_count() > LARGE_GRAPH && self.learnt.is_none();
        let level = self.level.map(|level| if is_large { DAY_LEVEL } else { level });
        let guess = attempt(&Arc::new(self.held(When::AtBest, level)))?;
        let (usual_s, mut open_s) = (seconds(guess.duration_ms), guess.lead_ms.map(seconds));
        // If the guess has to leave far earlier to be open, another path may well do without.
        let mut lead_s = open_s.filter(|&open_s| open_s / 2 < usual_s).unwrap_or(usual_s);
        // The longest lead that is too short, and the shortest that is long enough.
        let (mut too_short, mut enough) = (None, None::<(u32, T)>);
        let mut failure = None;
        for step in 0.. {
            let proposal = match attempt(&self.leaving(lead_s, zone.clone())) {
                Ok(Attempt { result, duration_ms, lead_ms }) => {
                    let (needed_s, proposal) = (seconds(duration_ms), lead_ms.map(seconds));
                    open_s = proposal;
                    if needed_s == lead_s || needed_s + 1 == lead_s && proposal == Some(lead_s) {
                        return Ok(result);
                    } else if needed_s > lead_s {
                        too_short = Some(lead_s);
                        proposal.filter(|&proposal| proposal > lead_s).or(Some(needed_s))
                    } else {
                        enough = Some((lead_s, result));
                        let is_news = too_short.is_none_or(|short_s| short_s < needed_s);
                        let other = if is_news { needed_s } else { lead_s - 1 };
                        proposal.filter(|&proposal| proposal < lead_s).or(Some(other))
                    }
                }
                Err(cause) => {
                    (too_short, failure) = (Some(lead_s), failure.or(Some(cause)));
                    let most = enough.as_ref().map_or(u32::MAX, |it| it.0.saturating_sub(1));
                    let open_s = open_s.filter(|open_s| open_s.saturating_add(2) > lead_s);
                    open_s.map(|open_s| open_s.max(lead_s.saturating_add(1)).min(most))
                }
            };
            let least = too_short.map_or(0, |lead_s: u32| lead_s.saturating_add(1));
            lead_s = match &enough {
                Some((most, _)) if least >= *most => break,
                // Proposals may creep, so after a few the halves take over.
                Some((most, _)) => (proposal
                    .filter(|lead_s| step < 8 && (least..*most).contains(lead_s)))
                .unwrap_or(least.midpoint(most - 1)),
                None if step == MOST_STEPS => break,
                None => proposal.unwrap_or(lead_s.saturating_add(STEP_S)),
            };
        }
        match (enough, failure) {
            (Some((_, result)), _) => Ok(result),
            (None, Some(failure)) => Err(failure),
            (None, None) => Ok(attempt(&self.leaving(lead_s.saturating_mul(2), zone))?.result),
        }
    }
}

/// Rounded up.
fn seconds(ms: u64) -> u32 {
    ms.div_ceil(1000).try_into().unwrap_or(u32::MAX)
}
