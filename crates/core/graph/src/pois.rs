//! Points of interest and addresses, from which the index of names is made.

use crate::catalog::Catalog;
use crate::entrances::Entrances;
use crate::point::Point;
use crate::tags::TagSets;

/// The type of an OpenStreetMap object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OsmType {
    /// A node.
    Node,
    /// A way.
    Way,
    /// A relation.
    Relation,
}

impl OsmType {
    /// `node`, `way` or `relation`.
    pub fn name(self) -> &'static str {
        ["node", "way", "relation"][self as usize]
    }
}

/// A point of interest: an object with an address, a name or a use, other than a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poi {
    /// Its id in OpenStreetMap.
    pub osm_id: i64,
    /// What the id is of.
    pub osm_type: OsmType,
    /// A node's position, or about the middle of a way or an area.
    pub point: Point,
    /// Its set in [`Pois::tags`].
    pub tags: u32,
}

/// The boundary of a town, a region or a postcode.
#[derive(Clone, Debug, PartialEq)]
pub struct Boundary {
    /// Its id in OpenStreetMap.
    pub osm_id: i64,
    /// What the id is of.
    pub osm_type: OsmType,
    /// Its set in [`Pois::tags`].
    pub tags: u32,
    /// Its outer and inner rings. It has none if the map holds only a part of it.
    pub rings: Vec<Vec<Point>>,
}

/// A way that stands for the house numbers between those of its nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Interpolation {
    /// Its id in OpenStreetMap.
    pub osm_id: i64,
    /// Its set in [`Pois::tags`].
    pub tags: u32,
    /// The id and position of each node.
    pub nodes: Vec<(i64, Point)>,
}

/// The points of interest of a map. A prepared file holds only their index and their catalog.
#[derive(Clone, Debug, PartialEq)]
pub struct Pois {
    /// By type, then by ascending id.
    pub items: Vec<Poi>,
    /// The areas that addresses lie in.
    pub boundaries: Vec<Boundary>,
    /// The lines along which house numbers run.
    pub interpolations: Vec<Interpolation>,
    /// The doors and gates of the items.
    pub entrances: Entrances,
    /// Their names, addresses and kinds.
    pub tags: TagSets,
    /// Those that can be listed by their tags, and any roads, lines and relations with such tags.
    pub catalog: Catalog,
}
