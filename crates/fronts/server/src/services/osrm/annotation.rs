//! A leg's figures between each two points of its line.

use std::iter::repeat_n;

use route_router::decimal::tenths;
use route_router::geometry::KM_PER_MILE;
use route_router::{Leg, RoadPart, Totals};
use schemars::JsonSchema;
use serde::Serialize;

use super::guidance::counts_miles;
use super::objects::rounded;
use crate::reply::Result;
use crate::request::params::Params;

pub const CHOICES: &[&str] = &[
    "true",
    "false",
    "duration",
    "distance",
    "weight",
    "speed",
    "nodes",
    "datasources",
    "congestion",
    "congestion_numeric",
    "closure",
    "maxspeed",
];

/// The annotations that were asked for.
pub struct Columns(Vec<&'static str>);

/// The figures between each two points of a leg's line.
#[derive(Serialize, JsonSchema)]
pub struct Annotation {
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    datasources: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Metadata>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maxspeed: Option<Vec<MaxSpeed>>,
    /// Always `unknown`, and null.
    #[serde(skip_serializing_if = "Option::is_none")]
    congestion: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    congestion_numeric: Option<Vec<Option<u8>>>,
}

/// A speed limit, as its sign has it.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum MaxSpeed {
    Known { speed: u32, unit: &'static str },
    Unlimited { none: bool },
    Unknown { unknown: bool },
}

impl MaxSpeed {
    pub fn of(road: &RoadPart<'_>) -> Self {
        let Some(kmh) = road.limit_kmh else { return Self::Unknown { unknown: true } };
        if kmh.is_infinite() {
            return Self::Unlimited { none: true };
        }
        // A limit in the other unit than its country's shows by being a round figure in that alone.
        let (mph, is_whole) =
            (kmh / KM_PER_MILE, |figure: f64| (figure - figure.round()).abs() < 1e-3);
        let is_tagged_metric = || road.tag("maxspeed").is_some_and(|tag| tag.parse() == Ok(kmh));
        match is_whole(mph) && !is_whole(kmh) || counts_miles(road.country) && !is_tagged_metric() {
            true => Self::Known { speed: mph.round() as u32, unit: "mph" },
            false => Self::Known { speed: kmh.round() as u32, unit: "km/h" },
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Metadata {
    datasource_names: [&'static str; 1],
}

impl Columns {
    pub fn read(params: &mut Params<'_>) -> Result<Self> {
        let mut names =
            params.list("annotations", &[',', ';'], |given| given.named(CHOICES, |name| name))?;
        names.retain(|&name| name != "false");
        names.sort_unstable();
        names.dedup();
        Ok(Self(names))
    }

    pub fn of(&self, parts: &[Leg]) -> Option<Annotation> {
        if self.0.is_empty() {
            return None;
        }
        let tracks =
            parts.iter().enumerate().map(|(index, leg)| leg.track().into_iter().skip(index.min(1)));
        let track = Vec::from_iter(tracks.flatten());
        let limits = |road: RoadPart<'_>| repeat_n(MaxSpeed::of(&road), road.points.len() - 1);
        let wants = |name| self.0.contains(&name) || self.0.contains(&"true");
        let column = |name, figure: fn(Totals) -> f64| {
            wants(name)
                .then(|| track[1..].iter().map(|point| figure(point.from_previous)).collect())
        };
        Some(Annotation {
            duration: column("duration", |totals| rounded(totals.duration_s, 1000.0)),
            distance: column("distance", |totals| rounded(totals.distance_m, 1000.0)),
            weight: column("weight", |totals| rounded(totals.cost, 1000.0)),
            // As in OSRM, it is the road's, without the wait at the turn.
            speed: wants("speed")
                .then(|| track[1..].iter().map(|at| tenths(at.speed_m_s)).collect()),
            nodes: wants("nodes").then(|| track.iter().map(|point| point.node_id).collect()),
            datasources: wants("datasources").then(|| vec![0; track.len() - 1]),
            metadata: wants("datasources").then_some(Metadata { datasource_names: ["profile"] }),
            maxspeed: self
                .0
                .contains(&"maxspeed")
                .then(|| parts.iter().flat_map(Leg::roads).flat_map(limits).collect()),
            congestion: self.0.contains(&"congestion").then(|| vec!["unknown"; track.len() - 1]),
            congestion_numeric: self
                .0
                .contains(&"congestion_numeric")
                .then(|| vec![None; track.len() - 1]),
        })
    }
}
