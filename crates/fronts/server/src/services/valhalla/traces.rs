//! `/trace_route` and `/trace_attributes`.

use route_router::{Fix, LatLon, MatchOptions};

use super::edges::Attributes;
use super::locations::{self, Kind, Location};
use super::query::{Output, Query, list, object};
use super::routes::Writer;
use super::trip::Planned;
use super::{Answer, refused};
use crate::reply::{Code, Result};
use crate::request::places::decoded;
use crate::services::osrm::fixes::{self, work_for};
use crate::services::osrm::matching::Matching;
use crate::services::service::{Job, Workload};

pub fn read_route(query: &mut Query<'_>) -> Result<(Workload, Answer)> {
    let ((shape, matching), writer) = (read_trace(query)?, Writer::read(query)?);
    let work = work_for(shape.len());
    let answer = move |job: &Job| match &writer {
        Writer::Osrm(output) => matching.answer(job, output),
        Writer::Own(own) => {
            let matched = matching.solve(job)?;
            let parts = matching.parts(&matched)?;
            // As in Valhalla, the parts after a break are the alternates.
            let planned = parts.iter().map(|part| Planned {
                stages: part.stages(),
                locations: (part.ends.iter().map(|&stop| (stop, part.fixes[stop])))
                    .map(|(stop, fix)| (stop, &shape[fix], fix))
                    .collect(),
            });
            own.write(job, &Vec::from_iter(planned), fixes::notices(job, &matched))
        }
    };
    Ok((work, Box::new(answer)))
}

pub fn read_attributes(query: &mut Query<'_>) -> Result<(Workload, Answer)> {
    let (shape, mut matching) = read_trace(query)?;
    // A break would cut an edge in two.
    matching.waypoints.clear();
    query.output(&[Output::Json])?;
    let attributes = Attributes::read(query)?;
    let answer = move |job: &Job| {
        let matched = matching.solve(job)?;
        Ok(attributes.reply(job, &matched, &matching.parts(&matched)?))
    };
    Ok((work_for(shape.len()), Box::new(answer)))
}

fn read_trace(query: &mut Query<'_>) -> Result<(Vec<Location>, Matching)> {
    let mut shape =
        match query.params.value("encoded_polyline", |given| given.text().map(String::from))? {
            None => locations::read(query, "shape", 134)?,
            Some(code) => {
                let points = decoded(&code, 6, query.settings.max_coordinates)?.into_iter();
                let points = points.map(|(lon, lat)| Ok(LatLon::new(lat, lon)?.into()));
                points.collect::<Result<_>>()?
            }
        };
    match shape.len() {
        0 => return Err(refused(114, "shape or encoded_polyline is missing")),
        1 => return Err(refused(123, "a shape has at least two points")),
        _ => read_durations(query, &mut shape)?,
    }
    // Matching finds an exact line's own roads too.
    query
        .params
        .choice("shape_match", &[("walk_or_snap", ()), ("map_snap", ()), ("edge_walk", ())])?;
    let (mut tuning, mut options) =
        (object(&mut query.params, "trace_options")?, MatchOptions::default());
    options.noise_m =
        tuning.value("gps_accuracy", |given| given.number())?.filter(|&metres| metres != 0.0);
    options.check().map_err(|cause| refused(158, format_args!("gps_accuracy: {cause}")))?;
    query.warnings.of_unread("trace_options.", tuning);
    // A trace was recorded before, whatever is closed now.
    query.request.options.live = None;
    query.places = shape.iter().map(|point| point.waypoint).collect();
    let fix = |point: &Location| {
        let mut fix = Fix::from(point.waypoint.place);
        fix.time_s = point.time_s;
        fix
    };
    let (fixes, waypoints) = (shape.iter().map(fix).collect(), locations::ends(&shape, Kind::Via));
    Ok((shape, Matching { fixes, options, waypoints }))
}

/// The times of a shape's points, from `begin_time` and the seconds between them.
fn read_durations(query: &mut Query<'_>, shape: &mut [Location]) -> Result<()> {
    let durations = list(&mut query.params, "durations")?;
    if durations.is_empty() {
        return Ok(());
    } else if durations.len() + 1 != shape.len() {
        return Err(refused(136, "durations has one item fewer than the shape has points"));
    }
    let mut time_s = query.params.value("begin_time", |given| given.number())?.unwrap_or(0.0);
    shape[0].time_s = Some(time_s);
    for (point, seconds) in shape[1..].iter_mut().zip(durations) {
        let seconds = seconds.as_f64().filter(|&seconds| (0.0..1e9).contains(&seconds));
        time_s += seconds
            .ok_or_else(|| Code::InvalidQuery.because("durations are seconds, 0 or more"))?;
        point.time_s = Some(time_s);
    }
    Ok(())
}
