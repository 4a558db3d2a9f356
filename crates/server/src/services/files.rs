//! A route as the command line writes it: GeoJSON or GPX.

use axum::response::Response;
use route_router::{Extras, Options};
use serde_json::Value;

use super::{Job, Service, read_continue_straight};
use crate::Settings;
use crate::reply::{Result, reply, to_json};
use crate::request::Params;

struct RouteFile {
    extras: Extras,
    continue_straight: bool,
}

pub fn parse_geojson(
    params: &mut Params<'_>,
    places: usize,
    _: &Settings,
) -> Result<Box<dyn Service>> {
    let continue_straight = read_continue_straight(params, places)?.unwrap_or(false);
    let mut extras = Extras::default();
    extras.steps = params.flag("steps")?.unwrap_or(false);
    Ok(Box::new(RouteFile { extras, continue_straight }))
}

impl Service for RouteFile {
    fn adjust(&self, options: &mut Options) {
        options.continue_straight = self.continue_straight;
    }

    fn answer(&self, job: &Job<'_>) -> Result<Response> {
        let route = job.router.route(&job.request.places)?;
        let notices = [job.notices(), route.notices()].concat();
        Ok(geojson(route.to_geojson(&self.extras), notices))
    }
}

pub fn geojson(mut collection: Value, notices: Vec<String>) -> Response {
    collection["notices"] = notices.into();
    reply("application/geo+json", to_json(&collection))
}
