//! Turns manoeuvres into steps, with their names, figures and geometry.

use std::iter::once;

use route_engine::Weight;
use route_graph::{DirectedRoad, Point};

use crate::StepKind::*;
use crate::compass::{Compass, whole};
use crate::guide::{Guide, Manoeuvre};
use crate::road::{Title, label, noun};
use crate::step::Wording;
use crate::{Intersection, Modifier, Step};
use route_engine::Totals;
use route_values::LatLon;

impl<'a> Guide<'a> {
    /// A step for each manoeuvre, the first of which is the departure, and then the arrival.
    pub fn assemble(&self, manoeuvres: &[Manoeuvre]) -> Vec<Step<'a>> {
        let last = self.end() - 1;
        let (first_line, last_line) = (self.line(0), self.line(last));
        let segments = |stretch: usize| match stretch {
            0 => first_line.len() - 1,
            _ if stretch == last => last_line.len() - 1,
            _ => self.network.shapes.range(self.road(stretch).road()).len() + 1,
        };
        let mut steps = Vec::with_capacity(manoeuvres.len() + 1);
        let mut point = 0;
        for (index, &manoeuvre) in manoeuvres.iter().enumerate() {
            let stretches = manoeuvre.at..manoeuvres.get(index + 1).map_or(last + 1, |m| m.at);
            let mut step = self.step(manoeuvre, steps.last(), point);
            point += stretches.clone().map(segments).sum::<usize>();
            step.points.end = point + 1;
            let weights = self.leg.stretches()[stretches].iter().map(|stretch| stretch.weight);
            step.totals = self.leg.engine.totals(weights.fold(Weight::ZERO, |sum, w| sum + w));
            if index == 0 {
                let line = if manoeuvre.onto == 0 { &first_line[..] } else { &[] };
                step.bearing_after = whole(self.bearing_of(line.iter(), self.road(manoeuvre.onto)));
                step.intersection = Intersection::open_end(step.bearing_after, None, Some(0));
            } else {
                self.add_junction(&mut step, manoeuvre.at);
            }
            steps.push(step);
        }

        let arrival = Manoeuvre::new(last, Arrive, Modifier::Straight);
        let mut arrival = self.step(arrival, None, point);
        let back = self.bearing_of(last_line.iter().rev(), self.road(last).reversed());
        (arrival.place, arrival.bearing_before) = (LatLon(self.leg.to.point), whole(back + 180.0));
        arrival.intersection = Intersection::open_end(whole(back), Some(0), None);
        steps.push(arrival);

        for index in (1..steps.len() - 1).rev() {
            let next = &steps[index + 1];
            let is_on_the_way =
                next.title().is_blank() && matches!(next.kind, Fork | Merge | Roundabout);
            steps[index].wording.leads_to =
                if is_on_the_way { next.wording.leads_to } else { next.title() };
        }
        steps
    }

    /// A step with its road's names, that has no length or junction yet.
    fn step(&self, manoeuvre: Manoeuvre, previous: Option<&Step<'_>>, point: usize) -> Step<'a> {
        let Manoeuvre { at, onto, kind, modifier, exit, sidestep } = manoeuvre;
        let (first, road) = (self.road(at), self.road(onto));
        let is_end = matches!(kind, Depart | Arrive);
        let before = if is_end { at } else { at - 1 };
        let title = self.title(road);
        let told = previous.map(Step::title);
        let old = self.title(self.road(before));
        let stays = match kind {
            OffRamp => title.is(old) && title.reference == old.reference,
            _ => told.is_some_and(|told| told.is(title)) && (old.is_blank() || old.is(title)),
        };
        let sign = |key| self.sign(first, key).or_else(|| self.sign(road, key));
        let ring = if kind == ExitRoundabout { before } else { at };
        let ring = Some(ring).filter(|&ring| self.looks[ring].is_ring && !is_end);
        let ring_name = ring.and_then(|ring| self.title(self.road(ring)).name);
        // Many a ring only carries the name of a road that runs through it.
        let arms = [title.name.filter(|_| exit.is_some()), old.name.filter(|_| kind == Roundabout)];
        let junction = self.network.junction_tags(self.network.tail(first));
        Step {
            kind: if stays && matches!(kind, Turn | EndOfRoad) { Continue } else { kind },
            modifier: Some(modifier).filter(|_| !is_end),
            exit,
            place: LatLon(self.leg.from.point),
            bearing_before: 0,
            bearing_after: 0,
            name: title.name,
            reference: title.reference,
            destinations: sign(["destination", "destination:forward", "destination:backward"]),
            destination_refs: sign([
                "destination:ref",
                "destination:ref:forward",
                "destination:ref:backward",
            ]),
            junction_ref: (kind == OffRamp).then(|| label(junction, "ref")).flatten(),
            roundabout_name: ring_name.filter(|&name| !arms.contains(&Some(name))),
            mode: self.looks[onto].mode,
            drives_on_left: self.graph.drives_on_left(),
            totals: Totals::default(),
            points: point..point + 1,
            intersection: Intersection::default(),
            wording: Wording {
                previous_mode: self.looks[before].mode,
                stays,
                sidestep,
                noun: title.is_blank().then(|| noun(self.network.road_tags(road.road()))).flatten(),
                leads_to: Title::default(),
            },
        }
    }

    /// What the signs say in a road's direction. The plain key speaks for the way's own direction.
    fn sign(&self, road: DirectedRoad, [plain, forward, backward]: [&str; 3]) -> Option<&'a str> {
        let labels = self.network.road_labels(road.road());
        let plain =
            || label(labels, plain).filter(|_| !road.is_backward() || self.is_one_way(road));
        label(labels, if road.is_backward() { backward } else { forward }).or_else(plain)
    }

    fn add_junction(&self, step: &mut Step<'_>, at: usize) {
        let (back, on) = (self.road(at - 1).reversed(), self.road(at));
        let junction = self.network.tail(on);
        let roads = self.network.exits[junction].iter().filter(|&&road| self.is_used(road));
        let mut arms: Vec<_> = roads.map(|&road| (whole(self.bearing(road)), road)).collect();
        arms.sort_unstable();
        let index = |road| arms.iter().position(|arm| arm.1 == road);
        let (from, to) = (index(back), index(on));
        let next = &self.graph.next[self.leg.stretches()[at - 1].state];
        let may_enter = |road| next.iter().any(|&state| self.graph.road(state) == road);
        step.place = LatLon(self.network.node(junction).point);
        step.bearing_before = from.map_or(0, |from| (arms[from].0 + 180) % 360);
        step.bearing_after = to.map_or(0, |to| arms[to].0);
        let (bearings, entry) = arms.iter().map(|arm| (arm.0, may_enter(arm.1))).unzip();
        step.intersection = Intersection { bearings, entry, from, to };
    }

    /// The points of a stretch, which at either end of the leg is only a part of its road.
    fn line(&self, stretch: usize) -> Vec<Point> {
        let tail = self.network.node(self.network.tail(self.road(stretch))).point;
        let mut line = vec![if stretch == 0 { self.leg.from.point } else { tail }];
        self.leg.for_each_node(stretch, |node| line.push(node.point));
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

impl Intersection {
    fn open_end(bearing: u16, from: Option<usize>, to: Option<usize>) -> Self {
        Self { bearings: vec![bearing], entry: vec![true], from, to }
    }
}
