//! GPS traces in, and their matches out.

mod csv;
mod geojson;
mod gpx;
mod intake;
pub mod names;
mod output;
mod read;
mod report;
mod spool;
mod summary;

pub use read::{TraceOptions, Traces};
pub use report::{TextFormat, to_geojson};
pub use spool::Trace;
pub use summary::Summary;
