//! `/health`: that the server is up, and what it serves.

use std::sync::{Arc, OnceLock};

use axum::response::Response;
use axum::routing::get;
use route_router::{ATTRIBUTION, LatLon, Map, Optimize, Profile};
use serde_json::{Value, json};

use crate::lanes::blocking;
use crate::{Settings, reply};

pub fn routes(map: Map, settings: Settings) -> axum::Router {
    // Finding the bounds reads the whole map.
    let bounds = Arc::new(OnceLock::new());
    let health = move || report(&map, *bounds.get_or_init(|| map.bounds()), &settings);
    axum::Router::new().route("/health", get(move || blocking(health)))
}

fn report(map: &Map, bounds: Option<[LatLon; 2]>, settings: &Settings) -> Response {
    let prepared = Profile::ALL.iter().map(|&profile| {
        let ready = Optimize::ALL.iter().filter(|&&optimize| map.is_prepared(profile, optimize));
        (profile.name().into(), ready.map(|optimize| optimize.name()).collect())
    });
    reply::json(&json!({
        "status": "ok",
        "version": env!("CARGO_PKG_VERSION"),
        "bounds": bounds.map(|[low, high]| [low.lon(), low.lat(), high.lon(), high.lat()]),
        "prepared": Value::Object(prepared.collect()),
        "limits": {
            "max_snap_m": settings.max_snap_m,
            "max_coordinates": settings.max_coordinates,
            "max_table_cells": settings.max_table_cells,
            "max_body_bytes": settings.max_body_bytes,
            "max_jobs": settings.max_jobs,
            "max_queue": settings.max_queue,
            "timeout_s": settings.timeout.as_secs_f64(),
            "client_timeout_s": settings.client_timeout.as_secs_f64(),
        },
        "attribution": ATTRIBUTION,
    }))
}
