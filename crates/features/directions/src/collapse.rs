//! Joins the manoeuvres that a traveller makes as one, and drops the names not worth a step.

use crate::guide::{Guide, Manoeuvre};
use crate::look::RoadClass;
use crate::vocabulary::StepKind::*;
use crate::vocabulary::{Mode, Modifier};

/// A leg that starts or ends this close to a junction starts or ends on it.
const END_M: f32 = 4.0;
/// Nobody can follow two instructions within this distance.
pub(crate) const SHORTEST_STEP_M: f32 = 3.0;
/// A sidestep this small goes unnoticed.
const KINK_M: f32 = 6.0;
/// Turns this close together are one, whatever their directions.
const CAR_JOG_M: f32 = 10.0;
const JOG_M: f32 = 20.0;
/// The width of a large junction.
const HOP_M: f32 = 30.0;
/// The widest gap between two carriageways of one road.
const MEDIAN_M: f32 = 60.0;
/// The longest slip road that cuts the corner of a junction, or flares out of a roundabout.
const CORNER_M: f32 = 100.0;
/// A new name is announced if it lasts this far before a turn, or the second distance before
/// another name.
const NAME_M: f32 = 45.0;
const PASSING_NAME_M: f32 = 300.0;
/// A change of heading beyond this leads back.
const ABOUT: f32 = 150.0;

