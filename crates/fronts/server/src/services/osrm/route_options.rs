//! OSRM's Route object, and the options that say what it holds.

use route_router::geometry::simplify;
use route_router::{Language, LatLon, Leg, Optimize, Route, Totals};

use super::annotation::{Columns, track};
use super::common::Common;
use super::geometry::Encoding;
use super::objects::{self, add};
use super::steps::{StepOptions, directions};
use crate::reply::Result;
use crate::request::params::Params;
use crate::services::service::{Input, Job};

/// A simplified line is true to a pixel when it fills a screen this many pixels across.
const SCREEN_PIXELS: f64 = 1000.0;

pub struct RouteOptions {
    pub common: Common,
    encoding: Encoding,
    overview: Overview,
    annotations: Columns,
    /// `None` without steps.
    steps: Option<StepOptions>,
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

impl RouteOptions {
    pub fn read(params: &mut Params<'_>, input: &mut Input<'_>) -> Result<Self> {
        let mut common = Common::read(params, input)?;
        let encoding =
            params.choice("geometries", Encoding::NAMED)?.unwrap_or(Encoding::Polyline(5));
        let overview = params.choice("overview", OVERVIEWS)?.unwrap_or(Overview::Simplified);
        let language = params.value("language", |given| given.parsed(str::parse::<Language>))?;
        let steps = StepOptions {
            encoding,
            language: language.unwrap_or_default(),
            has_instructions: language.is_some(),
        };
        let steps = input.request.extras.steps.then_some(steps);
        if overview != Overview::None || steps.is_some() {
            common.encoding = encoding;
        }
        Ok(Self { common, encoding, overview, steps, annotations: Columns::read(params)? })
    }

    /// `ends` are the route's stops at which legs start and end. It passes the others in silence.
    pub fn route<'a>(&self, job: &Job, route: &'a Route, ends: &[usize]) -> objects::Route<'a> {
        let legs = ends.windows(2).map(|ends| &route.legs()[ends[0]..ends[1]]);
        let has_geometry = matches!(self.overview, Overview::Simplified | Overview::Full);
        let (depart, arrive) = route.times().map(|[depart, arrive]| (depart, arrive)).unzip();
        objects::Route {
            figures: route.totals().into(),
            weight_name: match job.options().optimize {
                Optimize::Distance => "distance",
                _ => "routability",
            },
            geometry: has_geometry.then(|| self.encoding.encode(&self.overview_of(legs.clone()))),
            legs: legs.map(|parts| self.leg(parts)).collect(),
            depart,
            arrive,
            confidence: None,
        }
    }

    fn overview_of<'a>(&self, legs: impl Iterator<Item = &'a [Leg]>) -> Vec<LatLon> {
        let (mut whole, mut joints) = (Vec::new(), vec![0]);
        for parts in legs {
            whole.pop();
            whole.extend(line(parts));
            joints.push(whole.len().saturating_sub(1));
        }
        if self.overview == Overview::Simplified {
            simplify(&whole, &joints, SCREEN_PIXELS)
        } else {
            whole
        }
    }

    /// One of OSRM's legs, from the router's legs between two waypoints.
    fn leg<'a>(&self, parts: &'a [Leg]) -> objects::Leg<'a> {
        let (summary, steps) =
            self.steps.map(|options| directions(parts, options)).unwrap_or_default();
        objects::Leg {
            figures: parts.iter().map(Leg::totals).fold(Totals::default(), add).into(),
            summary,
            steps,
            geometry: (self.overview == Overview::ByLegs)
                .then(|| self.encoding.encode(&line(parts))),
            annotation: self.annotations.of(parts),
        }
    }
}

fn line(parts: &[Leg]) -> Vec<LatLon> {
    match parts {
        [only] => only.line(),
        _ => track(parts).iter().map(|point| point.place).collect(),
    }
}
