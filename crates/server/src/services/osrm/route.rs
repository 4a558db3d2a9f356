//! `/route`: the best route through some coordinates, and perhaps others.

use axum::response::Response;
use serde::Serialize;

use super::general::{Waypoint, read_waypoints, refusal};
use super::shape::{RouteObject, Shape};
use crate::reply::{self, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Work};

struct Route {
    shape: Shape,
    waypoints: Vec<usize>,
}

#[derive(Serialize)]
struct Reply<'a> {
    code: &'static str,
    routes: Vec<RouteObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<Waypoint<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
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
        Ok(reply::json(&Reply {
            code: "Ok",
            routes: routes
                .iter()
                .map(|choice| self.shape.route(job, &choice.route, &self.waypoints))
                .collect(),
            waypoints: self.shape.general.waypoints(&routes[0].route),
            notices: job.notices(routes[0].route.notices()),
        }))
    }
}
