//! What an object's tags make of it.

use crate::keys::{AS_KIND, ON_NODE, Tag, stem};

/// The tags that say what an object is.
fn telling<'a>(tags: &[Tag<'a>]) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    tags.iter().filter(|tag| tag.uses & AS_KIND != 0).map(|tag| (tag.key, tag.value))
}

/// Whether a way is a road for some profile.
pub(crate) fn is_road(tags: &[Tag]) -> bool {
    telling(tags).any(|tag| {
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
    telling(tags).any(|(key, value)| key == b"type" && stem(value) == b"restriction")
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
        ),
        (b"kerb", value) => !matches!(value, b"flush" | b"lowered" | b"no" | b"none"),
        (b"ford", value) => value != b"no",
        (b"wheelchair", value) => value == b"no",
        (_, b"yes" | b"designated") => false,
        (stem, _) => limits_passage(stem),
    })
}

#[rustfmt::skip]
fn limits_passage(stem: &[u8]) -> bool {
    matches!(
        stem,
        b"access" | b"vehicle" | b"motor_vehicle" | b"motorcar" | b"bicycle" | b"foot" | b"hgv"
        | b"goods" | b"hazmat" | b"maxheight" | b"maxwidth" | b"maxweight" | b"maxweightrating"
        | b"maxlength" | b"maxaxleload"
    )
}

/// Whether directions may name this node.
pub(crate) fn is_named_junction(tags: &[Tag]) -> bool {
    telling(tags).any(|tag| matches!(tag, (b"highway", b"motorway_junction" | b"traffic_signals")))
}
