//! `/health`: whether the server can answer, and what it serves.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use route_router::{ATTRIBUTION, Error, LatLon, Optimize, Profile};
use schemars::JsonSchema;
use serde::Serialize;

use crate::queues::blocking;
use crate::reply::{self, Refusal};
use crate::served::Served;
use crate::settings::Settings;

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
    limits: Settings,
    attribution: &'a str,
}

pub fn routes(served: Arc<Served>, settings: Settings) -> axum::Router {
    // Finding the bounds reads the whole map.
    let bounds = Arc::new(OnceLock::new());
    let health = move || {
        if bounds.get().is_none() {
            let _ = bounds.set(served.map.bounds()?);
        }
        served.map.check_unchanged()?;
        // That reads the whole file, so it waits for a sign of damage.
        if served.file_error.get().is_some() {
            served.map.verify()?;
        }
        Ok(report(&served, bounds.get().copied().flatten(), &settings))
    };
    let health = move || {
        health().map_err(|error: Error| {
            Refusal::from(error).with_status(StatusCode::SERVICE_UNAVAILABLE)
        })
    };
    axum::Router::new().route("/health", get(move || blocking(health)))
}

fn report(served: &Served, bounds: Option<[LatLon; 2]>, settings: &Settings) -> Response {
    let (map, profiles) = (&served.map, served.all_profiles());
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
        limits: *settings,
        attribution: ATTRIBUTION,
    })
}
