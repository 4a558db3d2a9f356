//! What a navigation app says on the way to each manoeuvre, and where.

use route_graph::imperial::{FOOT_M, MILE_M};

use crate::language::{Arguments, Language, Units};
use crate::sentence::capitalised;
use crate::step::Step;
use crate::vocabulary::{Mode, Modifier, StepKind};

/// The distances at which a manoeuvre may be announced, so that the spoken figure is exact.
const ROUND_METRES: [f64; 8] = [50.0, 100.0, 200.0, 300.0, 500.0, 800.0, 1000.0, 2000.0];
const ROUND_FEET: [f64; 7] = [200.0, 300.0, 500.0, 1000.0, 2640.0, 5280.0, 10_560.0];

/// The last prompt comes this long before a manoeuvre, and the one that prepares for it this long.
const LAST_S: f64 = 8.0;
const AHEAD_S: f64 = 25.0;
/// From this speed, in metres a second, changing lanes takes long enough for an earlier one too.
const FAST: f64 = 20.0;
const FAR_AHEAD_S: f64 = 60.0;
/// A prompt takes about this long to say.
const SPEAKING_S: f64 = 6.0;
/// A manoeuvre that follows another within this time is announced with it.
const BRIEF_S: f64 = 10.0;
/// One has arrived this near to the goal.
const ARRIVED_M: f64 = 20.0;

/// Something to say during a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt {
    /// How far it is then to the step's end, in metres.
    pub before_m: f64,
    /// Whole sentences. Names are as the map has them.
    pub text: String,
}

