//! `/nearest`: the roads nearest to a point, or to each of several.

use axum::response::Response;
use route_router::{Options, Stop};
use serde::Serialize;

use super::{General, Waypoint, no_segment};
use crate::Settings;
use crate::reply::{self, Code, Refusal, Result};
use crate::request::{Params, whole};
use crate::services::{Job, Service};

struct Nearest {
    general: General,
    number: usize,
}

#[derive(Serialize)]
struct Reply<'a> {
    code: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Found<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found<'a> {
    Roads(Vec<Waypoint<'a>>),
    Nothing(Refusal),
    ForEachPlace(Vec<Found<'a>>),
}

pub fn parse(
    params: &mut Params<'_>,
    places: usize,
    settings: &Settings,
) -> Result<Box<dyn Service>> {
    let (number, most) = (params.value("number", whole)?.unwrap_or(1), settings.max_coordinates);
    if number == 0 {
        return Err(Code::InvalidOptions.because("number must be 1 or more"));
    }
    if places.saturating_mul(number) > most {
        let message = format!("number times the coordinates is at most {most} (--max-coordinates)");
        return Err(Code::TooBig.because(message));
    }
    Ok(Box::new(Nearest { general: General::read(params)?, number }))
}

impl Nearest {
    fn waypoint<'a>(&self, stop: &'a Stop) -> Waypoint<'a> {
        Waypoint { nodes: Some(stop.node_ids), ..self.general.waypoint(stop) }
    }
}

impl Service for Nearest {
    fn adjust(&self, options: &mut Options) {
        options.explain = false;
    }

    fn searches(&self, _places: usize) -> usize {
        0
    }

    fn size(&self, places: usize) -> usize {
        places * self.number
    }

    fn answer(&self, job: &Job<'_>) -> Result<Response> {
        let nearest =
            |&place| job.interest.check().map(|()| job.router.nearest(place, self.number));
        let stops: Vec<Vec<Stop>> =
            job.request.places.iter().map(nearest).collect::<Result<_>>()?;
        let found = |index: usize| match stops[index].is_empty() {
            true => Err(no_segment(job, index)),
            false => {
                Ok(Found::Roads(stops[index].iter().map(|stop| self.waypoint(stop)).collect()))
            }
        };
        let found = match stops.len() {
            1 => found(0)?,
            count => Found::ForEachPlace(
                (0..count).map(|i| found(i).unwrap_or_else(Found::Nothing)).collect(),
            ),
        };
        let waypoints = (!self.general.skip_waypoints).then_some(found);
        Ok(reply::json(&Reply { code: "Ok", waypoints, notices: job.notices() }))
    }
}
