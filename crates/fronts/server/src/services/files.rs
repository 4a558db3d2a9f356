//! A route as the command line writes it.

use axum::response::Response;
use route_router::viewer::View;

use super::format::{self, Format};
use super::service::{Input, Job, Service, Workload};
use crate::reply::{self, Result};
use crate::request::params::Params;

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    input.read_route(params, false)?;
    let format = input.format;
    Ok(Service::new(Workload::of_route(input.places.len()), move |job| answer(job, format)))
}

fn answer(job: &Job, format: Format) -> Result<Response> {
    let choices = &job.choices()?;
    let (best, extras) = (&choices[0].route, &job.extras);
    let write = |format| move |out: &mut Vec<u8>| choices.write(format, out, extras);
    match format {
        Format::Geojson => {
            let json = reply::written(write(route_router::Format::Geojson))?;
            Ok(reply::geojson_text(json, job.notices(best.notices())))
        }
        Format::Gpx => format::gpx(job.router.unknown_ways(), write(route_router::Format::Gpx)),
        format => format.page(View::of_routes(choices, extras)?),
    }
}
