//! What a profile makes of a way or node.

use std::fmt;

use crate::world::Country;

use crate::tag_list::Tag;

/// Who may use a road or gate. A route moves onto a more restricted one as seldom as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// Anyone.
    Public,
    /// Only trips that start or end there.
    Destination,
    /// Only those who have the owner's permission.
    Private,
}

impl Access {
    /// How many steps stricter than `other` it is, or 0.
    #[inline]
    pub fn above(self, other: Self) -> u16 {
        (self as u16).saturating_sub(other as u16)
    }
}

/// The sort of rule behind a [`Ban`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BanKind {
    /// The wrong kind of road, or one that is not built yet.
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
pub struct Traversal {
    /// The expected speed.
    pub speed_kmh: f64,
    /// The time for the whole way, where a timetable overrides the speed.
    pub timetable_s: Option<f64>,
    /// Cost for each second of travel: 1 on the best roads, more on those better avoided.
    pub reluctance: f64,
    /// Who may use it.
    pub access: Access,
    /// Whether a bike is pushed here.
    pub pushing: bool,
    /// The gradient above which it is pushed all the same. It is infinite if there is none.
    pub push_gradient: f64,
    /// The wait for a ferry or a lift, for the whole way.
    pub wait_s: f64,
    /// Whether only a tag that admits customers keeps it from being public.
    pub is_for_customers: bool,
}

/// How a profile passes a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub access: Access,
    pub delay_s: f64,
    pub is_for_customers: bool,
}

impl Traversal {
    pub fn is_as_quick_as(&self, other: &Self) -> bool {
        let figures = |p: &Self| (p.speed_kmh, p.timetable_s, p.wait_s, p.reluctance, p.pushing);
        figures(self) == figures(other) && self.push_gradient == other.push_gradient
    }
}

/// The terms on which a way, a node or a turn restriction may be passed.
pub trait Verdict: Copy + PartialEq {
    /// Whether an exception such as `none @ destination` can apply. It cannot to a turn.
    const ALLOWS_EXCEPTIONS: bool = true;

    fn access(self) -> Access;

    /// The same, restricted at least as much as `access`.
    fn at_least(self, access: Access) -> Self;

    fn no_better_than(self, other: Self) -> Self {
        self.at_least(other.access())
    }
}

impl Verdict for Traversal {
    fn access(self) -> Access {
        self.access
    }

    fn at_least(self, access: Access) -> Self {
        let is_for_customers = self.is_for_customers && access == Access::Public;
        Self { access: self.access.max(access), is_for_customers, ..self }
    }

    fn no_better_than(self, other: Self) -> Self {
        let speed_kmh = self.speed_kmh.min(other.speed_kmh);
        let (reluctance, access) =
            (self.reluctance.max(other.reluctance), self.access.max(other.access));
        Self { speed_kmh, reluctance, access, ..other }
    }
}

impl Verdict for Gate {
    fn access(self) -> Access {
        self.access
    }

    fn at_least(self, access: Access) -> Self {
        let is_for_customers = self.is_for_customers && access == Access::Public;
        Self { access: self.access.max(access), is_for_customers, ..self }
    }
}

/// A turn restriction either applies or does not, so passing one has no terms.
impl Verdict for () {
    const ALLOWS_EXCEPTIONS: bool = false;

    fn access(self) -> Access {
        Access::Public
    }

    fn at_least(self, _: Access) -> Self {}
}
