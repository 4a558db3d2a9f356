//! Every endpoint, and what is done to all their replies.

use std::io::{self, Write};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::handler::Handler;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::FutureExt;
use route_router::Error;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;

use crate::api::{Api, handle, other_method};
use crate::observe::Observation;
use crate::reply::{self, Code, Refusal, Result};
use crate::served::Served;
use crate::services::valhalla;
use crate::settings::Settings;
use crate::snapshot::{Current, Snapshot};
use crate::{access, health, live_file, metrics, openapi, page, plan, search};

/// A smaller reply fits one packet anyway.
const LEAST_COMPRESSED_BYTES: u16 = 1200;

/// Every endpoint, for a map that stays. Starts to prepare it in the background, unless it is a
/// `.route` file.
pub fn app(served: Served, settings: Settings) -> axum::Router {
    endpoints(Current::new(Snapshot::new(served, None, &settings), settings))
}

pub fn endpoints(current: Arc<Current>) -> axum::Router {
    let settings = current.settings;
    let describe = async |Extension(now): Extension<Arc<Snapshot>>| {
        reply::json(&openapi::document(&now.served))
    };
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(SizeAbove::new(LEAST_COMPRESSED_BYTES));
    axum::Router::new()
        .route("/openapi.json", get(describe))
        .merge(search::routes(settings))
        .merge(health::routes(current.clone()))
        .merge(metrics::routes(current.clone()))
        .merge(valhalla::status::routes())
        .merge(live_file::routes(settings))
        .merge(page::routes(settings))
        .merge(plan::routes(settings))
        .method_not_allowed_fallback(async |method| other_method(&method, "GET, HEAD, OPTIONS"))
        // A service's URL is not split by axum: a polyline in it may hold `?` and bytes that are
        // not escaped, and its errors are OSRM's.
        .fallback_service(handle.with_state(Arc::new(Api::new(current.clone()))))
        .layer((compression, from_fn_with_state(current, observed)))
}

/// Counts and logs each request, also one whose client leaves before the reply.
async fn observed(State(current): State<Arc<Current>>, http: Request, next: Next) -> Response {
    let mut observation = Observation::of(&http, &current);
    let response = guarded(current.get(), http, next).await.into_response();
    observation.ends_with(&response);
    response
}

/// Gives a request its snapshot, keeps out those who have no access, and takes note of a fault in
/// the map's file.
async fn guarded(now: Arc<Snapshot>, mut http: Request, next: Next) -> Result<Response> {
    let origin = now.served.access.admit(&http)?;
    http.extensions_mut().insert(now.clone());
    let outcome = AssertUnwindSafe(next.run(http)).catch_unwind().await;
    let mut response = outcome.unwrap_or_else(|_| after_panic(&now.served).into_response());
    if let Some(error) = response.extensions().get::<Error>()
        && now.loaded.file_error.set(error.clone()).is_ok()
    {
        let _ = writeln!(io::stderr(), "route: {error}");
    }
    access::share(response.headers_mut(), origin);
    Ok(response)
}

/// A panic is a bug, unless the map's file proves to be damaged.
fn after_panic(served: &Served) -> Refusal {
    let bug = "the server met a bug; its standard error has the details";
    served.map.verify().map_or_else(Refusal::from, |()| Code::InternalError.because(bug))
}
