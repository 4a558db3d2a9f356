//! Reads OpenStreetMap files into a road network.
//!
//! Relations come first, from every source, and settle which ways are needed besides the roads.
//! The ways settle which nodes are. Only those are taken from the PBF files, so memory follows the
//! roads and not the buildings. XML is slow to parse, so it is read once and waits in memory.
//!
//! Internal to `route`: the supported library is `route-router`.

mod assemble;
mod collector;
mod crossing;
mod error;
mod ferries;
mod format;
mod import;
mod keys;
mod kinds;
mod lists;
mod nodes;
mod objects;
mod pbf;
mod places;
mod rings;
mod roads;
mod sorted_ids;
mod source;
mod squares;
mod tag_pool;
mod versions;
mod wanted;
mod water;
mod xml;

pub use error::LoadError;
pub use import::{load, load_with};
pub use source::Source;
pub use wanted::Wanted;
