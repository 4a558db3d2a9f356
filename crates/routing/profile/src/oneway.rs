//! Which direction a way may be used in.

use route_graph::Tags;

use crate::definition::{Definition, Travel};
use crate::tag_list::{Tag, TagList};
use crate::verdict::{Ban, BanKind};

const ROUNDABOUTS: &[&str] = &["roundabout", "circular"];
const CYCLEWAY_KEYS: [&str; 4] = ["cycleway", "cycleway:left", "cycleway:right", "cycleway:both"];

/// Whether a way is part of a roundabout.
pub fn is_roundabout(tags: Tags<'_>) -> bool {
    tags.is("junction", ROUNDABOUTS)
}

/// Passes if `profile` may go in this direction.
pub fn check<'a>(profile: &Definition, tags: &TagList<'a>, backward: bool) -> Result<(), Ban<'a>> {
    let for_mode = |mode: &String| tags.subtag("oneway", mode);
    let (own, shared) = profile.modes().split_at_checked(1).unwrap_or_default();
    let tag = own.iter().find_map(for_mode).or_else(|| match profile.travel() {
        Travel::Walking => tags.tag("conveying"),
        Travel::Cycling if has_contraflow(tags) => None,
        _ => shared
            .iter()
            .find_map(for_mode)
            .or_else(|| tags.tag("oneway"))
            .or_else(|| implied(tags)),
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

/// If a street is one-way for its traffic at large, whether that goes against the way.
pub(crate) fn of_traffic(tags: &TagList<'_>) -> Option<bool> {
    match tags.tag("oneway").or_else(|| implied(tags))? {
        ("junction" | "highway", _) | (_, "yes" | "true" | "1") => Some(false),
        (_, "-1" | "reverse") => Some(true),
        _ => None,
    }
}

fn implied<'a>(tags: &TagList<'a>) -> Option<Tag<'a>> {
    let motorway = tags.tag("highway").filter(|tag| tag.1 == "motorway");
    if tags.is("junction", ROUNDABOUTS) { tags.tag("junction") } else { motorway }
}

fn has_contraflow(tags: &TagList<'_>) -> bool {
    let against = if tags.is("oneway", &["-1"]) { "yes" } else { "-1" };
    let runs_against = |key: &&str| {
        !tags.is(key, &["no", "separate"])
            && tags.subtag(key, "oneway").is_some_and(|(_, way)| way == "no" || way == against)
    };
    CYCLEWAY_KEYS.iter().filter_map(|key| tags.get(key)).any(|kind| kind.starts_with("opposite"))
        || CYCLEWAY_KEYS.iter().any(runs_against)
}
