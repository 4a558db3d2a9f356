//! `/health`: that the server is up, and what it serves.

use std::sync::{Arc, OnceLock};

use axum::response::Response;
use axum::routing::get;
use route_router::{ATTRIBUTION, LatLon, Optimize, Profile, Rules};
use serde_json::{Value, json};

use crate::lanes::blocking;
use crate::reply;
use crate::served::Served;
use crate::settings::Settings;

pub fn routes(served: Arc<Served>, settings: Settings) -> axum::Router {
    // Finding the bounds reads the whole map.
    let bounds = Arc::new(OnceLock::new());
    let health = move || report(&served, *bounds.get_or_init(|| served.map.bounds()), &settings);
    axum::Router::new().route("/health", get(move || blocking(health)))
}

fn report(served: &Served, bounds: Option<[LatLon; 2]>, settings: &Settings) -> Response {
    let (map, profiles) = (&served.map, served.all_profiles());
    let prepared = profiles.iter().filter_map(|rules| {
        let ready = Optimize::ALL.iter().filter(|&&optimize| map.is_prepared_for(rules, optimize));
        let ready: Vec<_> = ready.map(|optimize| optimize.name()).collect();
        let is_usual = Profile::ALL.iter().any(|profile| profile.name() == rules.name());
        (is_usual || !ready.is_empty()).then(|| (rules.name().into(), ready.into()))
    });
    reply::json(&json!({
        "status": "ok",
        "version": env!("CARGO_PKG_VERSION"),
        "bounds": bounds.map(|[low, high]| [low.lon(), low.lat(), high.lon(), high.lat()]),
        "prepared": Value::Object(prepared.collect()),
        "profiles": profiles.iter().map(Rules::name).collect::<Vec<_>>(),
        "traffic": served.traffic_names(),
        "heights": map.0.network().heights.is_some(),
        "search": map.has_names(),
        "limits": {
            "max_snap_m": settings.max_snap_m,
            "max_coordinates": settings.max_coordinates,
            "max_table_cells": settings.max_table_cells,
            "max_body_bytes": settings.max_body_bytes,
            "max_unprepared_roads": settings.max_unprepared_roads,
            "max_jobs": settings.max_jobs,
            "max_queue": settings.max_queue,
            "timeout_s": settings.timeout.as_secs_f64(),
            "client_timeout_s": settings.client_timeout.as_secs_f64(),
        },
        "attribution": ATTRIBUTION,
    }))
}
