//! Reads OpenStreetMap files into a road network.
//!
//! A PBF file is read in three passes: relations, which say which ways are needed besides the
//! roads; ways, which say which nodes are needed; and those nodes. So memory grows with the roads
//! and not with the buildings. XML is slow to parse, so it is read once and held in memory.
//!
//! `pbf` and `xml` parse, `collector` keeps what is wanted, `versions` merges the files, and
//! `assemble` builds the arrays. `import` calls them in order.
//!
//! Internal to `route`: the supported library is `route-router`.

mod address_shapes;
mod assemble;
mod collector;
mod entrances;
mod error;
mod ferries;
mod format;
mod import;
mod keys;
mod kinds;
mod lists;
mod new_objects;
mod nodes;
mod objects;
mod omissions;
mod pbf;
mod places;
mod rings;
mod roads;
mod scenery;
mod signed;
mod sorted_ids;
mod source;
mod squares;
mod tag_pool;
mod versions;
mod wanted;
mod xml;

pub use error::LoadError;
pub use import::load;
pub use keys::usually_listed;
pub use source::Source;
pub use wanted::Wanted;
