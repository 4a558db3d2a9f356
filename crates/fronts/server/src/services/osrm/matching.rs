//! `/match`: a trace on the roads.

use axum::response::Response;
use route_router::{Fix, Match, MatchOptions, Route};

use super::figures::rounded;
use super::fixes::{self, work_for};
use super::general::read_waypoints;
use super::json::Json;
use super::shape::Shape;
use crate::reply::{Code, Result};
use crate::request::params::Params;
use crate::services::format::MOST_LISTED;
use crate::services::service::{Input, Job, Service, Work};

struct Matching {
    shape: Shape,
    fixes: Vec<Fix>,
    options: MatchOptions,
    waypoints: Vec<usize>,
}

/// One of the matchings: a route with a stop at each of its fixes.
struct Part {
    route: Route,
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
        let mut json = Json::ok();
        json.array(r#","matchings":["#, parts.iter().zip(&matched.parts), |json, (part, found)| {
            self.shape.open(json, job, &part.route, &part.ends);
            json.member(r#","confidence":"#, Some(rounded(found.confidence, 1e6)));
            json.raw("}");
        });
        if !self.shape.general.skip_waypoints {
            self.write_tracepoints(&mut json, &parts);
        }
        let breaks = matched.breaks.iter().take(MOST_LISTED).map(|gap| match gap.after_fix {
            Some(fix) => format!("after coordinate {fix}: {}", gap.cause),
            None => format!("at the start: {}", gap.cause),
        });
        Ok(json.finish(job.notices(fixes::unused_options(job).into_iter().chain(breaks))))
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
        Part { route, fixes, ends }
    }

    fn write_tracepoints(&self, json: &mut Json, parts: &[Part]) {
        // The part and the stop of each fix that was matched.
        let mut placements = vec![None; self.fixes.len()];
        for (matching, part) in parts.iter().enumerate() {
            (0..)
                .zip(&part.fixes)
                .for_each(|(stop, &fix)| placements[fix] = Some((matching, stop)));
        }
        json.array(r#","tracepoints":["#, placements, |json, placement| {
            let Some((matching, stop)) = placement else { return json.raw("null") };
            let Part { route: Route(route), ends, .. } = &parts[matching];
            self.shape.general.open_snapped(json, &route.engine, &route.anchors[stop].snap);
            json.member(r#","matchings_index":"#, Some(matching));
            // It is null for a fix that `waypoints` leaves out.
            json.member(r#","waypoint_index":"#, Some(ends.binary_search(&stop).ok()));
            json.raw(r#","alternatives_count":0}"#);
        });
    }
}
