//! `/match`: a trace on the roads.

use axum::response::Response;
use route_router::{Fix, Match, MatchOptions, Route, Stop};
use serde::Serialize;

use super::figures::rounded;
use super::fixes::{self, work_for};
use super::general::{Waypoint, With, read_waypoints};
use super::shape::{RouteObject, Shape};
use crate::reply::{self, Code, Result};
use crate::request::params::Params;
use crate::services::format::MOST_LISTED;
use crate::services::service::{Input, Job, Service, Work};

struct Matching {
    shape: Shape,
    fixes: Vec<Fix>,
    options: MatchOptions,
    waypoints: Vec<usize>,
}

#[derive(Serialize)]
struct Reply<'a> {
    code: &'static str,
    matchings: Vec<With<RouteObject, Confidence>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tracepoints: Option<Vec<Option<With<Waypoint<'a>, Placement>>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
}

#[derive(Serialize)]
struct Confidence {
    confidence: f64,
}

#[derive(Serialize)]
struct Placement {
    matchings_index: usize,
    /// `None` for a fix that `waypoints` leaves out.
    waypoint_index: Option<usize>,
    alternatives_count: u32,
}

/// One of the matchings: a route with a stop at each of its fixes.
struct Part {
    route: Route,
    stops: Vec<Stop>,
    /// The fix at each stop.
    fixes: Vec<usize>,
    /// The stops at which legs start and end.
    ends: Vec<usize>,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
    Ok(Box::new(Matching {
        fixes: fixes::read(params, &input)?,
        options: fixes::read_options(params)?,
        waypoints: read_waypoints(params, input.places.len())?,
        shape: Shape::read(params, &mut input)?,
    }))
}

impl Service for Matching {
    fn work(&self, places: usize) -> Work {
        work_for(places)
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let matched = job.router.match_trace(&self.fixes, &self.options)?;
        if matched.parts.is_empty() {
            return Err(match job.places.iter().any(|at| job.router.snap(at.place).is_some()) {
                true => Code::NoMatch.because("Could not match the trace."),
                false => {
                    Code::NoSegment.because("Could not find a matching segment for any coordinate.")
                }
            });
        }
        let parts: Vec<Part> = (0..matched.parts.len()).map(|at| self.part(&matched, at)).collect();
        let matchings = parts.iter().zip(&matched.parts).map(|(part, found)| With {
            object: self.shape.route(job, &part.route, &part.ends),
            more: Confidence { confidence: rounded(found.confidence, 1e6) },
        });
        let breaks = matched.breaks.iter().take(MOST_LISTED).map(|gap| match gap.after_fix {
            Some(fix) => format!("after coordinate {fix}: {}", gap.cause),
            None => format!("at the start: {}", gap.cause),
        });
        Ok(reply::json(&Reply {
            code: "Ok",
            matchings: matchings.collect(),
            tracepoints: (!self.shape.general.skip_waypoints).then(|| self.tracepoints(&parts)),
            notices: job.notices(fixes::unused_options(job).into_iter().chain(breaks)),
        }))
    }
}

impl Matching {
    fn part(&self, matched: &Match, index: usize) -> Part {
        let (route, fixes) = matched.route(index, |_| true);
        let is_end = |&stop: &usize| {
            stop == 0
                || stop + 1 == fixes.len()
                || self.waypoints.binary_search(&fixes[stop]).is_ok()
        };
        let ends = (0..fixes.len()).filter(is_end).collect();
        Part { stops: route.stops(), route, fixes, ends }
    }

    fn tracepoints<'a>(&self, parts: &'a [Part]) -> Vec<Option<With<Waypoint<'a>, Placement>>> {
        let mut tracepoints: Vec<_> = self.fixes.iter().map(|_| None).collect();
        for (matchings_index, part) in parts.iter().enumerate() {
            for (index, (stop, &fix)) in part.stops.iter().zip(&part.fixes).enumerate() {
                let waypoint_index = part.ends.binary_search(&index).ok();
                tracepoints[fix] = Some(With {
                    object: self.shape.general.waypoint(stop),
                    more: Placement { matchings_index, waypoint_index, alternatives_count: 0 },
                });
            }
        }
        tracepoints
    }
}
