//! Ways by bike. Quiet and dedicated roads cost less for each second; they take no less time.

use crate::access::Meaning;
use crate::way::{Approach, Surface};
use crate::{Ban, BanKind, Passage, Profile, foot, is_roundabout, oneway, way_rule};

const RIDING_KMH: f64 = 16.0;
const AMONG_WALKERS_KMH: f64 = 10.0;
const LANE_RELUCTANCE: f64 = 1.15;
const PUSHING_RELUCTANCE: f64 = 1.5;
/// Legal on the pavement, but only worth it to save a long way round.
const PUSHING_AGAINST_TRAFFIC_RELUCTANCE: f64 = 3.0;

pub(crate) fn passage(way: Approach<'_>) -> Result<Passage, Ban<'_>> {
    let level = way.access.level()?;
    let has_lane = oneway::cycleways(way.tags).any(|kind| {
        matches!(kind, "track" | "lane" | "shared" | "share_busway") || kind.starts_with("opposite")
    });
    let invited = way.access.opens() || has_lane;
    if !invited && way.tags.is("motorroad", &["yes"]) {
        return BanKind::Access.by(("motorroad", "yes"));
    }
    let (speed_kmh, reluctance): (f64, f64) = match way.class {
        (_, "cycleway") => (RIDING_KMH, 1.0),
        (_, "residential" | "living_street") => (RIDING_KMH, 1.15),
        (_, "unclassified" | "road" | "service" | "track" | "path") => (RIDING_KMH, 1.2),
        (_, "tertiary" | "tertiary_link") => (RIDING_KMH, 1.35),
        (_, "secondary" | "secondary_link") => (RIDING_KMH, 1.6),
        (_, "primary" | "primary_link") => (RIDING_KMH, 1.9),
        (_, "trunk" | "trunk_link") => (RIDING_KMH, 3.0),
        (_, "motorway" | "motorway_link") if invited => (RIDING_KMH, 3.0),
        (_, "bridleway" | "busway") if invited => (RIDING_KMH, 1.2),
        (_, "footway" | "pedestrian" | "platform" | "pier") if invited => (AMONG_WALKERS_KMH, 1.1),
        (_, "footway" | "pedestrian" | "platform" | "steps" | "corridor" | "elevator")
        | ("man_made", "pier") => return pushed(way, PUSHING_RELUCTANCE).or(way.wrong_class()),
        _ => return way.wrong_class(),
    };
    let too_rough = way.tags.is("smoothness", &["impassable"])
        || way.tags.get("sac_scale").is_some_and(|scale| {
            scale.contains("alpine") || scale.contains("mountain") && !invited
        });
    if too_rough {
        return pushed(way, PUSHING_RELUCTANCE);
    }
    let direction = oneway::check(Profile::Bike, way.tags, way.backward);
    if way.access.meaning == Meaning::Dismount {
        let walking = Passage::at(foot::WALKING_KMH, level);
        return Ok(Passage { reluctance: PUSHING_RELUCTANCE, pushing: true, ..walking });
    }
    if let Err(ban) = direction {
        let pushed = pushed(way, PUSHING_AGAINST_TRAFFIC_RELUCTANCE).ok();
        return pushed.filter(|_| !is_roundabout(way.tags)).ok_or(ban);
    }
    let dedicated = way.tags.is("bicycle", &["designated"])
        || way.tags.is("bicycle_road", &["yes"])
        || way.tags.is("cyclestreet", &["yes"]);
    let reluctance = match (dedicated, has_lane) {
        (true, _) => 1.0,
        (_, true) => reluctance.min(LANE_RELUCTANCE),
        _ => reluctance,
    };
    let surface_kmh = match Surface::of(way.tags) {
        Surface::Smooth => RIDING_KMH,
        Surface::Compacted => 14.0,
        Surface::Cobbled | Surface::Loose => 10.0,
        Surface::Soft => 6.0,
    };
    let speed_kmh = speed_kmh.min(surface_kmh).min(way.speed_limit_kmh().unwrap_or(RIDING_KMH));
    Ok(Passage { reluctance, ..Passage::at(speed_kmh, level) })
}

/// A bike may be pushed where its rider may walk, if no tag forbids the bike itself.
fn pushed(way: Approach<'_>, reluctance: f64) -> Result<Passage, Ban<'_>> {
    let walking = way_rule(Profile::Foot, way.tags, way.backward)?;
    let on_steps = if way.class.1 == "steps" { 3.0 } else { 1.0 };
    let level = walking.level.max(way.access.level()?);
    let reluctance = reluctance * walking.reluctance * on_steps;
    Ok(Passage { reluctance, level, pushing: true, ..walking })
}
