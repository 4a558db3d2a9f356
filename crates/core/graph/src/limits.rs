//! Limits on the size of an input. Each lies well above real use; `docs/reference/limits.md` lists them.

/// Bytes in the header of a PBF block, as the format lays down.
pub const MAX_PBF_HEADER_BYTES: usize = 64 << 10;

/// Bytes in a PBF block, compressed or inflated, as the format lays down.
pub const MAX_PBF_BLOCK_BYTES: usize = 32 << 20;

/// Strings in a PBF block, and protobuf fields in one of its objects.
pub const MAX_PBF_FIELDS: usize = 1 << 20;

/// Numbers in one PBF object or group of dense nodes. The usual group of 8,000 nodes has under
/// 100,000.
pub const MAX_PBF_NUMBERS: usize = 4 << 20;

/// How many times its compressed size a map may inflate to, beyond [`FREE_INFLATED_BYTES`]. Real
/// maps stay under 30.
pub const MAX_INFLATION_RATIO: u64 = 200;

/// Bytes that a map may inflate to however small it is.
pub const FREE_INFLATED_BYTES: u64 = 32 << 20;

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

/// Nodes in the rings of a square. A square past this or the next two limits is only walked round.
pub const MAX_SQUARE_NODES: usize = 4000;
/// Entries and corners of a square. Planning its crossings takes time cubic in their number.
pub const MAX_SQUARE_CORNERS: usize = 800;
/// Degrees of latitude or longitude between a square's first node and any other.
pub const MAX_SQUARE_DEGREES: f64 = 0.1;
/// Junctions that are added inside one square. Further crossings pass over each other.
pub const MAX_SQUARE_MEETINGS: usize = 2000;

/// The height of a hierarchy's elimination tree. Customisation may take time cubic in it. A city's
/// is some hundreds; only a map whose roads join distant junctions at random has more.
pub const MAX_HIERARCHY_HEIGHT: u16 = 10_000;

/// Segments in one tile of the map page. Past it, lesser kinds of road are left out.
pub const MAX_TILE_SEGMENTS: usize = 80_000;
/// Bytes of roads in `--format html`, past which no finer zoom is added.
pub const MAX_HTML_TILE_BYTES: usize = 4 << 20;
/// Tiles of one zoom in `--format html`.
pub const MAX_HTML_TILES: usize = 2000;

/// Places in one route.
pub const MAX_WAYPOINTS: usize = 1000;
