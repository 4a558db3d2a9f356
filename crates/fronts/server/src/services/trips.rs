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
    let format = input.format;
    Ok(Service::new(Workload::of_trip(input.places.len()), move |job| {
        answer(job, &options, format)
    }))
}

fn answer(job: &Job, options: &TripOptions, format: Format) -> Result<Response> {
    let stops = Places::new("stops", job.places.iter().copied());
    let stops = if format.is_page() { stops.counted_from_one() } else { stops };
    let trip = job.router.trip_through(&stops, options)?;
    match format {
        Format::Geojson => {
            Ok(reply::geojson(trip.to_geojson(&job.extras)?, job.notices(trip.notices())))
        }
        Format::Gpx => format::file(format::GPX, job.router.unknown_ways(), |out| {
            trip.write(route_router::Format::Gpx, out, &job.extras)
        }),
        format => format.page(View::of_trip(&trip, &job.extras)?),
    }
}
