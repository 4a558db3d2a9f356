//! `/loop`: round routes of some kilometres or minutes from a point.

use route_router::{LoopLength, LoopOptions};

use super::files;
use super::format::Format;
use super::service::{Input, Service, Workload};
use crate::queues::SMALL;
use crate::reply::{Code, Result};
use crate::request::params::Params;

const FORMATS: &[(&str, Format)] = &[
    ("geojson", Format::Geojson),
    ("gpx", Format::Gpx),
    ("fit", Format::Fit),
    ("tcx", Format::Tcx),
];

pub fn parse(params: &mut Params<'_>, input: Input<'_>) -> Result<Service> {
    if input.places.len() != 1 {
        let message = format!("a loop has one coordinate, not {}", input.places.len());
        return Err(Code::InvalidOptions.because(message));
    }
    let km = params.value("km", |given| given.number())?;
    let mut wanted =
        LoopOptions::new(match (km, params.value("minutes", |given| given.number())?) {
            (Some(km), None) => LoopLength::Kilometres(km),
            (None, Some(minutes)) => LoopLength::Minutes(minutes),
            _ => {
                return Err(
                    Code::InvalidOptions.because("give either km or minutes, such as km=25")
                );
            }
        });
    wanted.heading = params.value("heading", |given| given.parsed(LoopOptions::parse_heading))?;
    wanted.seed = params.value("seed", |given| given.whole())?.unwrap_or_default();
    wanted.alternatives = input.request.alternatives;
    wanted.check()?;
    let format = match input.format {
        Format::Geojson => params.choice("format", FORMATS)?.unwrap_or(Format::Geojson),
        of_page => of_page,
    };
    if wanted.alternatives > 0 && matches!(format, Format::Fit | Format::Tcx) {
        return Err(Code::InvalidOptions.because("fit and tcx have no place for alternatives"));
    }
    let start = input.labelled(params)?.remove(0);
    // It may cover the whole map, so it keeps out of the queue of single routes.
    Ok(Service::new(Workload::unbounded(SMALL + 1), move |job| {
        files::write(job, &job.router.loops(start, &wanted)?, format)
    }))
}
