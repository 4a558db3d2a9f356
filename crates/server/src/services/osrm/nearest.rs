//! `/nearest`: the roads nearest to a point, or to each of several.

use axum::response::Response;
use route_router::Stop;
use serde::Serialize;

use super::general::{General, Waypoint, With, no_segment};
use crate::reply::{self, Code, Refusal, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Work};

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
    Roads(Vec<With<Waypoint<'a>, Nodes>>),
    Nothing(Refusal),
    ForEachPlace(Vec<Found<'a>>),
}

#[derive(Serialize)]
struct Nodes {
    nodes: [i64; 2],
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
    let number: usize = params.value("number", |given| given.whole())?.unwrap_or(1);
    if number == 0 {
        return Err(Code::InvalidOptions.because("number must be 1 or more"));
    }
    let most = input.settings.max_coordinates;
    if input.places.len().saturating_mul(number) > most {
        let message = format!("number times the coordinates is at most {most} (--max-coordinates)");
        return Err(Code::TooBig.because(message));
    }
    Ok(Box::new(Nearest { general: General::read(params, &mut input)?, number }))
}

impl Nearest {
    fn waypoint<'a>(&self, stop: &'a Stop) -> With<Waypoint<'a>, Nodes> {
        With { object: self.general.waypoint(stop), more: Nodes { nodes: stop.node_ids } }
    }
}

impl Service for Nearest {
    fn work(&self, places: usize) -> Work {
        Work { size: places * self.number, searches: 0, is_bounded: true }
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let nearest = |&place| {
            job.checkpoint();
            job.router.nearest(place, self.number)
        };
        let stops: Vec<Vec<Stop>> = job.places.iter().map(nearest).collect();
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
        Ok(reply::json(&Reply { code: "Ok", waypoints, notices: job.notices([]) }))
    }
}
