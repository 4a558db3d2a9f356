//! Turns manoeuvres into steps, with their names, figures and geometry.

use std::iter::once;

use crate::language::Language;
use route_engine::Totals;
use route_engine::Weight;
use route_graph::{DirectedRoad, Point};
use route_profile::boarding_wait_s;

use crate::compass::{Compass, whole, wrapped};
use crate::footing::Ground;
use crate::guide::{Guide, Manoeuvre};
use crate::lanes::Lane;
use crate::passage::{Classes, Passage};
use crate::road_name::{RoadName, noun};
use crate::step::{Intersection, Step, Wording};
use crate::vocabulary::Modifier;
use crate::vocabulary::StepKind::*;

/// A place nearer than this to the middle of its road lies on neither side.
const ON_THE_ROAD_M: f32 = 5.0;
/// Arrows end at the stop line, which may be this far before the turn itself.
const STOP_LINE_M: f32 = 35.0;

impl<'a> Guide<'a> {
    /// A step for each manoeuvre, the first of which is the departure, and then the arrival.
    pub fn assemble(&self, manoeuvres: &[Manoeuvre], language: Language) -> Vec<Step<'a>> {
        let last = self.end() - 1;
        let (first_line, last_line) = (self.line(0), self.line(last));
        let segments = |stretch: usize| match stretch {
            0 => first_line.len() - 1,
            _ if stretch == last => last_line.len() - 1,
            _ => self.network.shapes.range(self.road(stretch).road()).len() + 1,
        };
        let mut steps = Vec::with_capacity(manoeuvres.len() + 1);
        let (mut point, mut previous) = (0, None);
        let followed = self.signed_routes();
        for (index, &manoeuvre) in manoeuvres.iter().enumerate() {
            let stretches = manoeuvre.at..manoeuvres.get(index + 1).map_or(last + 1, |m| m.at);
            let mut step = self.step(manoeuvre, previous, point, language);
            point += stretches.clone().map(segments).sum::<usize>();
            step.points.end = point + 1;
            step.bridge = self.bridge(stretches.clone(), language);
            // The rest of a bridge is no news after a turn on it.
            let is_on_bridge = steps.last().is_some_and(|_| self.looks[manoeuvre.at - 1].is_bridge);
            let ahead = stretches.clone().find(|&at| !is_on_bridge || !self.looks[at].is_bridge);
            step.wording.crosses_bridge = !self.is_driven()
                && ahead.is_some_and(|ahead| self.has_bridge(ahead..stretches.end));
            step.signed_route = self.signed_route(&followed, &stretches);
            step.wording.joins_signed_route =
                steps.last().is_none_or(|last: &Step<'_>| last.signed_route != step.signed_route);
            let weights = self.leg.stretches()[stretches].iter().map(|stretch| stretch.weight);
            step.totals = self.leg.engine.totals(weights.fold(Weight::ZERO, |sum, w| sum + w));
            match previous {
                None => self.add_start(&mut step, manoeuvre.onto, &first_line),
                Some(previous) => {
                    self.add_junction(&mut step, manoeuvre, previous);
                    self.add_signs(&mut step, manoeuvre, language);
                }
            }
            steps.push(step);
            previous = Some(manoeuvre);
        }
        let arrival = Manoeuvre::new(last, Arrive, Modifier::Straight);
        let mut arrival = self.step(arrival, None, point, language);
        self.add_goal(&mut arrival, &last_line);
        steps.push(arrival);

        for index in (1..steps.len() - 1).rev() {
            let next = &steps[index + 1];
            let is_on_the_way = next.title().is_blank()
                && matches!(next.kind, Fork | Merge | Roundabout | NewName)
                || next.title().is_blank()
                    && (next.wording.stairs.is_some() || next.wording.lift.is_some());
            steps[index].wording.leads_to =
                if is_on_the_way { next.wording.leads_to } else { next.title() };
        }
        steps
    }

