//! Opens maps, and writes the prepared file with all that is derived for it.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

mod open;
mod origin;
mod plan;
mod read;
mod scenery;
mod sections;
mod tags;
mod write;

pub use open::{from_bytes, open_all, open_for, warning};
pub use plan::{Contents, Estimate};
pub use read::own_profiles;
pub use scenery::{has_names, names, water};
pub use sections::LAYOUT_DIGEST;
pub use tags::suited;
pub use write::build;
