//! Tables, GeoJSON and times, as people save and type them.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

pub mod address_columns;
pub mod cells;
pub mod columns;
mod crs;
pub mod dates;
pub mod features;
pub mod fleet;
pub mod geojson;
pub mod heading;
pub mod ids;
pub mod limits;
pub mod live;
pub mod location;
pub mod lookups;
pub mod open;
pub mod place;
pub mod places;
pub mod polygons;
pub mod reader;
pub mod rows;
pub mod sheet;
pub mod speeds;
mod spelling;
pub mod time;
pub mod trips;
pub mod vroom;
mod weights;
pub mod workbook;
