//! Opens maps, and writes the prepared file with all that is derived for it.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

mod file;
mod open;

pub use file::build;
pub use open::{from_bytes, open_all, warning};