    /// A step with its road's names, that has no length or junction yet.
    fn step(
        &self,
        manoeuvre: Manoeuvre,
        previous: Option<Manoeuvre>,
        point: usize,
        language: Language,
    ) -> Step<'a> {
        let Manoeuvre { at, onto, kind, modifier, exit, sidestep, starts_pushed, lift, stairs } =
            manoeuvre;
        let road = self.road(onto);
        let is_end = matches!(kind, Depart | Arrive);
        let before = if is_end { at } else { at - 1 };
        let (title, old) = (self.title(road), self.title(self.road(before)));
        let was_told = || previous.is_some_and(|told| self.title(self.road(told.onto)).is(title));
        let stays = match kind {
            OffRamp => title.is(old) && title.reference == old.reference,
            _ => (old.is_blank() || old.is(title)) && was_told(),
        };
        let shown =
            |road| RoadName::in_language(self.network.tags.get(self.labels(road)), language);
        let ring = if kind == ExitRoundabout { before } else { at };
        // A roundabout that is only named after a road through it has no name of its own.
        let arms = [title.name.filter(|_| exit.is_some()), old.name.filter(|_| kind == Roundabout)];
        let ring = (self.looks[ring].is_ring && !is_end).then(|| self.road(ring));
        let ring = ring.filter(|&ring| !arms.contains(&self.title(ring).name));
        let RoadName { name, reference } =
            if language == Language::default() { title } else { shown(road) };
        let signs = self.signs(manoeuvre, language);
        let ground = (!self.is_driven() && kind != Arrive).then(|| self.ground(onto));
        let is_news = |&ground: &Ground| {
            previous.is_none_or(|told| self.ground(told.onto) != ground)
                || self.ground(before) != ground
        };
        let boards = self.looks[onto].mode.is_carried() && kind != Arrive;
        let wait_s = || boarding_wait_s(self.network.road_tags(road.road()));
        Step {
            kind: if stays && matches!(kind, Turn | EndOfRoad) { Continue } else { kind },
            modifier: Some(modifier),
            exit,
            place: self.leg.from.point.lat_lon(),
            bearing_before: 0,
            bearing_after: 0,
            name,
            reference,
            destinations: signs.places,
            destination_refs: signs.numbers,
            junction_ref: signs.exit_number,
            junction_name: signs.exit_name,
            roundabout_name: ring.and_then(|ring| shown(ring).name),
            bridge: None,
            signed_route: None,
            lanes: Vec::new(),
            classes: Classes::default(),
            wait_s: boards.then(wait_s).flatten().unwrap_or_default(),
            via: None,
            via_name: None,
            mode: self.looks[onto].mode,
            drives_on_left: self.graph.drives_on_left_at(road.road()),
            totals: Totals::default(),
            points: point..point + 1,
            intersection: Intersection::default(),
            wording: Wording {
                language,
                previous_mode: self.looks[before].mode,
                starts_pushed,
                joins_signed_route: false,
                stays,
                sidestep,
                is_exit: signs.exit_number.or(signs.exit_name).is_some(),
                lift: lift.map(|at| self.level(at)),
                stairs: stairs.map(|stretch| self.stairs(stretch, onto)),
                ground: ground
                    .filter(|ground| !title.is_blank() && is_news(ground))
                    .and_then(Ground::name),
                crosses_bridge: false,
                noun: title.is_blank().then(|| noun(self.network.road_tags(road.road()))).flatten(),
                leads_to: RoadName::default(),
            },
        }
    }

    fn add_start(&self, step: &mut Step<'_>, onto: usize, first_line: &[Point]) {
        let line = if onto == 0 { first_line } else { &[] };
        let heading = self.bearing_of(line.iter(), self.road(onto));
        step.bearing_after = whole(heading);
        step.modifier = side_of(self.leg.asked[0], self.leg.from.point, heading);
        step.classes = Classes::of(self.graph.traits[self.leg.stretches()[onto].state as usize]);
        step.intersection = Intersection::open_end(step.bearing_after, None, Some(0));
    }

    fn add_goal(&self, step: &mut Step<'a>, last_line: &[Point]) {
        let back = self.bearing_of(last_line.iter().rev(), self.road(self.end() - 1).reversed());
        (step.place, step.bearing_before) = (self.leg.to.point.lat_lon(), whole(back + 180.0));
        step.modifier = side_of(self.leg.asked[1], self.leg.to.point, back + 180.0);
        step.via = self.leg.via;
        step.via_name = self.leg.via.and(self.leg.goal_name.as_deref());
        step.intersection = Intersection::open_end(whole(back), Some(0), None);
    }

    fn add_junction(&self, step: &mut Step<'_>, manoeuvre: Manoeuvre, previous: Manoeuvre) {
        let (stretches, at) = (self.leg.stretches(), manoeuvre.at);
        let passage = self.passage(&stretches[at - 1], &stretches[at]);
        let Passage { ref arms, from, to, classes, .. } = passage;
        (step.place, step.classes) = (self.junction(at).lat_lon(), classes);
        step.bearing_before = (arms[from].bearing + 180) % 360;
        step.bearing_after = arms[to].bearing;
        step.lanes = self.lanes_before(manoeuvre, previous.onto, &passage);
        let bearings = arms.iter().map(|arm| arm.bearing).collect();
        let entry = arms.iter().map(|arm| arm.entry).collect();
        step.intersection = Intersection { bearings, entry, from: Some(from), to: Some(to) };
    }

    /// Adds the signs that depend on the lanes, and the name of the crossroads.
    fn add_signs(&self, step: &mut Step<'a>, manoeuvre: Manoeuvre, language: Language) {
        if matches!(manoeuvre.kind, Merge | NewName | Notification | ExitRoundabout | Roundabout) {
            return;
        }
        if self.is_driven() && step.destinations.or(step.destination_refs).is_none() {
            step.destinations = self.overhead(manoeuvre, &step.lanes, "destination:lanes");
            step.destination_refs = self.overhead(manoeuvre, &step.lanes, "destination:ref:lanes");
        }
        if !step.wording.is_exit {
            step.junction_name = self.crossroads(manoeuvre, language);
        }
    }

    /// The last marked lanes before a manoeuvre, no farther back than the stretch `since`.
    fn lanes_before(&self, manoeuvre: Manoeuvre, since: usize, passage: &Passage) -> Vec<Lane> {
        let Manoeuvre { at, onto, kind, modifier, .. } = manoeuvre;
        let near = (since..at).rev().take_while(|&back| self.metres(back + 1, at) <= STOP_LINE_M);
        let marked = near.into_iter().find(|&back| self.looks[back].has_lanes);
        let Some(marked) = marked.filter(|_| !matches!(kind, Merge | NewName | Notification))
        else {
            return Vec::new();
        };
        let stretch = &self.leg.stretches()[marked];
        // The arrows are for the whole of a turn that takes several junctions.
        let is_whole = onto == at || kind != Roundabout && modifier.is_gentle();
        if is_whole && modifier != Modifier::UTurn {
            self.lanes_through(stretch, passage)
        } else {
            self.lanes(stretch, modifier.degrees(), &[])
        }
    }

    /// The points of a stretch, which at either end of the leg is only a part of its road.
    fn line(&self, stretch: usize) -> Vec<Point> {
        let inner = self.network.shapes.range(self.road(stretch).road()).len();
        let mut line = Vec::with_capacity(inner + 2);
        line.push(if stretch == 0 { self.leg.from.point } else { self.junction(stretch) });
        self.leg.for_each_point(stretch, |point| line.push(point));
        line
    }

    /// The bearing on which a line sets out, or that of its road if it is too short to have one.
    fn bearing_of<'p>(&self, line: impl Iterator<Item = &'p Point>, road: DirectedRoad) -> f32 {
        let mut line = line.copied();
        let aim = line.next().map(Compass::at).and_then(|compass| {
            let is_apart = |&point: &Point| compass.offset(point).iter().any(|m| m.abs() > 0.2);
            line.find(is_apart).map(|point| compass.bearing(once(point), 1.0))
        });
        aim.unwrap_or_else(|| self.bearing(road))
    }
}

/// Where a place lies for a traveller at its snap: to a side, ahead, or else nowhere worth a mention.
fn side_of(place: Point, snap: Point, heading: f32) -> Option<Modifier> {
    let compass = Compass::at(snap);
    let [east, north] = compass.offset(place);
    match wrapped(compass.bearing(once(place), 1.0) - heading) {
        _ if east.hypot(north) < ON_THE_ROAD_M => None,
        -30.0..=30.0 => Some(Modifier::Straight),
        -160.0..0.0 => Some(Modifier::Left),
        0.0..=160.0 => Some(Modifier::Right),
        _ => None,
    }
}

impl Intersection {
    fn open_end(bearing: u16, from: Option<usize>, to: Option<usize>) -> Self {
        Self { bearings: vec![bearing], entry: vec![true], from, to }
    }
}
