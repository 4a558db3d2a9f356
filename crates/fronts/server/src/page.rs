//! The map page at `/`, and the roads that it draws.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::Response;
use axum::routing::get;
use route_router::{LatLon, Map, Options, Stop};
use route_viewer::{self as viewer, Tile};
use serde_json::json;

use crate::lanes::{Lanes, SMALL};
use crate::reply::{self, Code, JSON, Refusal, Result, reply};
use crate::served::Served;
use crate::settings::Settings;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

/// Each comes after those that it imports.
const MODULES: [&str; 10] = [
    include_str!("../web/plan.js"),
    include_str!("../web/api.js"),
    include_str!("../web/downloads.js"),
    include_str!("../web/changes.js"),
    include_str!("../web/search.js"),
    include_str!("../web/answer.js"),
    include_str!("../web/closures.js"),
    include_str!("../web/places.js"),
    include_str!("../web/panel.js"),
    include_str!("../web/main.js"),
];

/// Up to this zoom a tile may hold much of the map. Such tiles are few, so they are kept.
const LAST_ZOOM_KEPT: u32 = 8;
const MOST_TILES_KEPT: usize = 256;
/// Enough for the roads of a junction, and those above and below it.
const ROADS_OFFERED: usize = 8;

struct Page {
    map: Map,
    /// Its own, so that drawing never holds up a route.
    lanes: Lanes,
    kept: Mutex<HashMap<Tile, Bytes>>,
}

pub fn routes(map: Map, settings: Settings) -> axum::Router {
    let style = || [viewer::STYLE, include_str!("../web/page.css")].concat();
    let page = Page { map, lanes: Lanes::new(&settings), kept: Mutex::default() };
    axum::Router::new()
        .route(
            "/",
            get(async || file("text/html; charset=UTF-8", include_str!("../web/page.html").into())),
        )
        .route("/page.css", get(async move || file("text/css; charset=UTF-8", style())))
        .route(
            "/page.js",
            get(async || file("text/javascript; charset=UTF-8", viewer::script(&MODULES))),
        )
        .route("/page.json", get(about))
        .route("/roads/{z}/{x}/{y}", get(tile))
        .route("/ways/{id}", get(way))
        .route("/ways-near/{profile}/{lon}/{lat}", get(ways_near))
        .with_state(Arc::new(page))
}

fn file(content_type: &'static str, text: String) -> Response {
    let mut response = reply(content_type, text);
    let policy = HeaderValue::from_static(POLICY);
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    response
}

/// What the page needs beyond `/health`.
async fn about(State(page): State<Arc<Page>>) -> Result<Response> {
    let map = page.map.clone();
    let languages: Vec<_> = viewer::Language::all().map(viewer::Language::tag).collect();
    let about = move || json!({ "home": viewer::home(&map.0), "languages": languages });
    page.lanes.run(SMALL, move |_| Ok(reply::json(&about()))).await
}

async fn tile(State(page): State<Arc<Page>>, url: Uri) -> Result<Response> {
    let [Ok(zoom), Ok(x), Ok(y)] = parameters(&url).map(str::parse) else {
        return Err(no_such("tile"));
    };
    let tile = Tile::new(zoom, x, y).ok_or_else(|| no_such("tile"))?;
    if let Some(drawing) = page.kept().get(&tile) {
        return Ok(reply(JSON, drawing.clone()));
    }
    let map = page.map.clone();
    let drawing = page
        .lanes
        .run(SMALL + 1, move |_| Ok(Bytes::from(route_router::draw_tile(&map, tile))))
        .await?;
    if zoom <= LAST_ZOOM_KEPT {
        let mut kept = page.kept();
        if kept.len() >= MOST_TILES_KEPT {
            kept.clear();
        }
        kept.insert(tile, drawing.clone());
    }
    Ok(reply(JSON, drawing))
}

async fn way(State(page): State<Arc<Page>>, url: Uri) -> Result<Response> {
    let [id] = parameters(&url);
    let (id, map) = (id.parse().map_err(|_| no_such("way"))?, page.map.clone());
    let find = move || viewer::way(&map.0, id).ok_or_else(|| no_such("way"));
    page.lanes.run(SMALL, move |_| Ok(reply::json(&find()?))).await
}

async fn ways_near(
    State(page): State<Arc<Page>>,
    Extension(served): Extension<Arc<Served>>,
    url: Uri,
) -> Result<Response> {
    let [profile, lon, lat] = parameters(&url);
    let mut options = Options::default();
    options.rules = Some(served.profile(profile).map_err(|_| no_such("profile"))?);
    let (Ok(lon), Ok(lat)) = (lon.parse(), lat.parse()) else { return Err(no_such("place")) };
    let (place, map) = (LatLon::new(lat, lon)?, page.map.clone());
    let find = move || -> Result<Vec<_>> {
        let travel = options.rules().travel();
        let stops = map.router(options)?.nearest(place, ROADS_OFFERED);
        let offer = |stop: &Stop| {
            let whole_road = viewer::whole_road(&map.0, stop.way_id, stop.place, travel);
            json!({ "way_id": stop.way_id, "snap_m": stop.snap_m, "whole_road": whole_road })
        };
        Ok(stops.iter().map(offer).collect())
    };
    page.lanes.run(SMALL, move |_| Ok(reply::json(&find()?))).await
}

impl Page {
    fn kept(&self) -> MutexGuard<'_, HashMap<Tile, Bytes>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The parts of a path after its first. Axum's own extractor would refuse in plain text.
fn parameters<const N: usize>(url: &Uri) -> [&str; N] {
    let mut parts = url.path().split('/').skip(2);
    [(); N].map(|()| parts.next().unwrap_or_default())
}

fn no_such(thing: &str) -> Refusal {
    Code::InvalidUrl.because(format!("there is no such {thing}")).with_status(StatusCode::NOT_FOUND)
}
