//! The map page at `/`, and the roads that it draws.

mod files;
mod places;

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard, PoisonError};

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::Response;
use axum::routing::{get, post};
use route_router::viewer::{self, Tile};
use route_router::{Language, LatLon, Map, Options, Stop};
use serde_json::json;

use crate::api::other_method;
use crate::queues::{Queues, SMALL};
use crate::reply::{self, Code, JSON, Refusal, Result, reply};
use crate::settings::Settings;
use crate::snapshot::Snapshot;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

/// Each comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../../web/state.js"),
    include_str!("../../web/api.js"),
    include_str!("../../web/lookups.js"),
    include_str!("../../web/question.js"),
    include_str!("../../web/downloads.js"),
    include_str!("../../web/changes.js"),
    include_str!("../../web/search.js"),
    include_str!("../../web/closures.js"),
    include_str!("../../web/live.js"),
    include_str!("../../web/places.js"),
    include_str!("../../web/panel.js"),
    include_str!("../../web/answer.js"),
    include_str!("../../web/main.js"),
];

/// Up to this zoom a tile may hold much of the map. Such tiles are few, so they are cached.
const LAST_ZOOM_CACHED: u32 = 8;
const MOST_TILES_CACHED: usize = 256;
/// Enough for the roads of a junction, and those above and below it.
const ROADS_OFFERED: usize = 8;

/// Its own, so that drawing never holds up a route.
type PageQueues = State<Arc<(Queues, Settings)>>;
type Now = Extension<Arc<Snapshot>>;

pub fn routes(settings: Settings) -> axum::Router {
    let style = || [viewer::STYLE, include_str!("../../web/page.css")].concat();
    let only_post = async |method| other_method(&method, "POST, OPTIONS");
    axum::Router::new()
        .route(
            "/",
            get(async || {
                file("text/html; charset=UTF-8", include_str!("../../web/page.html").into())
            }),
        )
        .route("/page.css", get(async move || file("text/css; charset=UTF-8", style())))
        .route(
            "/page.js",
            get(async || file("text/javascript; charset=UTF-8", viewer::script(MODULES))),
        )
        .route("/page.json", get(about))
        .route("/page/place", get(places::place))
        .route("/page/file", post(files::dropped).fallback(only_post))
        .route("/page/saved", post(files::saved).fallback(only_post))
        .route("/roads/{z}/{x}/{y}", get(tile))
        .route("/ways/{id}", get(way))
        .route("/ways-near/{profile}/{lon}/{lat}", get(ways_near))
        .with_state(Arc::new((Queues::new(&settings), settings)))
}

fn file(content_type: &'static str, text: String) -> Response {
    let mut response = reply(content_type, text);
    let policy = HeaderValue::from_static(POLICY);
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    response
}

/// What the page needs beyond `/health`.
async fn about(State(queues): PageQueues, now: Now) -> Result<Response> {
    let map = now.served.map.clone();
    let languages: Vec<_> = Language::all().map(Language::tag).collect();
    let about =
        move |_: &_| Ok(reply::json(&json!({ "home": map.home()?, "languages": languages })));
    queues.0.run(SMALL, about).await
}

async fn tile(State(queues): PageQueues, now: Now, url: Uri) -> Result<Response> {
    let [Ok(zoom), Ok(x), Ok(y)] = parameters(&url).map(str::parse) else {
        return Err(no_such("tile"));
    };
    let tile = Tile::new(zoom, x, y).ok_or_else(|| no_such("tile"))?;
    if let Some(drawing) = cache(&now).get(&tile) {
        return Ok(reply(JSON, drawing.clone()));
    }
    let snapshot = now.0.clone();
    let draw = move |_: &_| Ok(Bytes::from(whole_map(&snapshot).backdrop(tile)?));
    let drawing = queues.0.run(SMALL + 1, draw).await?;
    if zoom <= LAST_ZOOM_CACHED {
        let mut cache = cache(&now);
        if cache.len() >= MOST_TILES_CACHED {
            cache.clear();
        }
        cache.insert(tile, drawing.clone());
    }
    Ok(reply(JSON, drawing))
}

async fn way(State(queues): PageQueues, now: Now, url: Uri) -> Result<Response> {
    let [id] = parameters(&url);
    let (id, map) = (id.parse().map_err(|_| no_such("way"))?, now.served.map.clone());
    let find = move || map.closure(id)?.ok_or_else(|| no_such("way"));
    queues.0.run(SMALL, move |_| Ok(reply::json(&find()?))).await
}

async fn ways_near(State(queues): PageQueues, now: Now, url: Uri) -> Result<Response> {
    let [profile, lon, lat] = parameters(&url);
    let mut options = Options::default();
    let profile = now.served.profile(profile).map_err(|_| no_such("profile"))?;
    options.profile = profile;
    let (Ok(lon), Ok(lat)) = (lon.parse(), lat.parse()) else { return Err(no_such("place")) };
    let (place, map) = (LatLon::new(lat, lon)?, now.served.map.clone());
    let find = move || -> Result<Vec<_>> {
        let stops = map.router(options)?.nearest(place, ROADS_OFFERED)?;
        let offer = |stop: &Stop| {
            let whole_road = map.whole_road(stop.way_id, stop.place, profile)?;
            Ok(json!({ "way_id": stop.way_id, "snap_m": stop.snap_m, "whole_road": whole_road }))
        };
        stops.iter().map(offer).collect()
    };
    queues.0.run(SMALL, move |_| Ok(reply::json(&find()?))).await
}

/// The map with its names and scenery. The first request reads an extract for them, while the rest
/// wait. In the server's own preparation that would come after every hierarchy.
fn whole_map(now: &Snapshot) -> &Map {
    let map = &now.served.map;
    now.loaded.scenery.get_or_init(|| drop(Tile::new(14, 0, 0).map(|any| map.backdrop(any))));
    map
}

fn cache(now: &Snapshot) -> MutexGuard<'_, HashMap<Tile, Bytes>> {
    now.loaded.tiles.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The parts of a path after its first. Axum's own extractor would refuse in plain text.
fn parameters<const N: usize>(url: &Uri) -> [&str; N] {
    let mut parts = url.path().split('/').skip(2);
    [(); N].map(|()| parts.next().unwrap_or_default())
}

fn no_such(thing: &str) -> Refusal {
    Code::InvalidUrl.because(format!("there is no such {thing}")).with_status(StatusCode::NOT_FOUND)
}
