//! `/trip`: the best order in which to visit some coordinates.

use axum::response::Response;
use route_router::{ErrorKind, Trip, TripEnd, TripOptions};
use schemars::JsonSchema;
use serde::Serialize;

use super::common::no_segment;
use super::objects::{Reply, Route, Waypoint};
use super::route_options::RouteOptions;
use crate::reply::{Code, Refusal, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Workload};
use crate::services::stages::Stages;

#[derive(Serialize, JsonSchema)]
pub struct TripReply<'a> {
    trips: [Route<'a>; 1],
    /// In the order of the coordinates.
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<Waypoint<Visit>>>,
}

#[derive(Serialize, JsonSchema)]
struct Visit {
    /// Always 0.
    trips_index: u8,
    /// Its turn in the trip.
    waypoint_index: usize,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    input.read_route(params, false)?;
    let is_round = params.flag("roundtrip")?.unwrap_or(true);
    let starts_first = params.choice("source", &[("any", false), ("first", true)])? == Some(true);
    let ends_last = params.choice("destination", &[("any", false), ("last", true)])? == Some(true);
    let mut options = TripOptions::default();
    options.end = match (is_round, ends_last) {
        (true, false) => TripEnd::Start,
        (true, true) => TripEnd::LastThenStart,
        (false, true) => TripEnd::Last,
        (false, false) => TripEnd::Any,
    };
    // A plain round trip is as long wherever it starts.
    options.any_start = !starts_first && (ends_last || !is_round);
    let output = RouteOptions::read(params, &mut input)?;
    Ok(Service::new(Workload::of_trip(input.places.len()), move |job| {
        answer(job, &output, &options)
    }))
}

/// The best trip through all of the places.
pub fn solve(job: &Job, options: &TripOptions) -> Result<Trip> {
    let trip = job.router.trip(&job.places, options).map_err(|error| {
        match (error.kind(), error.place()) {
            (ErrorKind::NoRoadNearby | ErrorKind::NoRoute, at) => refusal(job, at, error.kind()),
            _ => error.into(),
        }
    })?;
    // Clients expect every waypoint to have its place in the trip.
    if let Some(&(index, cause)) = trip.left_out.first() {
        return Err(refusal(job, Some(index), cause));
    }
    Ok(trip)
}

pub fn answer(job: &Job, output: &RouteOptions, options: &TripOptions) -> Result<Response> {
    let trip = solve(job, options)?;
    let (stops, common) = (trip.route.stops(), output.common);
    let ends = Vec::from_iter(0..stops.len());
    let stages = Stages::new(&trip.route, &ends);
    let trips = [output.route(job, &stages)];
    // A round trip lists its start twice.
    let mut visits = Vec::from_iter(stops.into_iter().enumerate().take(job.places.len()));
    visits.sort_unstable_by_key(|&(turn, _)| trip.order[turn]);
    let waypoint =
        |(waypoint_index, stop)| common.waypoint(stop, Visit { trips_index: 0, waypoint_index });
    let waypoints = common.has_waypoints.then(|| visits.into_iter().map(waypoint).collect());
    Ok(Reply::new(job, TripReply { trips, waypoints }, job.notices(trip.route.notices())).send())
}

fn refusal(job: &Job, index: Option<usize>, cause: ErrorKind) -> Refusal {
    let start = "No trip visiting all destinations possible";
    match (index, cause) {
        (Some(index), ErrorKind::NoRoadNearby) => no_segment(job, index),
        (Some(index), _) => Code::NoTrips.because(format!(
            "{start}: coordinate {index} is cut off; /geojson-trip/v1 leaves such places out"
        )),
        (None, _) => Code::NoTrips.because(start),
    }
}
