//! The line, roads and directions of a stage, with no arrival or departure where its parts meet.

use std::cell::OnceCell;

use route_router::geometry::turn_angle;
use route_router::{
    Language, LatLon, Leg, Modifier, Passage, RoadPart, Step as Direction, StepKind, Totals,
};

/// The line into and out of a roundabout is read this far from it, before the roads flare.
const BEYOND_THE_FLARE_M: f64 = 30.0;

pub struct Joined<'a> {
    parts: &'a [Leg],
    pub totals: Totals,
    pub line: Vec<LatLon>,
    pub steps: Vec<Direction<'a>>,
    pub passages: Vec<Passage>,
    roads: OnceCell<Vec<RoadPart<'a>>>,
}

pub fn add(mut sum: Totals, part: Totals) -> Totals {
    sum.distance_m += part.distance_m;
    sum.duration_s += part.duration_s;
    sum.cost += part.cost;
    sum
}

impl<'a> Joined<'a> {
    /// `parts` are merged as far as they can be.
    pub fn new(parts: &'a [Leg], language: Language) -> Self {
        let mut line = Vec::new();
        let (mut steps, mut passages) = (Vec::<Direction<'_>>::new(), Vec::new());
        for leg in parts {
            line.pop();
            let (offset, mut added) = (line.len(), leg.steps_in(language));
            let mut own = leg.passages();
            own.iter_mut().for_each(|passage| passage.point += offset);
            if line.is_empty() {
                (line, passages) = (leg.line(), own);
            } else {
                line.extend(leg.line());
                passages.append(&mut own);
            }
            for Direction { points, .. } in &mut added {
                *points = points.start + offset..points.end + offset;
            }
            if let Some((arrival, last)) = steps.pop().zip(steps.last_mut())
                && !make_manoeuvre(&mut added[0], &arrival)
            {
                let departure = added.remove(0);
                (last.totals, last.points.end) =
                    (add(last.totals, departure.totals), departure.points.end);
            }
            if steps.is_empty() { steps = added } else { steps.append(&mut added) }
        }
        let totals = parts.iter().map(Leg::totals).fold(Totals::default(), add);
        Self { parts, totals, line, steps, passages, roads: OnceCell::new() }
    }

    /// Calls its end the stop with this number, or else the goal. Places that are passed in silence
    /// have no number.
    pub fn ending_at(mut self, via: Option<usize>) -> Self {
        self.steps.last_mut().into_iter().for_each(|arrival| arrival.via = via);
        self
    }

    pub fn roads(&self) -> &[RoadPart<'a>] {
        self.roads.get_or_init(|| {
            let mut all: Vec<RoadPart<'a>> = Vec::new();
            for leg in self.parts {
                let offset = all.last().map_or(0, |last| last.points.end - 1);
                all.extend(leg.roads().into_iter().map(|mut road| {
                    road.points = road.points.start + offset..road.points.end + offset;
                    road
                }));
            }
            all
        })
    }

    /// The roads of a step. An arrival has none.
    pub fn roads_of(&self, step: &Direction<'_>) -> &[RoadPart<'a>] {
        let roads = self.roads();
        let from = |point: usize| roads.partition_point(|road| road.points.start < point);
        &roads[from(step.points.start)..from(step.points.end - 1)]
    }

    /// The roads of a step from where it leaves its roundabout, if it goes through one.
    fn after_ring(&self, step: &Direction<'_>) -> Option<&[RoadPart<'a>]> {
        let is_ring =
            |road: &RoadPart<'_>| matches!(road.tag("junction"), Some("roundabout" | "circular"));
        let goes_through = step.kind == StepKind::Roundabout && step.exit.is_some();
        let roads = goes_through.then(|| self.roads_of(step))?;
        let last_on_ring =
            roads.windows(2).position(|pair| is_ring(&pair[0]) && !is_ring(&pair[1]))?;
        Some(&roads[last_on_ring + 1..])
    }

    /// Makes leaving each roundabout a step of its own.
    pub fn with_ring_exits(mut self) -> Self {
        let mut steps = Vec::with_capacity(self.steps.len());
        for mut step in std::mem::take(&mut self.steps) {
            let exit = self.after_ring(&step).map(|roads| self.ring_exit(&step, roads));
            if let Some(exit) = &exit {
                step.totals.distance_m -= exit.totals.distance_m;
                step.totals.duration_s -= exit.totals.duration_s;
                step.totals.cost = (step.totals.cost - exit.totals.cost).max(0.0);
                (step.points.end, step.bridge) = (exit.points.start + 1, None);
            }
            steps.extend([step].into_iter().chain(exit));
        }
        Self { steps, ..self }
    }

    fn ring_exit(&self, through: &Direction<'a>, roads: &[RoadPart<'_>]) -> Direction<'a> {
        let (mut exit, point) = (through.clone(), roads[0].points.start);
        (exit.kind, exit.place, exit.points.start) =
            (StepKind::ExitRoundabout, self.line[point], point);
        exit.totals = roads.iter().map(|road| road.totals).fold(Totals::default(), add);
        exit.modifier =
            Some(if exit.drives_on_left { Modifier::SlightLeft } else { Modifier::SlightRight });
        exit.lanes.clear();
        let [before, after] =
            [point - 1, point].map(|from| bearing(self.line[from], self.line[from + 1]));
        match self.passages.iter().find(|passage| passage.point == point) {
            Some(passage) => {
                let roads = &mut exit.intersection;
                (roads.bearings, roads.entry) =
                    passage.arms.iter().map(|arm| (arm.bearing, arm.entry)).unzip();
                (roads.from, roads.to, exit.classes) =
                    (Some(passage.from), Some(passage.to), passage.classes);
                exit.bearing_before = (passage.arms[passage.from].bearing + 180) % 360;
                exit.bearing_after = passage.arms[passage.to].bearing;
            }
            None => set_two_arms(&mut exit, before, after),
        }
        exit
    }

    /// How many degrees round its roundabout the step at an index goes. Straight through is 180.
    pub fn degrees_round(&self, index: usize) -> Option<u16> {
        let step = &self.steps[index];
        let (entry, exit) = match step.kind {
            StepKind::ExitRoundabout => {
                (self.steps[index.checked_sub(1)?].points.start, step.points.start)
            }
            StepKind::Roundabout if self.steps[index + 1].kind == StepKind::ExitRoundabout => {
                return self.degrees_round(index + 1);
            }
            // A mini-roundabout has no ring.
            StepKind::Roundabout if step.exit.is_some() => (
                step.points.start,
                self.after_ring(step).map_or(step.points.start, |it| it[0].points.start),
            ),
            _ => return None,
        };
        let away = |from: LatLon, line: &mut dyn Iterator<Item = &LatLon>| {
            let mut last = None;
            for &place in line {
                if from.distance_m(*last.insert(place)) >= BEYOND_THE_FLARE_M {
                    break;
                }
            }
            Some(f64::from(bearing(from, last?)))
        };
        let back = away(self.line[entry], &mut self.line[..entry].iter().rev())?;
        let on = away(self.line[exit], &mut self.line[exit + 1..].iter())?;
        let degrees = if step.drives_on_left { on - back } else { back - on }.rem_euclid(360.0);
        // Going back the way one came is a whole turn, not none.
        Some(if degrees < 20.0 && step.exit > Some(1) { 360 } else { degrees as u16 })
    }
}

