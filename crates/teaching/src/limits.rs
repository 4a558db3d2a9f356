//! Limits on the size of an input. `docs/reference/limits.md` lists them.

/// Cells in a maze or a benchmark grid: 5,000 by 5,000.
pub(crate) const MAX_MAZE_CELLS: usize = 25_000_000;
/// Bytes in a maze or a scenario file.
pub(crate) const MAX_MAZE_BYTES: usize = 64 << 20;
/// Bytes in an intersection map.
pub(crate) const MAX_INTERSECTION_MAP_BYTES: usize = 64 << 20;
/// Numbers, strings and lists in an intersection map: about 400,000 intersections.
pub(crate) const MAX_INTERSECTION_MAP_VALUES: usize = 4_000_000;
/// Bytes in an intersection's id.
pub(crate) const MAX_INTERSECTION_ID_BYTES: usize = 100;
/// The size of a coordinate on an intersection map, so that squared distances stay finite.
pub(crate) const MAX_PLANAR_COORDINATE: f64 = 1e100;
