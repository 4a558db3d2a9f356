//! A route as the command line writes it.

use axum::response::Response;
use route_viewer::Page;

use super::format::{self, Format};
use super::service::{Input, Job, Service, Work};
use crate::reply::{self, Result};
use crate::request::params::Params;

struct RouteFile(Format);

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
    input.read_route(params, false)?;
    Ok(Box::new(RouteFile(input.format)))
}

impl Service for RouteFile {
    fn work(&self, places: usize) -> Work {
        Work::of_route(places)
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let route = job.router.route(&job.places)?;
        match self.0 {
            Format::Geojson => {
                Ok(reply::geojson(route.to_geojson(&job.extras), job.notices(route.notices())))
            }
            Format::Gpx => {
                format::gpx(job.router.unknown_ways(), |out| route.write_gpx(out, &job.extras))
            }
            page => page.page(Page::of_routes(&[(None, &route.0)], &job.extras), job.notices([])),
        }
    }
}
