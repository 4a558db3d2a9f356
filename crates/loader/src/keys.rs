//! Which objects and tags are kept. A prepared file can only ever be rebuilt from these, so the
//! lists reach beyond what the profiles read.

/// A key and its value, not yet known to be UTF-8.
pub(crate) type Tag<'a> = (&'a [u8], &'a [u8]);

/// Whether this tag makes its way a road for some profile.
pub(crate) fn makes_road(tag: &Tag) -> bool {
    matches!(
        *tag,
        (b"highway", _)
            | (b"route", b"ferry" | b"shuttle_train")
            | (b"railway" | b"public_transport", b"platform")
            | (b"man_made", b"pier")
    )
}

/// Whether this tag makes its relation a turn restriction.
pub(crate) fn makes_restriction(&(key, value): &Tag) -> bool {
    key == b"type" && stem(value) == b"restriction"
}

/// Whether this tag makes its node a junction, even in the middle of a way.
pub(crate) fn makes_junction(tag: &Tag) -> bool {
    match *tag {
        (b"barrier", _) => true,
        (b"highway", value) => matches!(
            value,
            b"traffic_signals"
                | b"stop"
                | b"give_way"
                | b"mini_roundabout"
                | b"turning_circle"
                | b"turning_loop"
                | b"motorway_junction"
        ),
        (_, b"yes" | b"designated") => false,
        (key, _) => limits_passage(stem(key)),
    }
}

#[rustfmt::skip]
pub(crate) fn is_way_key(key: &[u8]) -> bool {
    match stem(key) {
        b"source" => key.strip_prefix(b"source:").is_some_and(|rest| stem(rest) == b"maxspeed"),
        b"junction" => !is_label_key(key),
        b"highway" | b"route" | b"railway" | b"public_transport" | b"man_made" | b"area"
        | b"hgv" | b"psv" | b"bus" | b"taxi" | b"motorcycle" | b"moped" | b"wheelchair" | b"hov"
        | b"oneway" | b"cycleway" | b"sidewalk" | b"footway" | b"motorroad" | b"bicycle_road"
        | b"cyclestreet" | b"segregated" | b"service" | b"lanes" | b"driving_side"
        | b"construction" | b"proposed" | b"disused" | b"abandoned" | b"impassable" | b"status"
        | b"surface" | b"smoothness" | b"tracktype" | b"sac_scale" | b"mtb"
        | b"maxspeed" | b"zone" | b"duration" | b"toll"
        | b"tunnel" | b"bridge" | b"covered" | b"ford" | b"layer"
        | b"maxweightrating" | b"maxlength" | b"maxaxleload"
        | b"ice_road" | b"winter_road" | b"seasonal" | b"indoor" | b"conveying" | b"ramp" => true,
        other => limits_passage(other),
    }
}

#[rustfmt::skip]
pub(crate) fn is_label_key(key: &[u8]) -> bool {
    matches!(
        key,
        b"name" | b"ref" | b"int_ref" | b"junction:name" | b"junction:ref"
        | b"destination" | b"destination:forward" | b"destination:backward"
        | b"destination:ref" | b"destination:ref:forward" | b"destination:ref:backward"
    )
}

#[rustfmt::skip]
pub(crate) fn is_node_key(key: &[u8]) -> bool {
    matches!(
        key,
        b"highway" | b"kerb" | b"bollard" | b"sensory" | b"locked" | b"direction" | b"crossing"
        | b"ref"
    ) || matches!(stem(key), b"barrier" | b"traffic_signals") || limits_passage(stem(key))
}

pub(crate) fn is_restriction_key(key: &[u8]) -> bool {
    matches!(key, b"type" | b"except" | b"day_on" | b"day_off" | b"hour_on" | b"hour_off" | b"time")
        || stem(key) == b"restriction"
}

#[rustfmt::skip]
fn limits_passage(stem: &[u8]) -> bool {
    matches!(
        stem,
        b"access" | b"vehicle" | b"motor_vehicle" | b"motorcar" | b"bicycle" | b"foot"
        | b"maxheight" | b"maxwidth" | b"maxweight"
    )
}

/// What comes before the first colon.
fn stem(key: &[u8]) -> &[u8] {
    key.split(|&byte| byte == b':').next().unwrap_or(key)
}
