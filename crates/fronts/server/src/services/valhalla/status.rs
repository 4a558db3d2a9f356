//! `/status`.

use std::sync::Arc;
use std::time::SystemTime;

use axum::Extension;
use axum::response::Response;
use axum::routing::get;
use serde_json::json;

use super::{ACTIONS, coded};
use crate::health::checked;
use crate::reply::{self, Result};
use crate::snapshot::Snapshot;

pub fn routes() -> axum::Router {
    axum::Router::new().route("/status", get(status).post(status))
}

/// It always has what Valhalla adds for `verbose`, since none of that is costly here.
async fn status(Extension(now): Extension<Arc<Snapshot>>) -> Result<Response> {
    checked(now, report).await.map_err(coded)
}

fn report(Snapshot { loaded, live, .. }: &Snapshot) -> Response {
    let modified = loaded.modified.unwrap_or(loaded.at).duration_since(SystemTime::UNIX_EPOCH);
    let outline = loaded.bounds.get().copied().flatten().map(|[low, high]| {
        let corners = [(low, low), (high, low), (high, high), (low, high), (low, low)];
        let ring = corners.map(|(east, north)| [east.lon(), north.lat()]);
        json!({ "type": "Feature", "properties": {}, "geometry": { "type": "Polygon", "coordinates": [ring] } })
    });
    let actions = ACTIONS.iter().map(|action| action.name()).chain(["status"]);
    reply::json(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "tileset_last_modified": modified.unwrap_or_default().as_secs(),
        "available_actions": Vec::from_iter(actions),
        "has_tiles": true,
        "has_admins": true,
        "has_timezones": true,
        "has_live_traffic": live.is_some(),
        "bbox": { "type": "FeatureCollection", "features": Vec::from_iter(outline) },
    }))
}
