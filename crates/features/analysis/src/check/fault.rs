//! One fault of a map.

use route_engine::Engine;
use route_graph::Network;
use route_graph::{LatLon, Point};

/// The sort of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FaultKind {
    /// Roads that no route can enter or leave.
    Island,
    /// Roads that routes can enter but not leave, or leave but not enter.
    OneWayTrap,
    /// A way that ends within a few metres of another, and does not join it.
    NearMiss,
    /// A turn restriction that cannot be applied.
    BrokenRestriction,
    /// A tag that bears on routing, whose value cannot be read.
    UnreadableValue,
}

impl FaultKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Island,
        Self::OneWayTrap,
        Self::NearMiss,
        Self::BrokenRestriction,
        Self::UnreadableValue,
    ];

    /// The name in lower case, such as `one_way_trap`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Island => "island",
            Self::OneWayTrap => "one_way_trap",
            Self::NearMiss => "near_miss",
            Self::BrokenRestriction => "broken_restriction",
            Self::UnreadableValue => "unreadable_value",
        }
    }
}

/// Something in a map that harms routing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// The sort of fault.
    pub kind: FaultKind,
    /// `node`, `way` or `relation`.
    pub osm_type: &'static str,
    /// The id of the object to look at.
    pub osm_id: i64,
    /// Where it is.
    pub place: LatLon,
    /// What is wrong, in words.
    pub message: String,
    /// Whether it lies at the edge of the map, so that cutting the extract may have caused it.
    pub is_at_edge: bool,
}

impl Fault {
    pub(super) fn new(
        kind: FaultKind,
        (osm_type, osm_id): (&'static str, i64),
        place: LatLon,
        message: String,
    ) -> Self {
        Self { kind, osm_type, osm_id, place, message, is_at_edge: false }
    }

    /// Marks it if a wide sector around it has no road nearby.
    pub(super) fn noting_edge(mut self, engine: &Engine) -> Self {
        const RADIUS_M: f64 = 1500.0;
        /// Nearer roads say nothing about direction.
        const NEAREST_M: f64 = 100.0;
        const SECTORS: usize = 12;
        const EMPTY_AT_EDGE: usize = 4;
        engine.checkpoint();
        let (network, here) = (engine.network(), Point::of(self.place));
        let mut has_road = [false; SECTORS];
        let is_open = |has_road: &[bool; SECTORS]| {
            (0..SECTORS).any(|at| (at..at + EMPTY_AT_EDGE).all(|next| !has_road[next % SECTORS]))
        };
        engine.map.index().scan(here, RADIUS_M, |road, radius_m| {
            let there = network.point(network.road(road).from);
            if *radius_m > 0.0 && here.distance_m(there) > NEAREST_M {
                has_road[(here.bearing_to(there) / 360.0 * SECTORS as f64) as usize % SECTORS] =
                    true;
                *radius_m = if is_open(&has_road) { RADIUS_M } else { 0.0 };
            }
        });
        self.is_at_edge = is_open(&has_road);
        if self.is_at_edge {
            self.message += "; it is at the map's edge, where the extract may cut it";
        }
        self
    }
}

/// Such as `way 12 (Mill Lane)`.
pub(super) fn way_text(network: &Network, road: u32) -> String {
    let name = network.road_name(road).map(|name| format!(" ({name})"));
    format!("way {}{}", network.way_id_of(road), name.unwrap_or_default())
}

/// The middle node of a road.
pub(super) fn middle(network: &Network, road: u32) -> LatLon {
    let middle = network.points(road).nth(network.shapes[road].len().div_ceil(2));
    middle.expect("a road has two junctions").lat_lon()
}