/// In whole degrees.
pub fn bearing(from: LatLon, to: LatLon) -> u16 {
    route_router::geometry::bearing(from, to).round() as u16 % 360
}

/// Makes a departure into the manoeuvre that joins it to the arrival before it, if that is more
/// than following the road.
fn make_manoeuvre(departure: &mut Direction<'_>, arrival: &Direction<'_>) -> bool {
    let (before, after) = (arrival.bearing_before, departure.bearing_after);
    let modifier = match turn_angle(before.into(), after.into()) {
        -45.0..=45.0 => Modifier::Straight,
        -170.0..0.0 => Modifier::Left,
        0.0..=170.0 => Modifier::Right,
        _ => Modifier::UTurn,
    };
    let stays = (departure.name, departure.reference) == (arrival.name, arrival.reference);
    departure.kind = match modifier {
        Modifier::Straight if departure.mode != arrival.mode => StepKind::Notification,
        Modifier::Straight if stays => return false,
        Modifier::Straight => StepKind::NewName,
        _ if stays => StepKind::Continue,
        _ => StepKind::Turn,
    };
    departure.modifier = Some(modifier);
    set_two_arms(departure, before, after);
    true
}

/// Gives a step the junction of only the road before it and the road after.
fn set_two_arms(step: &mut Direction<'_>, before: u16, after: u16) {
    (step.bearing_before, step.bearing_after) = (before, after);
    let back = (before + 180) % 360;
    let route_router::Intersection { bearings, entry, from, to, .. } = &mut step.intersection;
    *bearings = vec![back.min(after), back.max(after)];
    bearings.dedup();
    *entry = bearings.iter().map(|&bearing| bearing == after).collect();
    [*from, *to] = [back, after].map(|wanted| bearings.iter().position(|&b| b == wanted));
}
