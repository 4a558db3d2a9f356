//! OSRM's Route object, and the options that say what it holds.

use route_router::{Language, LatLon, Leg, Optimize, Route, Totals};

use super::annotation::{Columns, track};
use super::figures;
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

    /// Writes a route, but for its closing brace.
    ///
    /// `ends` are the route's stops at which legs start and end. It passes the others in silence.
    pub fn open(&self, json: &mut Json, job: &Job, route: &Route, ends: &[usize]) {
        let legs = ends.windows(2).map(|ends| &route.legs()[ends[0]..ends[1]]);
        figures::open(json, route.totals());
        json.raw(match job.options().optimize {
            Optimize::Distance => r#","weight_name":"distance""#,
            _ => r#","weight_name":"routability""#,
        });
        if let Overview::Simplified | Overview::Full = self.overview {
            json.raw(r#","geometry":"#);
            self.encoding.write(json, &self.overview_of(legs.clone()));
        }
        json.array(r#","legs":["#, legs, |json, parts| self.write_leg(json, parts));
    }

    fn overview_of<'a>(&self, legs: impl Iterator<Item = &'a [Leg]>) -> Vec<LatLon> {
        let (mut whole, mut joints) = (Vec::new(), vec![0]);
        for parts in legs {
            whole.pop();
            whole.extend(line(parts));
            joints.push(whole.len().saturating_sub(1));
        }
        if self.overview == Overview::Simplified { simplified(&whole, &joints) } else { whole }
    }

    /// One of OSRM's legs, from the router's legs between two waypoints.
    fn write_leg(&self, json: &mut Json, parts: &[Leg]) {
        figures::open(json, parts.iter().map(Leg::totals).fold(Totals::default(), figures::add));
        match self.wording {
            Some(wording) => steps::write_all(json, parts, wording),
            None => json.raw(r#","summary":"","steps":[]"#),
        }
        if self.overview == Overview::ByLegs {
            json.raw(r#","geometry":"#);
            self.encoding.write(json, &line(parts));
        }
        json.member(r#","annotation":"#, self.annotations.of(parts));
        json.raw("}");
    }
}

fn line(parts: &[Leg]) -> Vec<LatLon> {
    match parts {
        [only] => only.line(),
        _ => track(parts).iter().map(|point| point.place).collect(),
    }
}
