//! The languages and units in which a route is told.
//!
//! Internal to `route`: the supported library is `route-router`.

mod language;
mod words;

pub use fluent_bundle::FluentArgs as Arguments;
pub use language::Language;
pub use words::{Units, Words};
