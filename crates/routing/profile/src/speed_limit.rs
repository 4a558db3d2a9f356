//! The speed limit that the map gives a way.

use crate::definition::Definition;
use crate::tag_list::TagList;
use crate::units;
use crate::vehicle::{LONGEST_RIGID_M, Vehicle};
use crate::verdict::{Access, Verdict};
use crate::world::{Country, SpeedZone};

/// In km/h. It is `None` if the map does not say, and infinite if the map says that there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedLimit(pub Option<f64>);

impl SpeedLimit {
    /// The limit for one vehicle under the tags that are in force.
    ///
    /// The map seldom says where a town ends, so a country's default for an unsigned road is no
    /// more than a guess, and is left out. Its cap on lorries holds on any road.
    pub fn of(
        profile: &Definition,
        vehicle: &Vehicle,
        country: Country,
        tags: &TagList<'_>,
    ) -> Self {
        let highway = tags.get("highway").unwrap_or_default();
        let general = general_kmh(tags);
        let lorry = lorry_kmh(profile, vehicle, country, highway, tags)
            .filter(|&(zone, _)| general.is_some() || zone == SpeedZone::Motorway);
        let limits = [general, own_kmh(profile, tags), lorry.map(|(_, kmh)| kmh)];
        Self(limits.into_iter().flatten().reduce(f64::min))
    }
}

/// A limit shuts nobody out.
impl Verdict for SpeedLimit {
    const ALLOWS_EXCEPTIONS: bool = false;

    fn access(self) -> Access {
        Access::Public
    }

    fn at_least(self, _: Access) -> Self {
        self
    }
}

/// The limit for all traffic, from a sign or a zone.
pub(crate) fn general_kmh(tags: &TagList<'_>) -> Option<f64> {
    let zones = ["maxspeed:type", "source:maxspeed", "zone:maxspeed"];
    // Bare numbers in the zone keys are not speeds: `source:maxspeed=2019`.
    let zoned = zones.into_iter().filter_map(|key| tags.get(key)).filter(|code| code.contains(':'));
    tags.get("maxspeed").into_iter().chain(zoned).find_map(units::speed_kmh)
}

/// The limit that is signed for the profile's kind of vehicle.
pub(crate) fn own_kmh(profile: &Definition, tags: &TagList<'_>) -> Option<f64> {
    units::speed_kmh(profile.modes().iter().find_map(|mode| tags.subtag("maxspeed", mode))?.1)
}

/// The most that the country's law lets a lorry make, unless a sign for lorries says otherwise.
pub(crate) fn lorry_kmh(
    profile: &Definition,
    vehicle: &Vehicle,
    country: Country,
    highway: &str,
    tags: &TagList<'_>,
) -> Option<(SpeedZone, f64)> {
    if !profile.is_lorry() || tags.get("maxspeed:hgv").and_then(units::speed_kmh).is_some() {
        return None;
    }
    let is_expressway = tags.is("oneway", &["yes", "-1"])
        && (highway.starts_with("trunk") || tags.is("motorroad", &["yes"]));
    let zone = match highway {
        "motorway" | "motorway_link" => SpeedZone::Motorway,
        _ if is_expressway => SpeedZone::Trunk,
        _ => SpeedZone::Rural,
    };
    let is_long = vehicle.length_m > LONGEST_RIGID_M;
    Some((zone, country.lorry_limit_kmh(zone, vehicle.weight_t, is_long)?))
}
