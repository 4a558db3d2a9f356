//! What a profile makes of a way or node.

use std::fmt;

use crate::tag_list::Tag;

/// How freely a road may be used. A route rises to a higher level as seldom as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// By anyone.
    Public,
    /// By those who have business there.
    Destination,
    /// With the owner's leave.
    Private,
}

impl Level {
    /// How many steps stricter than `other` it is, or 0.
    #[inline]
    pub fn above(self, other: Self) -> u16 {
        (self as u16).saturating_sub(other as u16)
    }
}

/// The sort of rule behind a [`Ban`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BanKind {
    /// The wrong kind of road, or none yet.
    Class,
    /// An access tag.
    Access,
    /// The wrong direction.
    OneWay,
    /// A physical barrier.
    Barrier,
    /// The vehicle is too large.
    Size,
    /// The rule on this line of the user's profile file.
    Rule(u32),
}

/// The tag that forbids a way or node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban<'a> {
    /// The sort of rule.
    pub kind: BanKind,
    /// The tag's key and value.
    pub tag: Tag<'a>,
}

impl fmt::Display for Ban<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.tag.0, self.tag.1)
    }
}

impl BanKind {
    pub(crate) fn by<T>(self, tag: Tag<'_>) -> Result<T, Ban<'_>> {
        Err(Ban { kind: self, tag })
    }
}

/// How a profile travels along a way in one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// The expected speed.
    pub speed_kmh: f64,
    /// The time for the whole way, where a timetable overrides the speed.
    pub timetable_s: Option<f64>,
    /// Cost for each second of travel: 1 on the best roads, more on those better avoided.
    pub reluctance: f64,
    /// Who may use it.
    pub level: Level,
    /// Whether a bike is pushed here.
    pub pushing: bool,
}

/// How a profile passes a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gate {
    pub level: Level,
    pub delay_s: f64,
}