/// The prompts during the first of `steps`, which are the rest of a leg's, in the order of travel.
pub fn prompts(steps: &[Step<'_>], units: Units) -> Vec<Prompt> {
    let [step, next, rest @ ..] = steps else { return Vec::new() };
    let (length_m, speed) = (step.totals.distance_m, step.speed());
    let prompt = |before_m, text| Prompt { before_m, text };
    let is_departure = step.kind == StepKind::Depart;
    let last_m = match next.kind {
        StepKind::Arrive => ARRIVED_M,
        _ => (speed * LAST_S).max(ARRIVED_M),
    };
    let mut all = Vec::from_iter(is_departure.then(|| prompt(length_m, step.spoken(Some(next)))));
    // The part of the step in which another prompt would neither cut one short nor be cut short.
    let speaking_m = speed * SPEAKING_S;
    let room = last_m + speaking_m..=length_m - if is_departure { speaking_m } else { 0.0 };
    let round: Vec<f64> = match units {
        Units::Imperial => ROUND_FEET.iter().map(|feet| feet * FOOT_M).collect(),
        Units::Metric => ROUND_METRES.into(),
    };
    let nearest_to = |seconds: f64| {
        let miss = |metres: &f64| (metres / (speed * seconds)).ln().abs();
        round
            .iter()
            .copied()
            .filter(|at| room.contains(at))
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
    };
    let near_m = nearest_to(AHEAD_S);
    let far_m =
        nearest_to(FAR_AHEAD_S).filter(|&far_m| speed >= FAST && Some(far_m / 1.5) >= near_m);
    if far_m.or(near_m).is_some_and(|first_m| length_m - first_m >= speed * AHEAD_S) {
        match all.first_mut() {
            Some(first) => first.text = format!("{} {}", first.text, step.spoken_length(units)),
            None => all.push(prompt(length_m, step.spoken_length(units))),
        }
    }
    let ahead = [far_m, near_m].into_iter().flatten();
    all.extend(ahead.map(|metres| prompt(metres, next.spoken_ahead(Some((metres, units))))));
    // A brief departure has announced its manoeuvre already.
    if !(is_departure && step.is_brief()) || next.kind == StepKind::Arrive && length_m > last_m {
        let latest_m = if is_departure { length_m / 2.0 } else { length_m };
        all.push(prompt(last_m.min(latest_m), next.spoken(rest.first())));
    }
    all
}

impl Step<'_> {
    /// What to say at the manoeuvre. It announces the `next` too if the step is brief.
    pub fn spoken(&self, next: Option<&Step<'_>>) -> String {
        let own = match self.kind {
            StepKind::Arrive => sentence(&self.with_side(self.arrival("arrived"))),
            _ => sentence(&self.clause()),
        };
        // A roundabout's sentence has named its exit.
        let next = next.filter(|next| self.is_brief() && next.kind != StepKind::ExitRoundabout);
        let Some(next) = next else { return own };
        let args = Arguments::from_iter([("action", next.clause_ahead())]);
        format!("{own} {}", sentence(&self.wording.language.say("voice-then", &args)))
    }

    /// What to say before the manoeuvre, perhaps with the metres to it, in some units.
    pub fn spoken_ahead(&self, distance: Option<(f64, Units)>) -> String {
        let Some((metres, units)) = distance else { return sentence(&self.clause_ahead()) };
        let mut args = distance_arguments(self.wording.language, metres, units);
        args.set("action", self.clause_ahead());
        sentence(&self.wording.language.say("voice-in", &args))
    }

    /// What to say after the manoeuvre: how far it is to the next.
    pub fn spoken_length(&self, units: Units) -> String {
        let args = distance_arguments(self.wording.language, self.totals.distance_m, units);
        sentence(&self.wording.language.say("voice-continue", &args))
    }

    /// Whether the next manoeuvre follows too soon to be announced by itself.
    pub fn is_brief(&self) -> bool {
        self.kind != StepKind::Arrive && self.totals.distance_m < self.speed() * BRIEF_S
    }

    /// In metres a second. A mean with waits in it is too low to time a prompt by.
    fn speed(&self) -> f64 {
        let least = match self.mode {
            Mode::Driving => 8.0,
            Mode::Cycling => 4.0,
            _ => 1.4,
        };
        (self.totals.distance_m / self.totals.duration_s.max(1.0)).max(least)
    }

    fn clause_ahead(&self) -> String {
        match self.kind {
            StepKind::Arrive => self.arrival("will-arrive"),
            _ => self.clause(),
        }
    }

    /// An arrival as this message has it, or as its twin for a via point does.
    pub(crate) fn arrival(&self, message: &str) -> String {
        let Some(number) = self.via else {
            return self.wording.language.say(message, &Arguments::new());
        };
        let name = self.via_name.map(|name| format!(" ({name})")).unwrap_or_default();
        let args = Arguments::from_iter([("via", format!("{number}{name}"))]);
        self.wording.language.say(&format!("{message}-via"), &args)
    }

    fn with_side(&self, arrival: String) -> String {
        let side = match self.modifier.map(Modifier::side) {
            Some(-1) => "left",
            Some(1) => "right",
            _ => return arrival,
        };
        let args = Arguments::from_iter([("action", arrival.as_str()), ("side", side)]);
        self.wording.language.say("via-side", &args)
    }
}

fn sentence(clause: &str) -> String {
    let stop = if clause.ends_with('.') { "" } else { "." };
    capitalised(clause) + stop
}

/// A distance, rounded as one would say it.
fn distance_arguments(language: Language, metres: f64, units: Units) -> Arguments<'static> {
    let (small, large, limit_m) = match units {
        Units::Imperial => (("feet", FOOT_M), ("miles", MILE_M), 1050.0 * FOOT_M),
        Units::Metric => (("metres", 1.0), ("kilometres", 1000.0), 975.0),
    };
    let (unit, unit_m) = if metres < limit_m { small } else { large };
    let exact = metres / unit_m;
    let tenths_a_step = match exact {
        ..2.0 if metres >= limit_m => 1.0,
        ..10.0 if metres >= limit_m => 5.0,
        _ if metres >= limit_m => 10.0,
        ..100.0 => 100.0,
        _ => 500.0,
    };
    let count = (exact * 10.0 / tenths_a_step).round().max(1.0) * tenths_a_step / 10.0;
    let mut args = Arguments::new();
    args.set("figure", count.to_string().replace('.', &language.say("decimal-mark", &args)));
    args.set("unit", unit);
    args.set("count", count);
    args
}
