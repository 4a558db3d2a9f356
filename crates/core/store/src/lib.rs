//! Flat arrays, and the memory-mapped, checksummed file that holds them.
//!
//! Internal to `route`: the supported library is `route-router`.

mod allocator;
mod array;
mod blocks;
mod contents;
mod error;
mod extensions;
mod layout;
mod ranked_set;
mod reader;
mod replacement;
mod writer;

pub use allocator::{ExitWhenFull, trim_heap};
pub use array::Array;
pub use contents::Stamp;
pub use error::{Damage, StoreError, TooMany, index_u32};
pub use extensions::{Extensions, init_in_parallel};
pub use layout::{FORMAT_VERSION, MAGIC};
pub use ranked_set::RankedSet;
pub use reader::SectionFile;
pub use replacement::Replacement;
pub use writer::SectionWriter;

#[cfg(target_endian = "big")]
compile_error!("prepared files are little-endian and are mapped without conversion");
