//! `/route`: the best route through some coordinates.

use axum::response::Response;
use route_router::{ErrorKind, LatLon, Leg, Optimize, Options};
use serde::Serialize;

use super::annotation::{Annotation, Columns, track};
use super::geometry::{Encoding, Geometry, simplified};
use super::steps::{self, RouteStep};
use super::{Figures, General, Waypoint, no_segment};
use crate::Settings;
use crate::reply::{self, Code, Refusal, Result};
use crate::request::{Params, whole};
use crate::services::{Job, Service, read_continue_straight};

struct Route {
    general: General,
    steps: bool,
    encoding: Encoding,
    overview: Overview,
    annotations: Columns,
    continue_straight: bool,
    /// The coordinates at which legs start and end. The route passes the others in silence.
    waypoints: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Overview {
    Simplified,
    Full,
    ByLegs,
    None,
}

const OVERVIEWS: &[(&str, Overview)] = &[
    ("simplified", Overview::Simplified),
    ("full", Overview::Full),
    ("by_legs", Overview::ByLegs),
    ("false", Overview::None),
];

#[derive(Serialize)]
struct Reply<'a> {
    code: &'static str,
    routes: [RouteObject<'a>; 1],
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<Waypoint<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
}

#[derive(Serialize)]
struct RouteObject<'a> {
    #[serde(flatten)]
    figures: Figures,
    weight_name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    geometry: Option<Geometry>,
    legs: Vec<RouteLeg<'a>>,
}

#[derive(Serialize)]
struct RouteLeg<'a> {
    #[serde(flatten)]
    figures: Figures,
    summary: String,
    steps: Vec<RouteStep<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    geometry: Option<Geometry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotation: Option<Annotation>,
}

pub fn parse(params: &mut Params<'_>, places: usize, _: &Settings) -> Result<Box<dyn Service>> {
    let continue_straight = read_continue_straight(params, places)?;
    let mut waypoints = params.list("waypoints", &[';'], whole)?;
    if waypoints.is_empty() {
        waypoints.extend(0..places);
    }
    let spans_all = waypoints.first() == Some(&0) && waypoints.last() == Some(&(places - 1));
    if !spans_all || !waypoints.is_sorted_by(|a, b| a < b) {
        let message = format!("waypoints are indices that rise from 0 to {}", places - 1);
        return Err(Code::InvalidValue.because(message));
    }
    // OSRM too may find only one.
    params.value("alternatives", |text| match text {
        "true" | "false" => Ok(0),
        _ => whole::<u32>(text).map_err(|_| "expected true, false or a number".into()),
    })?;
    Ok(Box::new(Route {
        general: General::read(params)?,
        steps: params.flag("steps")?.unwrap_or(false),
        encoding: params.choice("geometries", Encoding::NAMED)?.unwrap_or(Encoding::Polyline(5)),
        overview: params.choice("overview", OVERVIEWS)?.unwrap_or(Overview::Simplified),
        annotations: Columns::read(params)?,
        // Nobody stops at a silent coordinate, so there is no reason to turn round there.
        continue_straight: continue_straight.unwrap_or(waypoints.len() < places),
        waypoints,
    }))
}

impl Service for Route {
    fn adjust(&self, options: &mut Options) {
        (options.explain, options.continue_straight) = (false, self.continue_straight);
    }

    fn answer(&self, job: &Job<'_>) -> Result<Response> {
        let route = job.router.route(&job.request.places).map_err(|error| refusal(job, error))?;
        let mut line = Vec::new();
        let legs = self.waypoints.windows(2).map(|ends| &route.legs()[ends[0]..ends[1]]);
        let legs = legs.map(|parts| self.leg(parts, &mut line)).collect();
        let geometry = match self.overview {
            Overview::Simplified => Some(self.encoding.encode(&simplified(&line))),
            Overview::Full => Some(self.encoding.encode(&line)),
            Overview::ByLegs | Overview::None => None,
        };
        let weight_name = match job.request.options.optimize {
            Optimize::Distance => "distance",
            _ => "routability",
        };
        let figures = Figures::sum([route.totals()]);
        Ok(reply::json(&Reply {
            code: "Ok",
            routes: [RouteObject { figures, weight_name, geometry, legs }],
            waypoints: self.general.waypoints(&route.stops()),
            notices: [job.notices(), route.notices()].concat(),
        }))
    }
}

impl Route {
    /// One of OSRM's legs, from the router's legs between two waypoints. Extends `overview`.
    fn leg<'a>(&self, parts: &'a [Leg], overview: &mut Vec<LatLon>) -> RouteLeg<'a> {
        let line = match parts {
            _ if self.overview == Overview::None => Vec::new(),
            [only] => only.line(),
            _ => track(parts).iter().map(|point| point.place).collect(),
        };
        overview.pop();
        overview.extend(&line);
        let steps = if self.steps { steps::of(parts, self.encoding) } else { Vec::new() };
        RouteLeg {
            figures: Figures::sum(parts.iter().map(Leg::totals)),
            summary: steps::summary(&steps),
            steps,
            geometry: (self.overview == Overview::ByLegs).then(|| self.encoding.encode(&line)),
            annotation: self.annotations.of(parts),
        }
    }
}

fn refusal(job: &Job<'_>, error: route_router::Error) -> Refusal {
    match (error.kind(), error.place()) {
        (ErrorKind::NoRoadNearby, Some(index)) => no_segment(job, index),
        (ErrorKind::NoRoute, Some(index)) => Code::NoRoute.because(format!(
            "there is no route to coordinate {index} from the one before; /geojson/v1 says why"
        )),
        _ => error.into(),
    }
}
