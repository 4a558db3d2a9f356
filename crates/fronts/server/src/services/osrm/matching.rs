//! `/match`: a trace on the roads.

use axum::response::Response;
use route_router::{Fix, Match, MatchOptions, Route};
use schemars::JsonSchema;
use serde::Serialize;

use super::common::read_waypoints;
use super::fixes::{self, work_for};
use super::objects::{self, Reply, Waypoint, rounded};
use super::route_options::RouteOptions;
use crate::reply::{Code, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service};
use crate::services::stages::Stages;

#[derive(Serialize, JsonSchema)]
pub struct MatchReply<'a> {
    matchings: Vec<objects::Route<'a>>,
    /// For each coordinate its waypoint, or null if it was not matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    tracepoints: Option<Vec<Option<Waypoint<Trace>>>>,
}

#[derive(Serialize, JsonSchema)]
struct Trace {
    matchings_index: usize,
    /// Its index among that matching's waypoints, or null if the option `waypoints` leaves it out.
    waypoint_index: Option<usize>,
    /// Always 0.
    alternatives_count: u8,
}

pub struct Matching {
    pub fixes: Vec<Fix>,
    pub options: MatchOptions,
    /// The fixes at which legs start and end, in order.
    pub waypoints: Vec<usize>,
}

/// One of the matchings, as a route.
pub struct Part {
    pub route: Route,
    /// The fix at each stop.
    pub fixes: Vec<usize>,
    /// The stops at which legs start and end.
    pub ends: Vec<usize>,
}

impl Part {
    pub fn stages(&self) -> Stages<'_> {
        Stages::new(&self.route, &self.ends)
    }
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    let (matching, output) =
        (Matching::read(params, &input)?, RouteOptions::read(params, &mut input)?);
    Ok(Service::new(work_for(input.places.len()), move |job| matching.answer(job, &output)))
}

impl Matching {
    pub fn read(params: &mut Params<'_>, input: &Input<'_>) -> Result<Self> {
        Ok(Self {
            fixes: fixes::read(params, input)?,
            options: fixes::read_options(params)?,
            waypoints: read_waypoints(params, input.places.len())?,
        })
    }

    /// The match, which has at least one part.
    pub fn solve(&self, job: &Job) -> Result<Match> {
        let matched = job.router.match_trace(&self.fixes, &self.options)?;
        if matched.parts.is_empty() {
            let mut snaps =
                job.places.iter().filter_map(|at| job.router.snap(at.place).transpose());
            return Err(match snaps.next().transpose()?.is_some() {
                true => Code::NoMatch.because("Could not match the trace."),
                false => {
                    Code::NoSegment.because("Could not find a matching segment for any coordinate.")
                }
            });
        }
        Ok(matched)
    }

    /// The parts, with a stop at each of their fixes.
    pub fn parts(&self, matched: &Match) -> Result<Vec<Part>> {
        (0..matched.parts.len()).map(|index| self.part(matched, index)).collect()
    }

    pub fn answer(&self, job: &Job, output: &RouteOptions) -> Result<Response> {
        let matched = self.solve(job)?;
        let parts = self.parts(&matched)?;
        let all = Vec::from_iter(parts.iter().map(Part::stages));
        let matchings = all.iter().zip(&matched.parts).map(|(stages, found)| objects::Route {
            confidence: Some(rounded(found.confidence, 1e6)),
            ..output.route(job, stages)
        });
        let matchings = matchings.collect();
        let tracepoints = output.common.has_waypoints.then(|| self.tracepoints(&parts, output));
        let notices = fixes::notices(job, &matched);
        Ok(Reply::new(job, MatchReply { matchings, tracepoints }, notices).send())
    }

    fn part(&self, matched: &Match, index: usize) -> Result<Part> {
        let (route, fixes) = matched.route(index, |_| true)?;
        let is_end = |&stop: &usize| {
            stop == 0
                || stop + 1 == fixes.len()
                || self.waypoints.binary_search(&fixes[stop]).is_ok()
        };
        let ends = (0..fixes.len()).filter(is_end).collect();
        Ok(Part { route, fixes, ends })
    }

    fn tracepoints(&self, parts: &[Part], output: &RouteOptions) -> Vec<Option<Waypoint<Trace>>> {
        let mut tracepoints = Vec::from_iter(self.fixes.iter().map(|_| None));
        for (matchings_index, part) in parts.iter().enumerate() {
            for (index, (stop, &fix)) in part.route.stops().into_iter().zip(&part.fixes).enumerate()
            {
                let waypoint_index = part.ends.binary_search(&index).ok();
                let more = Trace { matchings_index, waypoint_index, alternatives_count: 0 };
                tracepoints[fix] = Some(output.common.waypoint(stop, more));
            }
        }
        tracepoints
    }
}
