//! What the operator decides.

use std::time::Duration;

use route_router::Options;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// The server's limits.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Settings {
    /// How far a point may be from a usable road, in metres, unless a request gives `radiuses`.
    pub max_snap_m: f64,
    /// Coordinates in one request.
    pub max_coordinates: usize,
    /// Sources times destinations in one table.
    pub max_table_cells: usize,
    /// Bytes in one request's body.
    pub max_body_bytes: usize,
    /// Roads in a `.route` file, up to which a request may have what the file lacks prepared.
    pub max_unprepared_roads: usize,
    /// Requests of one size class that are computed at once.
    pub max_jobs: usize,
    /// Requests of one size class that may wait for their turn.
    pub max_queue: usize,
    /// The time for an answer, waiting included.
    #[serde(rename = "timeout_s", serialize_with = "seconds")]
    #[schemars(with = "f64")]
    pub timeout: Duration,
    /// The time for a client to send its headers, to send its body, or to read more of a reply.
    #[serde(rename = "client_timeout_s", serialize_with = "seconds")]
    #[schemars(with = "f64")]
    pub client_timeout: Duration,
    /// Whether the log has each request's URL, and so its coordinates.
    #[serde(skip)]
    pub logs_urls: bool,
}

fn seconds<S: Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(time.as_secs_f64())
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_snap_m: Options::default().max_snap_m,
            max_coordinates: 10_000,
            max_table_cells: 10_000_000,
            max_body_bytes: 8 << 20,
            max_unprepared_roads: 400_000,
            max_jobs: std::thread::available_parallelism().map_or(2, |cores| cores.get().max(2)),
            max_queue: 256,
            timeout: Duration::from_secs(60),
            client_timeout: Duration::from_secs(30),
            logs_urls: false,
        }
    }
}
