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

struct TripFile {
    options: TripOptions,
    format: Format,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
    input.read_route(params, false)?;
    let mut options = TripOptions::default();
    options.end = params.choice("end", ENDS)?.unwrap_or(options.end);
    Ok(Box::new(TripFile { options, format: input.format }))
}

impl Service for TripFile {
    fn work(&self, places: usize) -> Workload {
        Workload::of_trip(places)
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let stops = Places::new("stops", job.places.iter().copied());
        let stops = if self.format.is_page() { stops.counted_from_one() } else { stops };
        let trip = job.router.trip_through(&stops, &self.options)?;
        match self.format {
            Format::Geojson => {
                Ok(reply::geojson(trip.to_geojson(&job.extras)?, job.notices(trip.notices())))
            }
            Format::Gpx => format::gpx(job.router.unknown_ways(), |out| {
                trip.write(route_router::Format::Gpx, out, &job.extras)
            }),
            format => format.page(View::of_trip(&trip, &job.extras)?),
        }
    }
}
