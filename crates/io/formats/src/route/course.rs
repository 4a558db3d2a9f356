//! A route as a bike computer or a watch follows it: timed points, and a cue at each turn.

use jiff::Timestamp;
use route_analysis::itinerary::Itinerary;
use route_directions::{Modifier, Step, StepKind, steps_in};
use route_graph::LatLon;
use route_graph::words::printable;

use crate::Extras;

/// A device wants times, to pace its user. A route that has none starts at the beginning of 2020.
const USUAL_START: Timestamp = Timestamp::constant(1_577_836_800, 0);

#[derive(Clone, Copy)]
pub(super) struct CoursePoint {
    pub place: LatLon,
    pub height_m: Option<f64>,
    /// From the start.
    pub distance_m: f64,
    pub duration_s: f64,
}

pub(super) struct Cue {
    /// The index of its point.
    pub point: usize,
    pub kind: StepKind,
    /// Which way to go, unless it is at a stop.
    pub modifier: Option<Modifier>,
    /// What a small screen shows beside its arrow.
    pub name: String,
    pub instruction: String,
}

pub(super) struct Course {
    pub start: Timestamp,
    /// There are at least two.
    pub points: Vec<CoursePoint>,
    pub cues: Vec<Cue>,
}

impl Course {
    pub fn of(route: &Itinerary, extras: &Extras) -> Self {
        let (mut points, mut cues) = (Vec::<CoursePoint>::new(), Vec::new());
        let mut heights = route.heights().into_iter().flatten();
        let (mut distance_m, mut duration_s) = (0.0, 0.0);
        for leg in &route.legs {
            let mut indexes = Vec::new();
            for point in leg.track() {
                distance_m += point.from_previous.distance_m;
                duration_s += point.from_previous.duration_s;
                // The heights are those of the route's line, which repeats no point.
                let repeated = points.pop_if(|last| last.place == point.place);
                let height_m = repeated.map_or_else(|| heights.next().flatten(), |it| it.height_m);
                indexes.push(points.len());
                points.push(CoursePoint { place: point.place, height_m, distance_m, duration_s });
            }
            let steps = steps_in(leg, extras.language);
            cues.extend(steps.iter().map(|step| Cue::of(step, indexes[step.points.start])));
        }
        if let [only] = points[..] {
            points.push(only);
        }
        let start = route.times().map_or(USUAL_START, |[depart, _]| depart.timestamp());
        Self { start, points, cues }
    }

    pub fn ends(&self) -> [&CoursePoint; 2] {
        [&self.points[0], &self.points[self.points.len() - 1]]
    }

    /// When a point is reached, in Unix seconds.
    pub fn second(&self, point: &CoursePoint) -> i64 {
        self.start.as_second() + point.duration_s.round() as i64
    }
}

impl Cue {
    fn of(step: &Step<'_>, point: usize) -> Self {
        let instruction = printable(&step.instruction());
        let is_stop = matches!(step.kind, StepKind::Depart | StepKind::Arrive);
        let road = step.name.or(step.reference).or(step.signed_route).filter(|_| !is_stop);
        let name = match (step.via_name.or(road).map(printable), step.exit) {
            (Some(road), Some(exit)) => format!("({exit}) {road}"),
            (name, _) => name.unwrap_or_else(|| instruction.clone()),
        };
        let modifier = step.modifier.filter(|_| !is_stop);
        Self { point, kind: step.kind, modifier, name, instruction }
    }
}

/// At most so many letters of a text, with single spaces between its words.
pub(super) fn shortened(text: &str, letters: usize) -> String {
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    words.chars().take(letters).collect::<String>().trim_end().into()
}
