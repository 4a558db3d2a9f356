//! OSRM's Route object, and the options that say what it holds.

use route_router::{Language, LatLon, Leg, Optimize, Route};
use serde::Serialize;

use super::annotation::{Annotation, Columns, track};
use super::figures::Figures;
use super::general::General;
use super::geometry::{Encoding, simplified};
use super::json::Json;
use super::steps::{self, Wording};
use crate::reply::Result;
use crate::request::params::Params;
use crate::services::service::{Input, Job};

pub struct Shape {
    pub general: General,
    encoding: Encoding,
    overview: Overview,
    annotations: Columns,
    /// `None` without steps.
    wording: Option<Wording>,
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
pub struct RouteObject {
    #[serde(flatten)]
    figures: Figures,
    weight_name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    geometry: Option<Json>,
    legs: Vec<RouteLeg>,
}

#[derive(Serialize)]
struct RouteLeg {
    #[serde(flatten)]
    figures: Figures,
    summary: String,
    steps: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    geometry: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotation: Option<Annotation>,
}

impl Shape {
    pub fn read(params: &mut Params<'_>, input: &mut Input<'_>) -> Result<Self> {
        let mut general = General::read(params, input)?;
        let encoding =
            params.choice("geometries", Encoding::NAMED)?.unwrap_or(Encoding::Polyline(5));
        let overview = params.choice("overview", OVERVIEWS)?.unwrap_or(Overview::Simplified);
        let language = params.value("language", |given| given.parsed(str::parse::<Language>))?;
        let wording = Wording {
            encoding,
            language: language.unwrap_or_default(),
            is_worded: language.is_some(),
        };
        let wording = input.request.extras.steps.then_some(wording);
        if overview != Overview::None || wording.is_some() {
            general.encoding = encoding;
        }
        Ok(Self { general, encoding, overview, wording, annotations: Columns::read(params)? })
    }

    /// `ends` are the route's stops at which legs start and end. It passes the others in silence.
    pub fn route(&self, job: &Job, route: &Route, ends: &[usize]) -> RouteObject {
        let (mut line, mut joints) = (Vec::new(), vec![0]);
        let legs = ends.windows(2).map(|ends| {
            let leg = self.leg(&route.legs()[ends[0]..ends[1]], &mut line);
            joints.push(line.len().saturating_sub(1));
            leg
        });
        let legs = legs.collect();
        let geometry = match self.overview {
            Overview::Simplified => Some(self.encoding.encode(&simplified(&line, &joints))),
            Overview::Full => Some(self.encoding.encode(&line)),
            Overview::ByLegs | Overview::None => None,
        };
        let weight_name = match job.options().optimize {
            Optimize::Distance => "distance",
            _ => "routability",
        };
        RouteObject { figures: Figures::sum([route.totals()]), weight_name, geometry, legs }
    }

    /// One of OSRM's legs, from the router's legs between two waypoints. Extends `overview`.
    fn leg(&self, parts: &[Leg], overview: &mut Vec<LatLon>) -> RouteLeg {
        let line = match parts {
            _ if self.overview == Overview::None => Vec::new(),
            [only] => only.line(),
            _ => track(parts).iter().map(|point| point.place).collect(),
        };
        overview.pop();
        overview.extend(&line);
        let none = || (Json::empty_array(), String::new());
        let (steps, summary) = self.wording.map_or_else(none, |wording| steps::of(parts, wording));
        RouteLeg {
            figures: Figures::sum(parts.iter().map(Leg::totals)),
            summary,
            steps,
            geometry: (self.overview == Overview::ByLegs).then(|| self.encoding.encode(&line)),
            annotation: self.annotations.of(parts),
        }
    }
}
