//! Joins the manoeuvres that a traveller makes as one, and drops the names not worth a step.

use route_profile::Profile;

use super::guide::{Guide, Manoeuvre};
use super::road::Class;
use super::{Mode, Modifier, StepKind};

/// Turns this close together are one, whatever their directions.
const JOG_M: f32 = 10.0;
const WALKERS_JOG_M: f32 = 15.0;
/// The width of a large junction.
const HOP_M: f32 = 30.0;
/// The widest gap between two carriageways of one road.
const MEDIAN_M: f32 = 60.0;
/// The longest lane that cuts the corner of a junction, or flares out of a roundabout.
const CORNER_M: f32 = 100.0;
/// A name is told if it lasts this far, or the further distance if the last name then returns.
const NAME_M: f32 = 50.0;
const INTERLUDE_M: f32 = 300.0;

impl Guide<'_> {
    pub fn collapse(&self, manoeuvres: &mut Vec<Manoeuvre>) {
        manoeuvres.dedup_by(|next, last| self.join(*last, *next).map(|one| *last = one).is_some());
        let mut kept = 1;
        for index in 1..manoeuvres.len() {
            let mut manoeuvre = manoeuvres[index];
            if manoeuvre.kind == StepKind::NewName {
                if !self.is_news(manoeuvres[kept - 1].onto, &manoeuvres[index..]) {
                    continue;
                }
                manoeuvre.modifier = Modifier::of(self.angle(manoeuvre.at, manoeuvre.onto));
            }
            manoeuvres[kept] = manoeuvre;
            kept += 1;
        }
        manoeuvres.truncate(kept);
    }

    /// The one manoeuvre that two amount to.
    fn join(&self, first: Manoeuvre, second: Manoeuvre) -> Option<Manoeuvre> {
        use StepKind::*;
        let (hop, after) = (self.looks[second.at - 1], self.looks[second.onto]);
        let is_round = matches!(first.kind, Roundabout | ExitRoundabout);
        let start = if is_round { self.ring_exit(first) } else { first.at };
        let metres = self.metres(start, second.at);
        // To say "push" a few metres early is safe. No other change of mode is moved or dropped.
        let keeps_mode =
            hop.mode == after.mode || (hop.mode, after.mode) == (Mode::Cycling, Mode::PushingBike);
        if metres > CORNER_M
            || !keeps_mode
            || hop.mode.is_carried()
            || matches!(first.kind, Depart | NewName)
            || matches!(second.kind, Roundabout | ExitRoundabout)
            || [first.modifier, second.modifier].contains(&Modifier::UTurn)
        {
            return None;
        }
        let joined = Manoeuvre { onto: second.onto, ..first };
        let only_follows = second.kind == NewName;
        let is_connector = hop.is_link || self.title(self.road(first.onto)).is_blank();
        let runs_on = only_follows && (metres <= HOP_M || is_connector && !hop.is_minor());
        if is_round || matches!(first.kind, Merge | Notification) && only_follows {
            return runs_on.then_some(joined);
        }
        if first.kind == Merge || hop.class == Class::Motorway && hop.is_fast() {
            return None;
        }

        let angle = self.angle(first.at, second.onto);
        if angle.abs() >= 150.0
            && metres <= MEDIAN_M
            && self.is_other_carriageway(first.at, second.onto)
        {
            return Some(Manoeuvre { kind: Continue, modifier: Modifier::UTurn, ..joined });
        }
        let (side, net) = (first.modifier.side(), Modifier::of(angle));
        if only_follows || second.kind == Merge {
            let runs_on = runs_on || second.kind == Merge && metres <= MEDIAN_M;
            // A lane that peels off and curves into the next road is a turn into that road.
            let curves_on = is_connector && !net.is_gentle() && net.side() == side;
            let turn = Manoeuvre { kind: Turn, modifier: net, ..joined };
            return runs_on.then_some(if curves_on && first.modifier.is_gentle() {
                turn
            } else {
                joined
            });
        }
        let jog_m = if self.profile == Profile::Car { JOG_M } else { WALKERS_JOG_M };
        let is_one_turn = metres <= HOP_M
            && hop.mode == after.mode
            && (first.modifier.is_gentle() || second.modifier.is_gentle())
            && side * second.modifier.side() >= 0
            && net.side() == (side + second.modifier.side()).signum()
            && !net.is_gentle();
        if !(metres <= jog_m && angle.abs() < 150.0 || is_one_turn) {
            return None;
        }
        Some(match net {
            Modifier::Straight if self.looks[first.at - 1].mode != after.mode => {
                Manoeuvre { kind: Notification, modifier: net, ..joined }
            }
            // Either fork still has a wrong prong.
            _ if net.is_gentle() && first.kind == Fork && second.kind == Fork => {
                return (first.modifier == second.modifier).then_some(joined);
            }
            _ => Manoeuvre { kind: Turn, modifier: net, ..joined },
        })
    }

    fn ring_exit(&self, roundabout: Manoeuvre) -> usize {
        let off = (roundabout.at..roundabout.onto).find(|&stretch| !self.looks[stretch].is_ring);
        off.unwrap_or(roundabout.onto)
    }

    /// Whether the roads before one junction and after another are the two sides of one road.
    fn is_other_carriageway(&self, at: usize, onto: usize) -> bool {
        let (from, to) = (self.road(at - 1), self.road(onto));
        let is_unnamed = || self.title(from).is_blank() && self.title(to).is_blank();
        self.is_one_way(from)
            && self.is_one_way(to)
            && (self.is_same_road(from, to) || is_unnamed())
    }

    /// Whether the first of the manoeuvres `ahead` brings a name worth telling, when the last step
    /// led onto the stretch `told`.
    fn is_news(&self, told: usize, ahead: &[Manoeuvre]) -> bool {
        let (old, new) = (self.title(self.road(told)), self.title(self.road(ahead[0].onto)));
        if new.is_blank() || new.matches(old) {
            return false;
        }
        let ends_it = |next: &&Manoeuvre| {
            let title = self.title(self.road(next.onto));
            next.kind != StepKind::NewName
                || self.metres(ahead[0].at, next.at) > INTERLUDE_M
                || !title.is_blank() && !title.matches(new)
        };
        let Some(next) = ahead[1..].iter().find(ends_it) else { return true };
        let returns =
            next.kind == StepKind::NewName && self.title(self.road(next.onto)).matches(old);
        self.metres(ahead[0].at, next.at) > if returns { INTERLUDE_M } else { NAME_M }
    }
}
