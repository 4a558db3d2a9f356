//! Traces on the roads, as the command line writes them.

use axum::body::Bytes;
use axum::response::Response;
use route_router::viewer::View;
use route_router::{ATTRIBUTION, Fix, MatchOptions, TraceOptions, Traces};
use serde_json::json;

use super::format::{self, Format};
use super::osrm::fixes::{self, work_for};
use super::service::{Input, Job, Service, Workload};
use crate::reply::{self, Code, Result};
use crate::request::params::Params;

/// About the bytes of a fix in a file, to guess the work before it is read.
const BYTES_PER_FIX: usize = 50;
/// The fixes in one file, however well it is compressed.
const MOST_FIXES: u64 = 200_000;

enum Source {
    Coordinates(Vec<Fix>),
    File(Bytes),
}

struct MatchFile {
    source: Source,
    options: MatchOptions,
    format: Format,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
    let source = match input.file.take() {
        Some(file) => Source::File(file),
        None if input.format == Format::Geojson => {
            Source::Coordinates(fixes::read(params, &input)?)
        }
        None => return Err(Code::InvalidContentType.because("the body must be a file of traces")),
    };
    Ok(Box::new(MatchFile { source, options: fixes::read_options(params)?, format: input.format }))
}

impl Service for MatchFile {
    fn work(&self, places: usize) -> Workload {
        match &self.source {
            Source::Coordinates(_) => work_for(places),
            Source::File(file) => work_for(file.len() / BYTES_PER_FIX),
        }
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let file = match &self.source {
            Source::File(file) => read(file)?,
            Source::Coordinates(fixes) => {
                let matched = job.router.match_trace(fixes, &self.options)?;
                let collection = json!({
                    "type": "FeatureCollection",
                    "attribution": ATTRIBUTION,
                    "features": [matched.to_geojson("1")],
                });
                return Ok(reply::geojson(collection, fixes::notices(job, &matched)));
            }
        };
        let write = |file, format, out: &mut Vec<u8>| {
            job.router.write_matches(file, &self.options, format, out)
        };
        match self.format {
            Format::Geojson => {
                let mut json = Vec::new();
                let notices = write(file, route_router::Format::Geojson, &mut json)?;
                Ok(reply::geojson_text(json, job.notices(notices)))
            }
            Format::Gpx => format::gpx(job.router.unknown_ways(), |out| {
                write(file, route_router::Format::Gpx, out).map(drop)
            }),
            format => format.page(View::of_traces(&job.router, file, &self.options)?),
        }
    }
}

fn read(file: &[u8]) -> Result<Traces> {
    let traces = Traces::read("the body", file, &TraceOptions::default());
    // This file's faults are the client's, unlike the map's.
    let traces = traces.map_err(|cause| Code::InvalidValue.because(cause))?;
    match traces.fix_count() > MOST_FIXES {
        true => Err(Code::TooBig
            .because(format!("a file has at most {MOST_FIXES} fixes; `route match` takes more"))),
        false => Ok(traces),
    }
}
