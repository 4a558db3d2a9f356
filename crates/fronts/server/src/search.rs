//! `/search` and `/reverse`: places by name, and the address at a position.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::Uri;
use axum::response::Response;
use axum::routing::get;
use route_router::settings::Given;
use route_router::{Cancel, Error, Format, Found, LatLon, Map, write_found};

use crate::queues::{Queues, SMALL};
use crate::reply::{self, Code, Result};
use crate::request::params::{Params, Payload, pair};
use crate::settings::Settings;
use crate::snapshot::Snapshot;

const USUAL_COUNT: usize = 10;
const MOST_FOUND: usize = 100;

type Now = Extension<Arc<Snapshot>>;

pub fn routes(settings: Settings) -> axum::Router {
    // Queues of its own, so that typing never waits behind a route.
    axum::Router::new()
        .route("/search", get(search))
        .route("/reverse", get(reverse))
        .with_state(Arc::new(Queues::new(&settings)))
}

async fn search(State(queues): State<Arc<Queues>>, now: Now, url: Uri) -> Result<Response> {
    let mut params = Params::new(url.query().unwrap_or_default(), &Payload::None)?;
    let text = params.value("q", |given| given.text().map(String::from))?;
    let near = params.value("near", pair)?.map(|(lon, lat)| LatLon::new(lat, lon)).transpose()?;
    let count = params.value("count", |given: Given<'_>| given.whole())?.unwrap_or(USUAL_COUNT);
    params.finish()?;
    let text = text.ok_or_else(|| Code::InvalidQuery.because("q, the text to find, is missing"))?;
    answer(&queues, &now, count, move |map| map.find(&text, near, count)).await
}

async fn reverse(State(queues): State<Arc<Queues>>, now: Now, url: Uri) -> Result<Response> {
    let mut params = Params::new(url.query().unwrap_or_default(), &Payload::None)?;
    let at = params.value("at", pair)?.map(|(lon, lat)| LatLon::new(lat, lon)).transpose()?;
    let count = params.value("count", |given: Given<'_>| given.whole())?.unwrap_or(USUAL_COUNT);
    params.finish()?;
    let at =
        at.ok_or_else(|| Code::InvalidQuery.because("at, the lon,lat to look at, is missing"))?;
    answer(&queues, &now, count, move |map| map.reverse(at, count)).await
}

async fn answer(
    queues: &Queues,
    now: &Snapshot,
    count: usize,
    ask: impl Fn(&Map) -> std::result::Result<Vec<Found>, Error> + Send + Sync + 'static,
) -> Result<Response> {
    if !(1..=MOST_FOUND).contains(&count) {
        return Err(Code::InvalidOptions.because(format!("count is from 1 to {MOST_FOUND}")));
    }
    if !now.served.map.has_names() {
        let message =
            "the server's map has no index of names; `route build` makes one from the extract";
        return Err(Code::NotImplemented.because(message));
    }
    let map = now.served.map.clone();
    let find = move |_: &Cancel| {
        let found = ask(&map)?;
        let json = reply::written(|out| write_found(&found, Format::Geojson, out))?;
        Ok(reply::geojson_text(json, Vec::new()))
    };
    queues.run_after(now.loaded.preparation.names(), SMALL, find).await
}