impl Guide<'_> {
    pub fn collapse(&self, manoeuvres: &mut Vec<Manoeuvre>) {
        self.trim_ends(manoeuvres);
        manoeuvres.dedup_by(|next, last| self.join(*last, *next).map(|one| *last = one).is_some());
        let mut kept = 1;
        for index in 1..manoeuvres.len() {
            let mut manoeuvre = manoeuvres[index];
            if manoeuvre.kind == NewName {
                let told = manoeuvres[kept - 1].onto;
                let is_notable_name = self.is_notable_name(told, &manoeuvres[index..]);
                if !is_notable_name && !self.is_other_street_for_a_driver(told, manoeuvre) {
                    continue;
                }
                if manoeuvre.at == manoeuvre.onto {
                    manoeuvre.modifier = Modifier::of(self.angle(manoeuvre.at, manoeuvre.at));
                }
                if !is_notable_name && manoeuvre.modifier.is_gentle() {
                    continue;
                }
                // A new street that begins round a corner is turned into, even if there is no other way.
                if !manoeuvre.modifier.is_gentle() {
                    manoeuvre.kind = Turn;
                }
            }
            manoeuvres[kept] = manoeuvre;
            kept += 1;
        }
        manoeuvres.truncate(kept);
        manoeuvres.dedup_by(|next, last| self.fuse(*last, *next).map(|one| *last = one).is_some());
    }

    /// The one manoeuvre that two of any kind amount to, if they are made on one spot.
    fn fuse(&self, first: Manoeuvre, second: Manoeuvre) -> Option<Manoeuvre> {
        let looks = &self.looks[first.at.checked_sub(1)?..=second.onto];
        if self.metres(first.at, second.at) >= SHORTEST_STEP_M
            || first.exit.is_some()
            || looks.iter().any(|look| look.mode.is_carried())
        {
            return None;
        }
        let starts_pushed = self.looks[second.onto].mode == Mode::Cycling
            && (second.starts_pushed || self.looks[first.onto].mode == Mode::PushingBike);
        let fused = Manoeuvre { at: first.at, starts_pushed, ..second };
        let is_turn = !matches!(second.kind, Roundabout | ExitRoundabout)
            && second.modifier != Modifier::UTurn;
        let modifier = Modifier::of(self.angle(first.at, second.onto));
        Some(if is_turn {
            Manoeuvre { kind: Turn, modifier, sidestep: None, ..fused }
        } else {
            fused
        })
    }

    fn trim_ends(&self, manoeuvres: &mut Vec<Manoeuvre>) {
        // A ferry is taken however short the walk to it.
        let is_slight = |manoeuvre: &Manoeuvre, metres: f32| {
            let is_carried = |stretch: usize| self.looks[stretch].mode.is_carried();
            metres < END_M
                && manoeuvre.kind != Depart
                && !is_carried(manoeuvre.at - 1)
                && !is_carried(manoeuvre.onto)
        };
        while manoeuvres.pop_if(|last| is_slight(last, self.metres(last.at, self.end()))).is_some()
        {
        }
        // The way round a ring is longer than its first metres.
        let is_at_start =
            |it: &Manoeuvre| it.kind != Roundabout && is_slight(it, self.metres(0, it.at));
        while manoeuvres.get(1).is_some_and(is_at_start) {
            let onto = manoeuvres.remove(1).onto;
            let was_pushed = self.looks[..onto].iter().any(|look| look.mode == Mode::PushingBike);
            manoeuvres[0].onto = onto;
            manoeuvres[0].starts_pushed = was_pushed && self.looks[onto].mode == Mode::Cycling;
        }
    }

    /// The one manoeuvre that two amount to.
    fn join(&self, first: Manoeuvre, second: Manoeuvre) -> Option<Manoeuvre> {
        let (hop, after) = (self.looks[second.at - 1], self.looks[second.onto]);
        // To say "push" a few metres early is safe. No other change of mode is moved or dropped.
        let keeps_mode =
            hop.mode == after.mode || (hop.mode, after.mode) == (Mode::Cycling, Mode::PushingBike);
        if matches!(first.kind, Depart | NewName)
            || matches!(second.kind, Roundabout | ExitRoundabout)
            || second.modifier == Modifier::UTurn
            || second.starts_pushed
            || self.road(first.at) == self.road(first.at - 1).reversed()
            || !keeps_mode
            || hop.mode.is_carried()
        {
            return None;
        }
        let off_ring = (first.at..first.onto).find(|&stretch| !self.looks[stretch].is_ring);
        let metres = self.metres(off_ring.unwrap_or(first.onto), second.at);
        if metres > CORNER_M {
            return None;
        }
        let is_slip_road = hop.is_link
            || !hop.is_minor() && self.title(self.road(first.onto)).is_blank()
            || first.kind == Fork && metres <= MEDIAN_M && self.is_one_way(self.road(first.onto));
        let runs_on = second.kind == NewName && (metres <= HOP_M || is_slip_road);
        let joined = Manoeuvre { onto: second.onto, ..first };
        if matches!(first.kind, Roundabout | ExitRoundabout | Merge)
            || first.kind == Notification && second.kind == NewName
            || first.modifier == Modifier::UTurn
            || hop.is_fast() && hop.class == RoadClass::Motorway
        {
            return runs_on.then_some(joined);
        }

        let angle = self.angle(first.at, second.onto);
        if angle.abs() >= ABOUT && metres <= MEDIAN_M && self.turns_back(first.at, second.onto) {
            return Some(Manoeuvre { kind: Continue, modifier: Modifier::UTurn, ..joined });
        }
        if runs_on || second.kind == Merge && metres <= MEDIAN_M {
            // A slip road that peels off and curves into the next road is a turn into that road.
            let net = Modifier::of(angle);
            let curves = is_slip_road && first.modifier.is_gentle() && !net.is_gentle();
            let is_turn = curves && net.side() == first.modifier.side();
            return Some(if is_turn {
                Manoeuvre { kind: Turn, modifier: net, ..joined }
            } else {
                joined
            });
        }
        let is_near = second.kind != NewName && metres <= HOP_M && angle.abs() < ABOUT;
        is_near.then(|| self.join_turns(first, second, metres, Modifier::of(angle)))?
    }

    /// Joins two turns at one large junction, that together go the way of `net`.
    fn join_turns(
        &self,
        first: Manoeuvre,
        second: Manoeuvre,
        metres: f32,
        net: Modifier,
    ) -> Option<Manoeuvre> {
        let mode = self.looks[second.onto].mode;
        let (one, two) = (first.modifier, second.modifier);
        let is_jog = metres <= if self.is_driven() { CAR_JOG_M } else { JOG_M };
        let joined = Manoeuvre { onto: second.onto, ..first };
        let turn = Manoeuvre { kind: Turn, modifier: net, sidestep: None, ..joined };
        let is_stagger = one.side() * two.side() < 0;
        if !is_jog && self.looks[first.onto].mode != mode {
            return None;
        }
        if !net.is_gentle() {
            let is_one_turn = (one.is_gentle() || two.is_gentle())
                && first.sidestep.is_none()
                && net.side() == (one.side() + two.side()).signum();
            return (is_jog || is_one_turn && !is_stagger).then_some(turn);
        }
        match (one, two) {
            _ if first.sidestep.is_some() => None,
            _ if one == two && one.is_gentle() => Some(joined),
            _ if !is_jog => None,
            _ if is_stagger && metres <= KINK_M && !one.is_gentle() && !two.is_gentle() => {
                let is_followed = self.looks[first.at - 1].mode == mode && net.side() == 0;
                Some(Manoeuvre { kind: if is_followed { NewName } else { Turn }, ..turn })
            }
            _ if is_stagger => Some(Manoeuvre { sidestep: Some(one), ..turn }),
            // A fork keeps its side, however straight the whole is.
            (_, Modifier::Straight) if one.is_gentle() => Some(joined),
            (Modifier::Straight, _) if two.is_gentle() => {
                Some(Manoeuvre { at: first.at, starts_pushed: first.starts_pushed, ..second })
            }
            _ => Some(turn),
        }
    }

    /// Whether a driver enters a street of another name. That is announced
    /// if it begins round a corner, however short it is and whatever its number.
    fn is_other_street_for_a_driver(&self, told: usize, manoeuvre: Manoeuvre) -> bool {
        self.is_driven() && {
            let [old, new] = [told, manoeuvre.onto].map(|stretch| self.title(self.road(stretch)));
            new.name.is_some() && !new.is(old) && !new.resembles(old)
        }
    }

    /// Whether the first of the manoeuvres `ahead` brings a name worth announcing, when the last
    /// step led onto the stretch `told`.
    fn is_notable_name(&self, told: usize, ahead: &[Manoeuvre]) -> bool {
        let (old, new) = (self.title(self.road(told)), self.title(self.road(ahead[0].onto)));
        if new.is_blank() || new.matches(old) {
            return false;
        }
        let lasts = |until: usize, least_m| self.metres(ahead[0].at, until) > least_m;
        let ends_it = |next: &&Manoeuvre| {
            next.kind != NewName || lasts(next.at, PASSING_NAME_M) || {
                let title = self.title(self.road(next.onto));
                !title.is_blank() && !title.matches(new)
            }
        };
        !new.resembles(old)
            && match ahead[1..].iter().find(ends_it) {
                Some(next) if next.kind == NewName => lasts(next.at, PASSING_NAME_M),
                Some(next) => lasts(next.at, NAME_M),
                None => lasts(self.end(), NAME_M),
            }
    }
}
