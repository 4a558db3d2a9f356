//! Flat arrays, and the memory-mapped file that holds them.
//!
//! Internal to `route`: the supported library is `route-router`.

mod mapping;
mod replacement;
mod sections;

pub use mapping::Array;
pub use replacement::Replacement;
pub use sections::{FORMAT_VERSION, MAGIC, SectionFile, SectionWriter, StoreError};

#[cfg(target_endian = "big")]
compile_error!("prepared files are little-endian and are mapped without conversion");
