//! `/isochrone`: the areas within some minutes or kilometres of a point.

use route_router::viewer::View;
use route_router::{IsochroneOptions, IsochroneUnit};

use super::format::{self, Format};
use super::service::{Input, Service, Workload};
use crate::queues::SMALL;
use crate::reply::{self, Code, Result};
use crate::request::params::Params;

pub fn parse(params: &mut Params<'_>, input: Input<'_>) -> Result<Service> {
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
    let (format, place) = (input.format, input.labelled(params)?.remove(0));
    // It may cover the whole map, so it keeps out of the queue of single routes.
    Ok(Service::new(Workload::unbounded(SMALL + 1), move |job| {
        let isochrone = job.router.isochrone(place, &wanted)?;
        if format == Format::View {
            return Ok(format::view(&View::of_isochrone(&isochrone)?));
        }
        Ok(reply::geojson(isochrone.to_geojson(), job.notices(isochrone.notices())))
    }))
}
