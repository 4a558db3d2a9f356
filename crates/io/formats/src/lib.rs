//! Results to and from CSV, GeoJSON, GPX, SVG and text.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

pub mod analysis;
mod extras;
mod format;
pub mod found;
pub mod geojson;
pub mod map_places;
pub mod network;
pub mod place;
pub mod question;
pub mod route;
pub mod tables;
pub mod timetable;
pub mod tours;
pub mod traces;
pub mod vroom;

pub use extras::Extras;
pub use format::Format;
