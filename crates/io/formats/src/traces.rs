//! GPS traces in, and their matches out.

mod archive;
mod csv;
mod fit;
mod geojson;
mod gpx;
mod intake;
mod kml;
pub mod names;
mod nmea;
mod output;
mod read;
pub mod report;
mod spool;
mod summary;
mod tcx;
mod times;
mod xml;

pub use read::{TraceOptions, Traces};
pub use report::to_geojson;
pub use spool::Trace;
pub use summary::Summary;
