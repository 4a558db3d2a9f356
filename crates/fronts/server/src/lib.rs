//! An OSRM-compatible HTTP API and a map page.
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! `listen` accepts connections, and `app` finds each request's endpoint. For the endpoints under
//! `/{service}/v1/`, `request` parses it, `api` decides whether it is answered at once or waits in
//! one of the `queues`, and one of the `services` answers it. Each request sees one `snapshot` of the
//! map and the live traffic, which `reload` replaces when their files change.

mod access;
mod api;
mod app;
mod client;
mod health;
mod listen;
mod live_file;
mod metrics;
mod observe;
mod openapi;
mod page;
mod plan;
mod preparation;
mod queues;
mod reload;
mod reply;
mod request;
mod request_line;
mod search;
mod served;
mod services;
mod settings;
mod snapshot;
mod watched;

pub use access::{Access, Host, Origin};
pub use app::app;
pub use listen::serve;
pub use reload::Files;
pub use served::Served;
pub use settings::Settings;
