//! `/search` and `/reverse`: places by name, and the address at a position.

use std::sync::Arc;

use axum::extract::State;
use axum::http::Uri;
use axum::response::Response;
use axum::routing::get;
use route_router::settings::Given;
use route_router::{Cancel, Error, Format, Found, LatLon, Map, write_found};

use crate::preparation::Preparation;
use crate::queues::{Queues, SMALL};
use crate::reply::{self, Code, Result};
use crate::request::params::{Params, Payload, pair};
use crate::settings::Settings;

const USUAL_COUNT: usize = 10;
const MOST_FOUND: usize = 100;

struct Search {
    map: Map,
    preparation: Arc<Preparation>,
    /// Its own, so that typing never waits behind a route.
    queues: Queues,
}

pub fn routes(map: Map, preparation: Arc<Preparation>, settings: Settings) -> axum::Router {
    let state = Search { map, preparation, queues: Queues::new(&settings) };
    axum::Router::new()
        .route("/search", get(search))
        .route("/reverse", get(reverse))
        .with_state(Arc::new(state))
}

async fn search(State(state): State<Arc<Search>>, url: Uri) -> Result<Response> {
    let mut params = Params::new(url.query().unwrap_or_default(), &Payload::None)?;
    let text = params.value("q", |given| given.text().map(String::from))?;
    let near = params.value("near", pair)?.map(|(lon, lat)| LatLon::new(lat, lon)).transpose()?;
    let count = params.value("count", |given: Given<'_>| given.whole())?.unwrap_or(USUAL_COUNT);
    params.finish()?;
    let text = text.ok_or_else(|| Code::InvalidQuery.because("q, the text to find, is missing"))?;
    answer(&state, count, move |map| map.find(&text, near, count)).await
}

async fn reverse(State(state): State<Arc<Search>>, url: Uri) -> Result<Response> {
    let mut params = Params::new(url.query().unwrap_or_default(), &Payload::None)?;
    let at = params.value("at", pair)?.map(|(lon, lat)| LatLon::new(lat, lon)).transpose()?;
    let count = params.value("count", |given: Given<'_>| given.whole())?.unwrap_or(USUAL_COUNT);
    params.finish()?;
    let at =
        at.ok_or_else(|| Code::InvalidQuery.because("at, the lon,lat to look at, is missing"))?;
    answer(&state, count, move |map| map.reverse(at, count)).await
}

async fn answer(
    state: &Search,
    count: usize,
    ask: impl Fn(&Map) -> std::result::Result<Vec<Found>, Error> + Send + Sync + 'static,
) -> Result<Response> {
    if !(1..=MOST_FOUND).contains(&count) {
        return Err(Code::InvalidOptions.because(format!("count is from 1 to {MOST_FOUND}")));
    }
    if !state.map.has_names() {
        let message =
            "the server's map has no index of names; `route build` makes one from the extract";
        return Err(Code::NotImplemented.because(message));
    }
    let map = state.map.clone();
    let find = move |_: &Cancel| {
        let found = ask(&map)?;
        let json = reply::written(|out| write_found(&found, Format::Geojson, out))?;
        Ok(reply::geojson_text(json, Vec::new()))
    };
    state.queues.run_after(state.preparation.names(), SMALL, find).await
}
