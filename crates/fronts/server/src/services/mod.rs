//! The services under `/{service}/v1/`. A new one makes a [`service::Service`], joins the
//! [`list`], and is described in `openapi`.

mod files;
mod format;
mod isochrone;
mod joined;
pub mod list;
mod loops;
mod mapbox;
pub mod osrm;
mod rows;
pub mod service;
mod stages;
mod traces;
mod trips;
pub mod valhalla;
