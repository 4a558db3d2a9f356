//! `/isochrone`: the areas within some minutes or kilometres of a point.

use axum::response::Response;
use route_router::{IsochroneOptions, IsochroneUnit};

use super::files::geojson;
use super::{Job, Service};
use crate::Settings;
use crate::lanes::SMALL;
use crate::reply::{Code, Result};
use crate::request::{Params, number};

pub fn parse(params: &mut Params<'_>, places: usize, _: &Settings) -> Result<Box<dyn Service>> {
    if places != 1 {
        return Err(
            Code::InvalidOptions.because(format!("an isochrone has one coordinate, not {places}"))
        );
    }
    let minutes = params.list("minutes", &[',', ';'], number)?;
    let km = params.list("km", &[',', ';'], number)?;
    let mut wanted = IsochroneOptions::default();
    (wanted.unit, wanted.limits) = match (minutes.is_empty(), km.is_empty()) {
        (false, true) => (IsochroneUnit::Minutes, minutes),
        (true, false) => (IsochroneUnit::Kilometres, km),
        _ => {
            return Err(
                Code::InvalidOptions.because("give either minutes or km, such as minutes=5,10")
            );
        }
    };
    wanted.reverse = params.flag("reverse")?.unwrap_or(false);
    Ok(Box::new(wanted))
}

impl Service for IsochroneOptions {
    fn searches(&self, _places: usize) -> usize {
        0
    }

    /// It may cover the whole map, so it keeps out of the lane of single routes.
    fn size(&self, _places: usize) -> usize {
        SMALL + 1
    }

    fn answer(&self, job: &Job<'_>) -> Result<Response> {
        let isochrone = job.router.isochrone(job.request.places[0], self)?;
        Ok(geojson(isochrone.to_geojson(), [job.notices(), isochrone.notices()].concat()))
    }
}
