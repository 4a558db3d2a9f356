//! The part of a street that a rider or a walker is on: its cycle lane, its track or its pavement.

use std::borrow::Cow;

use crate::definition::Travel;
use crate::oneway;
use crate::surface::Surface;
use crate::tag_list::TagList;

/// The kinds of cycleway that give riders room of their own.
pub(crate) const CYCLEWAYS: &str = "track lane shared share_busway opposite";

/// A cycle lane or track.
#[derive(Clone, Copy)]
pub struct Cycleway<'a> {
    key: &'static str,
    /// One of `CYCLEWAYS`.
    pub kind: &'a str,
}

impl<'a> Cycleway<'a> {
    /// The one that serves a direction, where traffic keeps left or right.
    pub fn of(tags: &TagList<'a>, backward: bool, keeps_left: bool) -> Option<Self> {
        let [left, right] = ["cycleway:left", "cycleway:right"];
        let [near, far] = if keeps_left != backward { [left, right] } else { [right, left] };
        [near, "cycleway:both", "cycleway", far].into_iter().find_map(|key| {
            let value = tags.get(key)?;
            let kind = value.strip_prefix("opposite_").unwrap_or(value);
            let with_traffic = oneway::of_traffic(tags).map(|against_way| against_way == backward);
            let serves = match tags.subtag(key, "oneway").map(|tag| tag.1) {
                Some("no") => true,
                Some("-1") if key != "cycleway:both" => backward,
                // On a two-way street, mappers mean that it runs with the traffic beside it.
                Some("yes") if with_traffic.is_some() && key != "cycleway:both" => !backward,
                _ if value.starts_with("opposite") => with_traffic != Some(true),
                _ if key == "cycleway:both" => true,
                // Beside a one-way street that riders may go against, the near side is theirs.
                _ => with_traffic.map_or(key != far, |with| with || key == near),
            };
            let is_kind = CYCLEWAYS.split(' ').any(|known| known == kind);
            (serves && is_kind).then_some(Self { key, kind })
        })
    }
}

/// The tags with the `surface` and `smoothness` of the traveller's own part in place of the way's.
pub fn underfoot<'t, 'a>(
    tags: &'t TagList<'a>,
    travel: Travel,
    cycleway: Option<Cycleway<'_>>,
) -> Cow<'t, TagList<'a>> {
    let is_shared_path = || tags.is("highway", &["path", "cycleway", "footway"]);
    let parts: &[&str] = match (travel, cycleway) {
        (Travel::Cycling, Some(own)) => &[own.key, "cycleway:both", "cycleway"],
        (Travel::Cycling, None) if is_shared_path() => &["cycleway"],
        (Travel::Walking, _) if is_shared_path() => &["footway"],
        (Travel::Walking, _) => {
            // A walker may take either pavement.
            let grade = |side| tags.subtag(side, "surface").and_then(|tag| Surface::named(tag.1));
            match grade("sidewalk:left") < grade("sidewalk:right") {
                true => &["sidewalk:left", "sidewalk:right", "sidewalk:both", "sidewalk"],
                false => &["sidewalk:right", "sidewalk:left", "sidewalk:both", "sidewalk"],
            }
        }
        _ => &[],
    };
    let mut own = Cow::Borrowed(tags);
    for key in ["surface", "smoothness"] {
        let Some(tag) = parts.iter().find_map(|part| tags.subtag(part, key)) else { continue };
        own.to_mut().set((key, tag.1), tags.origin(tag));
        // The carriageway's smoothness says nothing of another surface.
        if key == "surface" && tags.get(key) != Some(tag.1) {
            own.to_mut().set(("smoothness", ""), tag);
        }
    }
    own
}
