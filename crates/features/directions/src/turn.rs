//! Decides whether a junction needs an instruction, and which.
//!
//! Each onward road gets a *surprise*: its angle from straight ahead in degrees, plus a penalty for
//! a change of name or class. A traveller with no instruction takes the least surprising. So the
//! route needs none where it is the least surprising by a clear margin, and turns little.
//!
//! A driver comes along High Street, a secondary road:
//!
//! ```text
//!                    b  High Street, secondary, 30° left     30                 = 30
//!                  /
//!   -------------x ---- c  Mill Lane, residential, ahead      0 + 20 + 2 × 8     = 36
//!                |
//!                d  a nameless service road, 90° right       90 + 20 + 3 × 8 + 30 = 164
//! ```
//!
//! Going to `b` is the least surprising, but beats `c` by 6 and not by 25, so it is announced. Both lie
//! within 50° of ahead, which makes a fork: "Keep left to stay on High Street". Were Mill Lane 20°
//! to the right, its surprise would be 56, and `b` would be passed in silence. Going to `c` or `d`
//! is always announced.

use route_graph::DirectedRoad;

use crate::compass::wrapped;
use crate::guide::{Guide, Manoeuvre};
use crate::look::{Look, RoadClass};
use crate::road_name::RoadName;
use crate::vocabulary::{Mode, Modifier, StepKind};

const NEW_NAME: f32 = 20.0;
const EACH_CLASS: f32 = 8.0;
const ONTO_LINK: f32 = 25.0;
const ONTO_MINOR: f32 = 30.0;
const CLEAR_MARGIN: f32 = 25.0;

/// The most that the route may bend at a junction unannounced: into a road that runs both ways
/// from there, into any other road, and along its own road where only lesser roads leave it.
const BEND_INTO_THROUGH_ROAD: f32 = 20.0;
const BEND: f32 = 45.0;
const BEND_OF_MAIN: f32 = 60.0;
/// The prongs of a fork lie within this angle of straight ahead, and of each other.
const FORK: f32 = 50.0;
/// A road at more than this angle leads back.
const BEHIND: f32 = 140.0;

/// A decision is cached as one of these, or as `PACKED` plus its place in `KINDS` × `MODIFIERS`.
const SILENT: u64 = 0;
const NOT_PACKED: u64 = 1;
const PACKED: u64 = 2;
const KINDS: [StepKind; 9] = {
    use StepKind::*;
    [NewName, Turn, Continue, Fork, Merge, OnRamp, OffRamp, EndOfRoad, Notification]
};
const MODIFIERS: [Modifier; 8] = {
    use Modifier::*;
    [UTurn, SharpRight, Right, SlightRight, Straight, SlightLeft, Left, SharpLeft]
};

/// A roundabout does not fit, since it also has an exit number.
fn pack(decision: Option<Manoeuvre>) -> u64 {
    let Some(Manoeuvre { kind, modifier, .. }) = decision else { return SILENT };
    let kind = KINDS.iter().position(|&known| known == kind);
    let modifier = MODIFIERS.iter().position(|&known| known == modifier);
    kind.zip(modifier).map_or(NOT_PACKED, |(k, m)| PACKED + (k * MODIFIERS.len() + m) as u64)
}

/// A road that leaves a junction, as seen on arriving there.
#[derive(Clone, Copy)]
struct Branch {
    look: Look,
    angle: f32,
    /// Whether it shares a name or a number with the road arrived on.
    is_same: bool,
    surprise: f32,
}

/// The road on which a junction is reached.
struct Incoming<'a> {
    guide: &'a Guide<'a>,
    look: Look,
    labels: u32,
    title: RoadName<'a>,
    heading: f32,
    sides: &'a [(DirectedRoad, Look)],
}

impl Incoming<'_> {
    fn angle(&self, road: DirectedRoad) -> f32 {
        wrapped(self.guide.bearing(road) - self.heading)
    }

    fn is_same(&self, road: DirectedRoad) -> bool {
        let labels = self.guide.labels(road);
        !self.title.is_blank()
            && (labels == self.labels || labels != 0 && self.title.matches(self.guide.title(road)))
    }

    fn branch(&self, road: DirectedRoad, look: Look) -> Branch {
        let (angle, is_same) = (self.angle(road), self.is_same(road));
        let is_renamed = !is_same && (!self.title.is_blank() || self.guide.labels(road) != 0);
        let classes = (look.class as u8).abs_diff(self.look.class as u8).min(3);
        let is_dismount = look.mode == Mode::PushingBike && self.look.mode == Mode::Cycling;
        let surprise = angle.abs()
            + NEW_NAME * f32::from(is_renamed)
            + EACH_CLASS * f32::from(classes)
            + ONTO_LINK * f32::from(look.is_link && !self.look.is_link)
            + ONTO_MINOR * f32::from(look.is_minor() && !self.look.is_minor() || is_dismount);
        Branch { look, angle, is_same, surprise }
    }
}

