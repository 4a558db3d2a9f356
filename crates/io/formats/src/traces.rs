//! GPS traces in, and their matches out.

mod csv;
mod geojson;
mod gpx;
mod intake;
pub mod names;
mod output;
mod read;
pub mod report;
mod spool;
mod summary;

pub use read::{TraceOptions, Traces};
pub use report::to_geojson;
pub use spool::Trace;
pub use summary::Summary;
