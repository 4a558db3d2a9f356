//! An OSRM-compatible HTTP API and a map page.
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! `listen` accepts a `client`, and `seats` decides which thread waits for it. `app` finds a request's
//! endpoint, `api` makes it into a `call`, `lanes` decides on which thread that runs, and one of the
//! `services` answers it. A request that follows its client's `habit` goes straight to its service.

mod api;
mod app;
mod call;
mod client;
mod habit;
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

pub use app::app;
pub use listen::serve;
pub use served::Served;
pub use settings::Settings;
