//! The best order of some stops, as the command line writes it.

use axum::response::Response;
use route_router::viewer::View;
use route_router::{Places, TripEnd, TripOptions};

use super::format::{self, Format};
use super::service::{Input, Job, Service, Workload};
use crate::reply::{self, Result};
use crate::request::params::Params;

const ENDS: &[(&str, TripEnd)] =
    &[("round", TripEnd::Start), ("last", TripEnd::Last), ("any", TripEnd::Any)];

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    input.read_route(params, false)?;
    let mut options = TripOptions::default();
    options.end = params.choice("end", ENDS)?.unwrap_or(options.end);
    let (format, stops) = (input.format, Places::new("stops", input.labelled(params)?));
    Ok(Service::new(Workload::of_trip(input.places.len()), move |job| {
        answer(job, stops, &options, format)
    }))
}

fn answer(job: &Job, stops: Places, options: &TripOptions, format: Format) -> Result<Response> {
    if format == Format::View {
        let trip = job.router.trip_through(&stops.counted_from_one(), options)?;
        return Ok(format::view(&View::of_trip(&trip, &job.extras)?));
    }
    let trip = job.router.trip_through(&stops, options)?;
    Ok(reply::geojson(trip.to_geojson(&job.extras)?, job.notices(trip.notices())))
}
