//! The verdict on a way, and what the profiles share in reaching it.

use route_graph::Tags;

use crate::access::{Access, Meaning, directed};
use crate::{Ban, BanKind, Level, Profile, bike, car, foot, oneway, units};

/// For a ferry or shuttle train that has no `duration`.
const FERRY_KMH: f64 = 12.0;
const SHUTTLE_TRAIN_KMH: f64 = 40.0;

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

impl Passage {
    pub(crate) fn at(speed_kmh: f64, level: Level) -> Self {
        Self { speed_kmh, timetable_s: None, reluctance: 1.0, level, pushing: false }
    }
}

/// A way as one profile meets it in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Approach<'a> {
    pub tags: Tags<'a>,
    pub backward: bool,
    /// The tag that makes it a way: `highway=*`, `railway=platform` or `man_made=pier`.
    pub class: (&'a str, &'a str),
    pub access: Access<'a>,
}

impl<'a> Approach<'a> {
    pub fn wrong_class<T>(self) -> Result<T, Ban<'a>> {
        BanKind::Class.by(self.class)
    }

    /// The legal limit, infinite if there is none.
    pub fn speed_limit_kmh(self) -> Option<f64> {
        let signed = directed(self.tags, "maxspeed", self.backward).map(|(_, value)| value);
        let zones = ["maxspeed:type", "source:maxspeed", "zone:maxspeed"];
        let zoned = zones.into_iter().filter_map(|key| self.tags.get(key));
        // Bare numbers in the zone keys are not speeds: `source:maxspeed=2019`.
        signed.into_iter().chain(zoned.filter(|code| code.contains(':'))).find_map(units::speed_kmh)
    }
}

/// How `profile` may use a way with these tags, or the tag that forbids it.
pub fn way_rule(profile: Profile, tags: Tags<'_>, backward: bool) -> Result<Passage, Ban<'_>> {
    let keys = ["highway", "railway", "public_transport", "man_made"];
    let transport = tags.tag("route").filter(|tag| matches!(tag.1, "ferry" | "shuttle_train"));
    let class = transport.or_else(|| keys.into_iter().find_map(|key| tags.tag(key)));
    let access = Access::find(profile, tags, Some(backward));
    let way = Approach { tags, backward, class: class.unwrap_or_default(), access };
    if let Some(tag) = tags.iter().find(|&tag| is_out_of_use(tag)) {
        return BanKind::Class.by(tag);
    }
    match profile {
        _ if transport.is_some() => carried(profile, way),
        Profile::Car => car::passage(way),
        Profile::Bike => bike::passage(way),
        Profile::Foot => foot::passage(way),
    }
}

/// The tag that keeps a usable way from being [`Level::Public`].
pub fn restricting_tag(profile: Profile, tags: Tags<'_>, backward: bool) -> (&str, &str) {
    let access = Access::find(profile, tags, Some(backward));
    let stated = access.tag.filter(|_| access.level() != Ok(Level::Public));
    stated.or(tags.tag("highway")).unwrap_or_default()
}

fn is_out_of_use(tag: (&str, &str)) -> bool {
    matches!(
        tag,
        ("highway", "construction" | "proposed")
            | ("construction" | "disused" | "abandoned" | "impassable", "yes")
            | ("status", "impassable")
    )
}

/// Ferries and shuttle trains.
fn carried<'a>(profile: Profile, way: Approach<'a>) -> Result<Passage, Ban<'a>> {
    let level = way.access.level()?;
    let is_ferry = way.class.1 == "ferry";
    let by_default = match profile {
        // A ferry that names its passengers and no vehicle takes no cars.
        Profile::Car => !is_ferry || !way.tags.is("foot", &["yes", "designated"]),
        Profile::Bike | Profile::Foot => is_ferry,
    };
    if !by_default && way.access.meaning == Meaning::Unknown {
        return way.wrong_class();
    }
    // A one-way crossing is one for every passenger.
    oneway::check(Profile::Car, way.tags, way.backward)?;
    let timetable_s = way.tags.get("duration").and_then(units::duration_s);
    let speed_kmh = if is_ferry { FERRY_KMH } else { SHUTTLE_TRAIN_KMH };
    Ok(Passage { timetable_s, ..Passage::at(speed_kmh, level) })
}

/// A way's surface, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Surface {
    Smooth,
    Cobbled,
    Compacted,
    Loose,
    Soft,
}

impl Surface {
    pub fn of(tags: Tags<'_>) -> Self {
        let worst = |key| tags.get(key)?.split([';', '/']).filter_map(Self::named).max();
        let is_unmade = tags.is("highway", &["track", "bridleway"]);
        let usual = if is_unmade { Self::Loose } else { Self::Smooth };
        worst("surface").or_else(|| worst("tracktype")).unwrap_or(usual)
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
