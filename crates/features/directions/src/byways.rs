//! Joins the many small turns by which a walker or cyclist gets through one junction.
//!
//! A junction with its pavements, islands and crossings mapped is one place to a person:
//!
//! ```text
//!   -----a       d-----      Right at a, left at b, left at c and right at d
//!        b-------c           amount to "go on", which needs no step.
//! ```

use crate::compass::{Compass, wrapped};
use crate::guide::{Guide, Manoeuvre};
use crate::vocabulary::StepKind::*;
use crate::vocabulary::{Mode, Modifier};

/// The longest distance between two turns of one junction, and through the whole of it. The whole
/// may be longer if it leads to a named street, since a traveller can find that by its name.
const GAP_M: f32 = 32.0;
const SPAN_M: f32 = 35.0;
const SPAN_TO_STREET_M: f32 = 75.0;
/// The course before and after a junction is judged over this distance, or along one street over
/// the longer, since its pavement swerves at each crossing.
const COURSE_M: f32 = 25.0;
const STREET_COURSE_M: f32 = 60.0;
/// Within these of the old course, in degrees and to its side, the way on is straight ahead.
const AHEAD: f32 = 35.0;
const IN_LINE_M: f32 = 14.0;
/// A change of course beyond this leads back, and its turns are announced one by one.
const ABOUT: f32 = 145.0;

impl Guide<'_> {
    pub fn join_byways(&self, manoeuvres: &mut Vec<Manoeuvre>) {
        let (mut kept, mut first) = (1, 1);
        while first < manoeuvres.len() {
            let ahead = &manoeuvres[first..];
            let together =
                1 + ahead.windows(2).take_while(|pair| self.is_near(ahead[0], pair)).count();
            let joined =
                (2..=together).rev().find_map(|count| Some((self.one_of(&ahead[..count])?, count)));
            let (manoeuvre, count) = joined.unwrap_or((ahead[0], 1));
            manoeuvres[kept] = manoeuvre;
            (kept, first) = (kept + 1, first + count);
        }
        manoeuvres.truncate(kept);
    }

    /// Whether the second of a pair may still be part of the junction that begins with `first`.
    fn is_near(&self, first: Manoeuvre, pair: &[Manoeuvre]) -> bool {
        let is_plain = |manoeuvre: &Manoeuvre| {
            !matches!(manoeuvre.kind, Roundabout | ExitRoundabout)
                && manoeuvre.modifier != Modifier::UTurn
        };
        let hop = &self.looks[pair[0].at..pair[1].at];
        first.kind != NewName
            && pair.iter().all(is_plain)
            && self.metres(pair[0].at, pair[1].at) <= GAP_M
            && self.metres(first.at, pair[1].at) <= SPAN_TO_STREET_M
            && hop.iter().all(|look| !look.is_stairs && !look.mode.is_carried())
    }

    /// The one manoeuvre that several amount to.
    fn one_of(&self, several: &[Manoeuvre]) -> Option<Manoeuvre> {
        let (first, last) = (several[0], several[several.len() - 1]);
        let (before, after) = (self.looks[first.at - 1], self.looks[last.onto]);
        let (old, new) = (self.title(self.road(first.at - 1)), self.title(self.road(last.onto)));
        let span_m = self.metres(first.at, last.at);
        let within = &self.looks[first.at..last.onto];
        let starts_pushed =
            after.mode == Mode::Cycling && within.iter().any(|look| look.mode == Mode::PushingBike);
        let has_byway = self.looks[first.at - 1..=last.onto].iter().any(|look| look.is_byway);
        if !has_byway
            || before.mode.is_carried()
            || after.mode.is_carried()
            || starts_pushed && (span_m > SPAN_M || before.mode != Mode::Cycling)
            || new.is_blank() && span_m > SPAN_M
        {
            return None;
        }
        let angle = self.course_angle(
            first.at,
            last.onto,
            if old.matches(new) { STREET_COURSE_M } else { COURSE_M },
        );
        let aside_m = self.aside_m(first.at, last.at);
        let is_ahead = angle.abs() <= AHEAD && (old.matches(new) || aside_m.abs() <= IN_LINE_M);
        let joined = Manoeuvre { onto: last.onto, starts_pushed, kind: Turn, ..first };
        let side = if aside_m < 0.0 { Modifier::Left } else { Modifier::Right };
        let modifier = Modifier::of(angle);
        Some(match angle.abs() {
            _ if is_ahead && (starts_pushed || before.mode != after.mode) => {
                Manoeuvre { kind: Notification, modifier, ..joined }
            }
            // Among nameless paths, a fork that had to be announced still has to be.
            _ if is_ahead && new.is_blank() && several.iter().any(|each| each.kind == Fork) => {
                return None;
            }
            _ if is_ahead => Manoeuvre { kind: NewName, modifier, ..joined },
            ..=AHEAD => Manoeuvre { modifier, sidestep: Some(side), ..joined },
            ..=ABOUT => Manoeuvre { modifier, ..joined },
            _ => return None,
        })
    }

    /// How far to the right of the course into one junction another lies.
    fn aside_m(&self, from: usize, to: usize) -> f32 {
        let [east, north] = Compass::at(self.junction(from)).offset(self.junction(to));
        let (sin, cos) = wrapped(self.course_into(from, COURSE_M)).to_radians().sin_cos();
        east * cos - north * sin
    }
}
