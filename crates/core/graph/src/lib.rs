//! The road network: junctions, roads, geometry and tags in flat arrays.
//!
//! It holds what the map says and no judgement of it, so one import serves every profile, and
//! everything else in a prepared file can be rebuilt from it.
//!
//! Internal to `route`: the supported library is `route-router`.

mod catalog;
pub mod digits;
mod entrances;
mod error;
mod groups;
mod heights;
mod ids;
pub mod imperial;
pub mod limits;
mod manifest;
pub mod mercator;
mod network;
mod place;
mod place_filter;
mod plane;
mod point;
mod pois;
mod scenery;
mod sections;
mod spellings;
mod tags;
mod waypoint;
pub mod words;
mod work;

pub use catalog::{Catalog, Listed};
pub use entrances::Entrances;
pub use error::{Error, ErrorKind};
pub use groups::Groups;
pub use heights::Heights;
pub use ids::Ids;
pub use manifest::Manifest;
pub use network::{
    DirectedRoad, ImportCounts, Junction, Member, MemberRole, Network, Node, OsmIds, Restriction,
    Road, Way,
};
pub use place::LatLon;
pub use place_filter::PlaceFilter;
pub use plane::{Foot, LocalPlane, foot};
pub use point::{EARTH_RADIUS_M, Point, turn_angle};
pub use pois::{Boundary, Interpolation, OsmType, Poi, Pois};
pub use scenery::{Outline, OutlineKind, Outlines, Scenery};
pub use spellings::{is_position, is_text};
pub use tags::{TagSets, Tags};
pub use waypoint::{Approach, Waypoint};
pub use words::ATTRIBUTION;
pub use work::{Cancel, Progress, Threads, map_chunks};

/// The index that stands for "none".
pub const NONE: u32 = u32::MAX;
