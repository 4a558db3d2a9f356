//! Limits on the size of an input. Each lies well above real use; `docs/limits.md` lists them.

/// Bytes in the header of a PBF block, as the format lays down.
pub const MAX_PBF_HEADER_BYTES: usize = 64 << 10;

/// Bytes in a PBF block, compressed or inflated, as the format lays down.
pub const MAX_PBF_BLOCK_BYTES: usize = 32 << 20;

/// Strings in a PBF block, and protobuf fields in one of its objects.
pub const MAX_PBF_FIELDS: usize = 1 << 20;

/// Bytes in one XML tag, comment or run of text, and in all the tags of one object in XML.
pub const MAX_XML_TOKEN_BYTES: usize = 4 << 20;

/// Depth of nested XML elements.
pub const MAX_XML_DEPTH: usize = 32;

/// Nodes of a way, members of a relation, or tags of an object. OpenStreetMap allows 2,000 nodes
/// and 32,000 members.
pub const MAX_OBJECT_PARTS: usize = 1_000_000;

/// Bytes in the tags that are kept of one object.
pub const MAX_KEPT_TAG_BYTES: usize = 64 << 10;

/// References from roads to nodes in one map, and bytes of its distinct tags: both are indexed
/// with 32 bits.
pub const MAX_MAP_ITEMS: usize = 2_000_000_000;

/// Kilometres of road between two junctions.
pub const MAX_ROAD_KM: u32 = 40_000;
