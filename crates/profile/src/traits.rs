//! What a traveller may want to avoid, or be too large for.

use bytemuck::{Pod, Zeroable};
use route_graph::Tags;

use crate::definition::Definition;
use crate::surface::Surface;
use crate::tag_list::TagList;
use crate::units;
use crate::verdict::{Ban, BanKind, Level};

/// Facts about a directed road, one bit each, and its [`Level`] in the top two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Traits(u8);

impl Traits {
    /// It has a toll.
    pub const TOLL: Self = Self(1);
    /// A motorway or its slip road.
    pub const MOTORWAY: Self = Self(2);
    /// A ferry or shuttle train.
    pub const FERRY: Self = Self(4);
    /// A tunnel; a passage through a building is none.
    pub const TUNNEL: Self = Self(8);
    /// It is not paved.
    pub const UNPAVED: Self = Self(16);
    /// It limits height, width or weight.
    pub const SIZE_LIMIT: Self = Self(32);

    pub(crate) fn of(
        profile: &Definition,
        tags: &TagList<'_>,
        backward: bool,
        level: Level,
    ) -> Self {
        let own_toll = profile.modes().iter().find_map(|mode| tags.subtag("toll", mode));
        let toll = own_toll.or(tags.directed("toll", backward));
        let facts = [
            (Self::TOLL, toll.is_some_and(|(_, value)| value == "yes")),
            (Self::MOTORWAY, tags.is("highway", &["motorway", "motorway_link"])),
            (Self::FERRY, tags.is("route", &["ferry", "shuttle_train"])),
            (Self::TUNNEL, !matches!(tags.get("tunnel"), None | Some("no" | "building_passage"))),
            (Self::UNPAVED, Surface::of(tags) >= Surface::Compacted),
            (Self::SIZE_LIMIT, Vehicle::is_limited(tags, backward)),
        ];
        let present = facts.into_iter().filter(|fact| fact.1);
        present.fold(Self((level as u8) << 6), |all, (fact, _)| all.with(fact))
    }

    /// These facts and those of `other`.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any fact of `other` holds.
    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Who may use the road.
    #[inline]
    pub fn level(self) -> Level {
        match self.0 >> 6 {
            0 => Level::Public,
            1 => Level::Destination,
            _ => Level::Private,
        }
    }
}

/// A vehicle's size. Zero fits anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vehicle {
    /// Held against `maxheight`.
    pub height_m: f64,
    /// Held against `maxwidth`.
    pub width_m: f64,
    /// Held against `maxweight`.
    pub weight_t: f64,
}

impl Vehicle {
    /// Passes unless a limit on a way or node, met with the way or `backward`, is too low.
    pub fn check<'a>(&self, tags: Tags<'a>, backward: bool) -> Result<(), Ban<'a>> {
        self.fits(&tags.into(), backward)
    }

    fn fits<'a>(&self, tags: &TagList<'a>, backward: bool) -> Result<(), Ban<'a>> {
        // 11'6" and 3.5052 m are one height, whatever the rounding of their conversions.
        const SLACK: f64 = 1e-9;
        type Parse = fn(&str) -> Option<f64>;
        let limits: [(&str, f64, Parse); 6] = [
            ("maxheight", self.height_m, units::length_m),
            ("maxheight:physical", self.height_m, units::length_m),
            ("maxwidth", self.width_m, units::length_m),
            ("maxwidth:physical", self.width_m, units::length_m),
            ("maxweight", self.weight_t, units::weight_t),
            ("maxweightrating", self.weight_t, units::weight_t),
        ];
        let exceeded = limits.into_iter().find_map(|(key, size, parse)| {
            tags.directed(key, backward)
                .filter(|tag| parse(tag.1).is_some_and(|limit| size > limit + SLACK))
        });
        exceeded.map_or(Ok(()), |tag| BanKind::Size.by(tag))
    }

    pub(crate) fn is_limited(tags: &TagList<'_>, backward: bool) -> bool {
        let boundless = Self { height_m: f64::MAX, width_m: f64::MAX, weight_t: f64::MAX };
        boundless.fits(tags, backward).is_err()
    }
}
