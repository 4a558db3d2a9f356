//! Barriers, access tags and signals on nodes.

use route_graph::Tags;

use crate::access::{Access, Meaning};
use crate::{Ban, BanKind, Level, Profile};

/// Who may pass a node with these tags, or the tag that forbids it.
pub fn node_rule(profile: Profile, tags: Tags<'_>) -> Result<Level, Ban<'_>> {
    // `bicycle=no` on a crossing is about crossing there, not about the road that is crossed.
    let is_crossing =
        tags.is("highway", &["crossing", "traffic_signals"]) && tags.get("barrier").is_none();
    if is_crossing && profile != Profile::Car {
        return Ok(Level::Public);
    }
    let access = Access::find(profile, tags, None);
    let level = access.level()?;
    let Some(barrier) = tags.tag("barrier") else { return Ok(level) };
    if access.meaning == Meaning::Unknown && blocks(profile, barrier.1, tags) {
        return BanKind::Barrier.by(barrier);
    }
    let needs_key = tags.is("locked", &["yes"]) && !access.opens();
    Ok(if needs_key { Level::Private } else { level })
}

/// Whether a barrier stops the profile when no access tag says otherwise.
fn blocks(profile: Profile, barrier: &str, tags: Tags<'_>) -> bool {
    match (profile, barrier) {
        // A fence that is only a sound keeps in livestock.
        (_, "fence") => !tags.is("sensory", &["audible", "audio"]),
        (_, "wall" | "retaining_wall" | "city_wall" | "hedge" | "ditch") => true,
        (Profile::Foot, _) => false,
        (Profile::Bike, _) => matches!(barrier, "stile" | "turnstile" | "full-height_turnstile"),
        (Profile::Car, "kerb") => {
            !tags.is("highway", &["crossing"]) && !tags.is("kerb", &["flush", "lowered", "no"])
        }
        (Profile::Car, _) => !matches!(
            barrier,
            "no" | "gate"
                | "lift_gate"
                | "swing_gate"
                | "sliding_gate"
                | "bump_gate"
                | "entrance"
                | "arch"
                | "sally_port"
                | "cattle_grid"
                | "border_control"
                | "toll_booth"
                | "height_restrictor"
        ),
    }
}

/// The seconds lost at a node, reached with its way or `backward`.
pub(crate) fn delay_s(profile: Profile, tags: Tags<'_>, backward: bool) -> f64 {
    let other_side = if backward { "forward" } else { "backward" };
    let faces_away =
        ["traffic_signals:direction", "direction"].iter().any(|key| tags.is(key, &[other_side]));
    let sign = match (profile, tags.get("highway").filter(|_| !faces_away)) {
        (Profile::Car, Some("traffic_signals")) => 4.0,
        (Profile::Bike, Some("traffic_signals")) => 6.0,
        (Profile::Car | Profile::Bike, Some("stop")) => 2.0,
        _ => 0.0,
    };
    let barrier = match (profile, tags.get("barrier")) {
        (Profile::Car, Some("gate" | "lift_gate" | "swing_gate" | "sliding_gate")) => 10.0,
        (Profile::Car, Some("toll_booth" | "border_control")) => 15.0,
        (Profile::Bike, Some("gate" | "cycle_barrier" | "kissing_gate")) => 5.0,
        _ => 0.0,
    };
    sign + barrier
}
