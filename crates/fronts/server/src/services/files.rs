//! A route as the command line writes it.

use axum::response::Response;
use route_formats::route::{Alternative, to_geojson, write_gpx};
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
        let choices = job.choices()?;
        let (best, extras) = (&choices[0].route, &job.extras);
        let named = choices.iter().map(|choice| (choice.name.as_deref(), &choice.route.0));
        let others: Vec<_> =
            named.clone().skip(1).map(|(name, route)| Alternative { route, name }).collect();
        match self.0 {
            Format::Geojson => Ok(reply::geojson(
                to_geojson(&best.0, &others, extras),
                job.notices(best.notices()),
            )),
            Format::Gpx => format::gpx(job.router.unknown_ways(), |out| {
                write_gpx(&best.0, &others, out, extras)
            }),
            format => format.page(Page::of_routes(&Vec::from_iter(named), extras), job.notices([])),
        }
    }
}
