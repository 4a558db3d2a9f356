//! Which direction a way may be used in.

use route_graph::Tags;

use crate::{Ban, BanKind, Profile};

const CYCLEWAY_KEYS: [&str; 4] = ["cycleway", "cycleway:left", "cycleway:right", "cycleway:both"];

/// Whether a way is part of a roundabout.
pub fn is_roundabout(tags: Tags<'_>) -> bool {
    tags.is("junction", &["roundabout", "circular"])
}

/// The values of a way's `cycleway` tags, for either side.
pub(crate) fn cycleways<'a>(tags: Tags<'a>) -> impl Iterator<Item = &'a str> {
    CYCLEWAY_KEYS.into_iter().filter_map(move |key| tags.get(key))
}

/// Passes if `profile` may go in this direction.
pub(crate) fn check<'a>(profile: Profile, tags: Tags<'a>, backward: bool) -> Result<(), Ban<'a>> {
    let for_mode = |mode: &&str| tags.subtag("oneway", mode);
    let (own, shared) = profile.modes().split_at(1);
    let tag = own.iter().find_map(for_mode).or_else(|| match profile {
        Profile::Foot => tags.tag("conveying"),
        Profile::Bike if has_contraflow(tags) => None,
        _ => shared.iter().find_map(for_mode).or(tags.tag("oneway")).or(implied(tags)),
    });
    let Some((key, value)) = tag else { return Ok(()) };
    let open = match (key, value) {
        ("conveying", "forward") => !backward,
        ("conveying", "backward") => backward,
        ("conveying", _) => true,
        ("junction" | "highway", _) | (_, "yes" | "true" | "1") => !backward,
        (_, "-1" | "reverse") => backward,
        // The direction changes with the hour, so neither can be promised.
        (_, "reversible") => false,
        _ => true,
    };
    if open { Ok(()) } else { BanKind::OneWay.by((key, value)) }
}

fn implied<'a>(tags: Tags<'a>) -> Option<(&'a str, &'a str)> {
    let motorway = tags.tag("highway").filter(|tag| tag.1 == "motorway");
    if is_roundabout(tags) { tags.tag("junction") } else { motorway }
}

fn has_contraflow(tags: Tags<'_>) -> bool {
    let against = if tags.is("oneway", &["-1"]) { "yes" } else { "-1" };
    let runs_against = |key: &&str| {
        !tags.is(key, &["no", "separate"])
            && tags.subtag(key, "oneway").is_some_and(|(_, way)| way == "no" || way == against)
    };
    cycleways(tags).any(|kind| kind.starts_with("opposite"))
        || CYCLEWAY_KEYS.iter().any(runs_against)
}
