//! The objects that the replies of OSRM's services share. `/openapi.json` is made from them.

use axum::response::Response;
use route_router::Totals;
use route_router::decimal::tenths;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::annotation::Annotation;
use super::geometry::Geometry;
use super::steps::Step;
use crate::reply;
use crate::services::service::Job;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}")]
pub struct Reply<T> {
    #[schemars(extend("const" = "Ok"))]
    code: &'static str,
    #[serde(flatten)]
    result: T,
    /// What the user should know.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
    #[serde(flatten)]
    #[schemars(skip)]
    more: Map<String, Value>,
}

impl<T: Serialize> Reply<T> {
    pub fn new(job: &Job, result: T, notices: Vec<String>) -> Self {
        Self { code: "Ok", result, notices, more: job.more.clone() }
    }

    pub fn send(&self) -> Response {
        reply::json(self)
    }
}

/// A waypoint with no members that are particular to its service.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "")]
pub struct Plain {}

/// A coordinate, as it was snapped to a road.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Waypoint")]
pub struct Waypoint<T = Plain> {
    /// Always empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
    /// Longitude and latitude.
    pub location: [f64; 2],
    /// The road's name or number.
    pub name: String,
    /// Metres from the coordinate.
    pub distance: f64,
    #[serde(flatten)]
    pub more: T,
}

#[derive(Serialize, JsonSchema)]
pub struct Figures {
    /// Metres.
    distance: f64,
    /// Seconds.
    duration: f64,
    /// What was minimised.
    weight: f64,
}

impl From<Totals> for Figures {
    fn from(Totals { distance_m, duration_s, cost, .. }: Totals) -> Self {
        Self { distance: tenths(distance_m), duration: tenths(duration_s), weight: tenths(cost) }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Route<'a> {
    #[serde(flatten)]
    pub figures: Figures,
    #[schemars(extend("enum" = ["routability", "distance"]))]
    pub weight_name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Geometry>,
    pub legs: Vec<Leg<'a>>,
    /// With a time to depart or arrive: when it leaves, in RFC 3339 with its start's offset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depart: Option<String>,
    /// And when it arrives, with its goal's offset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrive: Option<String>,
    /// Of a matching only: from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    /// The language of its voice instructions.
    #[serde(rename = "voiceLocale", skip_serializing_if = "Option::is_none")]
    pub voice_locale: Option<String>,
}

/// The part of a route between two waypoints.
#[derive(Serialize, JsonSchema)]
pub struct Leg<'a> {
    #[serde(flatten)]
    pub figures: Figures,
    /// With steps, the two roads on which it goes farthest.
    pub summary: String,
    pub steps: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Geometry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annotation: Option<Annotation>,
    /// For navigation apps: the coordinates that it passes in silence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via_waypoints: Option<Vec<Via>>,
}

#[derive(Serialize, JsonSchema)]
pub struct Via {
    pub waypoint_index: usize,
    /// Metres from the leg's start.
    pub distance_from_start: f64,
    /// The last point of the leg's line that is not beyond it.
    pub geometry_index: usize,
}

/// To the nearest of so many `parts` of one.
pub fn rounded(figure: f64, parts: f64) -> f64 {
    (figure * parts).round() / parts
}
