//! Opens maps, and writes the prepared file with all that is derived for it.

mod memory;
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
pub use tags::suited;
pub use write::build;
