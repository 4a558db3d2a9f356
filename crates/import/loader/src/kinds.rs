//! What an object's tags make of it.

use route_graph::OutlineKind;

use crate::keys::{AS_ADDRESS, AS_KIND, AS_NAME, ON_NODE, Tag, stem};
use crate::objects::Kind;
use crate::signed;

/// The tags that say what an object is.
fn classifying<'a>(tags: &[Tag<'a>]) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    tags.iter().filter(|tag| tag.uses & AS_KIND != 0).map(|tag| (tag.key, tag.value))
}

/// Whether a way is a road for some profile.
pub(crate) fn is_road(tags: &[Tag]) -> bool {
    classifying(tags).any(|tag| {
        matches!(
            tag,
            (b"highway", _)
                | (b"route", b"ferry" | b"shuttle_train")
                | (b"railway" | b"public_transport", b"platform")
                | (b"man_made", b"pier")
        )
    })
}

pub(crate) fn is_restriction(tags: &[Tag]) -> bool {
    classifying(tags).any(|(key, value)| key == b"type" && stem(value) == b"restriction")
}

/// Whether a node is a junction even in the middle of a way.
pub(crate) fn is_junction(tags: &[Tag]) -> bool {
    tags.iter().filter(|tag| tag.uses & ON_NODE != 0).any(|tag| match (stem(tag.key), tag.value) {
        (b"barrier", _) => tag.key == b"barrier",
        (b"highway", value) => matches!(
            value,
            b"traffic_signals"
                | b"stop"
                | b"give_way"
                | b"mini_roundabout"
                | b"turning_circle"
                | b"turning_loop"
                | b"motorway_junction"
                | b"ford"
                | b"elevator"
                | b"steps"
        ),
        (b"kerb", value) => !matches!(value, b"flush" | b"lowered" | b"no" | b"none"),
        (b"entrance" | b"exit", value) => value == b"emergency",
        (b"ford", value) => value != b"no",
        (b"wheelchair", value) => value == b"no" || tag.key == b"wheelchair:conditional",
        (b"opening_hours", _) => !has_own_hours(tags),
        (_, b"yes" | b"designated") => false,
        (stem, _) => limits_passage(stem),
    })
}

/// A shop or an office on a path keeps hours that are not the path's.
fn has_own_hours(tags: &[Tag]) -> bool {
    tags.iter().any(|tag| matches!(tag.key, b"amenity" | b"shop" | b"office" | b"tourism"))
}

#[rustfmt::skip]
fn limits_passage(stem: &[u8]) -> bool {
    matches!(
        stem,
        b"access" | b"vehicle" | b"motor_vehicle" | b"motorcar" | b"bicycle" | b"foot" | b"hgv"
        | b"goods" | b"hazmat" | b"maxheight" | b"maxwidth" | b"maxweight" | b"maxweightrating"
        | b"maxlength" | b"maxaxleload" | b"maxgcweight" | b"maxgcweightrating" | b"maxbogieweight"
        | b"hgv_articulated" | b"moped" | b"mofa" | b"motorcycle"
    )
}

/// Whether directions may name this node.
pub(crate) fn is_named_junction(tags: &[Tag]) -> bool {
    tags.iter().filter(|tag| tag.uses & ON_NODE != 0).any(|tag| {
        matches!(
            (tag.key, tag.value),
            (b"highway", b"motorway_junction" | b"traffic_signals") | (b"junction", b"yes")
        )
    })
}

fn has(tags: &[Tag], key: &[u8], values: &[&[u8]]) -> bool {
    classifying(tags).any(|tag| tag.0 == key && values.contains(&tag.1))
}

pub(crate) fn is_multipolygon(tags: &[Tag]) -> bool {
    has(tags, b"type", &[b"multipolygon"])
}

pub(crate) fn is_ferry_route(tags: &[Tag]) -> bool {
    has(tags, b"route", &[b"ferry"]) && !is_multipolygon(tags)
}

/// Whether a relation is a cycle, mountain-bike or hiking route that has signs on the ground.
pub(crate) fn is_signed_route(tags: &[Tag]) -> bool {
    classifying(tags).any(|(key, value)| key == b"route" && signed::is_kind(value))
        && !has(tags, b"state", &[b"proposed", b"planned", b"construction", b"abandoned"])
        && !has(tags, b"signposted", &[b"no"])
}

/// Whether a way has a tag such as `lcn` or `lcn_ref`.
pub(crate) fn says_signed(tags: &[Tag]) -> bool {
    classifying(tags).any(|(key, _)| matches!(key, [_, b'c', b'n', ..]))
}

pub(crate) fn is_street(tags: &[Tag]) -> bool {
    has(tags, b"type", &[b"associatedStreet", b"street"])
}

/// Whether an area with these tags is a square.
pub(crate) fn is_pedestrian(tags: &[Tag]) -> bool {
    has(tags, b"highway", &[b"pedestrian", b"footway", b"path"])
        && !has(tags, b"area", &[b"no"])
        && !has(tags, b"oneway", &[b"yes", b"-1"])
}

/// Without `area=yes`, a closed way is a path that goes round.
pub(crate) fn is_square_way(tags: &[Tag]) -> bool {
    has(tags, b"area", &[b"yes"]) && is_pedestrian(tags)
}

/// How it is drawn under the roads, if it is.
pub(crate) fn scenery(tags: &[Tag]) -> Option<OutlineKind> {
    let has_key = |wanted: &[u8]| classifying(tags).any(|tag| tag.0 == wanted && tag.1 != b"no");
    let water = classifying(tags).find_map(|tag| match tag {
        (b"natural", b"coastline") => Some(OutlineKind::COAST),
        (b"natural", b"water") | (b"waterway", b"riverbank" | b"dock") => Some(OutlineKind::SHORE),
        (b"landuse", b"reservoir") => Some(OutlineKind::SHORE),
        (b"waterway", b"river" | b"canal") => Some(OutlineKind::RIVER),
        _ => None,
    });
    let land = || {
        classifying(tags).find_map(|tag| match tag {
            (b"leisure", b"park" | b"common" | b"golf_course" | b"recreation_ground")
            | (b"landuse", b"cemetery" | b"recreation_ground" | b"village_green") => {
                Some(OutlineKind::PARK)
            }
            // Sidings and yards would only blot the map.
            (b"railway", b"rail" | b"light_rail" | b"narrow_gauge" | b"subway" | b"funicular") => {
                (!has_key(b"service")).then_some(OutlineKind::RAILWAY)
            }
            _ => None,
        })
    };
    water.or_else(land).filter(|_| !has_key(b"tunnel"))
}

pub(crate) fn is_named_or_addressed(tags: &[Tag]) -> bool {
    tags.iter().any(|tag| tag.uses & (AS_NAME | AS_ADDRESS) != 0)
}

/// Whether it has an address, or a name and is no line or border, which has no one position.
pub(crate) fn is_place(tags: &[Tag], kind: Kind) -> bool {
    let uses = tags.iter().fold(0, |uses, tag| uses | tag.uses);
    let is_line = |tag: (&[u8], &[u8])| match tag {
        (b"railway", value) => !matches!(value, b"station" | b"halt"),
        (b"waterway", value) => !matches!(value, b"dock" | b"boatyard" | b"dam"),
        (b"power", b"line" | b"minor_line" | b"cable") | (b"natural", b"coastline") => true,
        (b"boundary", b"administrative" | b"political" | b"postal_code") => true,
        (key, _) => key == b"route",
    };
    uses & AS_ADDRESS != 0
        || uses & AS_NAME != 0 && (kind == Kind::Node || !classifying(tags).any(is_line))
}