/// Finds the manoeuvre, if any, at each junction of a leg.
pub(super) struct TurnClassifier<'a> {
    guide: &'a Guide<'a>,
    /// The junction's other roads that the profile uses, if only towards it, or that a driver sees
    /// cars take.
    sides: Vec<(DirectedRoad, Look)>,
    rivals: Vec<Branch>,
}

impl<'a> TurnClassifier<'a> {
    pub fn new(guide: &'a Guide<'a>) -> Self {
        Self { guide, sides: Vec::new(), rivals: Vec::new() }
    }

    pub fn manoeuvre(&mut self, at: usize) -> Option<Manoeuvre> {
        let guide = self.guide;
        let (arc, mut decided) = (guide.leg.stretches()[at.checked_sub(1)?].arc, None);
        let decision =
            guide.cache.decisions.get_or_compute(arc, || pack(*decided.insert(self.classify(at))));
        match decision {
            SILENT => None,
            NOT_PACKED => decided.unwrap_or_else(|| self.classify(at)),
            _ => {
                let index = (decision - PACKED) as usize;
                let (kind, modifier) = (index / MODIFIERS.len(), index % MODIFIERS.len());
                Some(Manoeuvre::new(at, KINDS[kind], MODIFIERS[modifier]))
            }
        }
    }

    /// It may read only the two stretches at the junction, since its decision is cached for the turn.
    fn classify(&mut self, at: usize) -> Option<Manoeuvre> {
        let guide = self.guide;
        let (from, to) = (guide.road(at - 1), guide.road(at));
        let (before, after) = (guide.looks[at - 1], guide.looks[at]);
        let junction = guide.network.tail(to);
        self.sides.clear();
        for &road in &guide.network.exits[junction] {
            let is_seen =
                || guide.is_used(road) || guide.is_driven() && guide.is_open_to_cars(road);
            if road != to && road != from.reversed() && is_seen() {
                self.sides.push((road, guide.look(road)));
            }
        }
        let has_sides = !self.sides.is_empty();
        let is_tagged = has_sides && guide.network.junctions[junction as usize].tags != 0;
        if (is_tagged || self.sides.iter().any(|side| side.1.is_ring))
            && let Some(roundabout) = guide.round_node(at)
        {
            return Some(roundabout);
        }
        if to == from.reversed() {
            return Some(Manoeuvre::new(at, StepKind::Continue, Modifier::UTurn));
        }
        let is_relabelled = guide.labels(from) != guide.labels(to);
        let way = |road: DirectedRoad| guide.network.road(road.road()).way;
        let turn = if after.mode.is_carried() {
            let boards = (is_relabelled || has_sides) && way(from) != way(to);
            boards.then(|| (StepKind::Notification, Modifier::of(guide.angle(at, at))))
        } else {
            has_sides.then(|| self.turn(at)).flatten()
        };
        let (kind, modifier) = match turn {
            Some(turn) => turn,
            None if before.mode != after.mode => {
                (StepKind::Notification, Modifier::of(guide.angle(at, at)))
            }
            // Its modifier is worked out later, if it becomes a step.
            None if is_relabelled || before.is_link != after.is_link => {
                (StepKind::NewName, Modifier::Straight)
            }
            None => return None,
        };
        Some(Manoeuvre::new(at, kind, modifier))
    }

    fn turn(&mut self, at: usize) -> Option<(StepKind, Modifier)> {
        let guide = self.guide;
        let (from, to) = (guide.road(at - 1), guide.road(at));
        let (before, after) = (guide.looks[at - 1], guide.looks[at]);
        let labels = guide.labels(from);
        // Someone who stays on a street ignores its driveways and footpaths.
        let keeps_street = !before.is_minor() && !after.is_minor() && labels == guide.labels(to);
        let matters = |look: Look| !(keeps_street && look.is_minor());
        let sides = self.sides.iter().filter(|side| matters(side.1));
        sides.clone().next()?;
        let heading = guide.heading_into(at);
        let angle = |road| wrapped(guide.bearing(road) - heading);
        // Most junctions are passed straight through, with no need to read a name.
        let is_alike = before.class == after.class && before.is_link == after.is_link;
        if is_alike && labels == guide.labels(to) && before.mode == after.mode {
            let bend = angle(to).abs();
            let is_aside = |&(road, _): &(DirectedRoad, Look)| {
                !(guide.graph.has(road) || guide.is_driven() && guide.is_open_to_cars(road))
                    || angle(road).abs() >= bend + CLEAR_MARGIN
            };
            if bend <= BEND && sides.clone().all(is_aside) {
                return None;
            }
        }
        let title = guide.title(from);
        let incoming = Incoming { guide, look: before, labels, title, heading, sides: &self.sides };
        let taken = incoming.branch(to, after);
        self.rivals.clear();
        for choice in guide.choices(at).filter(|choice| matters(choice.look)) {
            let mut rival = incoming.branch(choice.road, choice.look);
            rival.surprise += ONTO_MINOR * f32::from(choice.is_restricted);
            self.rivals.extend(Some(rival).filter(|rival| rival.angle.abs() < BEHIND));
        }
        if guide.is_driven() {
            let others =
                guide.choices_of_cars(at).map(|road| incoming.branch(road, guide.look(road)));
            self.rivals.extend(others.filter(|it| matters(it.look) && it.angle.abs() < BEHIND));
        }
        if !guide.is_driven() && keeps_to_street(before, taken, &self.rivals) {
            return None;
        }
        if let Some(side) = merge(&incoming, at, taken, &self.rivals) {
            return Some((StepKind::Merge, side));
        }
        if taken.angle.abs() >= BEHIND && guide.turns_back(at, at) {
            return Some((StepKind::Continue, Modifier::UTurn));
        }
        let is_ramp = after.is_link && after.is_fast() && !before.is_link;
        if !(is_ramp && after.class == RoadClass::Motorway && !self.rivals.is_empty())
            && is_obvious(before, taken, &self.rivals)
            && !turns_into_through_road(guide, at, taken)
        {
            return None;
        }
        let prong = prong(taken, &self.rivals);
        let modifier = prong.unwrap_or(Modifier::of(taken.angle));
        let kind = match prong {
            _ if is_ramp && before.is_fast() && guide.is_one_way(from) => StepKind::OffRamp,
            _ if is_ramp && after.class < before.class => StepKind::OnRamp,
            Some(_) => StepKind::Fork,
            None if is_end_of_road(&incoming, taken) => StepKind::EndOfRoad,
            None => StepKind::Turn,
        };
        Some((kind, modifier))
    }
}

