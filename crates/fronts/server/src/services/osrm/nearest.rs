//! `/nearest`: the roads nearest to a point, or to each of several.

use axum::response::Response;
use route_router::Stop;
use schemars::JsonSchema;
use serde::Serialize;

use super::common::{Common, no_segment};
use super::objects::{Reply, Waypoint};
use crate::reply::{Code, Refusal, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Workload};

#[derive(Serialize, JsonSchema)]
pub struct NearestReply {
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Waypoints>,
}

/// For one coordinate, its roads. For several, the roads or a refusal for each.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Waypoints {
    OfOne(Roads),
    OfEach(Vec<Roads>),
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Roads {
    Found(Vec<Waypoint<Road>>),
    None(Refusal),
}

#[derive(Serialize, JsonSchema)]
struct Road {
    /// The OpenStreetMap ids of the nodes on either side.
    nodes: [i64; 2],
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    let number: usize = params.value("number", |given| given.whole())?.unwrap_or(1);
    if number == 0 {
        return Err(Code::InvalidOptions.because("number must be 1 or more"));
    }
    let most = input.settings.max_coordinates;
    if input.places.len().saturating_mul(number) > most {
        let message = format!("number times the coordinates is at most {most} (--max-coordinates)");
        return Err(Code::TooBig.because(message));
    }
    let common = Common::read(params, &mut input)?;
    let work = Workload { size: input.places.len() * number, searches: 0, is_bounded: true };
    Ok(Service::new(work, move |job| answer(job, common, number)))
}

fn answer(job: &Job, common: Common, number: usize) -> Result<Response> {
    let waypoint = |stop: Stop| {
        let nodes = stop.node_ids;
        common.waypoint(stop, Road { nodes })
    };
    let roads = |(index, &place)| {
        Ok(match job.router.nearest(place, number)? {
            stops if stops.is_empty() => Roads::None(no_segment(job, index)),
            stops => Roads::Found(stops.into_iter().map(waypoint).collect()),
        })
    };
    let each: Vec<Roads> = job.places.iter().enumerate().map(roads).collect::<Result<_>>()?;
    let waypoints = match <[Roads; 1]>::try_from(each) {
        Ok([Roads::None(refusal)]) => return Err(refusal),
        Ok([only]) => Waypoints::OfOne(only),
        Err(each) => Waypoints::OfEach(each),
    };
    let waypoints = common.has_waypoints.then_some(waypoints);
    Ok(Reply::new(job, NearestReply { waypoints }, job.notices(None::<String>)).send())
}
