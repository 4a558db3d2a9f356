//! The kinds of manoeuvre, their directions and the modes of travel, with OSRM's names for them.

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

    /// The change of heading that it stands for, as an arrow on the road would draw it.
    pub(crate) fn degrees(self) -> f32 {
        let size = match self {
            // Traffic that keeps right turns round from the left lane.
            Self::UTurn => return -140.0,
            Self::SharpLeft | Self::SharpRight => 130.0,
            Self::Left | Self::Right => 90.0,
            _ => 35.0,
        };
        size * f32::from(self.side())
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
    /// By car or lorry.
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
