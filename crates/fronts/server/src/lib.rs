//! An OSRM-compatible HTTP API and a map page.
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! `listen` accepts connections, and `app` finds each request's endpoint. For the endpoints under
//! `/{service}/v1/`, `request` parses it, `api` decides whether it is answered at once or waits in
//! one of the `queues`, and one of the `services` answers it.

mod access;
mod api;
mod app;
mod client;
mod health;
mod listen;
mod openapi;
mod page;
mod preparation;
mod queues;
mod reply;
mod request;
mod request_line;
mod search;
mod served;
mod services;
mod settings;

pub use access::{Access, Host, Origin};
pub use app::app;
pub use listen::serve;
pub use served::Served;
pub use settings::Settings;
