//! `/route`: the best route through some coordinates, and perhaps others.

use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;

use super::common::{read_waypoints, refusal};
use super::objects::{self, Plain, Reply, Waypoint};
use super::route_options::RouteOptions;
use crate::reply::Result;
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Workload};
use crate::services::stages::Stages;

#[derive(Serialize, JsonSchema)]
pub struct RouteReply<'a> {
    /// The best first.
    routes: Vec<objects::Route<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<Waypoint>>,
}

/// Which coordinates a reply's `waypoints` has.
#[derive(Clone, Copy, PartialEq)]
pub enum Listed {
    All,
    /// Those at which legs start and end, as in Mapbox's replies.
    Stops,
}

pub fn parse(params: &mut Params<'_>, input: Input<'_>) -> Result<Service> {
    parse_listing(params, input, Listed::All)
}

pub fn parse_listing(
    params: &mut Params<'_>,
    mut input: Input<'_>,
    listed: Listed,
) -> Result<Service> {
    let places = input.places.len();
    let waypoints = read_waypoints(params, places)?;
    // Nobody stops at a silent coordinate, so there is no reason to turn round there.
    let keeps_on = waypoints.len() < places || input.request.options.continue_straight;
    input.read_route(params, keeps_on)?;
    let output = RouteOptions::read(params, &mut input)?;
    Ok(Service::new(Workload::of_route(places), move |job| {
        answer(job, &output, &waypoints, listed)
    }))
}

pub fn answer(
    job: &Job,
    output: &RouteOptions,
    ends: &[usize],
    listed: Listed,
) -> Result<Response> {
    let choices = job.choices().map_err(|error| refusal(job, error))?;
    let (best, common) = (&choices[0].route, output.common);
    let all = Vec::from_iter(choices.iter().map(|choice| Stages::new(&choice.route, ends)));
    let routes = all.iter().map(|stages| output.route(job, stages));
    let is_listed = |index: &usize| listed == Listed::All || ends.binary_search(index).is_ok();
    let stops = || best.stops().into_iter().enumerate().filter(|(index, _)| is_listed(index));
    let waypoints = || stops().map(|(_, stop)| common.waypoint(stop, Plain {}));
    let waypoints = common.has_waypoints.then(|| waypoints().collect());
    let result = RouteReply { routes: routes.collect(), waypoints };
    Ok(Reply::new(job, result, job.notices(best.notices())).send())
}
