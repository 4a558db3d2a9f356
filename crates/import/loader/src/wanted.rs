//! What an import is asked for.

use route_graph::PlaceFilter;

/// What to import besides the roads and their usual tags. What is not wanted costs nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wanted {
    /// Further keys to keep among the routing tags of ways and junctions.
    pub extra_keys: Vec<String>,
    /// Addresses and other places.
    pub places: bool,
    /// What the catalog of those is to hold beyond the usual.
    pub listed: PlaceFilter,
    /// Outlines of water, parks and railways.
    pub scenery: bool,
    /// Leaves the roads out, to fetch the places or scenery of a map that is open already.
    pub without_roads: bool,
}
