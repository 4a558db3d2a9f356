//! A route as the command line writes it: GeoJSON or GPX.

use axum::http::{HeaderValue, header};
use axum::response::Response;
use route_router::{Extras, Options};
use serde_json::Value;

use super::{Job, MOST_LISTED, Service, read_continue_straight};
use crate::Settings;
use crate::reply::{Code, Result, reply, to_json};
use crate::request::Params;

const UNKNOWN_WAYS: &str = "unknown-ways";

struct RouteFile {
    is_gpx: bool,
    extras: Extras,
    continue_straight: bool,
}

pub fn parse_geojson(
    params: &mut Params<'_>,
    places: usize,
    _: &Settings,
) -> Result<Box<dyn Service>> {
    parse(params, places, false)
}

pub fn parse_gpx(params: &mut Params<'_>, places: usize, _: &Settings) -> Result<Box<dyn Service>> {
    parse(params, places, true)
}

fn parse(params: &mut Params<'_>, places: usize, is_gpx: bool) -> Result<Box<dyn Service>> {
    let continue_straight = read_continue_straight(params, places)?.unwrap_or(false);
    let mut extras = Extras::default();
    extras.steps = params.flag("steps")?.unwrap_or(false);
    Ok(Box::new(RouteFile { is_gpx, extras, continue_straight }))
}

impl Service for RouteFile {
    fn adjust(&self, options: &mut Options) {
        options.continue_straight = self.continue_straight;
    }

    fn answer(&self, job: &Job<'_>) -> Result<Response> {
        let route = job.router.route(&job.request.places)?;
        if !self.is_gpx {
            let notices = [job.notices(), route.notices()].concat();
            return Ok(geojson(route.to_geojson(&self.extras), notices));
        }
        let mut gpx = Vec::new();
        route.write_gpx(&mut gpx, &self.extras).map_err(|e| Code::InternalError.because(e))?;
        let mut response = reply("application/gpx+xml", gpx);
        let unknown = job.router.unknown_ways().iter().take(MOST_LISTED);
        let ids = unknown.map(i64::to_string).collect::<Vec<_>>().join(",");
        if let Some(ids) = HeaderValue::try_from(ids).ok().filter(|ids| !ids.is_empty()) {
            let headers = response.headers_mut();
            headers.insert(UNKNOWN_WAYS, ids);
            headers.insert(
                header::ACCESS_CONTROL_EXPOSE_HEADERS,
                HeaderValue::from_static(UNKNOWN_WAYS),
            );
        }
        Ok(response)
    }
}

pub fn geojson(mut collection: Value, notices: Vec<String>) -> Response {
    collection["notices"] = notices.into();
    reply("application/geo+json", to_json(&collection))
}
