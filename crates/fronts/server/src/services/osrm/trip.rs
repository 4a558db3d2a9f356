//! `/trip`: the best order in which to visit some coordinates.

use axum::response::Response;
use route_router::{ErrorKind, TripEnd, TripOptions};

use super::general::no_segment;
use super::json::Json;
use super::shape::Shape;
use crate::reply::{Code, Refusal, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Work};

struct Trip {
    shape: Shape,
    options: TripOptions,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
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
    Ok(Box::new(Trip { shape: Shape::read(params, &mut input)?, options }))
}

impl Service for Trip {
    fn work(&self, places: usize) -> Work {
        Work::of_trip(places)
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let trip = job.router.trip(&job.places, &self.options).map_err(|error| {
            match (error.kind(), error.place()) {
                (ErrorKind::NoRoadNearby | ErrorKind::NoRoute, at) => {
                    refusal(job, at, error.kind())
                }
                _ => error.into(),
            }
        })?;
        // Clients expect every waypoint to have its place in the trip.
        if let Some(&(index, cause)) = trip.left_out.first() {
            return Err(refusal(job, Some(index), cause));
        }
        let (route, general) = (&trip.route.0, self.shape.general);
        let mut visits: Vec<(usize, usize)> = trip.order.iter().copied().zip(0..).collect();
        visits.truncate(job.places.len());
        visits.sort_unstable();
        let mut json = Json::ok();
        json.raw(r#","trips":["#);
        self.shape.open(&mut json, job, &trip.route, &Vec::from_iter(0..route.anchors.len()));
        json.raw("}]");
        general.waypoints(&mut json, r#","waypoints":["#, visits, |json, (_, index)| {
            general.open_snapped(json, &route.engine, &route.anchors[index].snap);
            json.member(r#","trips_index":0,"waypoint_index":"#, Some(index));
        });
        Ok(json.finish(job.notices(trip.route.notices())))
    }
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
