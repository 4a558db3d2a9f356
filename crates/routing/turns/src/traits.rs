//! What a traveller may want to avoid.

use bytemuck::{Pod, Zeroable};
use route_profile::definition::Definition;
use route_profile::surface::Surface;
use route_profile::tag_list::TagList;
use route_profile::verdict::Access;

/// Facts about a directed road, one bit each, and its [`Access`] in the top two.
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
    /// A tunnel, or a way in a basement.
    pub const TUNNEL: Self = Self(8);
    /// It is not paved.
    pub const UNPAVED: Self = Self(16);
    /// It may be another road to another vehicle.
    pub const SIZE_LIMIT: Self = Self(32);

    pub(crate) fn of(
        profile: &Definition,
        tags: &TagList<'_>,
        access: Access,
        has_limits: bool,
    ) -> Self {
        let own_toll = profile.modes().iter().find_map(|mode| tags.subtag("toll", mode));
        let toll = own_toll.or(tags.tag("toll"));
        let facts = [
            (Self::TOLL, toll.is_some_and(|(_, value)| value == "yes")),
            (Self::MOTORWAY, tags.is("highway", &["motorway", "motorway_link"])),
            (Self::FERRY, tags.is("route", &["ferry", "shuttle_train"])),
            (Self::TUNNEL, is_underground(tags)),
            (Self::UNPAVED, Surface::of(tags) >= Surface::Compacted),
            (Self::SIZE_LIMIT, has_limits),
        ];
        let present = facts.into_iter().filter(|fact| fact.1);
        present.fold(Self((access as u8) << 6), |all, (fact, _)| all.with(fact))
    }

    pub(crate) fn at(self, access: Access) -> Self {
        Self((self.0 % (1 << 6)) | ((access as u8) << 6))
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
    pub fn access(self) -> Access {
        match self.0 >> 6 {
            0 => Access::Public,
            1 => Access::Destination,
            _ => Access::Private,
        }
    }
}

/// Whether a way is in a tunnel or a basement. A passage through a building is neither.
fn is_underground(tags: &TagList<'_>) -> bool {
    let is_below = |key| {
        tags.get(key).is_some_and(|floors| floors.split(';').all(|f| f.trim().starts_with('-')))
    };
    let is_inside = || {
        tags.is("service", &["parking_aisle"])
            || tags.is("covered", &["yes"])
            || tags.is("indoor", &["yes"])
    };
    !matches!(tags.get("tunnel"), None | Some("no" | "building_passage"))
        || tags.is("location", &["underground"])
        || tags.is("parking", &["underground"])
        || is_below("level")
        || (is_below("layer") && is_inside())
}
