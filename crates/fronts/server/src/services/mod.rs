//! The services under `/{service}/v1/`. A new one implements [`service::Service`], joins the
//! [`list`], and is described in `openapi/services.json`.

mod files;
mod format;
mod isochrone;
pub mod list;
mod osrm;
pub mod service;
mod traces;
mod trips;
