//! An OSRM-compatible HTTP API and a map page.
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! `listen` accepts connections, `api` turns HTTP into a `request`, `lanes` decides on which thread
//! it runs, and one of the `services` answers it.

mod api;
mod health;
mod lanes;
mod listen;
mod page;
mod preparation;
mod reply;
mod request;
mod services;
mod settings;
mod socket;

pub use api::app;
pub use listen::serve;
pub use settings::Settings;
