//! A route as the command line writes it.

use axum::response::Response;
use route_router::Choices;
use route_router::viewer::View;

use super::format::{self, Format};
use super::service::{Input, Job, Service, Workload};
use crate::reply::{self, Result};
use crate::request::params::Params;

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    input.read_route(params, false)?;
    let (format, places) = (input.format, input.labelled(params)?);
    Ok(Service::new(Workload::of_route(input.places.len()), move |job| {
        write(job, &job.choices_between(&places)?, format)
    }))
}

pub fn write(job: &Job, choices: &Choices, format: Format) -> Result<Response> {
    let (best, extras) = (&choices[0].route, &job.extras);
    let write = |format| move |out: &mut Vec<u8>| choices.write(format, out, extras);
    match format {
        Format::Geojson | Format::Navigation => {
            let json = reply::written(write(route_router::Format::Geojson))?;
            Ok(reply::geojson_text(json, job.notices(best.notices())))
        }
        Format::Gpx => {
            format::file(format::GPX, job.router.unknown_ways(), write(route_router::Format::Gpx))
        }
        Format::Fit => {
            format::file(format::FIT, job.router.unknown_ways(), write(route_router::Format::Fit))
        }
        Format::Tcx => {
            format::file(format::TCX, job.router.unknown_ways(), write(route_router::Format::Tcx))
        }
        Format::View => Ok(format::view(&View::of_routes(choices, extras)?)),
    }
}
