//! Traces on the roads, as the command line writes them.

use axum::response::Response;
use route_router::viewer::View;
use route_router::{ATTRIBUTION, Fix, MatchOptions, TableReader, TraceOptions, Traces};
use serde_json::json;

use super::format::{self, Format};
use super::osrm::fixes::{self, work_for};
use super::service::{Input, Job, Service};
use crate::reply::{self, Code, Result};
use crate::request::params::Params;
use crate::request::tables;

/// About the bytes of a fix in a file, to guess the work before it is read.
const BYTES_PER_FIX: usize = 50;
/// The fixes in one file, however well it is compressed.
const MOST_FIXES: u64 = 200_000;

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    let format = input.format;
    if let Some(file) = input.file.take() {
        let (work, options) = (work_for(file.len() / BYTES_PER_FIX), read_options(params, &input)?);
        let (tables, mut reading) = (tables::reader(params)?, TraceOptions::default());
        reading.id_column = params.value("id_column", |given| given.text().map(String::from))?;
        let name = match format {
            Format::View => params.value("name", |given| given.text().map(String::from))?,
            _ => None,
        };
        return Ok(Service::new(work, move |job| {
            let traces = read(name.as_deref().unwrap_or("the body"), &file, &tables, &reading)?;
            of_file(job, traces, &options, format)
        }));
    }
    if format != Format::Geojson {
        return Err(Code::InvalidContentType.because("the body must be a file of traces"));
    }
    let (fixes, options) = (fixes::read(params, &input)?, read_options(params, &input)?);
    Ok(Service::new(work_for(fixes.len()), move |job| of_coordinates(job, &fixes, &options)))
}

fn read_options(params: &mut Params<'_>, input: &Input<'_>) -> Result<MatchOptions> {
    let mut options = fixes::read_options(params)?;
    options.split_stops_s = params.value("split_stops", |given| given.number())?;
    options.details = input.request.extras.details;
    Ok(options.check().map(|()| options)?)
}

fn of_coordinates(job: &Job, fixes: &[Fix], options: &MatchOptions) -> Result<Response> {
    let matched = job.router.match_trace(fixes, options)?;
    let collection = json!({
        "type": "FeatureCollection",
        "attribution": ATTRIBUTION,
        "features": matched.trips_to_geojson("1"),
    });
    Ok(reply::geojson(collection, fixes::notices(job, &matched)))
}

fn of_file(job: &Job, file: Traces, options: &MatchOptions, format: Format) -> Result<Response> {
    if format == Format::View {
        return Ok(format::view(&View::of_traces(&job.router, file, options)?));
    }
    let mut json = Vec::new();
    let notices =
        job.router.write_matches(file, options, route_router::Format::Geojson, &mut json)?;
    // The file ends with notices of its own, which those of the reply replace.
    // They follow its last line break but one, since JSON's texts hold none.
    let end = json.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
    json.truncate(end.expect("each feature has its line"));
    json.extend(b"]}");
    Ok(reply::geojson_text(json, job.notices(notices)))
}

fn read(name: &str, file: &[u8], reader: &TableReader, options: &TraceOptions) -> Result<Traces> {
    let traces = Traces::read(name, reader.input(file), options);
    let traces = traces.and_then(|traces| tables::finish(reader).map(|()| traces));
    // This file's faults are the client's, unlike the map's.
    let traces = traces.map_err(|cause| Code::InvalidValue.because(cause))?;
    match traces.fix_count() > MOST_FIXES {
        true => Err(Code::TooBig
            .because(format!("a file has at most {MOST_FIXES} fixes; `route match` takes more"))),
        false => Ok(traces),
    }
}
