//! An OSRM-compatible HTTP API and a map page.
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! `listen` accepts a `client`, `seats` decides which thread waits for it, `api` makes its request
//! into a `call`, `lanes` decides on which thread that runs, and one of the `services` answers it.

mod api;
mod call;
mod client;
mod health;
mod lanes;
mod listen;
mod openapi;
mod page;
mod preparation;
mod reply;
mod request;
mod search;
mod seats;
mod served;
mod services;
mod settings;
mod socket;
mod target;

pub use api::app;
pub use listen::serve;
pub use served::Served;
pub use settings::Settings;
