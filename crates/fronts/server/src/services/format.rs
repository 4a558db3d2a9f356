//! The formats of the services that OSRM does not have.

use axum::http::{HeaderValue, header};
use axum::response::Response;
use route_router::viewer::View;

use crate::reply::{JSON, Result, reply, written};

/// How many unknown ways or coordinates a reply names.
pub const MOST_LISTED: usize = 100;

pub const GPX: &str = "application/gpx+xml";
pub const FIT: &str = "application/vnd.ant.fit";
pub const TCX: &str = "application/vnd.garmin.tcx+xml";

const UNKNOWN_WAYS: &str = "unknown-ways";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Geojson,
    Gpx,
    Fit,
    Tcx,
    /// OSRM's, with what Mapbox and Valhalla add to it for navigation apps.
    Navigation,
    /// The map page's own.
    View,
}

pub fn view(view: &View) -> Response {
    reply(JSON, view.to_json())
}

/// The ways of the what-if that the map lacks also go in a header.
pub fn file(
    media_type: &'static str,
    unknown_ways: &[i64],
    write: impl FnOnce(&mut Vec<u8>) -> std::result::Result<(), route_router::Error>,
) -> Result<Response> {
    let mut response = reply(media_type, written(write)?);
    let ids: Vec<_> = unknown_ways.iter().take(MOST_LISTED).map(i64::to_string).collect();
    if let Some(ids) = HeaderValue::try_from(ids.join(",")).ok().filter(|ids| !ids.is_empty()) {
        let headers = response.headers_mut();
        headers.insert(UNKNOWN_WAYS, ids);
        headers
            .insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(UNKNOWN_WAYS));
    }
    Ok(response)
}
