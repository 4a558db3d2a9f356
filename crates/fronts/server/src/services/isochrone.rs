//! `/isochrone`: the areas within some minutes or kilometres of a point.

use axum::response::Response;
use route_router::viewer::View;
use route_router::{IsochroneOptions, IsochroneUnit};

use super::format::Format;
use super::service::{Input, Job, Service, Workload};
use crate::queues::SMALL;
use crate::reply::{self, Code, Result};
use crate::request::params::Params;

struct Areas {
    wanted: IsochroneOptions,
    format: Format,
}

pub fn parse(params: &mut Params<'_>, input: Input<'_>) -> Result<Box<dyn Service>> {
    if input.places.len() != 1 {
        let message = format!("an isochrone has one coordinate, not {}", input.places.len());
        return Err(Code::InvalidOptions.because(message));
    }
    let minutes = params.list("minutes", &[',', ';'], |given| given.number())?;
    let km = params.list("km", &[',', ';'], |given| given.number())?;
    let mut wanted = IsochroneOptions::default();
    (wanted.unit, wanted.limits) = match (minutes.is_empty(), km.is_empty()) {
        (false, true) => (IsochroneUnit::Minutes, minutes),
        (true, false) => (IsochroneUnit::Kilometres, km),
        _ => {
            let message = "give either minutes or km, such as minutes=5,10";
            return Err(Code::InvalidOptions.because(message));
        }
    };
    wanted.reverse = params.flag("reverse")?.unwrap_or(false);
    Ok(Box::new(Areas { wanted, format: input.format }))
}

impl Service for Areas {
    /// It may cover the whole map, so it keeps out of the queue of single routes.
    fn work(&self, _places: usize) -> Workload {
        Workload::unbounded(SMALL + 1)
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let isochrone = job.router.isochrone(job.places[0], &self.wanted)?;
        if self.format.is_page() {
            return self.format.page(View::of_isochrone(&isochrone)?);
        }
        Ok(reply::geojson(isochrone.to_geojson(), job.notices(isochrone.notices())))
    }
}
