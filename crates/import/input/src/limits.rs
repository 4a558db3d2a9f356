//! Limits on the size of tables and GeoJSON. `docs/reference/limits.md` lists them.

/// Bytes in one feature of a GeoJSON file of points or traces.
pub const MAX_FEATURE_BYTES: usize = 32 << 20;
/// Bytes in a GeoJSON file of areas.
pub const MAX_GEOJSON_BYTES: usize = 128 << 20;
/// Positions, other lists and objects in such a file: a million vertices.
pub const MAX_GEOJSON_PARTS: usize = 1_200_000;
/// Bytes in one row of CSV, and in all that stands above its header.
pub const MAX_CSV_ROW_BYTES: usize = 1 << 20;
/// Cells in one row of CSV: a spreadsheet's width.
pub const MAX_CSV_COLUMNS: usize = 16_384;
/// Rows of titles and comments above the header of CSV.
pub const MAX_CSV_TITLE_ROWS: usize = 100;
/// Sources, or destinations, in a table. A batch may have any number of rows.
pub const MAX_TABLE_PLACES: usize = 2_000_000;
/// Rows in a table of speeds, or in a live file.
pub const MAX_TABLE_SPEEDS: usize = 20_000_000;
/// A what-if's speed, other than 0.
pub const SPEED_RANGE_KMH: std::ops::RangeInclusive<f64> = 0.1..=2000.0;
/// Stops in a plan. A shipment has two.
pub const MAX_PLAN_TASKS: usize = 10_000;
/// Vehicles in a plan.
pub const MAX_PLAN_VEHICLES: usize = 2_000;
/// Bytes in a problem in VROOM's format.
pub const MAX_PROBLEM_BYTES: usize = 1 << 30;
/// Units of load, types of vehicle, and breaks of one vehicle, in such a problem.
pub const MAX_PLAN_UNITS: usize = 200;
pub const MAX_PLAN_KINDS: usize = 200;
pub const MAX_PLAN_BREAKS: usize = 20;
