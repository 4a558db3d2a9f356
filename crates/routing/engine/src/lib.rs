//! Snapped places into paths and tables. No text, and no file formats.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

pub mod anchor;
mod arrival;
pub mod bound;
pub mod cache;
pub mod climb;
mod customisation;
pub mod engine;

mod gates;
pub mod layer;
pub mod leg;
pub mod live;
pub mod map;
pub mod matrix;
pub mod metric;
mod parts;
mod passages;
pub mod path;
mod pocket;
mod prefetch;
pub mod request;
pub mod rivals;
pub mod route;
pub mod scenario;
pub mod search;
mod serving;
mod shortcut_sums;
pub mod snapping;
mod timed_search;

pub mod traffic;
pub mod trip;
pub mod walk;
mod weighing;
pub mod weight;

pub use engine::Engine;
pub use leg::Leg;
pub use map::Map;
pub use matrix::Matrix;
pub use route::{Route, Stop};
pub use route_hierarchy::Weight;
pub use weight::Totals;
