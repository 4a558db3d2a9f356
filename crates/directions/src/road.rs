//! What a road looks like to a traveller, and what it is called.

use route_graph::Tags;
use route_profile::{Profile, is_roundabout, way_rule};

use crate::Mode;
use crate::memory::Answer;

/// A road's importance, the greatest first. A link has the class of the road that it serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Motorway,
    Trunk,
    Primary,
    Secondary,
    Tertiary,
    Street,
    Service,
    Path,
}

/// What directions need of a way's tags.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub class: Class,
    pub is_link: bool,
    pub is_ring: bool,
    pub mode: Mode,
}

impl Look {
    pub fn of(profile: Profile, tags: Tags<'_>, backward: bool) -> Self {
        let highway = tags.get("highway").unwrap_or_default();
        let served = highway.strip_suffix("_link");
        let class = match served.unwrap_or(highway) {
            "motorway" => Class::Motorway,
            "trunk" => Class::Trunk,
            "primary" => Class::Primary,
            "secondary" => Class::Secondary,
            "tertiary" => Class::Tertiary,
            "unclassified" | "residential" | "living_street" | "road" => Class::Street,
            "service" | "busway" => Class::Service,
            _ => Class::Path,
        };
        let is_pushed = || way_rule(profile, tags, backward).is_ok_and(|passage| passage.pushing);
        let mode = match (tags.get("route"), profile) {
            (Some("ferry"), _) => Mode::Ferry,
            (Some("shuttle_train"), _) => Mode::Train,
            (_, Profile::Foot) => Mode::Walking,
            (_, Profile::Bike) if is_pushed() => Mode::PushingBike,
            (_, Profile::Bike) => Mode::Cycling,
            _ => Mode::Driving,
        };
        let is_ring = is_roundabout(tags) && mode != Mode::PushingBike;
        Self { class, is_link: served.is_some(), is_ring, mode }
    }

    /// A motorway or trunk road, or a link of one.
    pub fn is_fast(self) -> bool {
        self.class <= Class::Trunk && self.mode == Mode::Driving
    }

    /// Less than a street: nobody takes it for the way on from one.
    pub fn is_minor(self) -> bool {
        self.class >= Class::Service
    }
}

impl Answer for Look {
    fn pack(self) -> u8 {
        let flags = u8::from(self.is_link) << 3 | u8::from(self.is_ring) << 4;
        self.class as u8 | flags | (self.mode as u8) << 5
    }

    #[inline]
    fn unpack(byte: u8) -> Self {
        use {Class::*, Mode::*};
        let classes = [Motorway, Trunk, Primary, Secondary, Tertiary, Street, Service, Path];
        let modes = [Driving, Cycling, Walking, PushingBike, Ferry, Train];
        Self {
            class: classes[usize::from(byte & 7)],
            is_link: byte & 1 << 3 != 0,
            is_ring: byte & 1 << 4 != 0,
            mode: modes[usize::from(byte >> 5)],
        }
    }
}

/// A road's name and numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Title<'a> {
    pub name: Option<&'a str>,
    pub reference: Option<&'a str>,
}

impl<'a> Title<'a> {
    pub fn of(labels: Tags<'a>) -> Self {
        Self { name: label(labels, "name"), reference: label(labels, "ref") }
    }

    pub fn is_blank(self) -> bool {
        self.name.is_none() && self.reference.is_none()
    }

    /// Whether the two have one name, or else match where one has no name.
    pub fn is(self, other: Self) -> bool {
        self.name.zip(other.name).map_or_else(|| self.matches(other), |(a, b)| a == b)
    }

    /// Whether the two share their name or a number.
    pub fn matches(self, other: Self) -> bool {
        let names = self.name.zip(other.name);
        let references = self.reference.zip(other.reference);
        names.is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
            || references.is_some_and(|(a, b)| items(a).any(|a| items(b).any(|b| a == b)))
    }

    /// Whether one name is the other with more words: Main Street and North Main Street.
    pub fn resembles(self, other: Self) -> bool {
        let is_within = |short: &str, long: &str| {
            let mut words = long.split(' ');
            short.contains(' ') && short.split(' ').all(|a| words.any(|b| a == b))
        };
        self.name.zip(other.name).is_some_and(|(a, b)| is_within(a, b) || is_within(b, a))
    }
}

pub(crate) fn label<'a>(labels: Tags<'a>, key: &str) -> Option<&'a str> {
    labels.get(key).filter(|value| !value.trim_ascii().is_empty())
}

/// The items of a tag's value.
pub(crate) fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split(';').map(str::trim).filter(|item| !item.is_empty())
}

/// What to call a way that has no name, where that helps to pick it out.
pub(crate) fn noun(tags: Tags<'_>) -> Option<&'static str> {
    let highway = tags.get("highway")?;
    Some(match (highway, tags.get(highway)) {
        ("footway" | "cycleway", Some("crossing")) => "the crossing",
        ("footway", Some("sidewalk")) => "the pavement",
        ("footway" | "path" | "bridleway", _) => "the path",
        ("cycleway", _) => "the cycle path",
        ("steps", _) => "the steps",
        ("track", _) => "the track",
        ("service", _) => "the service road",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{Answer, Class::*, Look, Mode::*};

    #[test]
    fn every_look_survives_packing() {
        for class in [Motorway, Trunk, Primary, Secondary, Tertiary, Street, Service, Path] {
            for mode in [Driving, Cycling, Walking, PushingBike, Ferry, Train] {
                for flags in 0..4 {
                    let look = Look { class, is_link: flags & 1 != 0, is_ring: flags > 1, mode };
                    assert_eq!(Look::unpack(look.pack()), look);
                    assert!(look.pack() < u8::MAX);
                }
            }
        }
    }
}
