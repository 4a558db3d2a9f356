//! How good a way's surface is.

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

    fn named(value: &str) -> Option<Self> {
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
