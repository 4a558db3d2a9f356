//! How good a way's surface is.

use route_graph::Tags;

use crate::definition::Travel;
use crate::sides::{Cycleway, underfoot};
use crate::tag_list::TagList;

/// A way's surface, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    Smooth,
    Cobbled,
    Compacted,
    Loose,
    Soft,
}

impl Surface {
    pub fn of(tags: &TagList<'_>) -> Self {
        let worst = |key| tags.get(key)?.split([';', '/']).filter_map(Self::named).max();
        let is_unmade = tags.is("highway", &["track", "bridleway"]);
        let usual = if is_unmade { Self::Loose } else { Self::Smooth };
        worst("surface").or_else(|| worst("tracktype")).unwrap_or(usual)
    }

    pub fn name(self) -> &'static str {
        ["smooth", "cobbled", "compacted", "loose", "soft"][self as usize]
    }

    pub fn named(value: &str) -> Option<Self> {
        Some(match value.trim().split(':').next()? {
            "paved" | "asphalt" | "concrete" | "chipseal" | "paving_stones" | "bricks"
            | "metal" | "wood" | "grade1" => Self::Smooth,
            "sett" | "cobblestone" | "unhewn_cobblestone" | "grass_paver" => Self::Cobbled,
            "compacted" | "fine_gravel" | "shells" | "grade2" => Self::Compacted,
            "unpaved" | "gravel" | "pebblestone" | "rock" | "ground" | "dirt" | "earth"
            | "soil" | "clay" | "laterite" | "salt" | "woodchips" | "grade3" | "grade4" => {
                Self::Loose
            }
            "grass" | "sand" | "mud" | "snow" | "ice" | "grade5" => Self::Soft,
            _ => return None,
        })
    }
}

/// The surface that a traveller is on, by its name in OpenStreetMap, if the map says. Of several it
/// is the worst.
pub fn name_of(tags: Tags<'_>, travel: Travel, backward: bool, keeps_left: bool) -> Option<&str> {
    let tags = TagList::from(tags);
    let tags = tags.facing(backward);
    let tags = underfoot(&tags, travel, Cycleway::of(&tags, backward, keeps_left));
    let values = tags.get("surface").into_iter().flat_map(|list| list.split([';', '/']));
    let named = values.map(str::trim).filter(|value| !value.is_empty());
    named.max_by_key(|value| Surface::named(value)).or_else(|| {
        let grade = Surface::named(tags.get("tracktype")?)?;
        Some(if grade == Surface::Smooth { "paved" } else { "unpaved" })
    })
}
