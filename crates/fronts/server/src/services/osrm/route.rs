//! `/route`: the best route through some coordinates, and perhaps others.

use axum::response::Response;

use super::general::{read_waypoints, refusal};
use super::json::Json;
use super::shape::Shape;
use crate::reply::Result;
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Work};

struct Route {
    shape: Shape,
    waypoints: Vec<usize>,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
    let places = input.places.len();
    let waypoints = read_waypoints(params, places)?;
    // Nobody stops at a silent coordinate, so there is no reason to turn round there.
    input.read_route(params, waypoints.len() < places)?;
    Ok(Box::new(Route { shape: Shape::read(params, &mut input)?, waypoints }))
}

impl Service for Route {
    fn work(&self, places: usize) -> Work {
        Work::of_route(places)
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let routes = job.choices().map_err(|error| refusal(job, error))?;
        let (mut json, best, general) = (Json::ok(), &routes[0].route, self.shape.general);
        json.array(r#","routes":["#, &routes, |json, choice| {
            self.shape.open(json, job, &choice.route, &self.waypoints);
            json.raw("}");
        });
        general.waypoints(&mut json, r#","waypoints":["#, &best.0.anchors, |json, anchor| {
            general.open_snapped(json, &best.0.engine, &anchor.snap);
        });
        Ok(json.finish(job.notices(best.notices())))
    }
}
