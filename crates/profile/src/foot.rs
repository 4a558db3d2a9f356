//! Ways on foot.

use crate::way::{Approach, Surface};
use crate::{Ban, BanKind, Passage, Profile, oneway};

pub(crate) const WALKING_KMH: f64 = 5.0;
const NO_PAVEMENT_RELUCTANCE: f64 = 2.0;

pub(crate) fn passage(way: Approach<'_>) -> Result<Passage, Ban<'_>> {
    let level = way.access.level()?;
    let pavements = ["sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right"];
    let invited = way.access.opens()
        || pavements.iter().any(|key| way.tags.is(key, &["yes", "both", "left", "right"]));
    if !invited && way.tags.is("motorroad", &["yes"]) {
        return BanKind::Access.by(("motorroad", "yes"));
    }
    let (speed_kmh, reluctance): (f64, f64) = match way.class.1 {
        "footway" | "pedestrian" | "path" | "track" | "corridor" | "platform" | "pier"
        | "living_street" | "residential" | "service" | "unclassified" | "road" | "tertiary"
        | "tertiary_link" | "secondary" | "secondary_link" | "primary" | "primary_link" => {
            (WALKING_KMH, 1.0)
        }
        "steps" | "elevator" => (2.5, 1.0),
        "trunk" | "trunk_link" if !invited => (WALKING_KMH, NO_PAVEMENT_RELUCTANCE),
        // `segregated` says how walkers and riders share the way, so walkers are expected.
        "cycleway" if way.tags.get("segregated").is_some() => (WALKING_KMH, 1.0),
        "trunk" | "trunk_link" | "motorway" | "motorway_link" | "cycleway" | "bridleway"
        | "busway"
            if invited =>
        {
            (WALKING_KMH, 1.0)
        }
        _ => return way.wrong_class(),
    };
    let terrain_kmh = match way.tags.tag("sac_scale") {
        Some(tag) if tag.1.contains("alpine") => return BanKind::Class.by(tag),
        Some((_, "mountain_hiking" | "demanding_mountain_hiking")) => 3.0,
        _ if Surface::of(way.tags) == Surface::Soft => 4.0,
        _ => WALKING_KMH,
    };
    oneway::check(Profile::Foot, way.tags, way.backward)?;
    Ok(Passage { reluctance, ..Passage::at(speed_kmh.min(terrain_kmh), level) })
}
