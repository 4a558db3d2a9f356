//! The services under `/{service}/v1/`. A new one makes a [`service::Service`], joins the
//! [`list`], and is described in `openapi`.

mod files;
mod format;
mod isochrone;
pub mod list;
mod loops;
pub mod osrm;
pub mod service;
mod traces;
mod trips;
