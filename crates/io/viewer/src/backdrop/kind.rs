//! How prominent a road is on the map.

use route_graph::Tags;
use serde::Serialize;

/// `web/roads.js` has a style for each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Motorway,
    Primary,
    Ferry,
    Secondary,
    Tertiary,
    Street,
    Service,
    Path,
}

impl Kind {
    /// The most prominent first.
    pub const ALL: [Self; 8] = [
        Self::Motorway,
        Self::Primary,
        Self::Ferry,
        Self::Secondary,
        Self::Tertiary,
        Self::Street,
        Self::Service,
        Self::Path,
    ];

    /// `None` for what is not there to travel on.
    pub fn of(tags: Tags<'_>) -> Option<Self> {
        if tags.is("route", &["ferry", "shuttle_train"]) {
            return Some(Self::Ferry);
        }
        Some(match tags.get("highway").unwrap_or_default() {
            "motorway" | "trunk" | "motorway_link" | "trunk_link" => Self::Motorway,
            "primary" | "primary_link" => Self::Primary,
            "secondary" | "secondary_link" => Self::Secondary,
            "tertiary" | "tertiary_link" => Self::Tertiary,
            "residential" | "unclassified" | "living_street" | "road" => Self::Street,
            "service" | "track" | "busway" => Self::Service,
            "proposed" | "planned" | "construction" | "abandoned" | "razed" => return None,
            _ => Self::Path,
        })
    }

    /// The first zoom that shows it. This never falls along [`Kind::ALL`].
    pub fn shown_from(self) -> u32 {
        match self {
            Self::Motorway => 0,
            Self::Primary | Self::Ferry => 6,
            Self::Secondary => 8,
            Self::Tertiary => 9,
            Self::Street => 11,
            Self::Service | Self::Path => 13,
        }
    }

    /// The first zoom that has its number. That of a path is mostly a platform's.
    pub fn numbered_from(self) -> u32 {
        match self {
            Self::Motorway => 5,
            Self::Primary => 9,
            Self::Secondary => 11,
            Self::Tertiary | Self::Street => 13,
            Self::Ferry | Self::Service | Self::Path => u32::MAX,
        }
    }

    /// The first zoom that has its name.
    pub fn named_from(self) -> u32 {
        match self {
            Self::Street => 13,
            Self::Service | Self::Path => 14,
            _ => 12,
        }
    }
}