/// A walker or cyclist follows a street by its name, and needs no instruction to pick its pavement or its
/// cycle path from its carriageway. Two carriageways of one name that part are another matter.
fn keeps_to_street(before: Look, taken: Branch, rivals: &[Branch]) -> bool {
    let parts = |rival: &Branch| {
        rival.is_same && !rival.look.is_byway && !taken.look.is_byway && rival.angle.abs() <= FORK
    };
    let most = if before.is_byway || taken.look.is_byway { BEND_OF_MAIN } else { BEND };
    taken.is_same && taken.angle.abs() <= most && !rivals.iter().any(parts)
}

fn is_obvious(before: Look, taken: Branch, rivals: &[Branch]) -> bool {
    let is_main = |rival: &Branch| rival.look.class > taken.look.class && !rival.is_same;
    let most = if taken.is_same && rivals.iter().all(is_main) { BEND_OF_MAIN } else { BEND };
    let is_beaten = |rival: &Branch| {
        let is_left_behind = rival.is_same
            && !taken.is_same
            && rival.look.class <= before.class
            && rival.look.class < taken.look.class
            && !rival.look.is_link;
        !is_left_behind && taken.surprise + CLEAR_MARGIN <= rival.surprise
    };
    taken.angle.abs() <= most && rivals.iter().all(is_beaten)
}

fn turns_into_through_road(guide: &Guide<'_>, at: usize, taken: Branch) -> bool {
    !taken.is_same && taken.angle.abs() > BEND_INTO_THROUGH_ROAD && {
        let title = guide.title(guide.road(at));
        let is_ridden = |look: Look| look.mode == taken.look.mode;
        guide
            .choices(at)
            .any(|other| is_ridden(other.look) && title.matches(guide.title(other.road)))
    }
}

/// Which prong of a fork is taken, if several roads lead ahead.
fn prong(taken: Branch, rivals: &[Branch]) -> Option<Modifier> {
    let prongs = rivals.iter().filter(|rival| {
        rival.angle.abs().max(taken.angle.abs()).max((rival.angle - taken.angle).abs() / 1.5)
            <= FORK
            && (!rival.look.is_minor() || taken.look.is_minor())
            && (taken.angle.abs() > 10.0 || (rival.angle - taken.angle).abs() < 35.0)
    });
    let has = |side: f32| prongs.clone().any(|rival| (rival.angle - taken.angle) * side > 0.0);
    match (has(-1.0), has(1.0)) {
        (true, true) => Some(Modifier::Straight),
        (true, false) => Some(Modifier::SlightRight),
        (false, true) => Some(Modifier::SlightLeft),
        (false, false) => None,
    }
}

/// The side to move to, where a slip road runs into a fast carriageway.
fn merge(incoming: &Incoming<'_>, at: usize, taken: Branch, rivals: &[Branch]) -> Option<Modifier> {
    let guide = incoming.guide;
    let joins = incoming.look.is_link
        && taken.look.is_fast()
        && !taken.look.is_link
        && taken.angle.abs() <= FORK
        && rivals.is_empty()
        && guide.is_driven()
        && guide.is_one_way(guide.road(at));
    let &(main, _) = incoming.sides.iter().find(|side| joins && !side.1.is_link)?;
    Some(if incoming.angle(main) < 0.0 { Modifier::SlightLeft } else { Modifier::SlightRight })
}

/// Whether the junction is a T, met from its stem.
fn is_end_of_road(incoming: &Incoming<'_>, taken: Branch) -> bool {
    let is_across = |angle: f32| (BEND_OF_MAIN..BEHIND).contains(&angle.abs());
    let is_opposite = |angle: f32| is_across(angle) && angle * taken.angle < 0.0;
    is_across(taken.angle) && incoming.sides.iter().all(|side| is_opposite(incoming.angle(side.0)))
}
