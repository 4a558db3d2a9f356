//! Traces on the roads, as the command line writes them.

use axum::body::Bytes;
use axum::response::Response;
use route_router::viewer::View;
use route_router::{ATTRIBUTION, Error, Fix, MatchOptions, TraceOptions, Traces};
use serde_json::json;

use super::format::{self, Format};
use super::osrm::fixes::{self, work_for};
use super::service::{Input, Job, Service, Workload};
use crate::reply::{self, Code, Refusal, Result};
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
        let (traces, notices) = match &self.source {
            Source::Coordinates(fixes) => {
                (vec![("1".to_owned(), fixes.clone())], job.notices(fixes::unused_options(job)))
            }
            Source::File(file) => {
                let traces = read(file)?;
                if self.format == Format::Gpx {
                    return format::gpx(job.router.unknown_ways(), |out| {
                        let format = route_router::Format::Gpx;
                        job.router.write_matches(traces, &self.options, format, out).map(drop)
                    });
                }
                let notices = job.notices(traces.notices());
                let traces =
                    traces.map(|trace| trace.map(|at| (at.id, at.fixes)).map_err(unreadable));
                (traces.collect::<Result<_>>()?, notices)
            }
        };
        let matches = traces.iter().map(|(_, fixes)| job.router.match_trace(fixes, &self.options));
        let matches = matches.collect::<std::result::Result<Vec<_>, _>>()?;
        let all = traces.iter().zip(&matches);
        if self.format.is_page() {
            let all: Vec<_> = all.map(|((id, fixes), found)| (&**id, &**fixes, found)).collect();
            return self.format.page(View::of_matches(&job.router, &all)?, notices);
        }
        let features: Vec<_> = all.map(|((id, _), found)| found.to_geojson(id)).collect();
        let collection = json!({ "type": "FeatureCollection", "attribution": ATTRIBUTION, "features": features });
        Ok(reply::geojson(collection, notices))
    }
}

fn read(file: &[u8]) -> Result<Traces> {
    let traces = Traces::read("the body", file, &TraceOptions::default()).map_err(unreadable)?;
    match traces.fix_count() > MOST_FIXES {
        true => Err(Code::TooBig
            .because(format!("a file has at most {MOST_FIXES} fixes; `route match` takes more"))),
        false => Ok(traces),
    }
}

/// This file's faults are the client's, unlike the map's.
fn unreadable(cause: Error) -> Refusal {
    Code::InvalidValue.because(cause)
}
