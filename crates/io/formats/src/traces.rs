//! GPS traces in, and their matches out.

mod csv;
mod features;
mod geojson;
mod gpx;
mod intake;
mod names;
mod output;
mod read;
mod report;
mod spool;
mod stream;
mod summary;

pub use read::{TraceOptions, Traces};
pub use report::{TextFormat, collect_matches, to_geojson, write_matches};
pub use spool::Trace;
pub use stream::match_all;
