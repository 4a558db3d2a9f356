//! Turn-by-turn directions.

mod step;

use route_graph::turn_angle;
use route_hierarchy::Weight;
use route_profile::Profile;

use crate::Leg;
pub use step::{Intersection, Mode, Modifier, Step, StepKind};

impl Leg {
    /// The directions, from a departure to an arrival.
    pub fn steps(&self) -> Vec<Step<'_>> {
        let (network, line) = (self.engine.network(), self.line());
        let bearing = |road| network.departure_bearing(road, 10.0);
        let degrees = |bearing: f64| bearing.round() as u16 % 360;
        let step = |kind, index: usize, point: usize| {
            let road = |index: usize| self.stretches.get(index).map(|stretch| stretch.road);
            let back = index.checked_sub(1).and_then(road).map(|road| bearing(road.reversed()));
            let after = road(index).map(bearing);
            let labels = network
                .road_labels(self.stretches[index.min(self.stretches.len() - 1)].road.road());
            let mut bearings: Vec<_> = back.into_iter().chain(after).map(degrees).collect();
            bearings.sort_unstable();
            let find = |bearing| bearings.iter().position(|&found| found == degrees(bearing));
            let (from, to) = (back.and_then(find), after.and_then(find));
            Step {
                kind,
                modifier: back
                    .zip(after)
                    .map(|(back, after)| Modifier::of(turn_angle(back + 180.0, after))),
                exit: None,
                place: line[point],
                bearing_before: back.map_or(0, |back| degrees(back + 180.0)),
                bearing_after: after.map_or(0, degrees),
                name: labels.get("name"),
                reference: labels.get("ref"),
                destinations: labels.get("destination"),
                destination_refs: labels.get("destination:ref"),
                junction_ref: None,
                roundabout_name: None,
                mode: match self.engine.options.profile {
                    Profile::Bike => Mode::Cycling,
                    Profile::Foot => Mode::Walking,
                    _ => Mode::Driving,
                },
                drives_on_left: self.engine.graph().drives_on_left(),
                totals: Default::default(),
                points: point..point + 1,
                intersection: Intersection {
                    entry: vec![true; bearings.len()],
                    bearings,
                    from,
                    to,
                },
            }
        };
        let (mut steps, mut index, mut point) = (Vec::new(), 0, 0);
        let labels = |stretch: &crate::leg::Stretch| network.way_of(stretch.road.road()).labels;
        for run in self.stretches.chunk_by(|a, b| labels(a) == labels(b)) {
            let mut step =
                step(if index == 0 { StepKind::Depart } else { StepKind::Turn }, index, point);
            (index..index + run.len()).for_each(|index| self.for_each_node(index, |_| point += 1));
            index += run.len();
            step.points.end = point + 1;
            step.totals =
                self.engine.totals(run.iter().fold(Weight::ZERO, |sum, s| sum + s.weight));
            steps.push(step);
        }
        steps.push(step(StepKind::Arrive, index, point));
        steps
    }
}

impl Step<'_> {
    /// The step as an English sentence, with no full stop.
    pub fn instruction(&self) -> String {
        let action = match self.modifier {
            Some(modifier) => format!("Go {}", modifier.name()),
            None if self.kind == StepKind::Depart => "Set off".into(),
            None => "Arrive".into(),
        };
        self.name.or(self.reference).map_or(action.clone(), |road| format!("{action} on {road}"))
    }
}
