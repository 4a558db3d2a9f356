//! `/health`: whether the server can answer, and what it serves.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use route_router::{ATTRIBUTION, Error, Optimize, Profile};
use schemars::JsonSchema;
use serde::Serialize;

use crate::queues::blocking;
use crate::reply::{self, Refusal};
use crate::settings::Settings;
use crate::snapshot::{Current, Snapshot};

#[derive(Serialize, JsonSchema)]
pub struct Health<'a> {
    #[schemars(extend("const" = "ok"))]
    status: &'a str,
    version: &'a str,
    /// West, south, east and north.
    bounds: Option<[f64; 4]>,
    /// For each profile, what its fast queries can minimise by now.
    prepared: BTreeMap<&'a str, Vec<&'a str>>,
    /// The names that a request may give.
    profiles: Vec<&'a str>,
    traffic: Vec<&'a str>,
    /// Whether the map has heights.
    heights: bool,
    /// Whether `/search` works.
    search: bool,
    map: MapHealth,
    /// Null without `--live`.
    live: Option<LiveHealth>,
    limits: Settings,
    attribution: &'a str,
}

#[derive(Serialize, JsonSchema)]
struct MapHealth {
    /// When its file was written, in RFC 3339. Null for the built-in sample.
    date: Option<String>,
    /// When the server read it.
    loaded: Option<String>,
    roads: usize,
    /// Why a newer file is not served.
    error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct LiveHealth {
    /// When the file that is in force was written, in RFC 3339.
    date: Option<String>,
    /// The seconds since then.
    age_s: Option<f64>,
    rows: usize,
    /// Those that are about no road of the map.
    unknown_rows: usize,
    /// Why a newer file is not in force.
    error: Option<String>,
}

pub fn routes(current: Arc<Current>) -> axum::Router {
    let health = async |State(current): State<Arc<Current>>, Extension(now): Extension<Arc<_>>| {
        checked(now, move |now| report(&current, now)).await
    };
    axum::Router::new().route("/health", get(health)).with_state(current)
}

/// A report on a snapshot, unless its map's file is damaged.
pub async fn checked(
    now: Arc<Snapshot>,
    report: impl FnOnce(&Snapshot) -> Response + Send + 'static,
) -> Result<Response, Refusal> {
    let refusal = |error| Refusal::from(error).with_status(StatusCode::SERVICE_UNAVAILABLE);
    blocking(move || check(&now).map(|()| report(&now)).map_err(refusal)).await
}

fn check(Snapshot { served, loaded, .. }: &Snapshot) -> Result<(), Error> {
    if loaded.bounds.get().is_none() {
        let _ = loaded.bounds.set(served.map.bounds()?);
    }
    served.map.check_unchanged()?;
    // That reads the whole file, so it waits for a sign of damage.
    loaded.file_error.get().map_or(Ok(()), |_| served.map.verify())
}

fn date(time: SystemTime) -> Option<String> {
    Some(format!("{:.3}", jiff::Timestamp::try_from(time).ok()?))
}

fn report(current: &Current, Snapshot { served, loaded, live }: &Snapshot) -> Response {
    let (map, profiles) = (&served.map, served.all_profiles());
    let bounds = loaded.bounds.get().copied().flatten();
    let prepared = profiles.iter().filter_map(|&profile| {
        let ready = Optimize::ALL.iter().filter(|&&optimize| map.is_prepared(profile, optimize));
        let ready: Vec<_> = ready.map(|optimize| optimize.name()).collect();
        let is_usual = Profile::ALL.iter().any(|usual| usual.name() == profile.name());
        (is_usual || !ready.is_empty()).then_some((profile.name(), ready))
    });
    reply::json(&Health {
        status: "ok",
        version: env!("CARGO_PKG_VERSION"),
        bounds: bounds.map(|[low, high]| [low.lon(), low.lat(), high.lon(), high.lat()]),
        prepared: prepared.collect(),
        profiles: profiles.iter().map(|profile| profile.name()).collect(),
        traffic: served.traffic_names(),
        heights: map.has_heights(),
        search: map.has_names(),
        map: MapHealth {
            date: loaded.modified.and_then(date),
            loaded: date(loaded.at),
            roads: map.road_count(),
            error: current.map_fault.get(),
        },
        live: live.as_ref().map(|live| LiveHealth {
            date: live.file.modified.and_then(date),
            age_s: live.file.age_s(),
            rows: live.file.traffic.row_count(),
            unknown_rows: live.summary.unknown_rows,
            error: current.live_fault.get(),
        }),
        limits: current.settings,
        attribution: ATTRIBUTION,
    })
}
