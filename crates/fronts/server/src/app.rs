//! Every endpoint, and what is done to all their replies.

use std::io::{self, Write};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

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
use crate::preparation::Preparation;
use crate::reply::{self, Code, Refusal, Result};
use crate::served::Served;
use crate::settings::Settings;
use crate::{access, health, openapi, page, search};

/// A smaller reply fits one packet anyway.
const LEAST_COMPRESSED_BYTES: u16 = 1200;

/// Every endpoint. Starts to prepare the map in the background, unless it is a `.route` file.
pub fn app(served: Served, settings: Settings) -> axum::Router {
    let served = Arc::new(served);
    let preparation = Preparation::start(&served, &settings);
    let describe = async |State(served): State<Arc<_>>| reply::json(&openapi::document(&served));
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(SizeAbove::new(LEAST_COMPRESSED_BYTES));
    axum::Router::new()
        .route("/openapi.json", get(describe).with_state(served.clone()))
        .merge(search::routes(served.map.clone(), preparation.clone(), settings))
        .merge(health::routes(served.clone(), settings))
        .merge(page::routes(served.clone(), settings))
        .method_not_allowed_fallback(async |method| other_method(&method, "GET, HEAD, OPTIONS"))
        // A service's URL is not split by axum: a polyline in it may hold `?` and bytes that are
        // not escaped, and its errors are OSRM's.
        .fallback_service(handle.with_state(Arc::new(Api::new(
            served.clone(),
            settings,
            preparation,
        ))))
        .layer((compression, from_fn_with_state(served, guard)))
}

/// Keeps out those who have no access, and takes note of a fault in the map's file.
async fn guard(State(served): State<Arc<Served>>, http: Request, next: Next) -> Result<Response> {
    let origin = served.access.admit(&http)?;
    let outcome = AssertUnwindSafe(next.run(http)).catch_unwind().await;
    let mut response = outcome.unwrap_or_else(|_| after_panic(&served).into_response());
    if let Some(error) = response.extensions().get::<Error>()
        && served.file_error.set(error.clone()).is_ok()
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
