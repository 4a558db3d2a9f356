//! What a step of the directions holds.

use std::ops::Range;

use crate::road::Title;
use route_engine::Totals;
use route_values::LatLon;

/// A manoeuvre, and the travel from it to the next one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What to do.
    pub kind: StepKind,
    /// Which way to go. A departure and an arrival have none.
    pub modifier: Option<Modifier>,
    /// The roundabout exit to take, counted from 1. There is none if the leg ends on the ring.
    pub exit: Option<u32>,
    /// Where the manoeuvre is.
    pub place: LatLon,
    /// The compass heading before it, in degrees. Zero for a departure.
    pub bearing_before: u16,
    /// The compass heading after it, in degrees. Zero for an arrival.
    pub bearing_after: u16,
    /// The name of the road that it leads onto.
    pub name: Option<&'a str>,
    /// That road's number. Several are separated by `;`.
    pub reference: Option<&'a str>,
    /// The places on that road's signs, separated by `;`.
    pub destinations: Option<&'a str>,
    /// The road numbers on those signs, separated by `;`.
    pub destination_refs: Option<&'a str>,
    /// The number of the motorway junction at which a slip road leaves.
    pub junction_ref: Option<&'a str>,
    /// The name of the roundabout.
    pub roundabout_name: Option<&'a str>,
    /// How the traveller moves.
    pub mode: Mode,
    /// Whether traffic keeps left.
    pub drives_on_left: bool,
    /// The figures from this manoeuvre to the next. A leg's steps add up to the leg.
    pub totals: Totals,
    /// Its part of `Leg::line`, both ends included: one point for an arrival.
    pub points: Range<usize>,
    /// The roads that meet at [`Step::place`].
    pub intersection: Intersection,
    pub(crate) wording: Wording<'a>,
}

impl<'a> Step<'a> {
    pub(crate) fn title(&self) -> Title<'a> {
        Title { name: self.name, reference: self.reference }
    }
}

/// What only a step's sentence needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wording<'a> {
    pub previous_mode: Mode,
    /// Whether the road before the manoeuvre is the road after it.
    pub stays: bool,
    /// The first of two opposite turns that the manoeuvre is made of.
    pub sidestep: Option<Modifier>,
    /// For a road with no name: what it is, and the named road that it leads to.
    pub noun: Option<&'static str>,
    pub leads_to: Title<'a>,
}

/// The roads that meet at a manoeuvre.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intersection {
    /// The compass bearing on which each road leaves, ascending.
    pub bearings: Vec<u16>,
    /// For each road, whether the traveller may turn into it.
    pub entry: Vec<bool>,
    /// The index of the road that the route comes from, unless it starts here.
    pub from: Option<usize>,
    /// The index of the road that it takes, unless it ends here.
    pub to: Option<usize>,
}

/// The kind of a manoeuvre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// The start of a leg.
    Depart,
    /// A turn into another road.
    Turn,
    /// The road goes on under another name.
    NewName,
    /// A turn to stay on the same road, or a U-turn.
    Continue,
    /// The road splits in two.
    Fork,
    /// A slip road joins a motorway or the like.
    Merge,
    /// Onto a slip road that leads to a motorway or the like.
    OnRamp,
    /// Off a motorway or the like, onto a slip road.
    OffRamp,
    /// A turn where the road ends at a T.
    EndOfRoad,
    /// Into a roundabout, round it and out again.
    Roundabout,
    /// Out of the roundabout that the leg starts on.
    ExitRoundabout,
    /// The [`Mode`] changes, with no turn.
    Notification,
    /// The end of a leg.
    Arrive,
}

impl StepKind {
    /// Its name in GeoJSON and in OSRM's API, such as `end of road`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Depart => "depart",
            Self::Turn => "turn",
            Self::NewName => "new name",
            Self::Continue => "continue",
            Self::Fork => "fork",
            Self::Merge => "merge",
            Self::OnRamp => "on ramp",
            Self::OffRamp => "off ramp",
            Self::EndOfRoad => "end of road",
            Self::Roundabout => "roundabout",
            Self::ExitRoundabout => "exit roundabout",
            Self::Notification => "notification",
            Self::Arrive => "arrive",
        }
    }
}

/// The direction of a manoeuvre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Modifier {
    /// Back the way that the traveller came.
    UTurn,
    /// Well over a right angle to the right.
    SharpRight,
    /// About a right angle to the right.
    Right,
    /// A little to the right.
    SlightRight,
    /// Ahead.
    Straight,
    /// A little to the left.
    SlightLeft,
    /// About a right angle to the left.
    Left,
    /// Well over a right angle to the left.
    SharpLeft,
}

impl Modifier {
    /// Its name in GeoJSON and in OSRM's API, such as `slight left`.
    pub fn name(self) -> &'static str {
        match self {
            Self::UTurn => "uturn",
            Self::SharpRight => "sharp right",
            Self::Right => "right",
            Self::SlightRight => "slight right",
            Self::Straight => "straight",
            Self::SlightLeft => "slight left",
            Self::Left => "left",
            Self::SharpLeft => "sharp left",
        }
    }

    /// For a change of heading in degrees, positive to the right.
    pub(crate) fn of(angle: f32) -> Self {
        let side = |left, right| if angle < 0.0 { left } else { right };
        match angle.abs() {
            ..=20.0 => Self::Straight,
            ..=50.0 => side(Self::SlightLeft, Self::SlightRight),
            ..=130.0 => side(Self::Left, Self::Right),
            _ => side(Self::SharpLeft, Self::SharpRight),
        }
    }

    /// -1 for the left, 1 for the right, 0 for neither.
    pub(crate) fn side(self) -> i8 {
        match self {
            Self::SharpLeft | Self::Left | Self::SlightLeft => -1,
            Self::SharpRight | Self::Right | Self::SlightRight => 1,
            Self::Straight | Self::UTurn => 0,
        }
    }

    pub(crate) fn is_gentle(self) -> bool {
        matches!(self, Self::SlightLeft | Self::Straight | Self::SlightRight)
    }
}

/// How a traveller moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// By car.
    Driving,
    /// Riding a bike.
    Cycling,
    /// On foot.
    Walking,
    /// On foot with a bike.
    PushingBike,
    /// Aboard a ferry.
    Ferry,
    /// Aboard a shuttle train.
    Train,
}

impl Mode {
    /// Its name in GeoJSON and in OSRM's API, such as `pushing bike`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Driving => "driving",
            Self::Cycling => "cycling",
            Self::Walking => "walking",
            Self::PushingBike => "pushing bike",
            Self::Ferry => "ferry",
            Self::Train => "train",
        }
    }

    pub(crate) fn is_carried(self) -> bool {
        matches!(self, Self::Ferry | Self::Train)
    }
}
