//! Isochrones, and other questions about many places or a whole map.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

pub mod batch;
pub mod beside;
pub mod check;
pub mod coverage;
pub mod details;
pub mod figures;
mod first_routes;
pub mod info;
pub mod isochrone;
pub mod itinerary;
pub mod loads;
pub mod makeup;
pub mod notice;
pub mod reasons;
pub mod road_parts;
pub mod table;
mod tally;
