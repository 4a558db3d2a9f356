//! The live file that is in force, and `/live`, which lists its closures.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use axum::Extension;
use axum::extract::State;
use axum::response::Response;
use axum::routing::get;
use route_router::{ATTRIBUTION, Error, LiveSummary, LiveTraffic, Map};
use serde_json::json;

use crate::queues::{Queues, SMALL};
use crate::reply::{self, Result};
use crate::settings::Settings;
use crate::snapshot::Snapshot;

#[derive(Clone)]
pub struct LiveFile {
    pub traffic: LiveTraffic,
    pub modified: Option<SystemTime>,
    /// Whether it has rows, and its last line is ended.
    ends_its_rows: bool,
}

/// A live file, and how it fits the map that it is served with.
#[derive(Clone)]
pub struct InForce {
    pub file: LiveFile,
    pub summary: LiveSummary,
}

impl LiveFile {
    /// Reads the file that follows `last`.
    ///
    /// A row that is cut short may still look sound, as `17,5` does for `17,50`. The only sign is
    /// that its line is not ended, where the same writer ended the last file's.
    pub fn read(path: &Path, last: Option<&Self>) -> std::result::Result<Self, Error> {
        let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
        let modified = file.metadata().and_then(|file| file.modified()).ok();
        let mut input = Ends { file, first: None, last: None };
        let traffic = LiveTraffic::read(&path.display().to_string(), &mut input)?;
        // A gzipped file has a checksum instead, and in UTF-16 a line break ends with a zero.
        let is_ended = input.first == Some(0x1f) || matches!(input.last, Some(b'\n' | b'\r' | 0));
        if !is_ended && last.is_some_and(|last| last.ends_its_rows) {
            return Err(Error::file(path, "its last line is not ended, so it seems half-written"));
        }
        Ok(Self { ends_its_rows: is_ended && traffic.row_count() > 0, traffic, modified })
    }

    /// The rows that have not ended by now, on a map.
    pub fn on(&self, map: &Map) -> std::result::Result<InForce, Error> {
        let file = Self { traffic: self.traffic.pinned(), ..*self };
        Ok(InForce { summary: map.live_summary(&file.traffic)?, file })
    }

    /// The seconds since it was written.
    pub fn age_s(&self) -> Option<f64> {
        Some(self.modified?.elapsed().unwrap_or_default().as_millis() as f64 / 1000.0)
    }
}

/// A file, with the first and the last byte that have been read from it.
struct Ends {
    file: File,
    first: Option<u8>,
    last: Option<u8>,
}

impl Read for Ends {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.first = self.first.or(buffer[..count].first().copied());
        self.last = buffer[..count].last().copied().or(self.last);
        Ok(count)
    }
}

pub fn routes(settings: Settings) -> axum::Router {
    axum::Router::new().route("/live", get(closures)).with_state(Arc::new(Queues::new(&settings)))
}

async fn closures(
    State(queues): State<Arc<Queues>>,
    Extension(now): Extension<Arc<Snapshot>>,
) -> Result<Response> {
    let list = move |_: &_| {
        let collection = match &now.served.live {
            Some(live) => now.served.map.live_closures(live)?,
            None => {
                json!({ "type": "FeatureCollection", "attribution": ATTRIBUTION, "features": [] })
            }
        };
        Ok(reply::geojson(collection, Vec::new()))
    };
    queues.run(SMALL, list).await
}
