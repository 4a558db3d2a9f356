//! A road's *look*: the few facts of its tags that a traveller sees, and that directions go by.

use route_graph::Tags;
use route_profile::{Rules, Travel, is_roundabout, way_rule};

use crate::lanes;
use crate::road_name::is_platform;
use crate::vocabulary::Mode;

/// A road's importance, the greatest first. A link has the class of the road that it serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RoadClass {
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
    pub class: RoadClass,
    pub mode: Mode,
    pub is_link: bool,
    pub is_ring: bool,
    pub is_bridge: bool,
    pub is_stairs: bool,
    pub has_lanes: bool,
    /// A service road or path by its tags, even if it takes the class of the street beside it.
    pub is_byway: bool,
    pub is_platform: bool,
}

impl Look {
    pub fn of(rules: &Rules, tags: Tags<'_>, backward: bool) -> Self {
        let highway = tags.get("highway").unwrap_or_default();
        let served = highway.strip_suffix("_link");
        let class = match served.unwrap_or(highway) {
            "motorway" => RoadClass::Motorway,
            "trunk" => RoadClass::Trunk,
            "primary" => RoadClass::Primary,
            "secondary" => RoadClass::Secondary,
            "tertiary" => RoadClass::Tertiary,
            "unclassified" | "residential" | "living_street" | "road" => RoadClass::Street,
            "service" | "busway" => RoadClass::Service,
            _ => RoadClass::Path,
        };
        let is_pushed = || way_rule(rules, tags, backward).is_ok_and(|way| way.pushing);
        let mode = match (tags.get("route"), rules.travel()) {
            (Some("ferry"), _) => Mode::Ferry,
            (Some("shuttle_train"), _) => Mode::Train,
            (_, Travel::Walking) => Mode::Walking,
            (_, Travel::Cycling) if is_pushed() => Mode::PushingBike,
            (_, Travel::Cycling) => Mode::Cycling,
            _ => Mode::Driving,
        };
        Self {
            class,
            mode,
            is_link: served.is_some(),
            is_ring: is_roundabout(tags) && mode != Mode::PushingBike,
            is_bridge: !matches!(tags.get("bridge"), None | Some("no")),
            is_stairs: highway == "steps",
            has_lanes: mode == Mode::Driving && lanes::marking(tags, backward).is_some(),
            is_byway: class >= RoadClass::Service && !mode.is_carried(),
            is_platform: class == RoadClass::Path && is_platform(tags),
        }
    }

    /// A motorway or trunk road, or a link of one.
    pub fn is_fast(self) -> bool {
        self.class <= RoadClass::Trunk && self.mode == Mode::Driving
    }

    /// A service road or path, which nobody mistakes for the continuation of a street.
    pub fn is_minor(self) -> bool {
        self.class >= RoadClass::Service
    }

    /// As thirteen bits.
    pub fn pack(self) -> u64 {
        let Self { is_link, is_ring, is_bridge, is_stairs, has_lanes, is_byway, .. } = self;
        let flags = [self.is_platform, is_byway, has_lanes, is_stairs, is_bridge, is_ring, is_link];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag));
        self.class as u64 | (self.mode as u64) << 3 | flags << 6
    }

    #[inline]
    pub fn unpack(bits: u64) -> Self {
        use {Mode::*, RoadClass::*};
        let classes = [Motorway, Trunk, Primary, Secondary, Tertiary, Street, Service, Path];
        let modes = [Driving, Cycling, Walking, PushingBike, Ferry, Train];
        let flag = |index: u32| bits >> (6 + index) & 1 != 0;
        Self {
            class: classes[bits as usize & 7],
            mode: modes[bits as usize >> 3 & 7],
            is_link: flag(0),
            is_ring: flag(1),
            is_bridge: flag(2),
            is_stairs: flag(3),
            has_lanes: flag(4),
            is_byway: flag(5),
            is_platform: flag(6),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Look;

    #[test]
    fn every_look_survives_packing() {
        for bits in (0..1 << 13).filter(|bits| bits >> 3 & 7 < 6) {
            assert_eq!(Look::unpack(bits).pack(), bits);
        }
    }
}
