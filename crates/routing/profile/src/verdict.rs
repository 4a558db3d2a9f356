//! What a profile makes of a way or node.

use std::fmt;

use crate::world::Country;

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
    /// An access tag, opening hours or a season.
    Access,
    /// The wrong direction.
    OneWay,
    /// A physical barrier.
    Barrier,
    /// The vehicle is too large, or its load too dangerous.
    Size,
    /// The rule on this line of the user's profile file.
    Rule(u32),
    /// What holds in this country where no tag says otherwise.
    Default(Country),
    /// A turn restriction.
    Restriction,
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
        write!(f, "{}={}", self.tag.0, self.tag.1)?;
        match self.kind {
            BanKind::Rule(line) => write!(f, ", by the rule on line {line} of the profile"),
            BanKind::Default(country) => write!(f, ", by default in {country}"),
            _ => Ok(()),
        }
    }
}

impl BanKind {
    pub fn by<T>(self, tag: Tag<'_>) -> Result<T, Ban<'_>> {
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
    /// The wait to board, for the whole way.
    pub wait_s: f64,
    /// Whether its level would be public but for a tag that admits customers.
    pub is_for_customers: bool,
}

/// How a profile passes a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub level: Level,
    pub delay_s: f64,
    pub is_for_customers: bool,
}

impl Passage {
    pub fn is_as_quick_as(&self, other: &Self) -> bool {
        let figures = |p: &Self| (p.speed_kmh, p.timetable_s, p.wait_s, p.reluctance, p.pushing);
        figures(self) == figures(other)
    }
}

/// Leave to pass a way, a node or a restriction.
pub trait Verdict: Copy + PartialEq {
    /// Whether an exception for those with business there can be honoured.
    const HAS_LEVELS: bool = true;

    fn level(self) -> Level;

    /// The same, at `level` or a stricter one.
    fn at_least(self, level: Level) -> Self;

    fn no_better_than(self, other: Self) -> Self {
        self.at_least(other.level())
    }
}

impl Verdict for Passage {
    fn level(self) -> Level {
        self.level
    }

    fn at_least(self, level: Level) -> Self {
        let is_for_customers = self.is_for_customers && level == Level::Public;
        Self { level: self.level.max(level), is_for_customers, ..self }
    }

    fn no_better_than(self, other: Self) -> Self {
        let speed_kmh = self.speed_kmh.min(other.speed_kmh);
        let (reluctance, level) =
            (self.reluctance.max(other.reluctance), self.level.max(other.level));
        Self { speed_kmh, reluctance, level, ..other }
    }
}

impl Verdict for Gate {
    fn level(self) -> Level {
        self.level
    }

    fn at_least(self, level: Level) -> Self {
        let is_for_customers = self.is_for_customers && level == Level::Public;
        Self { level: self.level.max(level), is_for_customers, ..self }
    }
}

/// A restriction is lifted or not.
impl Verdict for () {
    const HAS_LEVELS: bool = false;

    fn level(self) -> Level {
        Level::Public
    }

    fn at_least(self, _: Level) -> Self {}
}
