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
/// Bytes of a table that are searched for a date that shows whether the day or the month is first.
pub const MAX_DATE_LOOKAHEAD_BYTES: usize = 256 << 20;
/// Bytes in a workbook's file, and in the text of one of its sheets.
pub const MAX_WORKBOOK_BYTES: usize = 256 << 20;
/// Bytes in a workbook once it is unpacked.
pub const MAX_UNPACKED_BYTES: usize = 512 << 20;
/// Cells in an `.ods` or `.xls`, which are held whole, with the empty ones between them.
pub const MAX_HELD_CELLS: usize = 5_000_000;
/// A workbook from another machine may have this fraction of those.
pub const UPLOAD_DIVISOR: usize = 8;
/// Bytes in any other file from another machine, once it is inflated.
pub const MAX_UPLOAD_BYTES: u64 = 128 << 20;
/// Cells in a list of places, and in the orders or the vehicles of a plan.
pub const MAX_TABLE_CELLS: usize = 50_000_000;
pub const MAX_PLAN_CELLS: usize = 2_000_000;
/// Bytes of text in those.
pub const MAX_TABLE_TEXT_BYTES: usize = 512 << 20;
pub const MAX_PLAN_TEXT_BYTES: usize = 32 << 20;
/// Own columns of the orders, or of the vehicles.
pub const MAX_PLAN_COLUMNS: usize = 500;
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
/// Lists, objects and strings in such a problem.
pub const MAX_PROBLEM_PARTS: usize = 2_000_000;
/// Bytes in it other than figures and white space.
pub const MAX_PROBLEM_TEXT_BYTES: usize = 64 << 20;
/// Bytes in one of its strings, or one of its lists of figures.
pub const MAX_PROBLEM_RUN_BYTES: usize = 1 << 20;
/// Units of load, types of vehicle, and breaks of one vehicle, in a plan.
pub const MAX_PLAN_UNITS: usize = 200;
pub const MAX_PLAN_KINDS: usize = 200;
pub const MAX_PLAN_BREAKS: usize = 20;
